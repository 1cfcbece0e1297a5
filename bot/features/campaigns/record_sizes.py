"""Measuring an export's records by their punctuation, a block at a time, without building them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.features.campaigns import records

_BLOCK = 2**16
_NOT_PUNCTUATION = bytes(byte for byte in range(256) if byte not in b'"[]{},')
_ALL_SQUARE = bytes.maketrans(b"{}", b"[]")
_TOKEN = re.compile(rb'"[^"]*"?|([\[{])|([]}])|(,)')


class _Block(NamedTuple):
    """Some valid JSON, with no escaped quotes.

    Attributes:
        quote: What must go before it, if it begins inside a string.
        depth: How many brackets of a record are open at its start.
        values: Its commas and opening brackets, since a value follows each.
        is_inside: No record begins or ends in it.
    """

    text: bytes
    quote: bytes
    depth: int
    values: int
    is_inside: bool


class _Extent(NamedTuple):
    size: int = 0
    values: int = 0


def require_small(part: memoryview, *, is_section: bool) -> None:
    """Refuse a value of the top object, or in a section any record, if it is past a limit."""
    if is_section and part[0] == ord("["):
        part = part[1:-1]
    edge, size, values = None, 0, 0
    for block in _blocks(part):
        if block.is_inside:
            size, values = size + len(block.text), values + block.values
        else:
            _require_small(edge, _Extent(size, values), block)
            edge, size, values = block, 0, 0
    _require_small(edge, _Extent(size, values), None)


def _require_small(first: _Block | None, middle: _Extent, last: _Block | None) -> None:
    """Measure the record that has some whole blocks, and a piece of the one on either side."""
    # Finding those pieces is slow, and only a record that is near a limit needs it.
    if _fits(middle.size + 2 * _BLOCK, middle.values + 2 * _BLOCK):
        return
    start = _pieces(first)[-1] if first else _Extent()
    end = _pieces(last)[0] if last else _Extent()
    if not _fits(*map(sum, zip(start, middle, end, strict=True))):
        raise records.too_large()


def _fits(size: int, values_within: int) -> bool:
    return size <= records.LARGEST_RECORD and values_within < records.MOST_VALUES


def _pieces(block: _Block) -> list[_Extent]:
    """A block, cut at each comma that stands between two records."""
    text, pieces = block.quote + block.text, []
    depth, start, values = block.depth, len(block.quote), 0
    for token in _TOKEN.finditer(text):
        opening, closing, comma = map(bool, token.groups())
        if comma and not depth:
            pieces.append(_Extent(token.start() - start, values))
            start, values = token.end(), 0
        else:
            depth += opening - closing
            values += opening or comma
    return [*pieces, _Extent(len(text) - start, values)]


def _blocks(part: memoryview) -> Iterator[_Block]:
    quote, depth, is_escaped = b"", 0, False
    for start in range(0, len(part), _BLOCK):
        text = bytes(part[start : start + _BLOCK])
        if is_escaped:
            text = b"_" + text[1:]
        if b"\\" in text:
            text = text.replace(b"\\\\", b"__").replace(b'\\"', b"__")
        punctuation = (quote + text).translate(_ALL_SQUARE, _NOT_PUNCTUATION)
        between_quotes = punctuation.replace(b'""', b"").split(b'"')
        marks = b"".join(between_quotes[::2])
        brackets = marks.translate(None, b",")
        opened = brackets.count(b"[")
        values = len(marks) - len(brackets) + opened
        is_inside = b"," not in marks or depth > _closed(brackets)
        yield _Block(text, quote, depth, values, is_inside)
        quote = b"" if len(between_quotes) % 2 else b'"'
        depth, is_escaped = depth + 2 * opened - len(brackets), text.endswith(b"\\")


def _closed(brackets: bytes) -> int:
    """How many of some square brackets close one that was opened before them."""
    for _ in range(records.DEEPEST + 1):
        if b"[]" not in brackets:
            return brackets.count(b"]")
        brackets = brackets.replace(b"[]", b"")
    raise records.too_deep()
