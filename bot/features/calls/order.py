"""The buttons of a turn order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from bot.core import journal, lookup, members
from bot.core.actions import newcomers, opening, seating
from bot.core.actions.kind import setup_of
from bot.core.actions.newcomers import NO_SHEET
from bot.core.actions.opening import Opening
from bot.core.actions.own_dice import one_each
from bot.core.checks import NO_CHOICE, Choice
from bot.core.controls import Controls
from bot.features.calls import cards, rounds, turns
from bot.features.calls.actions import Call
from bot.features.calls.board import BOARD
from bot.features.calls.latecomers import Latecomers
from bot.features.calls.model import TurnOrder, passed_over
from bot.features.calls.verbs import ORDER_BACK, ORDER_END, ORDER_JOIN, ORDER_MEMBERS, ORDER_NEXT
from bot.model.action import Action, State
from bot.model.party import Seat
from bot.model.reply import Form, FormField, Message, Reply, ShowCard, say
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, entries, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button(ORDER_NEXT)
def next_turn(request: Request, order_id: int, number: int, turn: int, step: int = 1) -> ShowCard:
    """Pass the turn on, unless someone else just has."""
    order = _shown(request, order_id)
    sheets = turns.world(request, order)
    moves = not order.ended and order.current(sheets) == (number, turn)
    if moves:
        if sheets[turn].owner != request.caller.user:
            request.require_gm(tr("Only a GM, or whoever's turn it is, may press Next."))
        count = rounds.forward if step > 0 else rounds.back
        order = count(request, order.passed_on(sheets), order.moved(sheets, step))
        things.put(request, [order])
    return replace(BOARD.on_card(request, order, order.action), follows=moves and step > 0)


@CONTROLS.button(ORDER_BACK)
def last_turn(request: Request, order_id: int, number: int, turn: int) -> ShowCard:
    """Go back one turn."""
    request.require_gm(tr("Only a GM may go back a turn."))
    return next_turn(request, order_id, number, turn, -1)


@CONTROLS.button(ORDER_END)
def end(request: Request, order_id: int) -> ShowCard:
    """End an order, and leave its scene as it is."""
    request.require_gm(tr("Only a GM may end a turn order."))
    order = under_way(request, order_id)
    title = tr("End of the turn order")
    saved = journal.edit(request, title, [order.updated(ended=True, stopped=True)])
    told = tr("The turn order has ended. /undo {label} takes it up again.", label=saved.label)
    return replace(BOARD.on_card(request, saved.things[0], order.action), note=say(told))


@CONTROLS.button(ORDER_JOIN)
def join(request: Request, order_id: int) -> Reply:
    """Roll the presser's character into place, or bring back the one who was removed."""
    order = under_way(request, order_id)
    mine = things.owned(request, Sheet, request.caller.user)
    rolled = [] if request.gm else _rolled_by(request, order, request.caller.user)
    ids = {sheet.id for sheet in rolled}
    if rolled:
        mine = [sheet for sheet in mine if sheet.id in ids]
    if rolled and not mine:
        raise one_each(rolled[0])
    sheet = next(iter(mine), None)
    if sheet is None:
        return sheet_form(request, order_id, NO_SHEET)
    if sheet.id not in order.places and seating.lacks(request, _call(request, order), sheet):
        return sheet_form(request, order_id, sheet.id)
    return _add(request, order, [Seat(sheet=sheet.id)])


@CONTROLS.button("order-new")
def sheet_form(request: Request, order_id: int, sheet_id: int) -> Form:
    """Ask a latecomer for what their roll needs of a sheet."""
    call = _call(request, _shown(request, order_id))
    return newcomers.form(request, call, sheet_id, join_with_sheet, (order_id, sheet_id))


@CONTROLS.form("order-new")
def join_with_sheet(
    request: Request, typed: Mapping[str, str], order_id: int, sheet_id: int
) -> Reply:
    """Make or complete the sheet, and roll it into place."""
    order = things.by_ids(request, [order_id]).get(order_id)
    if not isinstance(order, TurnOrder):
        order = _shown(request, order_id)
    action, call = seating.of_form(request, order.action)
    return arrive(request, action, newcomers.saved(request, call, sheet_id, typed))


def arrive(request: Request, action: Action, sheet: Sheet, choice: Choice = NO_CHOICE) -> Reply:
    """Bring a newcomer into the order that a finished call has made, if that is under way."""
    entry = entries.of_action(request, action.number) if action.state is State.CONFIRMED else None
    for order in things.by_ids(request, entry.names if entry else ()).values():
        if not isinstance(order, TurnOrder) or order.ended or sheet.id in order.places:
            continue
        if request.gm or not _rolled_by(request, order, request.caller.user):
            return _add(request, order, [Seat(sheet=sheet.id)], {sheet.id: choice})
    return newcomers.too_late(sheet, action)


