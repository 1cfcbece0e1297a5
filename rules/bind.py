"""BIND: 2d6 and a score against a Target Number, rolled alone, as a group or as a team."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product
from math import ceil, floor

from rules.dice import PLAIN_ROLL, THE_GROUP, Dice, Die
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, term, tr
from rules.sums import Sum

ATTRIBUTES = ("Strength", "Dexterity", "Speed", "Intelligence", "Wits", "Charisma")
D6 = Die(6)
USUAL_TN = 7
_HALF = Fraction(1, 2)


class Outcome(StrEnum):
    """How a check went."""

    SUCCESS = marked("Success")
    TIE = marked("Tie")
    FAILURE = marked("Failure")


class Tie(StrEnum):
    """What a total equal to the TN is. The game's editions differ."""

    SUCCESS = "success"
    TIE = "tie"


class Rounding(StrEnum):
    """When a team's shares are rounded."""

    EACH = "each"
    TOTAL = "total"


@dataclass(frozen=True, slots=True)
class Target:
    """The number to beat."""

    tn: int = USUAL_TN
    tie: Tie = Tie.SUCCESS

    @classmethod
    def resisted(cls, opponent_score: int, tie: Tie = Tie.SUCCESS) -> "Target":
        return cls(USUAL_TN + opponent_score, tie)

    def outcome(self, total: int) -> Outcome:
        if total == self.tn:
            return Outcome.TIE if self.tie is Tie.TIE else Outcome.SUCCESS
        return Outcome.SUCCESS if total > self.tn else Outcome.FAILURE

    def odds(self, score: int) -> dict[Outcome, Fraction]:
        """The exact chance of each outcome."""
        ways = Counter(self.outcome(score + sum(faces)) for faces in product(D6.faces, repeat=2))
        return {outcome: Fraction(ways[outcome], D6.sides**2) for outcome in Outcome}


@dataclass(frozen=True, slots=True)
class Member:
    """Someone's score, with its working."""

    name: str
    score: Sum

    @classmethod
    def of(cls, name: str, formula: Formula, stats: Mapping[str, int]) -> "Member":
        """Work a score out. Nothing counts twice, and a stat that the sheet lacks counts 0."""
        for stat, times in Counter(formula.stats).items():
            if times > 1:
                raise Refusal(
                    tr(
                        "Nothing counts twice in BIND, so put {stat} in the score once.",
                        stat=term(stat),
                    )
                )
        return cls(name, formula.add_up(stats))


@dataclass(frozen=True, slots=True)
class Check:
    """A check as it fell."""

    faces: tuple[int, ...]
    score: int
    target: Target

    @property
    def total(self) -> int:
        return sum(self.faces) + self.score

    @property
    def outcome(self) -> Outcome:
        return self.target.outcome(self.total)


@dataclass(frozen=True, slots=True)
class GroupRoll:
    """One roll for all. `checks` are the members' own, in order; the lowest is the group's."""

    members: tuple[Member, ...]
    checks: tuple[Check, ...]

    @property
    def check(self) -> Check:
        return min(self.checks, key=lambda check: check.total)


@dataclass(frozen=True, slots=True)
class Share:
    """What one member adds to a team: `weight` of their score, as the rounding leaves it."""

    member: Member
    weight: Fraction
    adds: Fraction


@dataclass(frozen=True, slots=True)
class Team:
    """A team's shares, the best score first, and their sum."""

    shares: tuple[Share, ...]
    score: int


def check(score: int, target: Target, dice: Dice, who: str) -> Check:
    """Roll 2d6 and add a score."""
    return Check(dice.pool(D6, 2, who, PLAIN_ROLL), score, target)


def weakest(members: Sequence[Member]) -> int:
    """The score that decides a group roll."""
    return min(member.score.total for member in _some(members))


def group_roll(members: Sequence[Member], target: Target, dice: Dice) -> GroupRoll:
    """Roll once, and let each member add their own score."""
    faces = check(weakest(members), target, dice, THE_GROUP).faces
    return GroupRoll(tuple(members), tuple(Check(faces, it.score.total, target) for it in members))


def team(members: Sequence[Member], rounding: Rounding = Rounding.EACH) -> Team:
    """Weigh the scores 1, 1/2, 1/4 and so on. The best counts in full even if it is negative."""
    shares = []
    for place, member in enumerate(sorted(_some(members), key=lambda it: -it.score.total)):
        weight = Fraction(1, 2**place)
        adds = member.score.total * weight
        if place and rounding is Rounding.EACH:
            adds = Fraction(ceil(adds) if adds >= _HALF else 0)
        shares.append(Share(member, weight, max(adds, Fraction(0)) if place else adds))
    return Team(tuple(shares), floor(sum(share.adds for share in shares) + _HALF))


def _some(members: Sequence[Member]) -> Sequence[Member]:
    if not members:
        raise Refusal(tr("A group or a team needs at least one member."))
    return members
