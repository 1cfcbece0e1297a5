"""Counting the rounds of conditions as the turn moves. Like the turn, that is not journalled."""

from collections.abc import Callable

from bot.features.calls.model import TurnOrder
from bot.model.action import State
from bot.model.condition import Condition, Turn, holding
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request


def forward(request: Request, was: TurnOrder, now: TurnOrder) -> TurnOrder:
    """End one turn and begin the next. The order notes the conditions that have run out."""
    ran_out = _each(request, was, Condition.ended)
    begin(request, now)
    return now.updated(ran_out=tuple((was.turn, name) for name in ran_out))


def back(request: Request, was: TurnOrder, now: TurnOrder) -> TurnOrder:
    """Take back the start of one turn, and the end of the one before."""
    _each(request, was, Condition.not_begun)
    _each(request, now, Condition.not_ended)
    return now.updated(ran_out=())


def begin(request: Request, order: TurnOrder) -> None:
    """Begin the turn that an order is at."""
    _each(request, order, Condition.begun)


def keep_through_a_correction(request: Request) -> None:
    """A condition that a correction gives again has spent the rounds that it had spent."""
    unit = request.unit
    confirmed = (
        unit.actions[number]
        for number, was in unit.claimed.items()
        if was is None or was.state is State.OPEN
    )
    if not any(action.correction and action.state is State.CONFIRMED for action in confirmed):
        return
    for key, change in list(unit.changed.items()):
        was, now = change.was, unit.things[key]
        if isinstance(was, Sheet) and isinstance(now, Sheet):
            kept = {
                name: condition
                for name, condition in was.conditions.items()
                if now.conditions.get(name) == condition.as_given()
            }
            things.put(request, [now.updated(conditions=now.conditions | kept)])


def _each(
    request: Request, order: TurnOrder, step: Callable[[Condition, Turn], Condition]
) -> list[str]:
    """Take a step with each condition of whoever has the turn, and name those that it ends."""
    if order.turn is None:
        return []
    sheet = things.by_ids(request, [order.turn])[order.turn]
    assert isinstance(sheet, Sheet)
    turn = Turn(order=order.continues or order.id, round=order.round)
    stepped = {name: step(condition, turn) for name, condition in sheet.conditions.items()}
    if stepped != sheet.conditions:
        things.put(request, [sheet.updated(conditions=stepped)])
    return [name for name in holding(sheet.conditions) if not stepped[name].holds]
