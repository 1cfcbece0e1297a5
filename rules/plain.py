"""The checks that belong to no game: typed dice, and any check's total on another scale."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules.check import FAILURE, MOST_WORK, SUCCESS, Chances, Check, Ladder, Outcome, Rolled, judges
from rules.dice import Chance, Dice
from rules.formula import value_of
from rules.notation import odds as notation
from rules.notation import wording
from rules.notation.expression import Amount, Comparison, Node, stats_in
from rules.notation.odds import Exact, Odds
from rules.notation.rolling import Budget, Result, roll
from rules.scales import BARE, Scale

Stats = tuple[tuple[str, int], ...]
"""The numbers that some dice read of a sheet, in a form that can be hashed."""


def stats_for(node: Node, numbers: Mapping[str, int]) -> Stats:
    """Those of a sheet's numbers that an expression reads."""
    found = ((name, value_of(name, numbers)) for name in stats_in(node)) if numbers else ()
    return tuple((name, value) for name, value in found if value is not None)


def dice_check(
    node: Node, numbers: Mapping[str, int], scale: Scale = BARE, *, usual: bool = False
) -> Check:
    """The check of some typed dice. A comparison is its own scale."""
    if isinstance(node, Comparison):
        return Compared(node, stats_for(node, numbers))
    return PlainDice(node, stats_for(node, numbers), scale, usual)


@dataclass(frozen=True)
class PlainDice(Check):
    """Dice whose total is read on a scale.

    Attributes:
        usual: They are the campaign's usual dice, so a natural is told even with no scale.
    """

    node: Node
    stats: Stats = ()
    scale: Scale = BARE
    usual: bool = False

    @property
    def ladder(self) -> Ladder:
        return self.scale.ladder

    @property
    def has_total(self) -> bool:
        return True

    def roll(self, dice: Dice, who: str, budget: Budget) -> Rolled:
        result = roll(self.node, dice, dict(self.stats), who, budget)
        outcome, margin = self.scale.outcome(result.total), self.scale.margin(result.total)
        return _told(result, outcome, margin, is_check=self.usual or self.scale != BARE)

    def odds(self, exact: Exact) -> Chances:
        return self.scale.chances(exact.totals(self.node, dict(self.stats)))

    def simulated(self, chance: Chance, work: int) -> Chances | None:
        totals = notation.simulated(self.node, dict(self.stats), chance, work)
        return self.scale.chances(totals) if totals else None


@dataclass(frozen=True)
class Compared(Check):
    """A comparison, which may have dice on both sides. Its total is that of its left."""

    node: Comparison
    stats: Stats = ()

    @property
    def has_total(self) -> bool:
        return True

    def roll(self, dice: Dice, who: str, budget: Budget) -> Rolled:
        result = roll(self.node, dice, dict(self.stats), who, budget)
        return _told(result, SUCCESS if result.value else FAILURE, 0, is_check=True)

    def odds(self, exact: Exact) -> Chances:
        stats = dict(self.stats)
        return _compared(exact.totals(self.node.left, stats), exact.totals(self.node, stats))

    def simulated(self, chance: Chance, work: int) -> Chances | None:
        totals, verdicts = (
            notation.odds(node, dict(self.stats), chance, work // 2)
            for node in (self.node.left, self.node)
        )
        return _compared(totals, verdicts) if totals and verdicts else None


@dataclass(frozen=True)
class Rescaled(Check):
    """A check that `has_total`, with that total read on a scale and not on its own ladder."""

    WORK = MOST_WORK

    check: Check
    scale: Scale

    @property
    def ladder(self) -> Ladder:
        return self.scale.ladder

    @property
    def has_total(self) -> bool:
        return True

    @property
    def low_is_good(self) -> bool:
        return self.check.low_is_good

    def roll(self, dice: Dice, who: str, budget: Budget) -> Rolled:
        rolled = self.check.roll(dice, who, budget)
        assert rolled.total is not None
        margin = self.scale.margin(rolled.total)
        if self.low_is_good and not judges(self.ladder):
            margin = -margin
        return replace(rolled, outcome=self.scale.outcome(rolled.total), margin=margin, against="")

    def odds(self, exact: Exact) -> Chances:
        totals = self.check.odds(exact).totals
        assert totals
        return self.scale.chances(totals)


def _told(result: Result, outcome: Outcome, margin: Amount, *, is_check: bool) -> Rolled:
    return Rolled(
        outcome,
        result.score,
        margin,
        natural=wording.natural(result, check=is_check),
        dice=wording.working(result),
        remarks=tuple(wording.remarks(result)),
    )


def _compared(totals: Odds, verdicts: Odds) -> Chances:
    holds, runs = verdicts.chance(bool), totals.runs or verdicts.runs
    return Chances({SUCCESS: holds, FAILURE: 1 - holds}, totals, runs)
