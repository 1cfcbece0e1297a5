"""A campaign's live messages."""

import json
from collections.abc import Collection
from dataclasses import astuple

from bot.model.live import LiveMessage
from bot.store.actions import COLUMNS, located
from bot.store.request import Request

MOST = 100
"""How many a campaign keeps current. Older ones stay as they are until they are pressed."""


def watching(request: Request, things: Collection[int]) -> list[LiveMessage]:
    """The live messages that show any of these things, the oldest first."""
    rows = request.tx.read(
        f"""SELECT {COLUMNS} FROM live WHERE campaign = ? AND EXISTS (
                SELECT 1 FROM json_each(body, '$.watching')
                WHERE value IN (SELECT value FROM json_each(?))) ORDER BY number""",  # noqa: S608
        *(request.campaign.id, json.dumps(list(things))),
    )
    found = {
        it.number: it for it in (located(LiveMessage, row) for row in rows)
    } | request.unit.live
    return [it for it in found.values() if any(each in things for each in it.watching)]


def next_number(request: Request) -> int:
    """The number that a new one gets."""
    rows = request.tx.read("SELECT max(number) FROM live WHERE campaign = ?", request.campaign.id)
    return max([int(rows[0][0] or 0), *request.unit.live]) + 1


def flush(request: Request) -> None:
    """Queue the writes of changed live messages. Only the publisher changes where one is."""
    campaign = request.campaign.id
    for live in request.unit.live.values():
        request.tx.write(
            """INSERT INTO live VALUES (?, ?, ?, ?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET revision = excluded.revision, body = excluded.body""",
            *(campaign, live.number, live.revision, *astuple(live.place), live.stored()),
        )
        if live.revision == 1:
            forgotten = "DELETE FROM live WHERE campaign = ? AND number <= ?"
            request.tx.write(forgotten, campaign, live.number - MOST)
