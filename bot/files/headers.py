"""Telling which row of a tab is its header, and whether that runs down the side instead."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.files.spreadsheets import ABOVE_HEADER
from rules.names import fold

Knows = Callable[[str], bool]
"""Whether a heading is one that an importer would expect."""

_FIGURE = re.compile(r"[-+−–(]?[dD]?[\d½⅓⅔¼¾]|.* \d+$")
"""How a value begins or ends, and a heading seldom does: `7`, `1/3`, `d8`, `Good 5`."""
_CORNERS = {"stat", "stats", "skill", "skills", "attribute", "attributes", "trait", "ability"}
_CORNERS |= {"competence", "competences", "caracteristique", "caracteristiques"}
"""What stands above headings that run down the side, if anything does."""
_COMPARED = 50


class Row(NamedTuple):
    """A row's number, and its cells that are not empty, by their columns."""

    number: int
    cells: dict[int, str]


def turned(rows: Sequence[Row]) -> list[Row]:
    """The columns, as if they were rows."""
    columns: dict[int, dict[int, str]] = {}
    for number, cells in rows:
        for index, cell in cells.items():
            columns.setdefault(index + 1, {})[number - 1] = cell
    return [Row(number, cells) for number, cells in sorted(columns.items())]


def run_down_the_side(rows: Sequence[Row], knows: Knows) -> bool:
    """Whether more of the headings that are known stand in a column than in a row."""

    def most_known(lines: Sequence[Row]) -> int:
        return max((sum(map(knows, set(line.cells.values()))) for line in lines), default=0)

    along_the_top = most_known(rows[:ABOVE_HEADER])
    down_the_side = most_known(turned(rows)[:2])
    if down_the_side == along_the_top == 1:
        # One such word may be somebody's name, unless nothing else says what the column holds.
        return _has_bare_corner(rows, knows)
    return down_the_side > max(along_the_top, 1)


def find(rows: Sequence[Row], names: Sequence[str], knows: Knows) -> Row | None:
    """The header: a row with one of the `names`, or else the likeliest that is unlike the rest."""
    top = rows[:ABOVE_HEADER]
    for row in top:
        if any(fold(cell) in names for cell in row.cells.values()):
            return row
    likely = [
        row
        for place, row in enumerate(top)
        if len(row.cells) > 1 or any(map(knows, row.cells.values()))
        if _heads(row, rows[place + 1 : place + _COMPARED], knows)
        if len(set(filter(knows, row.cells.values()))) > 1 or not _has_peer(row, rows[:place])
    ]
    return max(
        likely, key=lambda row: (sum(map(knows, row.cells.values())), len(row.cells)), default=None
    )


def first_full(rows: Sequence[Row]) -> Row | None:
    """The first row that is more than a title, for when the GM says that there is a header."""
    return next((row for row in rows[:ABOVE_HEADER] if len(row.cells) > 1), None)


def _has_bare_corner(rows: Sequence[Row], knows: Knows) -> bool:
    first = first_full(rows)
    if not first or any(map(knows, first.cells.values())):
        return False
    side = min(index for row in rows if row.number >= first.number for index in row.cells)
    is_bare = side not in first.cells or fold(first.cells[side]) in _CORNERS
    return is_bare and any(knows(row.cells[side]) for row in rows if side in row.cells)


def _heads(row: Row, below: Sequence[Row], knows: Knows) -> bool:
    """Whether a row reads as headings for those below it, and not as one more of them."""
    figures = [cell for cell in row.cells.values() if _FIGURE.match(cell)]
    over_figures = [
        cell
        for index, cell in row.cells.items()
        if not _FIGURE.match(cell) and _mostly_figures(below, index)
    ]
    if over_figures:
        outnumber = len(over_figures) > len(figures)
        return outnumber or any(map(knows, over_figures)) or _count_up(figures)
    repeated = any(
        other.cells.get(index) == cell
        for other in below
        if other.cells != row.cells
        for index, cell in row.cells.items()
    )
    return not (figures or repeated)


def _has_peer(row: Row, above: Sequence[Row]) -> bool:
    """Whether the row just above fills all of this one's columns, as another entry would."""
    if not above or above[-1].number != row.number - 1:
        return False
    return len(above[-1].cells) > 1 and above[-1].cells.keys() >= row.cells.keys()


def _mostly_figures(rows: Sequence[Row], index: int) -> bool:
    cells = [row.cells[index] for row in rows if index in row.cells]
    return bool(cells) and 2 * sum(bool(_FIGURE.match(cell)) for cell in cells) >= len(cells)


def _count_up(figures: Sequence[str]) -> bool:
    """Whether they number some columns, as `1, 2, 3` or `Attack 1, Attack 2` do."""
    numbers = [figure.rpartition(" ")[2] for figure in figures]
    if len(numbers) < 2 or not (numbers[0].isdecimal() and len(numbers[0]) < 5):
        return False
    return numbers == [str(int(numbers[0]) + step) for step in range(len(numbers))]
