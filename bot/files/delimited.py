"""Splitting a text file into rows and cells, whatever parts them."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import count

from bot.files import limits
from rules.errors import Refusal
from rules.language import tr

_LONGEST_ROW = 2_000_000
_LAST_ROW = 2**20
"""A spreadsheet has no row below this, empty or not."""
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_OTHER_FORMATS = {
    "json": re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"])'),
    "html": re.compile(r"\s*<(?:!doctype|html|table|meta)\b", re.IGNORECASE),
    "xml": re.compile(r"\s*<\?xml"),
    "pdf": re.compile("%PDF"),
    "rtf": re.compile(r"\{\\rtf"),
}


def require_table(text: str) -> None:
    """Refuse text that is empty, or in a format that has no rows and cells."""
    if not text or text.isspace():
        raise Refusal(tr("That file is empty. Save it with a header row and a row for each."))
    for name, beginning in _OTHER_FORMATS.items():
        if beginning.match(text):
            raise other_format(name)


def other_format(name: str) -> Refusal:
    """The refusal of a file in a format that has no rows and cells."""
    return Refusal(
        tr(
            "That file is {format}, which is not read here. Save the table as CSV or "
            "XLSX. A campaign's export goes to /campaign import.",
            format=name.upper(),
        )
    )


def delimiter_of(text: str) -> str:
    """The mark that parts the most lines."""
    top = re.sub(r'"[^"]*"', "", text[:50_000]).splitlines()
    return max(",\t;|", key=lambda mark: _evenness(mark, top))


def rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number. It is strict, or a stray quote would swallow the rows after it."""
    length, end = 0, len(text.rstrip("\r\n"))

    def lines() -> Iterator[str]:
        nonlocal length
        for line in _LINE.finditer(text, 0, end):
            length += line.end() - line.start()
            if length > _LONGEST_ROW:
                raise _too_long(number)
            yield line[0]

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(1):
        length = 0
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            too_long = length > csv.field_size_limit()
            raise _too_long(number) if too_long else _stray_quote(number) from None
        if number > _LAST_ROW:
            raise limits.too_many_rows()
        yield number, cells


def _evenness(mark: str, lines: Sequence[str]) -> tuple[int, bool]:
    """How many lines a mark parts. A comma loses a tie, as it is also a decimal point."""
    parted = sum(mark in line for line in lines)
    return parted, bool(parted) and mark != ","


def _stray_quote(row: int) -> Refusal:
    return Refusal(
        tr(
            "Row {row} has a quotation mark that is not closed at the end of its "
            "cell. Take it out, or save the file from a spreadsheet.",
            row=row,
        )
    )


def _too_long(row: int) -> Refusal:
    return Refusal(
        tr(
            "Row {row} is too long, or has a quotation mark that is never closed. A cell may "
            "have {cell:,} characters at most, and a row {most:,}.",
            row=row,
            cell=csv.field_size_limit(),
            most=_LONGEST_ROW,
        )
    )
