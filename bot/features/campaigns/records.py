"""Reading a campaign's export one record at a time, so that a long one takes little memory."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import IO, Any
from unicodedata import normalize

from bot.files import limits, packing
from bot.model.campaign import Campaign
from rules.errors import Refusal, quote
from rules.language import tr

LARGEST_RECORD = 32 * limits.MB
MOST_VALUES = 4_000_000
"""In one record. No record that Muster writes has so many in `LARGEST_RECORD` bytes."""
DEEPEST = 20
SECTIONS = ("things", "actions", "journal")
CAMPAIGN_KEYS = Campaign.model_fields.keys() - {"id"}
KEYS = ("format", "version", "server", *CAMPAIGN_KEYS, *SECTIONS)
"""All that the top object may have."""
_BLOCK = 2**16
_DEPTHS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

_Event = tuple[str, Any]


def not_an_export(why: str = "") -> Refusal:
    """The refusal of a file that is not as Muster wrote it."""
    why = why or tr("That is not an export of a campaign.")
    return Refusal(f"{why} {tr('Upload the file that /campaign export gave, as it was.')}")


class _Metered:
    """A stream in UTF-8, without any BOM, that may be read only so far past the last record."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = codecs.EncodedFile(stream, "utf-8", "utf-8-sig")
        self.begin_record()

    def begin_record(self) -> None:
        self._left = LARGEST_RECORD + 2 * _BLOCK

    def read(self, size: int) -> bytes:
        block = self._stream.read(size)
        self._left -= len(block)
        if self._left < 0:
            raise too_large()
        return block


def read(data: bytes) -> Iterator[tuple[str, object]]:
    """Each key of the top object with its value, or for a section with each record in turn."""
    if not data:
        raise not_an_export(tr("That file is empty."))
    # A record takes many times its size once built, so each is first measured by a second reader.
    measured, built = _records(data, _measure), _records(data, _build)
    for _, (key, value) in zip(measured, built, strict=True):
        if key == "version" and type(value) is not int:
            why = tr(
                "That export's version is {version}, and must be a whole number without quotes.",
                version=quote(json.dumps(value, ensure_ascii=False)),
            )
            raise not_an_export(why)
        yield key, value


def _records(
    data: bytes, take: Callable[[Iterator[_Event]], object]
) -> Iterator[tuple[str, object]]:
    import ijson

    sound: dict[str, object] = {}
    try:
        with opened(data) as stream:
            metered = _Metered(stream)
            events = ijson.basic_parse(metered, buf_size=_BLOCK, use_float=True)
            if next(events)[0] != "start_map":
                raise not_an_export()
            for key in (value for event, value in events if event == "map_key"):
                first = next(events)
                if key in SECTIONS and first[0] == "start_array":
                    places = count(1)
                    while (first := next(events))[0] != "end_array":
                        yield key, take(chain([first], events))
                        metered.begin_record()
                        sound = {"place": next(places), "key": key}
                else:
                    yield key, take(chain([first], events))
    except Refusal:
        raise
    except (ijson.JSONError, *packing.DAMAGE):
        why = tr("That file is not whole, valid JSON in UTF-8.")
        if sound:
            why += " " + tr("The fault comes after record {place} of {key}.", **sound)
        raise not_an_export(why) from None


def _measure(events: Iterator[_Event]) -> None:
    """Pass over one value, and refuse it if it is too deep or has too many parts."""
    depth = values = 0
    for event, _ in events:
        step = _DEPTHS.get(event, 0)
        depth += step
        if not depth:
            return
        if depth > DEEPEST:
            raise too_deep()
        if step >= 0 and event != "map_key":
            values += 1
            if values > MOST_VALUES:
                raise too_large()


def _build(events: Iterator[_Event]) -> object:
    from ijson import ObjectBuilder

    builder, depth = ObjectBuilder(), 0
    for event, value in events:
        # Some programs part accents from their letters, and names are stored with them joined.
        builder.event(event, normalize("NFC", value) if isinstance(value, str) else value)
        depth += _DEPTHS.get(event, 0)
        if not depth:
            break
    return builder.value


def too_large() -> Refusal:
    """The refusal of a record that is past a limit."""
    return not_an_export(
        tr(
            "One record in that file is over {most} MB or {values:,} values, the limit.",
            most=LARGEST_RECORD // limits.MB,
            values=MOST_VALUES,
        )
    )


def too_deep() -> Refusal:
    """The refusal of a record that has more brackets open at once than any of Muster's."""
    return not_an_export(tr("That file is nested far too deeply."))


def opened(data: bytes) -> IO[bytes]:
    """An export's JSON, whether or not it is zipped."""
    if not data.startswith(packing.ZIP):
        return io.BytesIO(data)
    packed = packing.opened_zip(data)
    names = [
        name
        for name in packed.namelist()
        if name.endswith(".json") and not name.startswith("__MACOSX")
    ]
    if len(names) != 1:
        raise not_an_export(tr("That zip does not hold one JSON file."))
    return packed.open(names[0])
