"""From a call's roll and target as they were typed, and from a player's bonus, to expressions."""

import re
from typing import Literal, NamedTuple, cast

from bot.core import dice, game_checks
from bot.core.checks import Choice
from bot.core.dice import Expression
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import term, tr
from rules.names import fold
from rules.notation.expression import Comparison, Edge, pools
from rules.numbers import whole

_Sign = Literal["", "<", "<=", ">", ">="]


class Goal(NamedTuple):
    """A target's sign, if one was typed, and its formula."""

    sign: _Sign
    formula: Expression


_TARGET = re.compile(r"\s*([<>]=?|)\s*(.*)", re.DOTALL)
_NUMBER = re.compile(r"[-+−–]?[\d\s.,]*")


def roll_and_goal(
    request: Request, roll: str, target: str | None
) -> tuple[Expression, Goal | None]:
    """Parse a roll that has one reading, and a target. A comparison in the roll is its target."""
    read, *more = dice.read(request, roll, None, stored=True)
    if more:
        raise Refusal(tr("A call is of one roll. Leave out the semicolons."))
    goal = None
    if target and (typed := _TARGET.fullmatch(target)):
        # There is nothing to ask: whatever has two readings has dice or a label, and is refused.
        formula, *more = dice.read(request, typed[2], None, stored=True)
        goal = Goal(cast("_Sign", typed[1]), formula)
    if isinstance(node := read.node, Comparison):
        if goal or node.sign[0] not in "<>":
            raise two_targets()
        read = read.updated(text=str(node.left))
        goal = Goal(cast("_Sign", node.sign), Expression(text=str(node.right)))
    if goal and (more or not _is_formula(goal.formula)):
        raise Refusal(tr("A target is a number or a stat, such as 15 or <= Spot Hidden."))
    return read, goal


def two_targets() -> Refusal:
    """The refusal of a comparison that cannot be the call's target."""
    return Refusal(tr("Give one target, such as 15 or <= 12: in the roll, or as target."))


def named_target(request: Request, target: str | None) -> str:
    """The name that a game has for a target, if that is what was typed."""
    typed = fold(target or "")
    names = game_checks.target_names(things.rulings(request))
    return next((name for name in names if typed in {fold(name), fold(term(name))}), "")


def choice(request: Request, sheet: Sheet, bonus: str, edge: str) -> Choice:
    """What a player chose under Roll with…. The bonus is a number, or dice such as a blessing's."""
    chosen = Choice(edge=edge.count(Edge.ADVANTAGE) - edge.count(Edge.DISADVANTAGE))
    if _NUMBER.fullmatch(bonus := bonus.strip()):
        return chosen.updated(bonus=whole(bonus or "0", tr("Bonus")))
    [extra] = dice.read(request, bonus, sheet, amount=True)
    return chosen.updated(extra=extra)


def edge_key(count: int) -> str:
    """What a form sends for so many advantages or, under 0, disadvantages: a letter for each."""
    return (Edge.ADVANTAGE if count > 0 else Edge.DISADVANTAGE) * abs(count)


def _is_formula(target: Expression) -> bool:
    return not (target.label or target.edge or target.on_check or pools(target.node))
