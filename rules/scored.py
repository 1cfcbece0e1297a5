"""What the games that Muster knows by heart share: a check of one score, which a bonus raises."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from rules.check import Asked, Chances, Check, Ladder, Rolled
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import marked_term, tr
from rules.notation import wording
from rules.notation.expression import Node
from rules.notation.odds import Exact, TooCostly, Ways
from rules.notation.rolling import Budget, roll
from rules.plain import Stats, stats_for
from rules.sums import Sum

MOST_TOTALS = 30
"""Of dice on top of a check. Its odds are worked out for each of them, and for each member."""
_WORK_OF_ODDS = 400
_WORK_OF_A_ROLL = 50
_MOST_DICE = 100


@dataclass(frozen=True)
class ScoreCheck(Check):
    """A die or two, and a score that is the better the higher it is."""

    score: Sum

    @abstractmethod
    def throw(self, dice: Dice, who: str) -> Rolled:
        """Roll it, as `roll` says."""

    @abstractmethod
    def aim(self) -> str:
        """What the dice are up against, in words: `TN 7`."""

    def roll(self, dice: Dice, who: str, budget: Budget) -> Rolled:
        budget.spend(_WORK_OF_A_ROLL, dice=2)
        return self.throw(dice, who)

    def plus(self, bonus: int) -> Self:
        return replace(self, score=self.score.plus(marked_term("bonus"), bonus)) if bonus else self

    def with_bonus(self, asked: Asked, numbers: Mapping[str, int]) -> Check:
        """With the bonus that was asked for, whose dice may read a sheet's `numbers`."""
        check = self.plus(asked.bonus)
        if asked.bonus_dice is None:
            return check
        return WithDice(check, asked.bonus_dice, stats_for(asked.bonus_dice, numbers))


@dataclass(frozen=True)
class WithDice(Check):
    """A check with dice on top, as in `Nerve + 1d4`. They are rolled first, and are its bonus."""

    check: ScoreCheck
    node: Node
    stats: Stats = ()

    @property
    def ladder(self) -> Ladder:
        return self.check.ladder

    @property
    def has_total(self) -> bool:
        return self.check.has_total

    def roll(self, dice: Dice, who: str, budget: Budget) -> Rolled:
        _bonuses(
            self.node, self.stats
        )  # Dice that have no odds are refused before they are rolled.
        budget.spend(3 * _WORK_OF_A_ROLL)
        bonus = roll(self.node, dice, dict(self.stats), who, Budget(_MOST_DICE, 3 * _MOST_DICE))
        rolled = self.check.plus(bonus.total).roll(dice, who, budget)
        return replace(rolled, working=(*rolled.working, wording.working(bonus)))

    def odds(self, exact: Exact) -> Chances:
        bonuses = _bonuses(self.node, self.stats).items()
        return Chances.blended(
            [(self.check.plus(int(bonus)).odds(exact), ways) for bonus, ways in bonuses]
        )


@lru_cache(maxsize=64)
def _bonuses(node: Node, stats: Stats) -> Ways:
    try:
        ways = Exact(_WORK_OF_ODDS).totals(node, dict(stats)).ways
    except TooCostly:
        ways = {}
    if not 0 < len(ways) <= MOST_TOTALS:
        raise Refusal(
            tr(
                "A game's own check takes only a few plain dice on top, such as 1d4 or 2d6. "
                "Roll others first, and add their total."
            )
        )
    return ways
