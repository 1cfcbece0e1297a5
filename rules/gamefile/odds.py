"""The exact odds of whatever a check's steps work out.

The steps are taken on a table, with a row for each way that things can stand. A value is dropped
once no later step reads it, and rows that are then alike become one.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, islice, repeat
from math import lcm

from rules.errors import Refusal
from rules.gamefile.pools import Pools, Row
from rules.gamefile.steps import MOST_DICE, Let, ReadBonus, Step, Throw, origin
from rules.gamefile.values import ZERO, Column, Feature, Key, Value, rows_of, walk
from rules.notation.expression import Amount
from rules.notation.odds import TooCostly, Ways
from rules.notation.rolling import pool_size

_SUMS_IN_A_MULTIPLICATION = 12
"""A column's arithmetic is so many times quicker than the work that a budget counts."""


def ways_to(
    wanted: Sequence[str],
    steps: Sequence[Step],
    known: Mapping[Key, Amount],
    uncertain: Mapping[str, Ways],
    pools: Pools,
) -> dict[Row, int]:
    """In how many equally likely ways each set of values comes, or `TooCostly`.

    Args:
        wanted: The keys of those values.
        steps: What works them out.
        known: What the steps are given.
        uncertain: What they are given only the odds of. Each comes in when it is first read, so
            that the steps before are taken just once.
        pools: The odds of throws, and the budget.
    """
    table, waiting = _Table(known, pools), dict(uncertain)
    for step, needed_after in _needed(steps, wanted):
        for key in sorted(waiting.keys() & step.reads):
            ways: dict[Row, int] = {(value,): count for value, count in waiting.pop(key).items()}
            table.branch([key], [()] * len(table.weights), {(): ways})
        if isinstance(step, Let):
            table.columns[step.key] = table.column(step.value)
        else:
            thrown = (key for key in needed_after if isinstance(key, Feature))
            table.throw(step, sorted(key for key in thrown if key.throw == step.key))
        table.keep(needed_after)
    return table.tally(wanted)


def _needed(steps: Sequence[Step], wanted: Sequence[str]) -> list[tuple[Let | Throw, set[Key]]]:
    """The steps that bear on what is wanted, each with all that is read after it."""
    found: list[tuple[Let | Throw, set[Key]]] = []
    needed: set[Key] = set(wanted)
    for step in reversed(steps):
        if isinstance(step, ReadBonus):
            continue
        given = {key for key in needed if origin(key) == step.key}
        if given:
            found.append((step, needed))
            needed = (needed - given) | step.reads
    return found[::-1]


class _Table:
    def __init__(self, known: Mapping[Key, Amount], pools: Pools) -> None:
        self.columns: dict[Key, Column] = dict(known)
        self.weights = [1]
        self._pools, self._spend = pools, pools.exact.spend
        self._dice = 0

    def column(self, value: Value) -> Column:
        size = sum(1 for _ in walk(value))
        self._spend(1 + size * (4 + len(self.weights)) // _SUMS_IN_A_MULTIPLICATION // 2)
        try:
            return value.column(self.columns)
        except Refusal:
            # Perhaps only a branch that is not taken divides by zero.
            self._spend(size * len(self.weights))
            keys = list(self.columns)
            return [value.value(dict(zip(keys, row, strict=True))) for row in self._rows(keys)]

    def throw(self, step: Throw, features: Sequence[Feature]) -> None:
        counts, sides = self.column(step.count), self.column(step.sides or ZERO)
        cases = list(islice(zip(rows_of(counts), rows_of(sides), strict=False), len(self.weights)))
        self._dice += max(pool_size(count) for count, _ in cases)
        if self._dice > MOST_DICE:
            raise TooCostly  # Whether one roll takes them all is for a roll to tell.
        falls: dict[Row, Mapping[Row, int]] = {}
        for count, size in dict.fromkeys(cases):
            if dice := pool_size(count):
                falls[count, size] = self._pools.ways(step.pool(dice, size), dice, features)
            else:
                falls[count, size] = {(0,) * len(features): 1}
        self.branch(features, cases, falls)

    def branch(
        self, keys: Sequence[Key], cases: Sequence[Row], falls: Mapping[Row, Mapping[Row, int]]
    ) -> None:
        """Give each row a row for each way that its case can fall."""
        if len(falls) == 1 and len(only := falls[cases[0]]) == 1:
            self.columns.update(zip(keys, next(iter(only)), strict=True))
            return
        sizes = [len(falls[case]) for case in cases]
        common = lcm(*(sum(ways.values()) for ways in falls.values()))
        length = 1 + (common.bit_length() + max(self.weights).bit_length()) // 1000
        self._spend(sum(sizes) * length * (2 + len(self._varying()) // 4) // 2)
        for key, column in self._varying().items():
            self.columns[key] = list(chain.from_iterable(map(repeat, column, sizes)))
        for place, key in enumerate(keys):
            values = {case: [row[place] for row in ways] for case, ways in falls.items()}
            self.columns[key] = list(chain.from_iterable(map(values.__getitem__, cases)))
        scales = {case: common // sum(ways.values()) for case, ways in falls.items()}
        scaled = (weight * scales[case] for weight, case in zip(self.weights, cases, strict=True))
        self.weights = [
            weight * ways
            for weight, case in zip(scaled, cases, strict=True)
            for ways in falls[case].values()
        ]

    def keep(self, needed: set[Key]) -> None:
        """Drop the columns that are not needed, and merge the rows that are then alike."""
        varying = self._varying()
        keys = [key for key in varying if key in needed]
        if len(keys) == len(varying):
            return
        merged = self.tally(keys)
        for key in varying:
            del self.columns[key]
        self.columns.update(zip(keys, map(list, zip(*merged, strict=True)), strict=True))
        self.weights = list(merged.values())

    def tally(self, keys: Sequence[Key]) -> dict[Row, int]:
        self._spend(len(self.weights) // 2)
        found: dict[Row, int] = defaultdict(int)
        for row, weight in zip(self._rows(keys), self.weights, strict=True):
            found[row] += weight
        return found

    def _rows(self, keys: Sequence[Key]) -> "islice[Row]":
        rows = zip(*(rows_of(self.columns[key]) for key in keys), strict=False)
        return islice(rows if keys else repeat(()), len(self.weights))

    def _varying(self) -> dict[Key, list[Amount]]:
        return {key: column for key, column in self.columns.items() if isinstance(column, list)}
