"""Spreadsheets as people really save them, and CSV that a spreadsheet opens safely."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count, islice, zip_longest

from bot.files import packing
from bot.model.base import Frozen
from rules.errors import Refusal, listing, quote
from rules.language import tr
from rules.names import fold

MOST_ROWS = 20_000
MOST_COLUMNS = 1000
_ABOVE_HEADER = 30
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "utf_16_le": "UTF-16", "cp1252": "Windows-1252"}
_TOTALS = "totals?|sum|average"
# What would be taken for a formula, a number, a date, a truth value or a row of totals.
_NOT_TEXT = re.compile(
    rf"'*(?:[=+\-@\t\r]|(?:[\d.][\d\s.,:/eE%+-]*|true|false|{_TOTALS})$)", re.IGNORECASE
)


class Spreadsheet(Frozen):
    """A header, and the rows under it that are not empty, each with its number in the file."""

    source: str
    header_row: int
    header: tuple[str, ...]
    rows: tuple[tuple[int, tuple[str, ...]], ...]

    def column(self, names: Collection[str]) -> int | None:
        """The first column whose folded heading is one of these."""
        return next((n for n, heading in enumerate(self.header) if fold(heading) in names), None)

    @contextmanager
    def at(self, row: int, column: int | None = None) -> Iterator[None]:
        """Make any refusal name its row and its column."""
        try:
            yield
        except Refusal as refusal:
            if column is None:
                raise Refusal(tr("Row {row}: {fault}", row=row, fault=refusal)) from None
            where = {"row": row, "column": _letters(column), "heading": quote(self.header[column])}
            raise Refusal(
                tr("Row {row}, column {column} {heading}: {fault}", fault=refusal, **where)
            ) from None


def read(data: bytes, key: Sequence[str]) -> Spreadsheet:
    """Read a file whose header has a column called one of the names in `key`."""
    wanted = {fold(name) for name in key}
    grids = _workbook(data) if data.startswith((packing.ZIP, _OLD_WORKBOOK)) else _text(data, key)
    for source, grid in grids:
        numbered = enumerate(grid, start=1)
        for number, cells in islice(numbered, _ABOVE_HEADER):
            if any(fold(cell) in wanted for cell in cells[:MOST_COLUMNS]):
                return _spreadsheet(source, number, _header(number, cells), numbered)
    raise Refusal(
        tr(
            "I found no column headed {key} in the first {above_header} rows. Upload a CSV, "
            "TSV or XLSX file whose header row has one.",
            key=key[0],
            above_header=_ABOVE_HEADER,
        )
    )


def number(cell: str) -> str:
    """A cell as a number would be typed: `7.0` and `7,0` are 7, and `2,5` is 2.5."""
    if re.fullmatch(r"[1-9]\d?[.,]\d{3}", cell):
        raise Refusal(
            tr("{cell} may be thousands or a decimal. Type it like 1200 or 1.2.", cell=quote(cell))
        )
    return re.sub(r"(?<=\d),(?=\d\d?$)", ".", re.sub(r"(?<=\d)[.,]00?$", "", cell))


def write(rows: Iterable[Sequence[str | int]]) -> bytes:
    """CSV for Excel. Text that would not stay text gets an apostrophe, which `read` takes off."""
    out = io.StringIO()
    for row in rows:
        csv.writer(out).writerow(
            f"'{it}" if isinstance(it, str) and _NOT_TEXT.match(it) else it for it in row
        )
    return out.getvalue().encode("utf-8-sig")


def _text(data: bytes, key: Sequence[str]) -> Iterator[tuple[str, Iterator[list[str]]]]:
    from charset_normalizer import from_bytes

    if not data.strip():
        raise Refusal(tr("That file is empty. Save it with a header row and a row for each."))
    decoded = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=1).best()
    if decoded is None or re.search(r"[\x00-\x08]", text := str(decoded)):
        raise Refusal(
            tr(
                "That is not text or a workbook, whatever its name says: perhaps a picture. "
                "Save the spreadsheet as CSV (UTF-8) or XLSX."
            )
        )
    # The delimiter is the one that stands next to the key column's heading.
    names = "|".join(map(re.escape, key))
    header = re.search(
        rf'(?im)(?:^|([,;\t]))[ "]*(?:{names})[^\S\t\r\n]*"?(?:([,;\t])|\r|$)', text[:50_000]
    )
    delimiter = (header and (header[1] or header[2])) or ","
    yield tr("{encodings} text", encodings=_ENCODINGS[decoded.encoding]), _csv(text, delimiter)


def _csv(text: str, delimiter: str) -> Iterator[list[str]]:
    """Read strictly, since a stray quote would otherwise swallow the rows after it."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for row in count(1):
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            raise Refusal(
                tr(
                    "Row {row} has a quotation mark that is not closed at the end of its "
                    "cell. Take it out, or save the file from a spreadsheet.",
                    row=row,
                )
            ) from None


