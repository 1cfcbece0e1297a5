"""The buttons of a turn order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from bot.core import journal, lookup, members
from bot.core.actions import opening
from bot.core.actions.kind import ActionKind
from bot.core.actions.opening import Opening
from bot.core.controls import Controls
from bot.features.calls.actions import Call, Latecomers
from bot.features.calls.board import BOARD
from bot.features.calls.model import TurnOrder
from bot.model.party import Seat
from bot.model.reply import Button, Form, FormField, Menu, Message, ShowCard
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button("order-next")
def next_turn(request: Request, order_id: int, number: int, turn: int, step: int = 1) -> ShowCard:
    """Pass the turn on, unless someone else just has."""
    order = _order(request, order_id)
    sheets = things.by_ids(request, order.refers())
    if order.current(sheets) == (number, turn):
        if sheets[turn].owner != request.caller.user:
            request.require_gm(tr("Only a GM, or whoever's turn it is, may press Next."))
        things.put(request, [order := order.moved(sheets, step)])
    return BOARD.on_card(request, order, order.action)


@CONTROLS.button("order-back")
def last_turn(request: Request, order_id: int, number: int, turn: int) -> ShowCard:
    """Go back one turn."""
    request.require_gm(tr("Only a GM may go back a turn."))
    return next_turn(request, order_id, number, turn, -1)


@CONTROLS.button("order-join")
def join(request: Request, order_id: int) -> ShowCard:
    """Roll the presser's character into place."""
    sheet = lookup.active(request, Sheet, request.caller.user)
    return _add(request, _order(request, order_id), [Seat(sheet=sheet.id)])


@CONTROLS.button("order-members")
def panel(request: Request, order_id: int) -> Message:
    """A GM's panel, with the fallen first in its menu."""
    request.require_gm(tr("Only a GM may change who is in a turn order."))
    order = _order(request, order_id)
    sheets = [cast("Sheet", it) for it in things.by_ids(request, order.refers()).values()]
    there = [it for it in sheets if order.places[it.id].present and not it.gone]
    there.sort(
        key=lambda it: not (it.out or any(not it.purse.values[name] for name in it.purse.maxima))
    )
    menu = Menu(
        tr("Remove…"), "order-remove", (order.id,), [(it.id, it.name) for it in there], several=True
    )
    return Message(
        [Line(order.name)], controls=[menu, Button(tr("Add by name…"), "order-add", (order.id,))]
    )


@CONTROLS.menu("order-remove")
def remove(request: Request, values: Sequence[int], order_id: int) -> ShowCard:
    """Take out those who were picked."""
    request.require_gm(tr("Only a GM may change who is in a turn order."))
    order = _present(request, _order(request, order_id), values, present=False)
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
    return Form(
        title=_order(request, order_id).name, verb="order-add", numbers=(order_id,), fields=(field,)
    )


@CONTROLS.form("order-add")
def add_typed(request: Request, typed: Mapping[str, str], order_id: int) -> ShowCard:
    """Roll those who were typed into place."""
    request.require_gm(tr("Only a GM may change who is in a turn order."))
    order = _order(request, order_id)
    return _add(request, order, members.seats(request, Sheet, typed["members"], order.places))


def _order(request: Request, order_id: int) -> TurnOrder:
    order = lookup.by_id(request, TurnOrder, order_id)
    if actions.get(request, order.action).secret:
        raise Refusal(tr("#{number} is secret. A GM must reveal it first.", number=order.action))
    return order


def _present(
    request: Request, order: TurnOrder, sheets: Iterable[int], *, present: bool
) -> TurnOrder:
    places = {it: order.places[it].updated(present=present) for it in sheets if it in order.places}
    return journal.edit(request, order.name, [order.updated(places=order.places | places)]).things[
        0
    ]


def _add(request: Request, order: TurnOrder, seats: Sequence[Seat]) -> ShowCard:
    """Add members to a turn order. Anyone who was in it before gets their old place back."""
    back = _present(request, order, (seat.sheet for seat in seats), present=True)
    shown = BOARD.on_card(request, back, order.action)
    if new := tuple(seat for seat in seats if seat.sheet not in order.places):
        members.within_limit(len(order.places) + len(new))
        call = cast("Call", ActionKind.of(actions.get(request, order.action)))
        late = Latecomers(
            members=new, roll=call.roll, read=call.read, rule=call.rule, order=order.id
        )
        return ShowCard(opening.open_with(request, late, Opening()).number)
    if back == order:
        raise Refusal(tr("They are already in this order."))
    return shown
