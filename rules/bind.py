"""BIND: 2d6 and a score against a Target Number, rolled alone, as a group or as a team."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import product
from math import ceil, floor

from rules.check import FAILURE, SUCCESS, Chances, Ladder, Outcome, Rolled, Sign
from rules.dice import PLAIN_ROLL, THE_GROUP, Dice, Die
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, term, tr
from rules.notation.expression import Amount
from rules.notation.odds import Exact, Odds, Ways
from rules.numbers import written
from rules.scales import Scale
from rules.scored import ScoreCheck
from rules.sums import Step, Sum

ATTRIBUTES = ("Strength", "Dexterity", "Speed", "Intelligence", "Wits", "Charisma")
D6 = Die(6)
USUAL_TN = 7
TIED = Outcome(marked("Tie"), Sign.MIXED, undecided=True)
_HALF = Fraction(1, 2)
_TWO_D6 = Counter(map(sum, product(D6.faces, repeat=2)))


class Tie(StrEnum):
    """What a total equal to the TN is. The game's editions differ."""

    SUCCESS = "success"
    TIE = "tie"


class Rounding(StrEnum):
    """When a team's shares are rounded."""

    EACH = "each"
    TOTAL = "total"


@dataclass(frozen=True)
class Target(Scale):
    """The number to beat."""

    tn: int = USUAL_TN
    tie: Tie = Tie.SUCCESS

    @classmethod
    def resisted(cls, opponent_score: int, tie: Tie = Tie.SUCCESS) -> "Target":
        return cls(USUAL_TN + opponent_score, tie)

    @property
    def ladder(self) -> Ladder:
        return (SUCCESS, TIED, FAILURE) if self.tie is Tie.TIE else (SUCCESS, FAILURE)

    def outcome(self, total: Amount) -> Outcome:
        if total == self.tn:
            return TIED if self.tie is Tie.TIE else SUCCESS
        return SUCCESS if total > self.tn else FAILURE

    def margin(self, total: Amount) -> Amount:
        return total - self.tn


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


@dataclass(frozen=True)
class Check(ScoreCheck):
    """2d6 and a score, against a target."""

    target: Target

    @property
    def ladder(self) -> Ladder:
        return self.target.ladder

    @property
    def has_total(self) -> bool:
        return True

    def throw(self, dice: Dice, who: str) -> Rolled:
        return self.read(dice.pool(D6, 2, who, PLAIN_ROLL))

    def read(self, faces: Sequence[int]) -> Rolled:
        """How it goes with these faces."""
        score = self.score.total
        total = sum(faces) + score
        added = f"{'−' if score < 0 else '+'} {abs(score)}"
        return Rolled(
            self.target.outcome(total),
            total,
            self.target.margin(total),
            dice=f"2d6 ({', '.join(map(str, faces))}) {added} = {written(total)}",
            against=self.aim(),
            score=self.score,
        )

    def aim(self) -> str:
        return tr("TN {tn}", tn=written(self.target.tn))

    def odds(self, exact: Exact) -> Chances:
        totals: Ways = {faces + self.score.total: ways for faces, ways in _TWO_D6.items()}
        return self.target.chances(Odds(totals))


@dataclass(frozen=True, slots=True)
class GroupRoll:
    """One roll for all. `rolls` are the members' own, in order; the lowest is the group's."""

    members: tuple[Member, ...]
    rolls: tuple[Rolled, ...]

    @property
    def lowest(self) -> Rolled:
        return min(self.rolls, key=lambda rolled: rolled.margin)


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

    def check(self, target: Target) -> Check:
        """The one check that the team makes."""
        return Check(Sum((Step("", self.score),)), target)


def weakest(members: Sequence[Member], target: Target) -> Check:
    """The check that decides a group roll."""
    return Check(min(_some(members), key=lambda member: member.score.total).score, target)


def group_roll(members: Sequence[Member], target: Target, dice: Dice) -> GroupRoll:
    """Roll once, and let each member add their own score."""
    checks = [Check(member.score, target) for member in _some(members)]
    faces = dice.pool(D6, 2, THE_GROUP, PLAIN_ROLL)
    return GroupRoll(tuple(members), tuple(check.read(faces) for check in checks))


def team(members: Sequence[Member], rounding: Rounding = Rounding.EACH) -> Team:
    """Weigh the scores 1, 1/2, 1/4 and so on. The best counts in full even if it is negative."""
    shares = []
    best_first = sorted(_some(members), key=lambda member: -member.score.total)
    for place, member in enumerate(best_first):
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
