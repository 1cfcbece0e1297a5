"""The odds of a group action, given any dice that have been rolled so far."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules.dice import Key
from rules.odds import Probability, chance_of, successes
from rules.sums import Sum
from rules.zebra.check import WAYS, Check, Faces, decided, fallen, success_ways
from rules.zebra.group import COORDINATION_ROLL, LEAD_ROLL, GroupAction, Member, TableRoll, read_on
from rules.zebra.task import TASK_ROLL, Way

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
        own_faces: The dice of their coordination roll so far.
        task_faces: The dice of their own task roll so far.
        own: Their coordination roll, once it is decided.
        modifier: Their new modifier, once all of it is known.
        check: Their own task roll, once it is decided.
    """

    name: str
    rolls: bool
    coordination: Sum | None
    mastery: Sum | None
    chance: Fraction | None = None
    own_faces: Faces = ()
    task_faces: Faces = ()
    own: TableRoll | None = None
    modifier: int | None = None
    check: Check | None = None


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
        lead: The leader's roll, once it is decided.
    """

    prospects: tuple[Prospect, ...]
    group: Probability | None = None
    mastery: Sum | None = None
    likeliest: int | None = None
    lead: TableRoll | None = None

    @property
    def members(self) -> tuple[Fraction, ...] | None:
        """Each member's chance of success, if the task is done individually."""
        return tuple(each.chance for each in self.prospects if each.chance is not None) or None


class _Pending(NamedTuple):
    """A check: its Mastery, or None if there is no such check, and its dice so far."""

    mastery: int | None
    faces: Faces


def group_odds(action: GroupAction, rolled: Mapping[Key, int] = {}) -> GroupOdds:
    """Work out the odds. Members share the leader's roll, and are independent once it is known.

    Args:
        action: What is to be rolled.
        rolled: The faces that have fallen already, by the keys of their rolls.
    """
    task, lead, led_by = action.task, _NO_ROLL, None
    if leader := action.lead:
        at, faces = leader.mastery(), fallen(rolled, leader.name, LEAD_ROLL)
        lead = action.table.ways(at.total, faces)
        led_by = read_on(action.table, leader.name, at, faces)
    prospects = tuple(_prospect(action, member, led_by, rolled) for member in action.members)
    if task is None:
        return GroupOdds(prospects, lead=led_by)

    masteries = [each.mastery for each in prospects if each.mastery]
    own = [
        _Pending(each.coordination.total if each.coordination else None, each.own_faces)
        for each in prospects
    ]
    spreads = {
        roll: _NO_ROLL if roll.mastery is None else action.table.ways(roll.mastery, roll.faces)
        for roll in set(own)
    }
    if task.way is Way.CUMULATED:
        base = task.together(masteries)
        terms = [spreads[roll] for roll in own if roll.mastery is not None]
        return GroupOdds(prospects, _together(base.total, len(own), lead, terms), base, lead=led_by)

    # Members with the same Masteries and dice have the same odds, so a crew of hundreds is cheap.
    finals = [task.alone(each) for each in masteries]
    sorts = [
        (roll, final.total, prospect.task_faces)
        for roll, final, prospect in zip(own, finals, prospects, strict=True)
    ]
    counts = Counter(sorts)
    given = {
        led: {
            (roll, base, faces): _succeeds(base + led, spreads[roll], faces)
            for roll, base, faces in counts
        }
        for led in lead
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
        lead=led_by,
    )


def _prospect(
    action: GroupAction, member: Member, lead: TableRoll | None, rolled: Mapping[Key, int]
) -> Prospect:
    """Where a member stands, but for their chance."""
    task, familiarity, rolls = action.task, action.familiarity, action.gives_modifiers
    at = None if familiarity is None else member.coordination(familiarity, action.coordination)
    mastery = member.mastery(0 if rolls else None) if task else None
    if not rolled:
        return Prospect(member.name, rolls, at, mastery)

    own_faces = fallen(rolled, member.name, COORDINATION_ROLL) if at else ()
    own = read_on(action.table, member.name, at, own_faces) if at else None
    is_known = (lead or not action.lead) and (own or not at)
    modifier = sum(roll.modifier for roll in (lead, own) if roll) if rolls and is_known else None
    task_faces: Faces = ()
    check = None
    if task and task.way is Way.INDIVIDUAL:
        task_faces = fallen(rolled, member.name, TASK_ROLL)
        if is_known:
            check = decided(task.alone(member.mastery(modifier)), task_faces)
    return Prospect(
        member.name,
        rolls,
        at,
        mastery,
        own_faces=own_faces,
        task_faces=task_faces,
        own=own,
        modifier=modifier,
        check=check,
    )


def _together(base: int, size: int, lead: _Spread, rolled: Sequence[_Spread]) -> Probability:
    def succeeds(total: int) -> int:
        return sum(ways * success_ways(base + led * size + total) for led, ways in lead.items())

    return chance_of(rolled, succeeds, WAYS**2)


def _succeeds(mastery: int, modifiers: _Spread, faces: Faces) -> int:
    return sum(ways * success_ways(mastery + value, faces) for value, ways in modifiers.items())
