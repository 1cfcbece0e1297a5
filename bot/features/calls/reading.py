"""From a call's roll and target as they were typed, and from a player's bonus, to expressions."""

import re
from typing import Literal

from bot.core import dice
from bot.core.dice import Expression
from bot.features.calls.model import OwnRoll
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.notation.expression import Comparison, Edge, pools
from rules.numbers import whole

Goal = tuple[Literal["", "<", "<=", ">", ">="], Expression]
"""A target's sign, if one was typed, and its formula."""

_TARGET = re.compile(r"\s*([<>]=?|)\s*(.*)", re.DOTALL)
_NUMBER = re.compile(r"[-+−–]?[\d\s.,]*")


def roll_and_goal(
    request: Request, roll: str, target: str | None
) -> tuple[Expression, tuple[str, Expression] | None]:
    """Parse a roll that has one reading, and a target. A comparison in the roll is its target."""
    read, *more = dice.read(request, roll, None, stored=True)
    if more:
        raise Refusal(tr("A call is of one roll. Leave out the semicolons."))
    goal = None
    if target and (typed := _TARGET.fullmatch(target)):
        # There is nothing to ask: whatever has two readings has dice or a label, and is refused.
        formula, *more = dice.read(request, typed[2], None, stored=True)
        goal = typed[1], formula
    if isinstance(node := read.node, Comparison):
        if goal or node.sign[0] not in "<>":
            raise Refusal(tr("Give one target, such as 15 or <= 12: in the roll, or as target."))
        read = read.updated(text=str(node.left))
        goal = node.sign, Expression(text=str(node.right))
    if goal and (more or not _is_formula(goal[1])):
        raise Refusal(tr("A target is a number or a stat, such as 15 or <= Spot Hidden."))
    return read, goal


def own_roll(request: Request, sheet: Sheet, bonus: str, edge: str | None) -> OwnRoll:
    """What a player chose under Roll with…. The bonus is a number, or dice such as a blessing's."""
    own = OwnRoll(edge=Edge(edge) if edge else None)
    if _NUMBER.fullmatch(bonus := bonus.strip()):
        return own.updated(bonus=whole(bonus or "0", tr("Bonus")))
    [extra] = dice.read(request, bonus, sheet, amount=True)
    return own.updated(extra=extra)


def _is_formula(target: Expression) -> bool:
    return not (target.label or target.edge or target.on_check or pools(target.node))
