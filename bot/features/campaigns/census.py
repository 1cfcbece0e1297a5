"""Counting what an export holds, so that one past a limit is refused before any of it is stored.

Checking and storing a long export takes minutes, and these counts take seconds. They leave a
damaged file to the reader that can say where.
"""

import codecs
import mmap
import shutil
import tempfile
from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import Any, Literal

from bot.core.actions.opening import MOST_OPEN
from bot.features.campaigns import record_sizes, records
from bot.files import packing
from bot.model.action import State
from bot.model.registry import Registry
from bot.model.thing import Thing
from rules.errors import Refusal
from rules.language import tr

MOST_RECORDS = 2_000_000
"""Of things, or of actions. With their journal, so many would not fit in the longest export."""


def require_within_limits(data: bytes, registry: Registry) -> Counter[str]:
    """Refuse too large a record, or too many things or open cards. Give each family's count."""
    try:
        return _counted(data, registry.types(Thing))
    except Refusal:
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
        if key == "actions":
            _count_cards(part)
        elif key == "things":
            families = _count_things(part, types)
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


def _count_cards(section: memoryview) -> None:
    import msgspec

    places, open_cards = count(1), count(1)

    class Card(msgspec.Struct, frozen=True, gc=False):
        state: State = State.OPEN

        def __post_init__(self) -> None:
            if next(places) > MOST_RECORDS:
                raise _too_many_records()
            if self.state == "open" and next(open_cards) > MOST_OPEN:
                raise too_many_open_cards()

    _pass_over(section, Card)


def _count_things(section: memoryview, types: Mapping[str, type[Thing]]) -> Counter[str]:
    import msgspec

    places, families = count(1), Counter[str]()

    class Fields(msgspec.Struct, frozen=True, gc=False):
        gone: bool = False

    class Stored(msgspec.Struct, frozen=True, gc=False):
        type: str
        thing: Fields

        def __post_init__(self) -> None:
            if next(places) > MOST_RECORDS:
                raise _too_many_records()
            if not (kind := types.get(self.type)):
                # Or else the set would keep one for each name that the file makes up.
                msgspec.structs.force_setattr(self, "type", "")
            elif not self.thing.gone:
                families[kind.FAMILY] += 1
                if families[kind.FAMILY] > kind.MOST:
                    raise _too_many(kind)

    _pass_over(section, Stored)
    return families


def _pass_over(section: memoryview, record: Any) -> None:  # noqa: ANN401
    """Make a `record` of each in a list, as far as they fit it. Other fields are skipped unbuilt.

    A set keeps just the few that differ, and each call back into Python lets other threads run.
    """
    import msgspec

    try:
        msgspec.json.decode(section, type=set[record], strict=False)
    except msgspec.ValidationError as unfit:
        if isinstance(unfit.__cause__, Refusal):
            raise unfit.__cause__ from None


def _too_many_records() -> Refusal:
    return records.not_an_export(
        tr("That file has over {most:,} things or actions, the limit.", most=MOST_RECORDS)
    )


def _too_many(kind: type[Thing]) -> Refusal:
    return Refusal(
        tr(
            "That export has too many of one kind ({kind}): the limit is {most:,}. "
            "Nothing was imported.",
            kind=tr(kind.FAMILY),
            most=kind.MOST,
        )
    )
