"""Counting what an export holds, so that one past a limit is refused before any of it is stored.

Checking and storing a long export takes minutes, and these counts take seconds. They refuse only
what is sure to be refused later, and leave a damaged file to the reader that can say where.
"""

import codecs
import mmap
import shutil
import tempfile
import traceback
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from bot.core.actions.opening import MOST_OPEN
from bot.features.campaigns import record_sizes, records
from bot.files import packing
from bot.model.action import State
from bot.model.registry import Registry
from bot.model.thing import Thing
from rules.errors import Refusal
from rules.language import tr


def require_within_limits(data: bytes, registry: Registry) -> Counter[str]:
    """Refuse too large a record, or too many things or open cards. Give each family's count."""
    try:
        return _counted(data, registry.types(Thing))
    except Refusal as refusal:
        # Its frames hold the whole unpacked file, and may live until the next collection.
        traceback.clear_frames(refusal.__traceback__)
        raise
    except RecursionError:
        raise records.too_deep() from None
    except (OSError, *packing.DAMAGE):
        return Counter()


def too_many_open_cards() -> Refusal:
    """The refusal of an export that has more open cards than a campaign may."""
    return Refusal(tr("It has more than {most} open cards.", most=MOST_OPEN))


def _counted(data: bytes, types: Mapping[str, type[Thing]]) -> Counter[str]:
    parts, families = _parts(data), Counter[str]()
    # The shortest first, so that a long journal holds up no other refusal.
    for key, part in sorted(parts.items(), key=lambda pair: len(pair[1])):
        record_sizes.require_small(part, is_section=key in records.SECTIONS)
        if key == "actions" and _open_cards(part) > MOST_OPEN:
            raise too_many_open_cards()
        if key == "things":
            families = _families(part, types)
            for kind in types.values():
                if families[kind.FAMILY] > kind.MOST:
                    raise _too_many(kind)
    return families


def _parts(data: bytes) -> dict[str, memoryview]:
    """The JSON under each key of the top object, as views of one copy of the file."""
    import msgspec

    # On disk, so that the system can take its pages back if memory is short.
    with records.opened(data) as stream, tempfile.TemporaryFile() as file:
        if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            stream.seek(0)
        shutil.copyfileobj(stream, file)
        file.flush()
        text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    known: Any = Literal[records.KEYS]
    parts = msgspec.json.decode(text, type=dict[known, msgspec.Raw])
    return {key: memoryview(part) for key, part in parts.items()}


def _open_cards(section: memoryview) -> int:
    import msgspec

    found = 0

    class Card(msgspec.Struct, frozen=True, gc=False):
        state: State = State.OPEN

        def __post_init__(self) -> None:
            nonlocal found
            if self.state == "open":
                found += 1
                if found > MOST_OPEN:
                    raise _Enough

    _pass_over(section, Card)
    return found


def _families(section: memoryview, types: Mapping[str, type[Thing]]) -> Counter[str]:
    import msgspec

    families = Counter[str]()

    class Fields(msgspec.Struct, frozen=True, gc=False):
        gone: bool = False

    class Stored(msgspec.Struct, frozen=True, gc=False):
        type: str
        thing: Fields

        def __post_init__(self) -> None:
            if not (kind := types.get(self.type)):
                # Or else the set would keep one for each name that the file makes up.
                msgspec.structs.force_setattr(self, "type", "")
            elif not self.thing.gone:
                families[kind.FAMILY] += 1
                if families[kind.FAMILY] > kind.MOST:
                    raise _Enough

    _pass_over(section, Stored)
    return families


class _Enough(Exception):
    """A count has passed its limit, so there is no need to read on."""


def _pass_over(section: memoryview, record: Any) -> None:  # noqa: ANN401
    """Make a `record` of each in a list, as far as they fit it. Other fields are skipped unbuilt.

    A set keeps just the few that differ, and each call back into Python lets other threads run.
    """
    import msgspec

    with suppress(_Enough, msgspec.ValidationError):
        msgspec.json.decode(section, type=set[record], strict=False)


def _too_many(kind: type[Thing]) -> Refusal:
    return Refusal(
        tr(
            "That export has too many of one kind ({kind}): the limit is {most:,}. "
            "Nothing was imported.",
            kind=tr(kind.FAMILY),
            most=kind.MOST,
        )
    )
