"""Finding the table in a tab: its header, which way it runs, and the rows that are not entries."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from bot.files import spreadsheets
from bot.files.spreadsheets import ABOVE_HEADER, MOST_COLUMNS, MOST_ROWS, Tab
from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import fold

NUMBER = re.compile(r"[-+−–]?[\d.,]*\d[\d.,]*")
_RULE = re.compile(r"(?:```|~~~)\w*|[-=_:*~]{3,}")


class Row(NamedTuple):
    """A row's number, and its cells that are not empty, by their columns."""

    number: int
    cells: dict[int, str]


@dataclass
class Column:
    """A column of a table.

    Attributes:
        key: What a GM's choice for it is kept under. Columns of one heading share it, in any tab.
        role: What its cells are read as.
        why: Why that role was guessed, if a GM might wonder.
    """

    index: int
    heading: str
    key: str
    cells: list[str] = field(default_factory=list)
    role: str = ""
    why: str = ""


@dataclass
class Table:
    """The entries under a header. If the file runs `across`, its columns are the rows here.

    Attributes:
        tab: Its tab's name, if the file has several.
        dropped: Each row that is not an entry, with the reason.
        faults: Each fault, with its row.
    """

    name: str
    tab: str
    across: bool
    header: Row
    width: int
    rows: list[Row]
    dropped: list[tuple[Row, str]] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)

    @cached_property
    def columns(self) -> dict[int, Column]:
        """Those that have a heading or a cell, by index."""
        found: dict[int, Column] = {}
        keys = set()
        for index in range(self.width):
            heading = " ".join(self.header.cells.get(index, "").split())
            key = fold(heading) if heading and fold(heading) not in keys else f"\n{index}"
            keys.add(key)
            found[index] = Column(index, heading, key)
        for row in self.rows:
            for index, cell in row.cells.items():
                if index in found:
                    found[index].cells.append(cell)
        return {index: it for index, it in found.items() if it.heading or it.cells}

    def with_role(self, role: str) -> Column | None:
        return next((it for it in self.columns.values() if it.role == role), None)

    def label(self, column: Column) -> str:
        """A column's heading, or else where it is."""
        twice = column.key != fold(column.heading)
        return f"{column.heading} ({self._line(column.index)})".strip() if twice else column.heading

    def where(self, row: int, column: int | None = None) -> str:
        """A row or a cell, as the GM sees it in the file."""
        if column is None and self.across:
            place = tr("Column {column}", column=_letters(row - 1))
        elif column is None:
            place = tr("Row {row}", row=row)
        else:
            down, along = (column + 1, row - 1) if self.across else (row, column)
            heading = self.header.cells.get(column)
            place = tr("Row {row}, column {column}", row=down, column=_letters(along))
            place += f" {quote(heading)}" if heading else ""
        return f"{self.tab} · {place}" if self.tab else place

    @contextmanager
    def at(self, row: int, column: int | None = None) -> Iterator[None]:
        """Note any refusal as a fault of this row or cell, and go on."""
        try:
            yield
        except Refusal as refusal:
            self.fault(row, column, str(refusal))

    def fault(self, row: int, column: int | None, why: str) -> None:
        self.faults.append((row, tr("{where}: {fault}", where=self.where(row, column), fault=why)))

    def sound(self, row: Row) -> bool:
        """Whether the row that is being read has had no fault."""
        return not self.faults or self.faults[-1][0] != row.number

    def entries(self) -> Iterator[Row]:
        """Each row, with a fault noted for any that has cells beyond the header."""
        for row in self.rows:
            if (last := max(row.cells)) >= self.width:
                why = tr(
                    "{cell} has no heading. Give the column one, or put quotes round a cell that "
                    "holds a comma.",
                    cell=quote(row.cells[last]),
                )
                self.fault(row.number, last, why)
            yield row

    def drop_labels(self, name: int, *, bare: bool | None) -> None:
        """Leave out the rows of one cell that label others. `bare` says to keep all, or none."""
        names = [it.cells.get(name, "") for it in self.rows if len(it.cells) > 1]
        capitals = all(map(str.isupper, names))

        def is_label(row: Row) -> bool:
            if len(row.cells) > 1 or not names:
                return False
            if (cell := row.cells.get(name)) is None:
                return not any(map(NUMBER.fullmatch, row.cells.values()))
            shouted = cell.isupper() and len(cell) > 3 and not capitals
            return not bare if bare is not None else shouted or not is_name(cell)

        self.dropped += (
            (it, tr("it looks like a section or a footer")) for it in self.rows if is_label(it)
        )
        self.rows = [it for it in self.rows if not is_label(it)]
        self.__dict__.pop("columns", None)

    def _line(self, index: int) -> str:
        if self.across:
            return tr("Row {row}", row=index + 1)
        return tr("Column {column}", column=_letters(index))


