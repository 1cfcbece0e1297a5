"""An attack: a check against a defence, and for a hit its damage."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import reduce

from rules.check import Check, Outcome, Rolled
from rules.dice import Dice, Die, Roll, StandingDice
from rules.gamefile.game import Deals, FileOutcome
from rules.notation import expression, wording
from rules.notation.expression import Brackets, Chain, Node, Number, Pool, pools
from rules.notation.rolling import Budget, roll
from rules.numbers import LARGEST

Against = Callable[[int], Check]
"""An attacker's check, given the number that it must reach."""


@dataclass(frozen=True)
class Damage:
    """What a hit deals, and its dice in words."""

    amount: int
    working: str


def damage(
    node: Node, outcome: Outcome, numbers: Mapping[str, int], dice: Dice, who: str, budget: Budget
) -> Damage:
    """Roll a hit's damage. It is never under 0."""
    deals = outcome.deals if isinstance(outcome, FileOutcome) else None
    if deals is Deals.DOUBLE_DICE:
        node = with_double_dice(node)
    result = roll(node, dice, numbers, who, budget)
    amount = max(int(result.total), 0)
    working = " · ".join([wording.working(result), *wording.remarks(result)])
    if deals is Deals.DOUBLE:
        return Damage(2 * amount, f"2 × ({working})")
    return Damage(amount, working)


def with_double_dice(node: Node) -> Node:
    """Every die twice. `2d6kh1` is thrown twice over, since `4d6kh1` would still keep one."""
    counts = [pool.count for pool in pools(node)]
    outermost = [
        pool
        for pool in pools(node)
        if not any(expression.has_part(count, pool) for count in counts)
    ]
    for pool in outermost:
        twice: Node = Brackets(Chain((pool, replace(pool)), ("+",)))
        if isinstance(pool.count, Number) and pool.count.typed.isdecimal() and not pool.steps:
            twice = replace(pool, count=Number(str(2 * int(pool.count.typed))))
        node = expression.swapped(node, pool, twice)
    return node


def summed(parts: Sequence[Node]) -> Node:
    """Several damages as one. Each is a copy, since equal texts are read as the same object."""
    return reduce(expression.plus, map(deepcopy, parts))


def outcomes_left(
    against: Against, own: Pool | None, fallen: Sequence[Roll], who: str
) -> list[Outcome]:
    """What dice that have `fallen` can come to at an unknown defence, from best to worst."""
    ladder = against(0).ladder
    ends = (
        roll_with(against(defence), own, StandingDice(fallen), who, Budget()).outcome
        for defence in (-LARGEST, LARGEST)
    )
    best, worst = sorted(map(ladder.index, ends))
    return list(ladder[best : worst + 1])


def own_die(node: Node, usual: Pool) -> Pool | None:
    """Dice that end as one face of a game's only die, as `2d20kh1` and `1d20ro1` do."""
    alike = [pool for pool in pools(node) if pool.die == usual.die]
    if usual != Pool.of(1, usual.die) or len(alike) != 1:
        return None
    [pool] = alike
    explodes = any(
        step.verb in {expression.Verb.EXPLODE, expression.Verb.EXPLODE_ONCE} for step in pool.steps
    )
    return pool if pool.steps and pool.kept == 1 and not (explodes or pool.counting) else None


def roll_with(check: Check, own: Pool | None, dice: Dice, who: str, budget: Budget) -> Rolled:
    """Roll a check, whose first die may be what the attacker's `own` dice come to."""
    if own is None:
        return check.roll(dice, who, budget)
    first = roll(own, dice, who=who, budget=budget)
    rolled = check.roll(_Beginning(own.die, int(first.total), dice), who, budget)
    return replace(rolled, remarks=(wording.working(first), *rolled.remarks))


class _Beginning(Dice):
    """Dice whose first face of one sort is known."""

    def __init__(self, die: Die, face: int, rest: Dice) -> None:
        super().__init__()
        self._known, self._rest = {die: face}, rest

    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]:
        known = [self._known.pop(die)] if count and die in self._known else []
        return [*known, *self._rest.pool(die, count - len(known), who, what)]
