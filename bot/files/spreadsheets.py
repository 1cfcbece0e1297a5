"""The cells of spreadsheets as people really save them, and CSV that a spreadsheet opens safely."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import count, islice
from pathlib import PurePath

from bot.files import packing
from bot.model.base import Frozen
from rules.errors import Refusal, quote
from rules.language import marked, tr

MOST_ROWS = 20_000
MOST_COLUMNS = 1000
ABOVE_HEADER = 30
TOTALS = "totals?|totaux|sum|average|moyenne"
CODE_PAGES = {
    "cp1252": marked("Windows-1252 (Western)"),
    "cp1250": marked("Windows-1250 (Central European)"),
    "cp1251": marked("Windows-1251 (Cyrillic)"),
    "cp1253": marked("Windows-1253 (Greek)"),
    "cp1254": marked("Windows-1254 (Turkish)"),
    "cp1255": marked("Windows-1255 (Hebrew)"),
    "cp1256": marked("Windows-1256 (Arabic)"),
    "cp1257": marked("Windows-1257 (Baltic)"),
    "cp932": marked("Shift JIS (Japanese)"),
    "gbk": marked("GBK (Simplified Chinese)"),
    "big5": marked("Big5 (Traditional Chinese)"),
    "cp949": marked("Windows-949 (Korean)"),
    "mac_roman": marked("Mac Roman (Western)"),
    "cp850": marked("DOS 850 (Western)"),
    "latin_1": marked("Latin-1 (Western)"),
}
"""The encodings that a file's bytes cannot tell apart, so that a GM chooses among them."""
UNICODE = {"utf_8": "UTF-8", "utf_16": "UTF-16", "utf_16_le": "UTF-16"}

_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
# What would be taken for a formula, a number, a date, a truth value, a blank or a row of totals.
_NOT_TEXT = re.compile(
    rf"'*(?:[=+\-@\t\r]|(?:[\d.][\d\s.,:/eE%+-]*|[–—]|true|false|{TOTALS})$)", re.IGNORECASE
)


class Tab(Frozen):
    """The rows of one tab that are not empty, each with its number."""

    name: str
    rows: tuple[tuple[int, tuple[str, ...]], ...]
    hidden: bool = False


class Spreadsheet(Frozen):
    """A file's tabs. A text file has an `encoding`, and one tab that is named after it."""

    tabs: tuple[Tab, ...]
    encoding: str = ""

    def read_as(self, encoding: str) -> "Spreadsheet":
        """The same bytes in another of the code pages."""
        if encoding == self.encoding:
            return self
        try:
            rows = tuple(
                (row, tuple(it.encode(self.encoding).decode(encoding) for it in cells))
                for row, cells in self.tabs[0].rows
            )
        except UnicodeError:
            why = tr("The file is not in {name}. Choose another.", name=tr(CODE_PAGES[encoding]))
            raise Refusal(why) from None
        return Spreadsheet(tabs=(self.tabs[0].updated(rows=rows),), encoding=encoding)


def read(data: bytes, name: str) -> Spreadsheet:
    """Read a workbook or a text file, whatever its name says that it is."""
    if data.startswith((packing.ZIP, _OLD_WORKBOOK)):
        return Spreadsheet(tabs=tuple(_workbook(data)))
    text, encoding = _decoded(data)
    return Spreadsheet(tabs=(_tab(PurePath(name).stem, _csv(text)),), encoding=encoding)


def text(raw: str) -> str:
    """A cell without its padding, or the apostrophe that `write` gave it. A dash is a blank."""
    cell = raw.strip().replace("\r\n", "\n")
    if cell in {"-", "–", "—"}:
        return ""
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell


def number(cell: str) -> str:
    """A cell as a number would be typed: `7.0`, `7,0` and `7E+00` are 7, and `2,5` is 2.5."""
    if cell.isdecimal():
        return cell
    if re.fullmatch(r"-?\d([.,]\d+)?[eE][-+]?\d\d?", cell):
        return format(Decimal(cell.replace(",", ".")).normalize(), "f")
    if re.fullmatch(r"[1-9]\d?[.,]\d{3}", cell):
        raise Refusal(
            tr("{cell} may be thousands or a decimal. Type it like 1200 or 1.2.", cell=quote(cell))
        )
    return re.sub(r"(?<=\d),(?=\d\d?$)", ".", re.sub(r"(?<=\d)[.,]00?$", "", cell))


def cell_of(value: str) -> str | int:
    """A value as Muster writes it, as a number if a spreadsheet should see one."""
    value = value.replace("−", "-")
    return int(value) if re.fullmatch(r"-?\d+", value) else value


def write(rows: Iterable[Sequence[str | int]]) -> bytes:
    """CSV for Excel. Text that would not stay text gets an apostrophe, which `text` takes off."""
    out = io.StringIO()
    for row in rows:
        csv.writer(out).writerow(
            f"'{it}" if isinstance(it, str) and _NOT_TEXT.match(it) else it for it in row
        )
    return out.getvalue().encode("utf-8-sig")


def _decoded(data: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    if not data.strip():
        raise Refusal(tr("That file is empty. Save it with a header row and a row for each."))
    best = from_bytes(data, cp_isolation=[*UNICODE, "cp1252", "latin_1"], threshold=1).best()
    if best is None or re.search(r"[\x00-\x08]", decoded := str(best)):
        raise Refusal(
            tr(
                "That is not text or a workbook, whatever its name says: perhaps a picture. "
                "Save the spreadsheet as CSV (UTF-8) or XLSX."
            )
        )
    return decoded, best.encoding


def _csv(whole: str) -> Iterator[list[str]]:
    """Split text into rows: strictly, or a stray quote would swallow the rows after it."""
    top = re.sub(r'"[^"]*"', "", whole[:50_000]).splitlines()
    delimiter = max(",\t;|", key=lambda mark: _evenness(mark, top))
    lines = io.StringIO(whole, newline="")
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


def _evenness(mark: str, lines: Sequence[str]) -> tuple[int, bool]:
    """How many lines a mark parts. A comma loses a tie, as it is also a decimal point."""
    parted = sum(mark in line for line in lines)
    return parted, bool(parted) and mark != ","


def _workbook(data: bytes) -> Iterator[Tab]:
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
    for name, hidden, rows in json.loads(done.stdout):
        cells = ([f"{it:.15g}" if isinstance(it, float) else str(it) for it in row] for row in rows)
        yield _tab(name, cells).updated(hidden=hidden)


def _tab(name: str, rows: Iterable[list[str]]) -> Tab:
    """A tab's filled rows. Past the limit, just enough are kept to tell that it is too long."""
    filled = ((n, tuple(cells)) for n, cells in enumerate(rows, start=1) if "".join(cells).strip())
    return Tab(name=name, rows=tuple(islice(filled, ABOVE_HEADER + MOST_ROWS + 1)))
