"""The cells of spreadsheets as people really save them, and CSV that a spreadsheet opens safely."""

import csv
import io
import json
import re
import subprocess
import sys
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property
from itertools import islice
from pathlib import PurePath

from bot.files import decoding, delimited, limits, packing, workbook
from bot.files.limits import MOST_ROWS, Contents
from bot.model.base import Frozen
from rules.errors import Refusal, quote
from rules.language import marked, tr

ABOVE_HEADER = 30
TOTALS = "totals?|totaux|sum|average|moyenne"
ENCODINGS = {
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
    "koi8_r": marked("KOI8-R (Cyrillic)"),
    "utf_8": "UTF-8",
}
"""The encodings that a GM may choose among, when the guess is wrong."""

_BEYOND_DOUBT = ("ascii", "utf_8", "utf_16", "utf_32")
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_ERROR_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3}\d{1,7})"[^>]{0,100} t="e"')
_WORD_IN_DOUBT = re.compile(rb'(?<![^\s,;"])[^\s,;"\x80-\xff]*+[\x80-\xff][^\s,;"]*')
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?:[ \u00a0\u202f\u2009'’]\d{3})+(?!\d)")
_TWICE_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})+(?!\d)")
_WITH_A_COMMA = re.compile(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d,])")
# What would be taken for a formula, a number, a date, a truth value, a blank or a row of totals.
_NOT_TEXT = re.compile(
    rf"'*(?:[=+\-@\t\r]|(?:[\d.][\d\s.,:/eE%+-]*|[–—]|true|false|{TOTALS})$)", re.IGNORECASE
)


class Tab(Frozen):
    """The rows of one tab that are not empty, each with its number.

    Attributes:
        delimiter: What parted its cells, if it is a text file's.
    """

    name: str
    rows: tuple[tuple[int, tuple[str, ...]], ...]
    hidden: bool = False
    delimiter: str = ""


class Spreadsheet(Frozen):
    """A file's tabs. A text file has one, which is named after it.

    Attributes:
        encoding: What a text file was read as. It has none if it made sense in none.
        source: A text file's bytes in base 64, unless it is Unicode, for reading it as another.
        errors: The first few cells that hold an error such as #REF!, which are read as empty.
    """

    tabs: tuple[Tab, ...]
    encoding: str = ""
    source: str = ""
    errors: tuple[str, ...] = ()

    def spelling(self, encoding: str) -> str | None:
        """The words that encodings disagree on, as one of them reads those. None if it cannot."""
        try:
            return ", ".join(word.decode(encoding) for word in self._words_in_doubt)
        except UnicodeError:
            return None

    @cached_property
    def _words_in_doubt(self) -> list[bytes]:
        """The first few words outside ASCII, of which each has a letter that is new."""
        words: dict[int, bytes] = {}
        for found in islice(_WORD_IN_DOUBT.finditer(b64decode(self.source)), 20_000):
            word = found[0]
            for byte in set(word):
                if byte > 127:
                    words.setdefault(byte, word)
        return list(dict.fromkeys(words.values()))[:8]

    def read_as(self, encoding: str) -> "Spreadsheet":
        """The same bytes in the encoding that the GM has picked."""
        try:
            decoded = b64decode(self.source).decode(encoding)
        except UnicodeError:
            why = tr("The file is not in {name}. Choose another.", name=encoding_name(encoding))
            raise Refusal(why) from None
        return self.updated(tabs=(_text_tab(self.tabs[0].name, decoded),), encoding=encoding)


def read(data: bytes, name: str) -> Spreadsheet:
    """Read a workbook or a text file, whatever its name says that it is."""
    if data.startswith((packing.ZIP, _OLD_WORKBOOK)):
        return Spreadsheet(tabs=tuple(_workbook(data)), errors=tuple(islice(_errors(data), 10)))
    stem = PurePath(name).stem
    if not (found := decoding.decoded(data)):
        return Spreadsheet(tabs=(Tab(name=stem, rows=()),), source=packed(data))
    decoded, encoding = found
    return Spreadsheet(
        tabs=(_text_tab(stem, decoded),),
        encoding=encoding,
        source="" if encoding.startswith(_BEYOND_DOUBT) else packed(data),
    )


def packed(data: bytes) -> str:
    """Bytes as a `Spreadsheet` keeps them."""
    return b64encode(data).decode()


def encoding_name(encoding: str) -> str:
    """What an encoding is called in a preview."""
    encoding = encoding.removesuffix("_sig")
    return tr(ENCODINGS.get(encoding, "")) or encoding.upper().replace("_", "-")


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
    cell = _TWICE_GROUPED.sub(_digits, _SPACED.sub(_digits, cell))
    if re.fullmatch(r"-?\d([.,]\d+)?[eE][-+]?\d\d?", cell):
        return format(Decimal(cell.replace(",", ".")).normalize(), "f")
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
        raise Refusal(
            tr("{cell} may be thousands or a decimal. Type it like 1200 or 1.2.", cell=quote(cell))
        )
    return re.sub(r"(?<=\d),(?=\d\d?$)", ".", re.sub(r"(?<=\d)[.,]00?$", "", cell))


