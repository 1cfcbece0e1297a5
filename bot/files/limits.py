"""How much a file may hold. docs/files.md states each limit."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import Refusal
from rules.language import tr

MB = 2**20
LARGEST_SPREADSHEET = 20 * MB
LARGEST_EXPORT = 100 * MB
"""The most that Discord lets a bot upload, on a server with every boost."""
LARGEST_UNPACKED = 200 * MB

MOST_ROWS = 20_000
MOST_COLUMNS = 1000
MOST_CELLS = 2_000_000
MOST_FILLED = 500_000
MOST_CHARACTERS = 12_000_000
MOST_CHANGES = 100_000
"""Of numbers that sheets already have. Each is kept in the journal, so that it can be undone."""
_M_MMAP_THRESHOLD = -3


class PastALimit(Refusal):
    """A file would do more than one import may. It gets no preview, and nothing of it is kept."""


@dataclass
class Contents:
    """What a spreadsheet's rows hold so far, in all of its tabs."""

    cells: int = 0
    filled: int = 0
    characters: int = 0

    def add(self, row: Sequence[str]) -> None:
        self.cells += len(row)
        self.filled += len(row) - row.count("")
        self.characters += sum(map(len, row))

    @property
    def within_limits(self) -> bool:
        return (
            self.cells <= MOST_CELLS
            and self.filled <= MOST_FILLED
            and self.characters <= MOST_CHARACTERS
        )


def give_large_blocks_back() -> None:
    """Have freed blocks of a megabyte or more go back to the system.

    Left to itself, glibc learns from a large file to keep up to 64 MB for each thread.
    """
    if sys.platform == "linux":
        import ctypes

        # Other C libraries lack the call, and the habit.
        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_MMAP_THRESHOLD, MB)


def too_much() -> Refusal:
    """The refusal of a spreadsheet whose `Contents` are past a limit."""
    return Refusal(
        tr(
            "Once read, a file may hold {characters:,} characters and {filled:,} filled cells at "
            "most, or {cells:,} with the empty ones between. Split it, or delete any cells far "
            "outside the table.",
            characters=MOST_CHARACTERS,
            filled=MOST_FILLED,
            cells=MOST_CELLS,
        )
    )


def too_many_rows() -> Refusal:
    """The refusal of a table that is too long."""
    return Refusal(tr("A file may have {most:,} rows at most. Split it.", most=MOST_ROWS))


def require_few_changes(changes: int) -> None:
    """Refuse an import that changes this many numbers, if they are too many."""
    if changes > MOST_CHANGES:
        raise PastALimit(
            tr("One import may change {most:,} numbers at most. Split the file.", most=MOST_CHANGES)
        )
