"""Expressions without dice, worked out for one roll or for many at once.

For odds, a value is a column with a row for each way that the dice can have fallen.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import NamedTuple

from rules.notation.expression import COMPARISONS, Amount
from rules.notation.rolling import combined

_SMALL = 10**18


class Feature(NamedTuple):
    """What is read of one throw of dice: its `sum`, `highest`, `lowest`, or a `count` of faces."""

    throw: str
    kind: str
    low: int = 0
    high: int = 0


Key = str | Feature
Column = list[Amount] | Amount
"""A value for each row, or one for them all."""


@dataclass(frozen=True, slots=True)
class Constant:
    """A number."""

    number: Amount

    def value(self, known: Mapping[Key, Amount]) -> Amount:
        return self.number

    def column(self, known: Mapping[Key, Column]) -> Column:
        return self.number


@dataclass(frozen=True, slots=True)
class Variable:
    """Something that is known by the time that it is read."""

    key: Key

    def value(self, known: Mapping[Key, Amount]) -> Amount:
        return known[self.key]

    def column(self, known: Mapping[Key, Column]) -> Column:
        return known[self.key]


@dataclass(frozen=True, slots=True)
class Operation:
    """One of `OPERATIONS`, of two values."""

    sign: str
    left: Value
    right: Value

    def value(self, known: Mapping[Key, Amount]) -> Amount:
        # A plus makes 1 or 0 of a comparison.
        return +OPERATIONS[self.sign](self.left.value(known), self.right.value(known))

    def column(self, known: Mapping[Key, Column]) -> Column:
        left, right = self.left.column(known), self.right.column(known)
        if isinstance(left, list) or isinstance(right, list):
            return list(map(OPERATIONS[self.sign], rows_of(left), rows_of(right)))
        return OPERATIONS[self.sign](left, right)


@dataclass(frozen=True, slots=True)
class Choice:
    """`yes if test else no`."""

    test: Value
    yes: Value
    no: Value

    def value(self, known: Mapping[Key, Amount]) -> Amount:
        return (self.yes if self.test.value(known) else self.no).value(known)

    def column(self, known: Mapping[Key, Column]) -> Column:
        """Both branches are worked out for all rows, so one that is not taken may still refuse."""
        test = self.test.column(known)
        if not isinstance(test, list):
            return (self.yes if test else self.no).column(known)
        rows = zip(
            test, rows_of(self.yes.column(known)), rows_of(self.no.column(known)), strict=False
        )
        return [yes if holds else no for holds, yes, no in rows]


Value = Constant | Variable | Operation | Choice
ZERO, ONE = Constant(0), Constant(1)


def rows_of(column: Column) -> Iterable[Amount]:
    """A column row by row. One value for all rows never runs out."""
    return column if isinstance(column, list) else repeat(column)


def walk(value: Value) -> Iterator[Value]:
    """An expression and all those within it."""
    waiting = [value]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Operation):
            waiting += (part.right, part.left)
        elif isinstance(part, Choice):
            waiting += (part.no, part.yes, part.test)


def reads(*values: Value) -> frozenset[Key]:
    """All that some expressions read."""
    parts = (part for value in values for part in walk(value))
    return frozenset(part.key for part in parts if isinstance(part, Variable))


def _times(left: Amount, right: Amount) -> Amount:
    product = left * right
    return product if type(product) is int and abs(product) < _SMALL else combined(left, "*", right)


def _plus(left: Amount, right: Amount) -> Amount:
    # Even a sum of fractions can grow without end, by its denominator.
    total = left + right
    return total if type(total) is int else combined(left, "+", right)


def _divided(sign: str, quick: Callable[[int, int], int], left: Amount, right: Amount) -> Amount:
    if right and type(left) is int and type(right) is int:
        return quick(left, right)
    return combined(left, sign, right)


OPERATIONS: Mapping[str, Callable[[Amount, Amount], Amount]] = {
    **COMPARISONS,
    "+": _plus,
    "-": lambda left, right: _plus(left, -right),
    "*": _times,
    "/": lambda left, right: combined(left, "/", right),
    "//": partial(_divided, "//", operator.floordiv),
    "%": partial(_divided, "%", operator.mod),
    "min": min,
    "max": max,
    "abs": lambda number, _: max(number, -number),
    "floor": lambda number, _: math.floor(number),
}
