"""A campaign's live messages."""

from dataclasses import astuple

from bot.model.live import LiveMessage
from bot.store.actions import COLUMNS, located
from bot.store.request import Request

MOST = 100
"""How many a campaign keeps current. Older ones stay as they are until they are pressed."""


def every(request: Request) -> list[LiveMessage]:
    """The campaign's live messages, the oldest first."""
    rows = request.tx.read(
        f"SELECT {COLUMNS} FROM live WHERE campaign = ? ORDER BY number",  # noqa: S608
        request.campaign.id,
    )
    found = {it.number: it for it in (located(LiveMessage, row) for row in rows)}
    return list((found | request.unit.live).values())


def flush(request: Request) -> None:
    """Note the writes of those that have changed. Where each is, only the publisher changes."""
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
