"""A turn order, as its card shows it."""

from typing import cast

from bot.cards import counters, signs
from bot.cards.phrases import dots
from bot.core.live import LiveKind
from bot.features.calls.model import TurnOrder
from bot.model.reply import Button, Message
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.language import tr
from rules.numbers import written

_LONG = 24
"""A longer order is shown from the present turn on, since its end may not fit."""


def _draw(request: Request, order: TurnOrder) -> Message:
    sheets = things.by_ids(request, order.refers())
    number, turn = order.current(sheets)
    shown = [it for it in order.refers() if order.places[it].present and not sheets[it].gone]
    if turn and len(shown) > _LONG:
        at = shown.index(turn)
        shown = shown[at:] + shown[:at]
    headline = tr("Nobody is left")
    if turn:
        headline = tr("Round {number}: {name}", number=number, name=sheets[turn].name)
    lines = [Line(text=headline, big=True)]
    for sheet in (cast("Sheet", sheets[it]) for it in shown):
        now = sheet.id == turn
        told = dots(written(order.places[sheet.id].total), now and tr("their turn"), sheet.out)
        sign = signs.TURN if now else signs.DOWN if sheet.out else signs.MEMBER
        lines.append(
            Line(sheet.name, told, counters.in_brief(sheet.purse, hidden=sheet.private), sign=sign)
        )
    here = (order.id, number, turn or 0)
    first = number == 1 and turn in order.standing(sheets)[:1]
    controls = [
        Button(tr("Next"), "order-next", here, "primary", disabled=not turn),
        Button(tr("Back"), "order-back", here, disabled=first or not turn),
        Button(tr("Join"), "order-join", (order.id,)),
        Button(tr("Members…"), "order-members", (order.id,)),
    ]
    return Message(lines, controls=controls)


def _awaited(request: Request, order: TurnOrder) -> list[int]:
    sheets = things.by_ids(request, order.refers())
    turn = order.current(sheets)[1]
    return list(filter(None, [turn and sheets[turn].owner]))


BOARD = LiveKind("order", _draw, _awaited)
