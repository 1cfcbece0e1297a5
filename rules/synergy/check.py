"""The check. We do not have the game's result table, so all of this is a house ruling."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from math import floor

from rules import check as any_check
from rules.check import Chances, Ladder, Rolled, Sign
from rules.dice import PLAIN_ROLL, Dice, Die
from rules.errors import Refusal
from rules.language import marked, term, tr
from rules.notation.odds import Exact
from rules.numbers import written
from rules.scored import ScoreCheck

D100 = Die(100)


class Outcome(StrEnum):
    """How a check went, from best to worst."""

    CRITICAL_SUCCESS = marked("Critical Success")
    SEVERE_SUCCESS = marked("Severe Success")
    NORMAL_SUCCESS = marked("Normal Success")
    BUT_SUCCESS = marked("But Success")
    NORMAL_FAILURE = marked("Normal Failure")
    CRITICAL_FAILURE = marked("Critical Failure")

    @property
    def succeeded(self) -> bool:
        return self not in {Outcome.NORMAL_FAILURE, Outcome.CRITICAL_FAILURE}


RUNGS = {
    outcome: any_check.Outcome(outcome.value, sign)
    for outcome, sign in {
        Outcome.CRITICAL_SUCCESS: Sign.CRITICAL_SUCCESS,
        Outcome.SEVERE_SUCCESS: Sign.SUCCESS,
        Outcome.NORMAL_SUCCESS: Sign.SUCCESS,
        Outcome.BUT_SUCCESS: Sign.MIXED,
        Outcome.NORMAL_FAILURE: Sign.FAILURE,
        Outcome.CRITICAL_FAILURE: Sign.CRITICAL_FAILURE,
    }.items()
}
"""Each outcome as any check has it."""


@dataclass(frozen=True, slots=True)
class Bands:
    """The shares of the target within which a success is Critical, Severe and Normal."""

    shares: tuple[Fraction, ...] = (Fraction(1, 10), Fraction(3, 10), Fraction(8, 10))

    @classmethod
    def parse(cls, typed: str) -> "Bands":
        """Read three shares, each as `3/10`, `0.3` or `30%`."""
        words = re.findall(r"[^\s,;]+", typed)
        share = r"\d{1,4}/[1-9]\d{0,4}|\d?\.\d{1,4}|[01]|\d{1,3}%"
        if len(words) == 3 and all(re.fullmatch(share, word, re.ASCII) for word in words):
            shares = [Fraction(word.replace("%", "/100")) for word in words]
            if shares == sorted(shares) and shares[-1] <= 1:
                return cls(tuple(shares))
        raise Refusal(
            tr(
                "Type three shares from 0 to 1, the smallest first, for Critical, Severe and "
                "Normal Success. The usual ones are {usual}.",
                usual=cls(),
            )
        )

    def __str__(self) -> str:
        return " ".join(map(str, self.shares))


@dataclass(frozen=True, slots=True)
class Table:
    """One character's table: the highest roll of each outcome but the last."""

    target: int
    tops: tuple[tuple[Outcome, int], ...]

    def top(self, outcome: Outcome) -> int:
        return dict(self.tops)[outcome]

    def read(self, roll: int) -> "Check":
        """The first row that fits. A changed roll may be below 1 or above 100."""
        for outcome, top in self.tops:
            if roll <= top:
                return Check(roll, self.target, outcome)
        return Check(roll, self.target, Outcome.CRITICAL_FAILURE)

    def roll(self, dice: Dice, who: str, what: str) -> "Check":
        return self.read(dice.roll(D100, who, what))

    def success_odds(self, change: int = 0) -> Fraction:
        """The exact chance that a roll, with `change` added, is a success of any sort."""
        return Fraction(min(max(self.target - change, 0), D100.sides), D100.sides)


@dataclass(frozen=True, slots=True)
class Check:
    """A roll, read on a table."""

    roll: int
    target: int
    outcome: Outcome

    @property
    def margin(self) -> int:
        return abs(self.roll - self.target)


@dataclass(frozen=True)
class SkillCheck(ScoreCheck):
    """A d100 on the table of an expertise level, which is its score, at a difficulty level.

    Attributes:
        rank: It is told if the score is one skill alone, and changes nothing.
    """

    dl: int
    bands: Bands
    rank: str = ""

    @property
    def ladder(self) -> Ladder:
        return tuple(RUNGS.values())

    def throw(self, dice: Dice, who: str) -> Rolled:
        check = self._table.roll(dice, who, PLAIN_ROLL)
        rolled = Rolled(
            RUNGS[check.outcome],
            margin=check.target - check.roll,
            dice=str(check.roll),
            against=written(check.target),
            remarks=(tr("margin {margin}", margin=check.margin),),
        )
        if not self.rank or len(self.score.steps) > 1:
            return replace(rolled, score=self.score)
        [skill] = self.score.steps
        level = tr("{rank}, expertise {level}", rank=term(self.rank), level=written(skill.value))
        return replace(rolled, working=(f"{skill.name}: {level}",))

    def aim(self) -> str:
        return tr("needs {target} or less", target=written(self._table.target))

    def odds(self, exact: Exact) -> Chances:
        chances, below = {}, 0
        for outcome, top in (*self._table.tops, (Outcome.CRITICAL_FAILURE, D100.sides)):
            chances[RUNGS[outcome]] = Fraction(max(top - below, 0), D100.sides)
            below = max(top, below)
        return Chances(chances)

    @property
    def _table(self) -> Table:
        return table(self.score.total, self.dl, self.bands)


def table(level: int, dl: int, bands: Bands) -> Table:
    """The table for an EL, or a BOK level, at a DL."""
    return _table(min(max(50 + 5 * (level - dl), 5), 95), bands)


@lru_cache(maxsize=256)
def _table(target: int, bands: Bands) -> Table:
    critical, severe, normal = (floor(target * share) for share in bands.shares)
    tops = (max(1, critical), severe, normal, target, 90 + target // 10)
    return Table(target, tuple(zip(Outcome, tops, strict=False)))
