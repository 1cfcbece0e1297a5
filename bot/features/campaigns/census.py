"""Counting what an export holds, so that one past a limit is refused before any of it is stored.

Checking and storing a long export takes minutes, and these counts take seconds. They refuse only
what is sure to be refused later, and leave a damaged file to the reader that can say where.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import IO

from bot.core.actions.opening import MOST_OPEN
from bot.features.campaigns import records
from bot.files import packing
from bot.model.action import State
from bot.model.registry import Registry
from bot.model.thing import Thing
from rules.errors import Refusal
from rules.language import tr

_BLOCK = 2**16
_NOT_PUNCTUATION = bytes(byte for byte in range(256) if byte not in b'"[]{},')
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
"""Each bracket as a signed byte: one deeper, or one shallower."""
_BETWEEN_RECORDS = 2
"""The depth inside the top object and one of its lists."""
_FIELDS = {
    "things.item.type": "type",
    "things.item.thing.gone": "gone",
    "actions.item.state": "state",
}
_PATHS = {*_FIELDS, "things", "things.item", "actions", "actions.item"}
_LONGEST_PATH = 1000


def require_within_limits(data: bytes, registry: Registry) -> None:
    """Refuse an export with too large a record, too many of a thing, or too many open cards."""
    import ijson

    try:
        with records.opened(data) as stream:
            _measure_records(stream)
        with records.opened(data) as stream:
            _count_records(stream, registry.types(Thing))
    except Refusal:
        raise
    except (ijson.JSONError, *packing.DAMAGE):
        return


def too_many_open_cards() -> Refusal:
    """The refusal of an export that has more open cards than a campaign may."""
    return Refusal(tr("It has more than {most} open cards.", most=MOST_OPEN))


def _measure_records(stream: IO[bytes]) -> None:
    """Add up each run of blocks that lie wholly inside one record."""
    depth = size = values = 0
    for length, marks in _punctuation(stream):
        depths = list(accumulate(array("b", marks.translate(_STEPS, b",")), initial=depth))
        depth = depths[-1]
        if marks and min(depths) <= _BETWEEN_RECORDS:
            size = values = 0
            continue
        size += length
        # A value follows each comma, and each pair of brackets is one.
        values += max(marks.count(b","), len(depths) // 2)
        if size > records.LARGEST_RECORD or values > records.MOST_VALUES:
            raise records.too_large()


def _punctuation(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each block's length, with those of its brackets and commas that are outside strings."""
    unfinished = b""
    while block := stream.read(_BLOCK):
        text = (unfinished + block).replace(b"\\\\", b"").replace(b'\\"', b"")
        parts = text.translate(None, _NOT_PUNCTUATION).replace(b'""', b"").split(b'"')
        yield len(block), b"".join(parts[::2])
        unfinished = b"" if len(parts) % 2 else b'"'
        if text.endswith(b"\\"):
            unfinished += b"\\"


def _count_records(stream: IO[bytes], types: Mapping[str, type[Thing]]) -> None:
    """Count the things of each family and the open cards, and read no further."""
    families, open_cards = Counter[str](), 0
    for section, fields in _summaries(stream):
        if section == "actions" and fields.get("state", State.OPEN) == State.OPEN:
            open_cards += 1
            if open_cards > MOST_OPEN:
                raise too_many_open_cards()
        elif (kind := types.get(str(fields.get("type")))) and not fields.get("gone"):
            families[kind.FAMILY] += 1
            if families[kind.FAMILY] > kind.MOST:
                raise _too_many(kind)


def _summaries(stream: IO[bytes]) -> Iterator[tuple[str, dict[str, object]]]:
    """Each thing and action, as its section and those of its fields that the counts need."""
    import ijson

    unread = {"things", "actions"}
    fields: dict[str, object] = {}
    for path, event, value in ijson.parse(records.without_bom(stream), use_float=True):
        if path not in _PATHS:
            # Each value's path is built anew, which is slow in a file that is nested without end.
            if len(path) > _LONGEST_PATH:
                return
        elif path in _FIELDS:
            fields[_FIELDS[path]] = value
        elif event == "end_map":
            yield path.removesuffix(".item"), fields
            fields = {}
        elif event == "end_array":
            unread.discard(path)
            if not unread:
                return


def _too_many(kind: type[Thing]) -> Refusal:
    return Refusal(
        tr(
            "That export has too many of one kind ({kind}): the limit is {most:,}. "
            "Nothing was imported.",
            kind=tr(kind.FAMILY),
            most=kind.MOST,
        )
    )
