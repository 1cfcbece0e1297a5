"""A file's TOML, and the gathering of its faults by key."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from rules.errors import Refusal, listing, quote
from rules.language import tr, tr_n
from rules.names import Names, fold

_Read = TypeVar("_Read")

LARGEST_FILE = 64_000
LONGEST_TEXT = 400
_MOST_DOTS = 100
"""The TOML reader's work grows with the square of the dots in a key."""
_DOT = re.compile(r"\.\s*[\w\"'-]")
_PLAIN = str.maketrans(
    dict.fromkeys("\u00a0\u202f\u2009\u3000", " ") | {"\u200b": "", "\ufeff": ""}
)
_PIECES = re.compile(
    r"\"(?:[^\"\\\n]|\\.)*\"(?=\s*(?:[,=}\]#\n]|$))|'[^'\n]*'|#.*"  # These are right as they are.
    r"|(?:[“”„\"]|« ?)([^“”\"»\n]*?)(?:[“”\"]| ?»)|[‘’]([^\n]*?)[‘’](?!\w)"
)


class Fault(NamedTuple):
    """What is wrong at one key, such as `outcome 2.when`, and what to write instead."""

    key: str
    advice: str


class Faulty(Refusal):
    """A file is refused whole. The message has a line for each of its `faults`."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = tuple(faults)
        heading = tr_n(
            "That game file has {n} fault. Mend it, and send the file again.",
            "That game file has {n} faults. Mend them, and send the file again.",
            len(faults),
        )
        lines = (tr("{label}: {value}", label=key, value=advice) for key, advice in faults)
        super().__init__("\n".join((heading, *lines)))


class Table:
    """One table of a file. What cannot be read is noted among `faults`, and reads as absent."""

    def __init__(self, entries: Mapping[str, object], path: str, faults: list[Fault]) -> None:
        self.entries, self.path, self.faults = entries, path, faults

    def fault(self, key: str, advice: str) -> None:
        self.faults.append(Fault(self._path_of(key), advice))

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Note any refusal as a fault of this key."""
        try:
            yield
        except Refusal as refusal:
            self.fault(key, str(refusal))

    def allow(self, *keys: str) -> None:
        """Note every key that is not one of these."""
        for key in self.entries:
            if key not in keys:
                near = Names("", keys).misspelt(key)
                advice = tr(
                    "There is no such key here. Use {keys}.", keys=listing(near or keys, "or", 20)
                )
                self.fault(key, advice)

    def require(self, key: str, example: str) -> None:
        if key not in self.entries:
            self.fault(key, tr("This is missing. Add it, such as: {example}", example=example))

    def limit(self, key: str, count: int, most: int) -> None:
        if count > most:
            advice = tr(
                "There may be {most} at most, not {count}. Remove some.", most=most, count=count
            )
            self.fault(key, advice)

    def read(self, key: str, reader: Callable[[str], _Read]) -> _Read | None:
        """What a reader makes of a key's text."""
        if key in self.entries:
            with self.at(key):
                return reader(text_of(self.entries[key]))
        return None

    def word(self, key: str, words: Collection[str]) -> str | None:
        """Which of a few words a key has."""

        def chosen(text: str) -> str:
            for word in words:
                if fold(word) == fold(text):
                    return word
            options = listing([f'"{word}"' for word in words], "or")
            raise Refusal(tr("Write {words}, not {typed}.", words=options, typed=quote(text)))

        return self.read(key, chosen)

    def flag(self, key: str, *, default: bool) -> bool:
        value = self.entries.get(key, default)
        if str(value).lower() not in {"true", "false"}:
            self.fault(key, tr("Write true or false."))
        return str(value).lower() == "true"

    def table(self, key: str, example: str) -> "Table":
        """The table under a key. It is empty if there is none."""
        entries = self.entries.get(key, {})
        if not isinstance(entries, dict):
            self.fault(key, tr("Write this as a table: {example}", example=example))
            entries = {}
        return Table(entries, self._path_of(key), self.faults)

    def tables(self, key: str, most: int) -> list["Table"]:
        """The tables that are each headed `[[key]]`."""
        found = self.entries.get(key, [])
        if not isinstance(found, list) or not all(isinstance(entry, dict) for entry in found):
            self.fault(key, tr("Head each one with [[{key}]], in double brackets.", key=key))
            return []
        self.limit(key, len(found), most)
        numbered = enumerate(found[: 2 * most], start=1)
        return [Table(entries, f"{key} {place}", self.faults) for place, entries in numbered]

    def _path_of(self, key: str) -> str:
        return ".".join(filter(None, (self.path, " ".join(key.split())[:70])))


def text_of(value: object) -> str:
    """A value as text. A bare number is as good as one in quotes."""
    if isinstance(value, int) and value.bit_length() > 64:
        raise Refusal(tr("That number is too large. Write a smaller one."))
    if not isinstance(value, str | int | float):
        raise Refusal(tr("Write one value here, in straight quotes."))
    text = " ".join(str(value).split())
    if isinstance(value, bool):
        return text.lower()
    if len(text) > LONGEST_TEXT:
        raise Refusal(tr("This may have {most} characters at most. Shorten it.", most=LONGEST_TEXT))
    if not text:
        raise Refusal(tr("This is empty. Fill it in, or remove the key."))
    return text


def opened(text: str) -> Table:
    """The top table of a file, whatever an editor has done to its lines, spaces and quotes."""
    if len(text.encode(errors="replace")) > LARGEST_FILE:
        raise _whole(tr("It may have {most} kB at most. Shorten it.", most=LARGEST_FILE // 1000))
    if text.startswith(("{\\rtf", "PK\x03\x04")) or re.search("[\0\ud800-\udfff]", text):
        raise _whole(tr("It is not plain text. Save it as plain text, in UTF-8."))
    text = re.sub("\r\n?|[\u2028\u2029]", "\n", text).translate(_PLAIN)
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > 10 * LONGEST_TEXT or len(_DOT.findall(line)) > _MOST_DOTS:
            raise _at_line(number, tr("This line is too long. Shorten it."))
    try:
        return Table(_loaded(text), "", [])
    except tomllib.TOMLDecodeError as error:
        raise _unreadable(text, str(error)) from None
    except (RecursionError, ValueError):
        raise _whole(tr("It has too many brackets or digits in a row. Remove them.")) from None


def _loaded(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(_PIECES.sub(_straightened, text))


def _straightened(piece: re.Match[str]) -> str:
    inner = piece[1] if piece[1] is not None else piece[2]
    return piece[0] if inner is None else f'"{inner}"'


def _unreadable(text: str, error: str) -> Faulty:
    lines = text.rstrip().split("\n")
    found = re.search(r"line (\d+)", error)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = quote(lines[number - 1])
    if re.search("overwrite|twice|Duplicate|redefine|immutable", error):
        advice = tr(
            "{line} repeats a key or a heading. Keep one. Each outcome and tag is headed in "
            "double brackets.",
            line=line,
        )
    else:
        advice = tr(
            'I cannot read {line}. Write key = "value", with straight quotes round the value, and '
            "round a key that has spaces or accents.",
            line=line,
        )
    return _at_line(number, advice)


def _at_line(number: int, advice: str) -> Faulty:
    return Faulty([Fault(tr("line {number}", number=number), advice)])


def _whole(advice: str) -> Faulty:
    return Faulty([Fault(tr("the file"), advice)])
