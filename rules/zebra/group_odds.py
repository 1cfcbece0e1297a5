"""The odds of a group action, before any die is rolled."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from rules.odds import Probability, chance_of_totals
from rules.zebra.check import success_odds
from rules.zebra.group import GroupAction
from rules.zebra.task import Task, Way

_Spread = Mapping[int, Fraction]
_NO_ROLL: _Spread = {0: Fraction(1)}


@dataclass(frozen=True, slots=True)
class GroupOdds:
    """The odds of a group action.

    Attributes:
        modifiers: Each member's average new modifier.
        members: Each member's chance of success, if the task is done individually.
        group: The chance that the cumulated roll succeeds, or that every member does; None if the
            task is left for later. It is a float only for a cumulated task with more than
            `rules.odds.EXACT_UP_TO` coordination rolls.
    """

    modifiers: tuple[Fraction, ...]
    members: tuple[Fraction, ...] | None
    group: Probability | None


def group_odds(action: GroupAction) -> GroupOdds:
    """Work out the odds. Members share the leader's roll, and are independent once it is known."""
    lead = action.table.odds(action.lead.mastery().total) if action.lead else _NO_ROLL
    coordination = [
        None if action.familiarity is None else member.coordination(action.familiarity).total
        for member in action.members
    ]
    spreads = {at: _NO_ROLL if at is None else action.table.odds(at) for at in set(coordination)}
    means = {at: _mean(lead) + _mean(spread) for at, spread in spreads.items()}
    modifiers = tuple(means[at] for at in coordination)

    task = action.task
    if task is None:
        return GroupOdds(modifiers, None, None)
    if task.way is Way.CUMULATED:
        rolled = [spreads[at] for at in coordination if at is not None]
        return GroupOdds(modifiers, None, _together(action, task, lead, rolled))

    # Members with the same two Masteries have the same odds, so a crew of hundreds is cheap.
    start = 0 if action.gives_modifiers else None
    sorts = [
        (at, task.alone(member.mastery(start)).total)
        for at, member in zip(coordination, action.members, strict=True)
    ]
    counts = Counter(sorts)
    given = {
        led: {(at, base): _succeeds(base + led, spreads[at]) for at, base in counts} for led in lead
    }
    alone = {
        sort: sum((lead[led] * given[led][sort] for led in lead), Fraction()) for sort in counts
    }
    everyone = sum(
        chance * prod(given[led][sort] ** count for sort, count in counts.items())
        for led, chance in lead.items()
    )
    return GroupOdds(modifiers, tuple(alone[sort] for sort in sorts), everyone)


def _together(action: GroupAction, task: Task, lead: _Spread, rolled: list[_Spread]) -> Probability:
    start = 0 if action.gives_modifiers else None
    base = task.together([member.mastery(start) for member in action.members]).total
    totals = chance_of_totals(rolled)
    return sum(
        lead_chance * chance * success_odds(base + led * len(action.members) + total)
        for led, lead_chance in lead.items()
        for total, chance in totals.items()
    )


def _succeeds(mastery: int, modifiers: _Spread) -> Fraction:
    chances = (chance * success_odds(mastery + value) for value, chance in modifiers.items())
    return sum(chances, Fraction())


def _mean(spread: _Spread) -> Fraction:
    return sum((value * chance for value, chance in spread.items()), Fraction())
