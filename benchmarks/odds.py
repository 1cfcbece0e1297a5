"""Exact odds against icepool, a general dice library. Both start each run with empty caches."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from statistics import median
from time import perf_counter
from typing import TypeVar

import icepool
from icepool import Die, d20

from benchmarks.measure import report
from rules.formula import Formula
from rules.notation.odds import Exact, Ways
from rules.notation.parsing import parse
from rules.seas import odds as seas_odds
from rules.seas.crossing import Fleet, Rulings, Ship, Zone
from rules.zebra import check
from rules.zebra.group import GroupAction, Lead, Member
from rules.zebra.group_odds import group_odds
from rules.zebra.task import Task, Way

_Answer = TypeVar("_Answer")

CREW = [(3 + number % 7, 2 + number % 5, 4 + number % 4) for number in range(20)]
DIFFICULTY, LEADER, SHIPS, SKILL, PERIL = 220, 13, 40, 5, 10
TABLE = ((5, 3, 2), (3, 1, 0), (0, -1, -3), (-2, -3, -5))


def our_strategic() -> object:
    """A cumulated Strategic action of 20."""
    members = tuple(
        Member(
            str(place),
            {"Cleverness": wit, "Nerve": nerve, "Strength": strength},
            Formula.of("Strength"),
        )
        for place, (wit, nerve, strength) in enumerate(CREW)
    )
    lead = Lead("Leader", {"Nerve": 7, "Command": LEADER - 7})
    return group_odds(GroupAction(members, Task(Way.CUMULATED, DIFFICULTY), lead, 0)).group


def their_strategic() -> object:
    """The same. Outcomes are numbered from 0, a Critical Success."""

    @cache
    def outcome(at: int) -> Die:
        def first(face: int) -> int | Die:
            if face == 20 and at >= 20:
                return d20.map(lambda it: 3 if it == 20 else 1 if it <= at - 20 else 2)
            if face == 1 and at <= 1:
                return d20.map(lambda it: 0 if it == 1 else 1 if it <= at + 19 else 2)
            return 0 if face == 1 else 3 if face == 20 else 1 if face <= at else 2

        return d20.map(first)

    @cache
    def modifier(at: int) -> Die:
        return outcome(at).map(lambda it: TABLE[it][0 if at >= 20 else 2 if at <= 1 else 1])

    base = sum(2 * strength for *_, strength in CREW) + 10 - DIFFICULTY
    total = sum(modifier(wit - nerve + 10) for wit, nerve, _ in CREW) + modifier(LEADER) * len(CREW)
    return (total + base).clip(-20, 40).map(outcome, star=False).probability("<=", 1)


def our_crossing() -> object:
    """One crossing of 40 ships: the number Lost on average, and the chance of none."""
    fleet = Fleet(SKILL, tuple(Ship(str(number), SKILL) for number in range(SHIPS)))
    odds = seas_odds.crossing_odds(fleet, Zone("Zone", PERIL), Rulings())
    return odds.lost, odds.none_lost


def their_crossing() -> object:
    """The same."""
    d10 = Die(range(10))
    success, zero = d10.map(lambda it: int(0 < it <= SKILL)), d10.map(lambda it: int(it == 0))
    base = 3 @ d10.map(lambda it: icepool.vectorize(int(0 < it <= SKILL), int(it == 0)))

    @cache
    def lost(successes: int, zeroes: int) -> Die | int:
        if successes and zeroes <= successes:
            return 0
        sinks = ((zeroes + 1) @ success).map(lambda it: int(it == 0)).simplify()
        adrift = (SHIPS - 1 - (SHIPS + zeroes) @ success).clip(0, None) if successes else SHIPS
        return adrift @ sinks

    losses = icepool.map(
        lambda its, more: lost(min(its[0], 3), its[1] + more), base, (1 + PERIL) @ zero, star=False
    )
    return Fraction(losses.mean()), losses.probability(0)


def our_dice(typed: str) -> Ways:
    """The ways to each total of an expression, from its text."""
    return Exact().totals(parse(typed)[0].ready(), {}).ways


# Each die is new, since icepool's own keep their sums. Eight explosions are as many as we follow.
THEIR_DICE: Mapping[str, Callable[[], Ways]] = {
    "4d6kh3": lambda: Die(range(1, 7)).highest(4, 3),
    "20d10>=7": lambda: 20 @ Die(range(1, 11)).map(lambda face: int(face >= 7)),
    "10d6!": lambda: 10 @ Die(range(1, 7)).explode(depth=8),
}


def run() -> None:
    """Time each pair in turn."""
    _compare("a cumulated Strategic action of 20", our_strategic, their_strategic, "≤ 0.2×")
    _compare("one crossing of 40 ships", our_crossing, their_crossing, "≤ 0.2×")
    for typed, theirs in THEIR_DICE.items():
        _compare(f"`{typed}`", partial(our_dice, typed), theirs, "≤ 1×", _same_chances)


def _compare(
    what: str,
    ours: Callable[[], _Answer],
    theirs: Callable[[], _Answer],
    target: str,
    agree: Callable[[_Answer, _Answer], bool] = operator.eq,
) -> None:
    """Print a row, and insist on equal fractions."""
    runs = [(_cold(ours), _cold(theirs)) for _ in range(21)]
    assert all(agree(mine[1], other[1]) for mine, other in runs), f"The odds differ: {what}"
    report(
        f"exact odds, {what}; against icepool",
        *(median(it[0] for it in side) for side in zip(*runs, strict=True)),
        "ms",
        target,
    )


def _same_chances(ours: Ways, theirs: Ways) -> bool:
    def chances(ways: Ways) -> dict[object, Fraction]:
        whole = sum(ways.values())
        return {total: Fraction(count, whole) for total, count in ways.items()}

    return chances(ours) == chances(theirs)


def _cold(work: Callable[[], _Answer]) -> tuple[float, _Answer]:
    for module in (check, seas_odds):
        for each in vars(module).values():
            getattr(each, "cache_clear", lambda: None)()
    icepool.Pool.clear_cache()
    icepool.math.comb_row_cache.clear()
    vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
    start = perf_counter()
    answer = work()
    return (perf_counter() - start) * 1000, answer
