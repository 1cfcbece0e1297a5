"""The check: one d20 against a Mastery, with four outcomes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache

from rules.dice import Dice, Die
from rules.sums import Sum

D20 = Die(20)
HIGH = 20
"""At this Mastery or more, only a 20 can fail."""
LOW = 1
"""At this Mastery or less, only a 1 can succeed."""


class Outcome(StrEnum):
    """How a check went, from best to worst."""

    CRITICAL_SUCCESS = "Critical Success"
    NORMAL_SUCCESS = "Normal Success"
    NORMAL_FAILURE = "Normal Failure"
    CRITICAL_FAILURE = "Critical Failure"

    @property
    def succeeded(self) -> bool:
        return self in {Outcome.CRITICAL_SUCCESS, Outcome.NORMAL_SUCCESS}


@dataclass(frozen=True, slots=True)
class Check:
    """A check as it fell. `faces` holds the second die too, if one was rolled."""

    mastery: Sum
    faces: tuple[int, ...]
    outcome: Outcome

    @property
    def succeeded(self) -> bool:
        return self.outcome.succeeded


def check(mastery: Sum, dice: Dice, who: str, what: str) -> Check:
    """Roll a check. `who` and `what` name the roll, as in "Ann's task roll"."""
    first = dice.roll(D20, who, what)
    if outcome := _first_die(mastery.total, first):
        return Check(mastery, (first,), outcome)
    second = dice.roll(D20, who, f"{what} (second die)")
    return Check(mastery, (first, second), _second_die(mastery.total, second))


def outcome_odds(mastery: int) -> Mapping[Outcome, Fraction]:
    """The exact chance of each outcome."""
    return dict(_outcome_odds(_distinct(mastery)))


def success_odds(mastery: int) -> Fraction:
    """The exact chance of a Critical or a Normal Success."""
    return _success_odds(_distinct(mastery))


def _first_die(mastery: int, face: int) -> Outcome | None:
    """The outcome, or None when a second die must decide."""
    if face == 1:
        return None if mastery <= LOW else Outcome.CRITICAL_SUCCESS
    if face == 20:
        return None if mastery >= HIGH else Outcome.CRITICAL_FAILURE
    return Outcome.NORMAL_SUCCESS if face <= mastery else Outcome.NORMAL_FAILURE


def _second_die(mastery: int, face: int) -> Outcome:
    if mastery >= HIGH:
        if face == 20:
            return Outcome.CRITICAL_FAILURE
        return Outcome.NORMAL_SUCCESS if face <= mastery - 20 else Outcome.NORMAL_FAILURE
    if face == 1:
        return Outcome.CRITICAL_SUCCESS
    return Outcome.NORMAL_SUCCESS if face <= mastery + 19 else Outcome.NORMAL_FAILURE


def _distinct(mastery: int) -> int:
    """Past these bounds no die tells two Masteries apart, which keeps the caches small."""
    return max(LOW - D20.sides, min(mastery, HIGH + D20.sides))


@cache
def _outcome_odds(mastery: int) -> Mapping[Outcome, Fraction]:
    ways = Counter(
        _first_die(mastery, first) or _second_die(mastery, second)
        for first in D20.faces
        for second in D20.faces
    )
    return {outcome: Fraction(ways[outcome], D20.sides**2) for outcome in Outcome}


@cache
def _success_odds(mastery: int) -> Fraction:
    odds = _outcome_odds(mastery)
    return odds[Outcome.CRITICAL_SUCCESS] + odds[Outcome.NORMAL_SUCCESS]
