"""A Synergy Group's action: the assists, the QA rounds, and the leader's roll."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, ReprEnum, StrEnum

from rules.dice import Dice, Label
from rules.errors import Refusal, listing
from rules.language import Homonym, marked, tr
from rules.synergy.check import Bands, Check, Outcome, Table, table
from rules.synergy.ranks import Ranks

ASSIST_ROLL = Label(marked("assist roll"), "assist roll")
LEADERS_ROLL = Label(marked("roll as leader"), "roll as leader")


class _Failures(Homonym):
    """Of failures, `any` means every one. As a call's rule, it means at least one."""

    __slots__ = ()
    CONTEXT = "term: failures"


class QaOn(_Failures, ReprEnum):
    """Which failures QA answers. The game's text says both."""

    ANY = "any"
    CRITICAL = "critical"


class Offer(IntEnum):
    """What a QA check offers a failed assistant. The highest counts."""

    NOTHING = 0
    SCOLD = 1
    CLEAR = 2
    RESCUE = 3


OFFERS = {
    Outcome.CRITICAL_SUCCESS: Offer.RESCUE,
    Outcome.SEVERE_SUCCESS: Offer.RESCUE,
    Outcome.NORMAL_SUCCESS: Offer.CLEAR,
    Outcome.BUT_SUCCESS: Offer.SCOLD,
    Outcome.NORMAL_FAILURE: Offer.NOTHING,
    Outcome.CRITICAL_FAILURE: Offer.NOTHING,
}
HITS = {
    Outcome.CRITICAL_SUCCESS: marked("Deadly Hit"),
    Outcome.SEVERE_SUCCESS: marked("Severe Hit"),
}


class Why(StrEnum):
    """What picked the leader."""

    ALONE = marked("the only assistant")
    RANK = marked("highest rank")
    MARGIN = marked("tied on rank, best margin")
    ORDER = marked("tied on rank and margin, first listed")


@dataclass(frozen=True, slots=True)
class Member:
    """A member's numbers in the skill that is tried, and their levels in the group."""

    name: str
    rank: str | None
    el: int = 0
    bok: int = 0
    assist: int = 0
    qa: int = 0


@dataclass(frozen=True, slots=True)
class Action:
    """Everything that is known before the dice are rolled. Members are in card order."""

    members: tuple[Member, ...]
    skill: str
    dl: int
    ranks: Ranks = field(default_factory=Ranks)
    bands: Bands = field(default_factory=Bands)
    qa_on: QaOn = QaOn.ANY


@dataclass(frozen=True, slots=True)
class Part:
    """A member who takes part, with their rank counted from Average, and their two tables."""

    member: Member
    rank: int
    skill: Table
    bok: Table


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who assists, who does QA, and who sits out for want of rank or of levels."""

    assistants: tuple[Part, ...]
    reviewers: tuple[Part, ...]
    below_average: tuple[Member, ...]
    without_levels: tuple[Member, ...]
    qa_on: QaOn

    @property
    def candidates(self) -> list[Part]:
        """The assistants of the highest rank, one of whom will lead."""
        best = max(part.rank for part in self.assistants)
        return [part for part in self.assistants if part.rank == best]


@dataclass(frozen=True, slots=True)
class Review:
    """One member's check in a QA round, and the `extra` check after a Critical Failure."""

    name: str
    check: Check
    extra: Check | None

    @property
    def offer(self) -> Offer:
        return OFFERS[self.check.outcome]

    @property
    def change(self) -> int:
        return self.extra.margin if self.extra and not self.extra.outcome.succeeded else 0


@dataclass(frozen=True, slots=True)
class Assist:
    """One assistant's check, any QA round on it, and what they themself add to the roll."""

    name: str
    check: Check
    reviews: tuple[Review, ...]
    offer: Offer
    change: int


@dataclass(frozen=True, slots=True)
class Help:
    """Everything up to the leader's fresh roll. `first` is the check that made them leader."""

    leader: Part
    why: Why
    first: Check
    assists: tuple[Assist, ...]

    @property
    def change(self) -> int:
        """What is added to the roll. Low is good, so help is negative."""
        return sum(
            assist.change + sum(review.change for review in assist.reviews)
            for assist in self.assists
        )


@dataclass(frozen=True, slots=True)
class Levels:
    """A member whose levels have changed, and what they now are."""

    member: Member
    assist: int
    qa: int


@dataclass(frozen=True, slots=True)
class Result:
    """How it went. `check` is the leader's `roll` with every change applied."""

    lineup: Lineup
    help: Help
    roll: int
    check: Check
    levels: tuple[Levels, ...]


def require_average(name: str, rank: str | None, skill: str, ranks: Ranks) -> None:
    """Refuse someone who may not join a group for this skill."""
    if ranks.above_average(rank, name) < 0:
        why = (
            tr("{name} is below Average in {skill}.", name=name, skill=skill)
            if rank
            else tr("{name} is Untrained in {skill}.", name=name, skill=skill)
        )
        how = tr(
            "A member must be Average or better. Leave them out, or correct their sheet with "
            "/sheet set."
        )
        raise Refusal(f"{why} {how}")


