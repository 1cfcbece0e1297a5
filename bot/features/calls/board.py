"""A turn order, as its card shows it."""

from typing import cast

from bot.cards import conditions, counters, signs
from bot.cards.phrases import dots
from bot.core.live import LiveKind
from bot.features.calls import turns
from bot.features.calls.model import TurnOrder, passed_over
from bot.features.calls.verbs import ORDER_BACK, ORDER_JOIN, ORDER_MEMBERS, ORDER_NEXT
from bot.model.reply import Message
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.language import tr
from rules.numbers import written

_LONG = 24
"""A longer order is shown from the present turn on, since its end may not fit."""


def _draw(request: Request, order: TurnOrder) -> Message:
    if order.ended:
        over = tr("Ended with its scene, in round {number}", number=order.round)
        return Message([Line(text=over, big=True)])
    sheets = things.by_ids(request, order.refers())
    number, turn = order.current(sheets)
    shown = order.members(sheets)
    if turn and len(shown) > _LONG:
        at = shown.index(turn)
        shown = shown[at:] + shown[:at]
    headline = tr("Nobody is left")
    if turn:
        headline = tr("Round {number}: {name}", number=number, name=sheets[turn].name)
    lines = [Line(text=headline, big=True)]
    for sheet in (cast("Sheet", sheets[member]) for member in shown):
        now = sheet.id == turn
        told = dots(
            written(order.places[sheet.id].total),
            now and tr("their turn"),
            sheet.out,
            conditions.in_brief(sheet.conditions),
        )
        sign = signs.TURN if now else signs.DOWN if passed_over(sheet) else signs.MEMBER
        lines.append(
            Line(sheet.name, told, counters.in_brief(sheet.purse, hidden=sheet.private), sign=sign)
        )
    for bearer, name in order.ran_out:
        if bearer in sheets and not cast("Sheet", sheets[bearer]).bears(name):
            lines.insert(
                1,
                Line(
                    small=tr(
                        "{name} is no longer {condition}", name=sheets[bearer].name, condition=name
                    )
                ),
            )
    here = (order.id, number, turn or 0)
    controls = [
        ORDER_NEXT.button(tr("Next"), *here, style="primary", disabled=not turn),
        ORDER_BACK.button(tr("Back"), *here, disabled=not (turn and order.can_go_back(sheets))),
        ORDER_JOIN.button(tr("Join"), order.id),
        ORDER_MEMBERS.button(tr("Members…"), order.id),
    ]
    return Message(lines, controls=controls)


def _awaited(request: Request, order: TurnOrder) -> list[int]:
    sheets = things.by_ids(request, order.refers())
    turn = order.current(sheets)[1]
    player = sheets[turn].owner if turn and not order.ended else None
    return [player] if player else []


def _keep(request: Request) -> None:
    # An order that was imported, let go or ended has no live message that would follow it.
    for order in turns.keep(request):
        BOARD.on_card(request, order, order.action)


def _finished(order: TurnOrder) -> bool:
    return order.ended or order.gone


BOARD = LiveKind("order", _draw, _awaited, _finished, _keep)