@CONTROLS.button(ORDER_MEMBERS)
def panel(request: Request, order_id: int) -> Message:
    """A GM's panel, with the fallen first in its menu."""
    request.require_gm(tr("Only a GM may change who is in a turn order."))
    order = under_way(request, order_id)
    sheets = turns.world(request, order)
    there = sorted(order.members(sheets), key=lambda sheet: not passed_over(sheet, sheets))
    choices = [(sheet, sheets[sheet].name) for sheet in there]
    menu = remove.menu(tr("Remove…"), (order.id,), choices, several=True)
    return Message(
        [Line(order.name)], controls=[menu, add_form.button(tr("Add by name…"), order.id)]
    )


@CONTROLS.menu("order-remove")
def remove(request: Request, values: Sequence[int], order_id: int) -> ShowCard:
    """Take out those who were picked."""
    request.require_gm(tr("Only a GM may change who is in a turn order."))
    order = _present(request, under_way(request, order_id), values, present=False)
    return replace(BOARD.on_card(request, order, order.action), note=panel(request, order_id))


@CONTROLS.button("order-add")
def add_form(request: Request, order_id: int) -> Form:
    """Ask who comes late."""
    field = FormField(
        key="members",
        label=tr("Add members"),
        hint=tr("Like: Ann, Goblin x2 (Dexterity 2, HP 7/7)"),
        required=True,
    )
    return add_typed.form(under_way(request, order_id).name, (order_id,), (field,))


@CONTROLS.form("order-add")
def add_typed(request: Request, typed: Mapping[str, str], order_id: int) -> ShowCard:
    """Roll those who were typed into place."""
    request.require_gm(tr("Only a GM may change who is in a turn order."))
    order = under_way(request, order_id)
    return _add(request, order, members.seats(request, Sheet, typed["members"], order.places))


def _shown(request: Request, order_id: int) -> TurnOrder:
    order = lookup.by_id(request, TurnOrder, order_id)
    if actions.get(request, order.action).secret:
        raise Refusal(tr("#{number} is secret. A GM must reveal it first.", number=order.action))
    return order


def under_way(request: Request, order_id: int) -> TurnOrder:
    """An order that is under way."""
    order = _shown(request, order_id)
    if order.stopped:
        raise Refusal(tr("That turn order has ended. Start another with /call."))
    if order.ended:
        raise Refusal(tr("That turn order ended with its scene. Start another with /call."))
    return order


def _call(request: Request, order: TurnOrder) -> Call:
    return cast("Call", setup_of(request, actions.get(request, order.action)))


def _rolled_by(request: Request, order: TurnOrder, player: int) -> list[Sheet]:
    """A player's characters who have rolled for this order, even those removed or deleted."""
    sheets = things.by_ids(request, [*order.places, *_call(request, order).own]).values()
    return [sheet for sheet in sheets if isinstance(sheet, Sheet) and sheet.owner == player]


def _present(
    request: Request, order: TurnOrder, sheets: Iterable[int], *, present: bool
) -> TurnOrder:
    places = {
        sheet: order.places[sheet].updated(present=present)
        for sheet in sheets
        if sheet in order.places
    }
    edited = order.updated(places=order.places | places)
    return journal.edit(request, order.name, [edited]).things[0]


def _add(
    request: Request, order: TurnOrder, seats: Sequence[Seat], chosen: Mapping[int, Choice] = {}
) -> ShowCard:
    """Add members to a turn order. Anyone who has rolled for it before keeps that roll."""
    back = _present(request, order, (seat.sheet for seat in seats), present=True)
    shown = BOARD.on_card(request, back, order.action)
    returned = {sheet for sheet, place in back.places.items() if place != order.places[sheet]}
    told = cards.places(back, turns.world(request, back), returned)
    note = Message([Line(text=place) for place in told]) if told else None
    if new := tuple(seat for seat in seats if seat.sheet not in order.places):
        members.within_limit(len(order.places) + len(new))
        call = _call(request, order)
        chosen = {**chosen, **call.chosen}
        late = Latecomers(
            members=new,
            roll=call.roll,
            read=call.read,
            rule=call.rule,
            order=order.id,
            own={seat.sheet: call.own[seat.sheet] for seat in new if seat.sheet in call.own},
            chosen={seat.sheet: chosen[seat.sheet] for seat in new if seat.sheet in chosen},
        )
        return ShowCard(opening.open_with(request, late, Opening()).number, note)
    if not returned:
        raise Refusal(tr("They are already in this order."))
    return replace(shown, note=note)