def line_up(action: Action) -> Lineup:
    """Sort the members by the part that they can play."""
    ranked = [
        (member, action.ranks.above_average(member.rank, member.name)) for member in action.members
    ]
    parts = [
        Part(
            member,
            rank,
            table(member.el, action.dl, action.bands),
            table(member.bok, action.dl, action.bands),
        )
        for member, rank in ranked
        if rank >= 0
    ]
    below = tuple(member for member, rank in ranked if rank < 0)
    assistants = tuple(part for part in parts if part.member.assist)
    if not assistants:
        spent = listing([part.member.name for part in parts])
        unskilled = listing([member.name for member in below])
        reasons = []
        if parts:
            reasons.append(tr("no Assist level: {names}", names=spent))
        if below:
            reasons.append(tr("below Average: {names}", names=unskilled))
        raise Refusal(
            tr(
                "Nobody can assist in {skill} ({names}). A GM can give an Assist level with "
                "/synergy levels.",
                skill=action.skill,
                names="; ".join(reasons),
            )
        )
    return Lineup(
        assistants,
        tuple(part for part in parts if part.member.qa),
        below,
        tuple(part.member for part in parts if not (part.member.assist or part.member.qa)),
        action.qa_on,
    )


def assist(lineup: Lineup, dice: Dice) -> Help:
    """Roll every assistant's check, pick the leader, and hold the QA rounds."""
    checks = [
        (part, part.skill.roll(dice, part.member.name, ASSIST_ROLL)) for part in lineup.assistants
    ]
    keys = [(part.rank, check.target - check.roll) for part, check in checks]
    best = max(keys)
    leader, first = checks.pop(keys.index(best))
    why = Why.RANK if checks else Why.ALONE
    if sum(rank == best[0] for rank, _ in keys) > 1:
        why = Why.ORDER if keys.count(best) > 1 else Why.MARGIN
    return Help(leader, why, first, tuple(_assist(lineup, *each, dice) for each in checks))


def resolve(action: Action, dice: Dice) -> Result:
    """Play the whole action."""
    lineup = line_up(action)
    helped = assist(lineup, dice)
    leader = helped.leader
    roll = leader.skill.roll(dice, leader.member.name, LEADERS_ROLL).roll
    check = leader.skill.read(roll + helped.change)
    return Result(lineup, helped, roll, check, _levels(action.members, helped.assists))


def _assist(lineup: Lineup, part: Part, check: Check, dice: Dice) -> Assist:
    name = part.member.name
    if check.outcome.succeeded:
        return Assist(name, check, (), Offer.NOTHING, -check.margin)
    critical = check.outcome is Outcome.CRITICAL_FAILURE
    reviewers = lineup.reviewers if critical or lineup.qa_on is QaOn.ANY else ()
    reviews = tuple(_review(each, name, dice) for each in reviewers if each is not part)
    offer = max((review.offer for review in reviews), default=Offer.NOTHING)
    change = check.margin if critical and offer is Offer.NOTHING else 0
    if offer is Offer.RESCUE:
        change = part.skill.top(Outcome.NORMAL_SUCCESS) - check.target
    return Assist(name, check, reviews, offer, change)


def _review(part: Part, assistant: str, dice: Dice) -> Review:
    name = part.member.name
    check = part.bok.roll(
        dice,
        name,
        Label(tr("QA roll for {assistant}", assistant=assistant), "QA roll for", assistant),
    )
    extra = None
    if check.outcome is Outcome.CRITICAL_FAILURE and part.member.qa < 2:
        extra = part.skill.roll(
            dice,
            name,
            Label(
                tr("extra roll for {assistant}", assistant=assistant), "extra roll for", assistant
            ),
        )
    return Review(name, check, extra)


def _levels(members: Sequence[Member], assists: Sequence[Assist]) -> tuple[Levels, ...]:
    """Add up the changes, which were all judged on the levels that the action began with."""
    assist_change: Counter[str] = Counter()
    qa_change: Counter[str] = Counter()
    for each in assists:
        assist_change[each.name] -= (
            each.check.outcome is Outcome.BUT_SUCCESS or each.offer is Offer.SCOLD
        )
        for review in each.reviews:
            assist_change[review.name] += review.check.outcome is Outcome.CRITICAL_SUCCESS
            qa_change[review.name] -= (
                review.check.outcome is Outcome.CRITICAL_FAILURE and not review.extra
            )
    after = (
        Levels(
            member,
            max(0, member.assist + assist_change[member.name]),
            max(0, member.qa + qa_change[member.name]),
        )
        for member in members
    )
    return tuple(
        levels
        for levels in after
        if (levels.assist, levels.qa) != (levels.member.assist, levels.member.qa)
    )
