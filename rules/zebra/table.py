"""The coordination table, which turns a leader's or a member's check into a modifier."""

import re
from collections import defaultdict
from dataclasses import dataclass

from rules.errors import Refusal
from rules.language import tr
from rules.numbers import signed, whole
from rules.zebra.check import HIGH, LOW, Faces, Outcome, outcome_ways

LARGEST_MODIFIER = 20
_ROWS = {outcome: row for row, outcome in enumerate(Outcome)}


@dataclass(frozen=True, slots=True)
class CoordinationTable:
    """A row for each outcome, best first; columns for Mastery 20 or more, 2 to 19, 1 or less."""

    rows: tuple[tuple[int, ...], ...] = (
        (+5, +3, +2),
        (+3, +1, 0),
        (0, -1, -3),
        (-2, -3, -5),
    )

    @classmethod
    def parse(cls, typed: str) -> "CoordinationTable":
        """Read a GM's own twelve numbers, row by row."""
        words = re.findall(r"[^\s,;/|]+", typed)
        if len(words) != 12:
            raise Refusal(
                tr(
                    "The table takes twelve numbers, not {count}: three for each outcome, "
                    "from Critical Success down. The game's own is {usual}.",
                    count=len(words),
                    usual=cls(),
                )
            )
        numbers = [
            whole(word, tr("A modifier"), -LARGEST_MODIFIER, LARGEST_MODIFIER) for word in words
        ]
        return cls(tuple(tuple(numbers[start : start + 3]) for start in range(0, 12, 3)))

    def __str__(self) -> str:
        return " / ".join(" ".join(map(signed, row)) for row in self.rows)

    def modifier(self, mastery: int, outcome: Outcome) -> int:
        """Look up a roll by its final Mastery, every adjustment included."""
        column = 0 if mastery >= HIGH else 2 if mastery <= LOW else 1
        return self.rows[_ROWS[outcome]][column]

    def ways(self, mastery: int, faces: Faces = ()) -> dict[int, int]:
        """In how many of the `rules.zebra.check.WAYS` each modifier comes, given some `faces`."""
        ways: dict[int, int] = defaultdict(int)
        for outcome, count in outcome_ways(mastery, faces).items():
            ways[self.modifier(mastery, outcome)] += count
        return dict(ways)
