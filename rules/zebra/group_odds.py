"""The odds of a group action, before any die is rolled."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

from rules.odds import Probability, chance_of, successes
from rules.sums import Sum
from rules.zebra.check import WAYS, success_ways
from rules.zebra.group import GroupAction
from rules.zebra.task import Way

_Spread = Mapping[int, int]
"""The ways to each modifier."""
_NO_ROLL: _Spread = {0: WAYS}


@dataclass(frozen=True, slots=True)
class Prospect:
    """Where one member stands.

    Attributes:
        name: The member's name.
        rolls: Whether a new modifier is still to be rolled for them.
        coordination: The Mastery of their coordination roll, if they have one.
        mastery: Their Mastery at the task before any new modifier, unless it is left for later.
        chance: Their chance of success, if the task is done individually.
    """

    name: str
    rolls: bool
    coordination: Sum | None
    mastery: Sum | None
    chance: Fraction | None = None


@dataclass(frozen=True, slots=True)
class GroupOdds:
    """The odds of a group action.

    Attributes:
        prospects: Each member's, in card order.
        group: The chance that the cumulated roll succeeds, or that every member does; None if the
            task is left for later. It is a float only for a cumulated task with more than
            `rules.odds.EXACT_UP_TO` coordination rolls.
        mastery: The Group Mastery of a cumulated task, before any new modifiers.
        likeliest: How many will most likely succeed, if the task is done individually.
    """

    prospects: tuple[Prospect, ...]
    group: Probability | None = None
    mastery: Sum | None = None
    likeliest: int | None = None

    @property
    def members(self) -> tuple[Fraction, ...] | None:
        """Each member's chance of success, if the task is done individually."""
        return tuple(each.chance for each in self.prospects if each.chance is not None) or None


def group_odds(action: GroupAction) -> GroupOdds:
    """Work out the odds. Members share the leader's roll, and are independent once it is known."""
    task, familiarity, rolls = action.task, action.familiarity, action.gives_modifiers
    lead = action.table.ways(action.lead.mastery().total) if action.lead else _NO_ROLL
    prospects = tuple(
        Prospect(
            member.name,
            rolls,
            None if familiarity is None else member.coordination(familiarity, action.coordination),
            member.mastery(0 if rolls else None) if task else None,
        )
        for member in action.members
    )
    if task is None:
        return GroupOdds(prospects)

    masteries = [each.mastery for each in prospects if each.mastery]
    own = [each.coordination.total if each.coordination else None for each in prospects]
    spreads = {at: _NO_ROLL if at is None else action.table.ways(at) for at in set(own)}
    if task.way is Way.CUMULATED:
        base = task.together(masteries)
        rolled = [spreads[at] for at in own if at is not None]
        return GroupOdds(prospects, _together(base.total, len(own), lead, rolled), base)

    # Members with the same two Masteries have the same odds, so a crew of hundreds is cheap.
    finals = [task.alone(each) for each in masteries]
    sorts = [(at, final.total) for at, final in zip(own, finals, strict=True)]
    counts = Counter(sorts)
    given = {
        led: {(at, base): _succeeds(base + led, spreads[at]) for at, base in counts} for led in lead
    }
    alone = {
        sort: Fraction(sum(lead[led] * given[led][sort] for led in lead), WAYS**3)
        for sort in counts
    }
    all_succeed = sum(
        ways * prod(given[led][sort] ** count for sort, count in counts.items())
        for led, ways in lead.items()
    )
    everyone = Fraction(all_succeed, WAYS ** (1 + 2 * len(sorts)))
    wins: dict[int, float] = defaultdict(float)
    for led, ways in lead.items():
        chances = [(given[led][sort] / WAYS**2, count) for sort, count in counts.items()]
        for number, chance in successes(chances).items():
            wins[number] += ways * chance
    each_alone = zip(prospects, finals, sorts, strict=True)
    return GroupOdds(
        tuple(
            replace(prospect, mastery=final, chance=alone[sort])
            for prospect, final, sort in each_alone
        ),
        everyone,
        likeliest=max(wins, key=wins.__getitem__),
    )


def _together(base: int, size: int, lead: _Spread, rolled: Sequence[_Spread]) -> Probability:
    def succeeds(total: int) -> int:
        return sum(ways * success_ways(base + led * size + total) for led, ways in lead.items())

    return chance_of(rolled, succeeds, WAYS**2)


def _succeeds(mastery: int, modifiers: _Spread) -> int:
    return sum(ways * success_ways(mastery + value) for value, ways in modifiers.items())
