"""From a call's roll and target as they were typed, and from a player's bonus, to expressions."""

import re

from bot.core import dice, targets
from bot.core.checks import Choice
from bot.core.dice import Expression
from bot.core.targets import Wanted
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.notation.expression import Edge
from rules.numbers import whole

_NUMBER = re.compile(r"[-+−–]?[\d\s.,]*")


def roll_and_target(request: Request, roll: str, target: str | None) -> tuple[Expression, Wanted]:
    """Parse a roll that has one reading, and a target. A comparison in the roll is its target."""
    read, *more = dice.read(request, roll, None, stored=True)
    if more:
        raise Refusal(tr("A call is of one roll. Leave out the semicolons."))
    return targets.out_of(read, targets.read(request, target))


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
