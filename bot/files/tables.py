"""The table in a tab: its columns, its entries, and the rows that are not entries."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from bot.files import headers, limits, spreadsheets
from bot.files.headers import Knows, Row
from bot.files.limits import MOST_COLUMNS, MOST_ROWS
from bot.files.spreadsheets import Tab
from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import fold

NUMBER = re.compile(r"[-+−–]?[.,]*\d(?:[\d.,]|[\s'’]\d{3})*")
COUNTING = {"#", "no", "no.", "n°", "nº", "nr", "nr.", "num", "number", "id", "index", "row"}
"""The headings of a column that only counts the rows."""
_RULE = re.compile(r"(?:```|~~~)\w*|[-=_:*~]{3,}")
_DECIMAL_COMMA = re.compile(r"[-+−–]?[\d. ]+,\d\d?")
_REMARK = re.compile(r"^[#*(\[=~_<•─━═—–-]|:|\w{4}\.$|\d{4}")
_FOOTER = re.compile(
    r"(?:last\s)?(?:updated|edited|revised|printed|exported|generated|as\sof|source|version"
    r"|mise?\s[àa]\sjour|derni[èe]re\smise)\b",
    re.IGNORECASE,
)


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
        delimiter: What parted its cells, if it is from a text file.
        dropped: Each row that is not an entry, with the reason.
        faults: Each fault, with its row.
    """

    name: str
    tab: str
    across: bool
    header: Row
    width: int
    rows: list[Row]
    delimiter: str = ""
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
        return {index: column for index, column in found.items() if column.heading or column.cells}

    @cached_property
    def decimal_comma(self) -> bool:
        """Whether the file shows signs of being from where 1,5 is one and a half."""
        cells = (cell for row in self.rows for cell in row.cells.values())
        return self.delimiter == ";" or any(map(_DECIMAL_COMMA.fullmatch, cells))

    def amount(self, cell: str) -> str:
        """A cell of a counter or of cargo, as it would be typed."""
        return spreadsheets.amount(cell, decimal_comma="," in cell and self.decimal_comma)

    def with_role(self, role: str) -> Column | None:
        return next((column for column in self.columns.values() if column.role == role), None)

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
        full = [row for row in self.rows if len(row.cells) > 1]
        capitals = all(row.cells.get(name, "").isupper() for row in full)
        numbered = any(
            column.key in COUNTING and all(index in row.cells for row in full)
            for index, column in self.columns.items()
            if index != name
        )

        def is_label(row: Row) -> bool:
            if len(row.cells) > 1 or not full:
                return False
            if (cell := row.cells.get(name)) is None:
                return not any(map(NUMBER.fullmatch, row.cells.values()))
            if bare is not None:
                return not bare
            shouted = cell.isupper() and len(cell) > 3 and not capitals
            return numbered or shouted or not is_name(cell)

        if self.across:
            why = tr("it looks like a label, and not like a name")
        else:
            why = tr("it looks like a section or a footer")
        self.dropped += ((row, why) for row in self.rows if is_label(row))
        self.rows = [row for row in self.rows if not is_label(row)]
        self.__dict__.pop("columns", None)

    def _line(self, index: int) -> str:
        if self.across:
            return tr("Row {row}", row=index + 1)
        return tr("Column {column}", column=_letters(index))


def is_name(cell: str) -> bool:
    """Whether a cell looks more like a name than like a remark or a number."""
    remark = _REMARK.search(cell) or _FOOTER.match(cell) or len(cell.split()) > 4
    return not remark and not NUMBER.fullmatch(cell)


def find(
    tab: Tab, names: Sequence[str], knows: Knows, *, across: bool | None, headed: bool, alone: bool
) -> Table | None:
    """A tab's table, if it has a header.

    Args:
        tab: Where to look.
        names: The folded headings that names stand under.
        knows: Whether a heading is one to expect.
        across: Whether there is an entry to each column. By default that is guessed.
        headed: The GM says that the first row is the header, whatever it looks like.
        alone: The file has no other tab.
    """
    rows = _rows(tab)
    if across is None:
        across = len(rows) <= MOST_COLUMNS and headers.run_down_the_side(rows, knows)
    if across:
        rows = headers.turned(rows)
    header = headers.first_full(rows) if headed else headers.find(rows, names, knows)
    if not header:
        _within_limits(rows, 0)
        return None
    raw = {} if across else dict(tab.rows)
    if tab.delimiter and not across:
        width = len(raw[header.number])
    else:
        width = max(max(row.cells) for row in rows) + 1
    table = Table(
        name=tab.name,
        tab="" if alone else tab.name,
        across=across,
        header=header,
        width=min(width, MOST_COLUMNS),
        rows=[],
        delimiter=tab.delimiter,
    )
    for row in rows:
        if row is header:
            continue
        if why := _no_entry(row, header, raw):
            table.dropped.append((row, why))
        else:
            table.rows.append(row)
    # A tab that is far too long has been cut short, whatever its rows turned out to be.
    _within_limits(rows[spreadsheets.ABOVE_HEADER :], max(header.cells))
    _within_limits(table.rows, 0)
    return table


def _within_limits(rows: Sequence[Row], last_column: int) -> None:
    if len(rows) > MOST_ROWS:
        raise limits.too_many_rows()
    if last_column >= MOST_COLUMNS:
        raise Refusal(
            tr("A file may have {most:,} columns at most. Delete some.", most=MOST_COLUMNS)
        )


def _rows(tab: Tab) -> list[Row]:
    rows = []
    for number, cells in tab.rows:
        texts = {index: spreadsheets.text(raw) for index, raw in enumerate(cells) if raw}
        if filled := {index: text for index, text in texts.items() if text}:
            rows.append(Row(number, filled))
    return rows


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
