"""Reading a campaign's export one record at a time, so that a long one takes little memory."""

import codecs
import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any
from unicodedata import normalize

from bot.files import packing
from rules.errors import Refusal
from rules.language import tr

LARGEST_RECORD = 32 * packing.MB
SECTIONS = ("things", "actions", "journal")
_DEPTHS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError)


def not_an_export(why: str = "") -> Refusal:
    """The refusal of a file that is not as Muster wrote it."""
    why = why or tr("That is not an export of a campaign.")
    return Refusal(f"{why} {tr('Upload the file that /campaign export gave, as it was.')}")


class _Metered:
    """A stream that may be read only so far past the last record."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.left = LARGEST_RECORD

    def read(self, size: int) -> bytes:
        self.left -= size
        if self.left < 0:
            raise not_an_export(tr("One record in that file is far too large."))
        return self._stream.read(size)


def read(data: bytes) -> Iterator[tuple[str, Any]]:
    """Each key of the top object with its value, or for a section with each record in turn."""
    import ijson

    try:
        with _opened(data) as stream:
            if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
                stream.seek(0)
            metered = _Metered(stream)
            events = ijson.basic_parse(metered, use_float=True)
            if next(events)[0] != "start_map":
                raise not_an_export()
            for _, key in (each for each in events if each[0] == "map_key"):
                first = next(events)
                if key in SECTIONS and first[0] == "start_array":
                    while (first := next(events))[0] != "end_array":
                        yield key, _value(first, events)
                        metered.left = LARGEST_RECORD
                else:
                    yield key, _value(first, events)
    except Refusal:
        raise
    except (ijson.JSONError, *_DAMAGE):
        raise not_an_export(tr("That file is not whole, valid JSON in UTF-8.")) from None


def _value(first: tuple[str, Any], events: Iterator[tuple[str, Any]]) -> object:
    from ijson import ObjectBuilder

    builder, depth = ObjectBuilder(), 0
    for event, value in chain([first], events):
        # Some programs part accents from their letters, and names are stored with them joined.
        builder.event(event, normalize("NFC", value) if isinstance(value, str) else value)
        depth += _DEPTHS.get(event, 0)
        if not depth:
            break
        if depth > 20:
            raise not_an_export(tr("That file is nested far too deeply."))
    return builder.value


def _opened(data: bytes) -> IO[bytes]:
    if not data.startswith(packing.ZIP):
        return io.BytesIO(data)
    packed = packing.opened_zip(data)
    names = [
        it for it in packed.namelist() if it.endswith(".json") and not it.startswith("__MACOSX")
    ]
    if len(names) != 1:
        raise not_an_export(tr("That zip does not hold one JSON file."))
    return packed.open(names[0])
