"""A game's stats and counters, and what a sheet's numbers are worth in a roll."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import floor

from rules.gamefile.values import Key, Value, reads
from rules.names import fold
from rules.notation.expression import Amount
from rules.numbers import LARGEST, within

OF_SHEET = "sheet:"
"""What the key of a stat or a counter begins with."""


def sheet_names(keys: frozenset[Key]) -> tuple[str, ...]:
    """The stats and counters among what is read."""
    own = (key for key in keys if isinstance(key, str) and key.startswith(OF_SHEET))
    return tuple(sorted(key.removeprefix(OF_SHEET) for key in own))


@dataclass(frozen=True)
class Stat:
    """One of a game's stats.

    Attributes:
        default: Its value on a sheet that lacks it.
        counts: What a value is worth in a roll.
    """

    name: str
    also: tuple[str, ...] = ()
    low: int = -LARGEST
    high: int = LARGEST
    default: Value | None = None
    counts: Value | None = None

    @cached_property
    def defaults_to(self) -> tuple[str, ...]:
        return sheet_names(reads(self.default)) if self.default else ()

    @cached_property
    def counts_with(self) -> tuple[str, ...]:
        return sheet_names(reads(self.counts)) if self.counts else ()


class Rest(StrEnum):
    """What a rest does to a counter."""

    FILL = "fill"
    EMPTY = "empty"


@dataclass(frozen=True)
class Counter:
    """One of a game's counters. A new sheet has it if it has a `start`."""

    name: str
    start: int | None = None
    maximum: int | None = None
    rest: Rest | None = None


class Worths:
    """What one sheet's numbers are worth.

    Args:
        stats: The game's, under every name of theirs, folded.
        numbers: The sheet's stats and counters.

    Attributes:
        absent: Those that were read, and counted 0 for want of a value and a default.
    """

    def __init__(self, stats: Mapping[str, Stat], numbers: Mapping[str, int]) -> None:
        self._stats = stats
        self._numbers = {fold(name): number for name, number in numbers.items()}
        self._known: dict[str, int] = {}
        self.absent: list[str] = []

    def held(self, name: str) -> int | None:
        """The sheet's own number, under any name of the stat."""
        stat = self._stats.get(fold(name))
        names = (stat.name, *stat.also) if stat else (name,)
        return next((self._numbers[key] for key in map(fold, names) if key in self._numbers), None)

    def of(self, name: str) -> int:
        """What a stat or a counter is worth, rounded down."""
        if name not in self._known:
            self._known[name] = self._worth(name)
        return self._known[name]

    def values(self, names: tuple[str, ...]) -> dict[Key, Amount]:
        """Some worths, as an expression reads them."""
        return {OF_SHEET + name: self.of(name) for name in names}

    def _worth(self, name: str) -> int:
        stat, value = self._stats.get(fold(name)), self.held(name)
        if value is None and stat and stat.default:
            value = within(floor(stat.default.value(self.values(stat.defaults_to))), name)
        if value is None:
            self.absent.append(name)
            return 0
        if not stat or not stat.counts:
            return value
        known = self.values(stat.counts_with) | {"value": value}
        return within(floor(stat.counts.value(known)), name)
