"""The check: one d20 against a Mastery, with four outcomes."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache, lru_cache
from types import MappingProxyType

from rules import check as any_check
from rules.check import Chances, Ladder, Rolled, Sign
from rules.dice import Dice, Die, Key, Label, key_of, worded
from rules.language import marked, tr
from rules.notation.odds import Exact
from rules.numbers import signed, written
from rules.scored import ScoreCheck
from rules.sums import Sum

D20 = Die(20)
WAYS = D20.sides**2
"""Odds are counted in whole numbers out of this, and become fractions last."""
HIGH = 20
"""At this Mastery or more, only a 20 can fail."""
LOW = 1
"""At this Mastery or less, only a 1 can succeed."""

Faces = tuple[int, ...]
"""The dice of one check that have been rolled so far: none, the first, or both."""
_SECOND = Label("", "(second die)")


class Outcome(StrEnum):
    """How a check went, from best to worst."""

    CRITICAL_SUCCESS = marked("Critical Success")
    NORMAL_SUCCESS = marked("Normal Success")
    NORMAL_FAILURE = marked("Normal Failure")
    CRITICAL_FAILURE = marked("Critical Failure")

    @property
    def succeeded(self) -> bool:
        return self in {Outcome.CRITICAL_SUCCESS, Outcome.NORMAL_SUCCESS}


RUNGS = {
    outcome: any_check.Outcome(outcome.value, sign)
    for outcome, sign in {
        Outcome.CRITICAL_SUCCESS: Sign.CRITICAL_SUCCESS,
        Outcome.NORMAL_SUCCESS: Sign.SUCCESS,
        Outcome.NORMAL_FAILURE: Sign.FAILURE,
        Outcome.CRITICAL_FAILURE: Sign.CRITICAL_FAILURE,
    }.items()
}
"""Each outcome as any check has it."""


@dataclass(frozen=True, slots=True)
class Check:
    """A check as it fell. `faces` holds the second die too, if one was rolled."""

    mastery: Sum
    faces: tuple[int, ...]
    outcome: Outcome

    @property
    def succeeded(self) -> bool:
        return self.outcome.succeeded

    def as_rolled(self) -> Rolled:
        """As any check falls. Nothing ranks two rolls of one outcome."""
        first, *second = self.faces
        faces = tr("{first} then {second}", first=first, second=second[0]) if second else str(first)
        return Rolled(
            RUNGS[self.outcome],
            dice=faces,
            against=written(self.mastery.total),
            remarks=_carried(self.mastery),
            score=self.mastery,
        )


@dataclass(frozen=True)
class MasteryCheck(ScoreCheck):
    """A check that is yet to be rolled. Its score is the final Mastery, and `what` names it."""

    what: str

    @property
    def ladder(self) -> Ladder:
        return tuple(RUNGS.values())

    def throw(self, dice: Dice, who: str) -> Rolled:
        return check(self.score, dice, who, self.what).as_rolled()

    def aim(self) -> str:
        mastery = tr("Mastery {mastery}", mastery=written(self.score.total))
        return " · ".join((mastery, *_carried(self.score)))

    def odds(self, exact: Exact) -> Chances:
        odds = outcome_odds(self.score.total)
        return Chances({RUNGS[outcome]: chance for outcome, chance in odds.items()})


def check(mastery: Sum, dice: Dice, who: str, what: str) -> Check:
    """Roll a check. `who` and `what` name the roll, as in "Ann's task roll"."""
    first = dice.roll(D20, who, what)
    if outcome := _first_die(mastery.total, first):
        return Check(mastery, (first,), outcome)
    second = dice.roll(D20, who, second_die_of(what))
    return Check(mastery, (first, second), _second_die(mastery.total, second))


def second_die_of(what: str) -> Label:
    """The name of a roll's second die."""
    return Label(tr("{what} (second die)", what=worded(what)), what, _SECOND)


def needs_second_die(mastery: int, first: int) -> bool:
    """Whether the first die leaves the outcome open."""
    return _first_die(mastery, first) is None


def fallen(rolled: Mapping[Key, int], who: str, what: str) -> Faces:
    """The dice of one check, among faces that are kept by their rolls' keys."""
    key = (*key_of(who), *key_of(what))
    if key not in rolled:
        return ()
    second = rolled.get((*key, *_SECOND.key))
    return (rolled[key],) if second is None else (rolled[key], second)


def decided(mastery: Sum, faces: Faces) -> Check | None:
    """The check that some dice make, if they are enough to decide it."""
    if faces and (outcome := _first_die(mastery.total, faces[0])):
        return Check(mastery, faces[:1], outcome)
    return Check(mastery, faces, _second_die(mastery.total, faces[1])) if faces[1:] else None


def outcome_ways(mastery: int, faces: Faces = ()) -> Mapping[Outcome, int]:
    """In how many of the `WAYS` that two dice can fall each outcome comes, given some `faces`."""
    # Past these bounds no die tells two Masteries apart, which keeps the cache small.
    return _outcome_ways(max(LOW - D20.sides, min(mastery, HIGH + D20.sides)), faces)


@lru_cache(maxsize=1024)
def success_ways(mastery: int, faces: Faces = ()) -> int:
    """The ways to a Critical or a Normal Success."""
    ways = outcome_ways(mastery, faces)
    return ways[Outcome.CRITICAL_SUCCESS] + ways[Outcome.NORMAL_SUCCESS]


def outcome_odds(mastery: int) -> dict[Outcome, Fraction]:
    """The exact chance of each outcome."""
    return {outcome: Fraction(ways, WAYS) for outcome, ways in outcome_ways(mastery).items()}


def success_odds(mastery: int) -> Fraction:
    """The exact chance of a Critical or a Normal Success."""
    return Fraction(success_ways(mastery), WAYS)


def _carried(mastery: Sum) -> tuple[str, ...]:
    carried = (step.value * step.factor for step in mastery.steps if step.name == "carried")
    return tuple(tr("{modifier} carried", modifier=signed(modifier)) for modifier in carried)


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


@cache
def _outcome_ways(mastery: int, faces: Faces) -> Mapping[Outcome, int]:
    ways = dict.fromkeys(Outcome, 0)
    firsts, seconds = faces[:1] or D20.faces, faces[1:] or D20.faces
    share = WAYS // len(firsts)
    for first in firsts:
        if outcome := _first_die(mastery, first):
            ways[outcome] += share
        else:
            for second in seconds:
                ways[_second_die(mastery, second)] += share // len(seconds)
    return MappingProxyType(ways)
