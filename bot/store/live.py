"""A campaign's live messages."""

import json
from collections.abc import Collection
from typing import TypeVar

from bot.model.action import Stranded
from bot.model.live import Live, LiveCard, LiveMessage
from bot.model.thing import Thing
from bot.store import things
from bot.store.actions import COLUMNS, columns, located
from bot.store.database import Row
from bot.store.request import Request

T = TypeVar("T", bound=Thing)

_NO_PLACE = (None, None, None, None)


def watching(request: Request, changed: Collection[int]) -> list[Live]:
    """The live messages that show any of these things, the newest first."""
    found = _where(
        request,
        """EXISTS (SELECT 1 FROM json_each(body, '$.watching')
                   WHERE value IN (SELECT value FROM json_each(?)))""",
        json.dumps(list(changed)),
    )
    return [shown for shown in found if any(thing in changed for thing in shown.watching)]


def current(request: Request) -> list[Live]:
    """The live messages that are kept current, the newest first."""
    found = _where(request, "json_extract(body, '$.watching') NOT NULL")
    return [shown for shown in found if shown.watching]


def in_play(request: Request, family: type[T]) -> list[T]:
    """The things of one family that last until their scene ends, and have not yet ended."""
    rows = request.tx.read(
        "SELECT id FROM things WHERE campaign = ? AND family = ? AND gone = 0 AND in_scene",
        *(request.campaign.id, family.FAMILY),
    )
    found = things.by_ids(request, [*(row[0] for row in rows), *request.unit.changed]).values()
    return [
        thing for thing in found if isinstance(thing, family) and thing.in_scene and not thing.gone
    ]


def next_number(request: Request) -> int:
    """The number that a new one gets."""
    return max([_last_stored(request), *request.unit.live]) + 1


def has_new(request: Request) -> bool:
    """Whether this request has added one."""
    return bool(request.unit.live) and max(request.unit.live) > _last_stored(request)


def flush(request: Request) -> None:
    """Queue the writes of changed live messages. Only the publisher changes where one is."""
    campaign = request.campaign.id
    for live in request.unit.live.values():
        place = columns(live.place) if isinstance(live, LiveMessage) else _NO_PLACE
        request.tx.write(
            """INSERT INTO live VALUES (?, ?, ?, ?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET revision = excluded.revision, body = excluded.body""",
            *(campaign, live.number, live.revision, *place, live.stored()),
        )
    if has_new(request):
        # One that was let go is kept until its post says so. The newest stays, for its number.
        request.tx.write(
            """DELETE FROM live WHERE campaign = ? AND number < ?
               AND json_extract(body, '$.watching') IS NULL
               AND (shown >= revision OR stranded = ? OR channel IS NULL)""",
            *(campaign, max(request.unit.live), Stranded.GONE),
        )


def _last_stored(request: Request) -> int:
    rows = request.tx.read("SELECT max(number) FROM live WHERE campaign = ?", request.campaign.id)
    return int(rows[0][0] or 0)


def _where(request: Request, condition: str, *values: object) -> list[Live]:
    """Those stored that meet an SQL condition, and all that this request has changed."""
    rows = request.tx.read(
        f"SELECT {COLUMNS} FROM live WHERE campaign = ? AND {condition}",  # noqa: S608
        *(request.campaign.id, *values),
    )
    stored = map(_of_row, rows)
    found = {shown.number: shown for shown in stored} | request.unit.live
    return [found[number] for number in sorted(found, reverse=True)]


def _of_row(row: Row) -> Live:
    channel, *_, body = row
    return LiveCard.model_validate_json(body) if channel is None else located(LiveMessage, row)