def _workbook(data: bytes) -> Iterator[tuple[str, Iterator[list[str]]]]:
    if data.startswith(packing.ZIP):
        packing.opened_zip(data)
    try:
        command = [sys.executable, "-m", "bot.files.workbook"]
        done = subprocess.run(command, input=data, capture_output=True, check=True, timeout=60)  # noqa: S603
    except subprocess.SubprocessError:
        raise Refusal(
            tr(
                "I cannot read that as a workbook: it is damaged, has a password, or has "
                "cells far outside the table. Copy the table into a new file, or save it as "
                "CSV."
            )
        ) from None
    for name, rows in json.loads(done.stdout).items():
        cells = ([f"{it:.15g}" if isinstance(it, float) else str(it) for it in row] for row in rows)
        yield tr("the sheet {name}", name=quote(name)), cells


def _header(at: int, cells: list[str]) -> list[str]:
    header = [" ".join(_cell(each).split()) for each in cells]
    while not header[-1]:
        header.pop()
    if len(header) > MOST_COLUMNS:
        raise Refusal(
            tr("A file may have {most:,} columns at most. Delete some.", most=MOST_COLUMNS)
        )
    seen: dict[str, int] = {}
    for column, heading in enumerate(header):
        if heading and (first := seen.setdefault(fold(heading), column)) != column:
            both = listing([_letters(first), _letters(column)])
            raise Refusal(
                tr(
                    "Row {at}: columns {both} are both {heading}. Keep one.",
                    at=at,
                    both=both,
                    heading=quote(heading),
                )
            )
    return header


def _spreadsheet(
    source: str, at: int, header: list[str], rest: Iterable[tuple[int, list[str]]]
) -> Spreadsheet:
    rows = []
    for row, raw in rest:
        if any(raw) and any(cells := [_cell(each) for each in raw]):
            first = next(filter(None, map(str.strip, raw)))
            if re.fullmatch(_TOTALS, first, re.IGNORECASE):
                raise Refusal(
                    tr(
                        "Row {row} looks like a row of totals. Delete it, or if that is a "
                        "name, type it as '{first}.",
                        row=row,
                        first=first,
                    )
                )
            for column, (heading, cell) in enumerate(zip_longest(header, cells)):
                if cell and not heading:
                    raise Refusal(
                        tr(
                            "Row {row}, column {letters}: {cell} has no heading. Give the "
                            "column one, or put quotes round a cell that holds a comma.",
                            row=row,
                            letters=_letters(column),
                            cell=quote(cell),
                        )
                    )
            rows.append((row, (*cells, *[""] * len(header))[: len(header)]))
        if len(rows) > MOST_ROWS:
            raise Refusal(tr("A file may have {most:,} rows at most. Split it.", most=MOST_ROWS))
    if not rows:
        raise Refusal(
            tr("There is nothing under the header in row {at}. Add a row for each.", at=at)
        )
    return Spreadsheet(source=source, header_row=at, header=tuple(header), rows=tuple(rows))


def _cell(raw: str) -> str:
    cell = raw.strip().replace("\r\n", "\n")
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
