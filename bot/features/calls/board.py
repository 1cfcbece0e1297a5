"""A turn order, as its card shows it."""

from collections.abc import Iterator, Mapping
from typing import cast

from bot.cards import conditions, counters, signs
from bot.cards.phrases import dots
from bot.core.live import LiveKind, Running
from bot.core.verbs import ORDER_ACT
from bot.features.calls import turns
from bot.features.calls.model import TurnOrder
from bot.features.calls.verbs import (
    ORDER_BACK,
    ORDER_END,
    ORDER_JOIN,
    ORDER_MEMBERS,
    ORDER_NEXT,
)
from bot.model import health
from bot.model.reply import Control, Message
from bot.model.report import Line
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import live, things
from bot.store.request import Request
from rules.language import term, tr, tr_n
from rules.numbers import written

_LONG = 24
"""A longer order is shown from the present turn on, since its end may not fit."""


def _draw(request: Request, order: TurnOrder) -> Message:
    if order.ended:
        over = tr("Ended with its scene, in round {number}", number=order.round)
        if order.stopped:
            over = tr("Ended in round {number}", number=order.round)
        return Message([Line(text=over, big=True)])
    sheets, rulings = turns.world(request, order), things.rulings(request)
    number, turn = order.current(sheets)
    shown = order.members(sheets)
    if turn and len(shown) > _LONG:
        at = shown.index(turn)
        shown = shown[at:] + shown[:at]
    lines = [Line(text=_headline(order, sheets), big=True), *_ran_out(order, sheets)]
    lines += (_row(cast("Sheet", sheets[each]), rulings, has_turn=each == turn) for each in shown)
    here = (order.id, number, turn or 0)
    controls = [
        ORDER_ACT.button(tr("Act…"), order.id, style="success", disabled=not turn),
        ORDER_NEXT.button(tr("Next"), *here, style="primary", disabled=not turn),
        ORDER_BACK.button(tr("Back"), *here, disabled=not (turn and order.can_go_back(sheets))),
        ORDER_JOIN.button(tr("Join"), order.id),
    ]
    # Once the fight is on, the order of the rows says all that the totals did.
    closing = [] if order.begun or not turn else [_totals(order, sheets)]
    return Message(lines, closing=closing, controls=controls)


def _headline(order: TurnOrder, sheets: Mapping[int, Thing]) -> str:
    number, turn = order.current(sheets)
    if not turn:
        return tr("Nobody is left")
    return tr("Round {number}: {name}", number=number, name=sheets[turn].name)


def _row(sheet: Sheet, rulings: Rulings, *, has_turn: bool) -> Line:
    down = health.is_down(sheet, rulings)
    told = dots(
        _health(sheet, rulings),
        down and tr("down"),
        sheet.out,
        conditions.in_brief(sheet.conditions),
    )
    if has_turn:
        return Line(sheet.name, told, sign=signs.TURN, words=tr("their turn"))
    return Line(sheet.name, told, sign=signs.DOWN if down or sheet.out else signs.MEMBER)


def _health(sheet: Sheet, rulings: Rulings) -> str:
    """How a member is, or with no health counter their first few. An NPC has no numbers."""
    purse, name = sheet.purse, health.counter(sheet, rulings)
    if name is None:
        return counters.in_brief(purse, hidden=sheet.private)
    if sheet.private:
        return tr("hurt") if 0 < purse.values[name] < purse.maximum(name) else ""
    value = counters.one(purse, name)
    return value if purse.maximum(name) else f"{term(name)} {value}"


def _ran_out(order: TurnOrder, sheets: Mapping[int, Thing]) -> Iterator[Line]:
    for bearer, name in order.ran_out:
        sheet = sheets.get(bearer)
        if isinstance(sheet, Sheet) and not sheet.bears(name):
            yield Line(small=tr("{name} is no longer {condition}", name=sheet.name, condition=name))


def _totals(order: TurnOrder, sheets: Mapping[int, Thing]) -> Line:
    members = order.members(sheets)
    named = (
        f"{sheets[each].name} ({written(order.places[each].total)})" for each in members[:_LONG]
    )
    more = len(members[_LONG:])
    totals = dots(*named, more and tr_n("{n} more", "{n} more", more))
    return Line(small=tr("Initiative: {totals}", totals=totals))


def _running(request: Request) -> Iterator[Running]:
    for order in live.in_play(request, TurnOrder):
        sheets = turns.world(request, order)
        controls: list[Control] = []
        if request.gm:
            controls.append(ORDER_MEMBERS.button(tr("Members…"), order.id))
            controls.append(ORDER_END.button(tr("End"), order.id))
        state, totals = _headline(order, sheets), _totals(order, sheets)
        yield Running(order.action, order, state, [totals], controls)


def _awaited(request: Request, order: TurnOrder) -> list[int]:
    sheets = turns.world(request, order)
    turn = order.current(sheets)[1]
    player = sheets[turn].owner if turn and not order.ended else None
    return [player] if player else []


def _keep(request: Request) -> None:
    # An order that was imported, let go or ended has no live message that would follow it.
    for order in turns.keep(request):
        BOARD.on_card(request, order, order.action)


def _finished(order: TurnOrder) -> bool:
    return order.ended or order.gone


BOARD = LiveKind("order", _draw, _awaited, _finished, _keep, _running)