def amount(cell: str, *, decimal_comma: bool) -> str:
    """A counter's cell, in which `1,500` is 1500 unless the file has commas for decimals."""
    return number(cell if decimal_comma else _WITH_A_COMMA.sub(_digits, cell))


def cell_of(value: str) -> str | int:
    """A value as Muster writes it, as a number if a spreadsheet should see one."""
    value = value.replace("−", "-")
    return int(value) if re.fullmatch(r"-?\d+", value) else value


def write(rows: Iterable[Sequence[str | int]]) -> bytes:
    """CSV for Excel. Text that would not stay text gets an apostrophe, which `text` takes off."""
    out = io.StringIO()
    for row in rows:
        csv.writer(out).writerow(
            f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell for cell in row
        )
    return out.getvalue().encode("utf-8-sig")


def importable(rows: Iterable[Sequence[str | int]]) -> bytes | None:
    """The rows as `write` gives them, unless an import would find that past a limit."""
    kept, contents = [], Contents()
    for row in rows:
        # Any cell may gain an apostrophe.
        contents.add([f"'{cell}" if cell != "" else "" for cell in row])
        if len(row) > limits.MOST_COLUMNS or not contents.within_limits:
            return None
        kept.append(row)
    data = write(kept)
    return data if len(data) <= limits.LARGEST_SPREADSHEET else None


def _digits(grouped: re.Match[str]) -> str:
    return re.sub(r"\D", "", grouped[0])


def _text_tab(name: str, decoded: str) -> Tab:
    delimited.require_table(decoded)
    delimiter = delimited.delimiter_of(decoded)
    rows = _filled(delimited.rows(decoded, delimiter), Contents())
    return Tab(name=name, rows=rows, delimiter=delimiter)


def _workbook(data: bytes) -> Iterator[Tab]:
    if data.startswith(packing.ZIP):
        _require_workbook(packing.opened_zip(data).namelist())
    # Without -P, a bot.py or a json.py beside the host's config would be run in place of ours.
    command = [sys.executable, "-P", workbook.__file__]
    command += map(str, (limits.MOST_CELLS, limits.MOST_FILLED, limits.MOST_CHARACTERS))
    try:
        done = subprocess.run(command, input=data, capture_output=True, check=False, timeout=60)  # noqa: S603
    except subprocess.TimeoutExpired:
        raise limits.too_much() from None
    if done.returncode == workbook.DAMAGED:
        raise Refusal(
            tr(
                "I cannot read that as a workbook: it is damaged, has a password, or is another "
                "kind of document. Copy the table into a new file, or save it as CSV."
            )
        )
    if done.returncode:
        raise limits.too_much()
    contents = Contents()
    for name, hidden, rows in map(json.loads, done.stdout.splitlines()):
        yield Tab(name=name, rows=_filled(rows, contents), hidden=hidden)


def _errors(data: bytes) -> Iterator[str]:
    """The cells of an XLSX file that hold an error. Its reader gives them as empty."""
    if not data.startswith(packing.ZIP):
        return
    book = packing.opened_zip(data)
    for name in book.namelist():
        if not name.startswith("xl/worksheets/"):
            continue
        with suppress(*packing.DAMAGE), book.open(name) as member:
            unfinished = b""
            while block := member.read(limits.MB):
                cells, bracket, rest = (unfinished + block).rpartition(b"<")
                unfinished = bracket + rest[:200]
                yield from (place.decode() for place in _ERROR_CELL.findall(cells))


def _require_workbook(members: Sequence[str]) -> None:
    if any(member.lower().endswith((".csv", ".tsv", ".xlsx", ".ods")) for member in members[:1]):
        raise Refusal(tr("That is a zip of spreadsheets. Unzip it, and import each in turn."))
    if len(members) == 1 and members[0].lower().endswith(".json"):
        raise delimited.other_format("json")


def _filled(
    rows: Iterable[tuple[int, list[str]]], contents: Contents
) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """A tab's filled rows. Past the limit, just enough are kept to tell that it is too long."""
    kept: list[tuple[int, tuple[str, ...]]] = []
    for row, cells in rows:
        if not "".join(cells).strip():
            continue
        # Only in a header do empty cells at the end mean anything: they are columns.
        while len(kept) >= ABOVE_HEADER and not cells[-1]:
            cells.pop()
        contents.add(cells)
        if not contents.within_limits:
            raise limits.too_much()
        kept.append((row, tuple(cells)))
        if len(kept) > ABOVE_HEADER + MOST_ROWS:
            break
    return tuple(kept)