def is_name(cell: str) -> bool:
    """Whether a cell looks more like a name than like a remark or a number."""
    remark = re.search(r"^[#*(\[=-]|:|\w{4}\.$|\d{4}", cell) or len(cell.split()) > 4
    return not remark and not NUMBER.fullmatch(cell)


def runs_across(tab: Tab, knows: Callable[[str], bool]) -> bool:
    """Whether more of the headings that the importer `knows` stand in a column than in a row."""
    if len(tab.rows) > MOST_COLUMNS:
        return False
    rows = _rows(tab)
    down, across = (
        max((sum(map(knows, set(it.cells.values()))) for it in lines[:ABOVE_HEADER]), default=0)
        for lines in (rows, _turned(rows)[:2])
    )
    return across > max(down, 1)


def find(
    tab: Tab, names: Sequence[str], knows: Callable[[str], bool], *, across: bool, alone: bool
) -> Table | None:
    """A tab's table, if it has a header: a row with one of the `names`, or else a row of words."""
    rows = _turned(_rows(tab)) if across else _rows(tab)
    top = rows[:ABOVE_HEADER]
    named = (it for it in top if any(fold(cell) in names for cell in it.cells.values()))
    worded = [it for it in top if _is_header(it, knows)]
    header = next(named, None) or max(
        worded, key=lambda it: (sum(map(knows, it.cells.values())), len(it.cells)), default=None
    )
    if not header:
        return None
    raw = {} if across else dict(tab.rows)
    width = max(max(it.cells) for it in rows) + 1 if across else len(raw[header.number])
    table = Table(tab.name, "" if alone else tab.name, across, header, width, [])
    for row in (it for it in rows if it is not header):
        if why := _no_entry(row, header, raw):
            table.dropped.append((row, why))
        else:
            table.rows.append(row)
    if len(table.rows) > MOST_ROWS:
        raise Refusal(tr("A file may have {most:,} rows at most. Split it.", most=MOST_ROWS))
    if max(header.cells) >= MOST_COLUMNS:
        raise Refusal(
            tr("A file may have {most:,} columns at most. Delete some.", most=MOST_COLUMNS)
        )
    table.width = min(width, MOST_COLUMNS)
    return table


def _rows(tab: Tab) -> list[Row]:
    rows = (
        Row(
            number,
            {n: cell for n, raw in enumerate(cells) if raw and (cell := spreadsheets.text(raw))},
        )
        for number, cells in tab.rows
    )
    return [it for it in rows if it.cells]


def _turned(rows: Sequence[Row]) -> list[Row]:
    turned: dict[int, dict[int, str]] = {}
    for number, cells in rows:
        for index, cell in cells.items():
            turned.setdefault(index + 1, {})[number - 1] = cell
    return [Row(*it) for it in sorted(turned.items())]


def _is_header(row: Row, knows: Callable[[str], bool]) -> bool:
    cells = row.cells.values()
    return any(map(knows, cells)) or (len(cells) > 1 and not any(map(NUMBER.fullmatch, cells)))


def _no_entry(row: Row, header: Row, raw: Mapping[int, Sequence[str]]) -> str:
    """Why a row is not an entry, if it plainly is not."""
    index, first = next(iter(row.cells.items()))
    if row.number < header.number:
        return tr("it stands before the header")
    if _RULE.fullmatch(first) and all(map(_RULE.fullmatch, row.cells.values())):
        return tr("it is only a line")
    if all(fold(cell) == fold(header.cells.get(n, "")) for n, cell in row.cells.items()) and (
        len(row.cells) == len(header.cells) > 1
    ):
        return tr("it repeats the header")
    escaped = row.number in raw and raw[row.number][index].lstrip().startswith("'")
    if re.fullmatch(spreadsheets.TOTALS, first, re.IGNORECASE) and not escaped:
        return tr("it looks like totals. If that is a name, type it as '{name}", name=first)
    return ""


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
