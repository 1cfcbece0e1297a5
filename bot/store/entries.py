"""A campaign's journal."""

import json
from collections.abc import Iterable, Sequence

from bot.model.entry import Entry
from bot.store.request import Request


async def next_id(request: Request) -> int:
    """The id that the next entry gets."""
    rows = await request.tx.read(
        "SELECT max(id) FROM journal WHERE campaign = ?", request.campaign.id
    )
    return int(rows[0][0] or 0) + 1


async def add(request: Request, entries: Sequence[Entry]) -> None:
    """Store new entries."""
    campaign = request.campaign.id
    await request.tx.write_each(
        """INSERT INTO journal (secret, undone, body, campaign, id, action)
           VALUES (?, ?, ?, ?, ?, ?)""",
        ((*_values(each), campaign, each.id, each.play and each.play.action) for each in entries),
    )
    await request.tx.write_each(
        "INSERT INTO appearances VALUES (?, ?, ?)",
        ((campaign, thing, entry.id) for entry in entries for thing in entry.names),
    )


async def mark(request: Request, entry: Entry) -> None:
    """Store that an entry has been undone or revealed."""
    await request.tx.write(
        "UPDATE journal SET secret = ?, undone = ?, body = ? WHERE campaign = ? AND id = ?",
        *_values(entry),
        request.campaign.id,
        entry.id,
    )


async def by_id(request: Request, entry: int) -> Entry | None:
    """One entry."""
    return next(iter(await _where(request, "id = ?", entry)), None)


async def of_action(request: Request, number: int) -> Entry | None:
    """An action's entry, if it was ever confirmed."""
    return next(iter(await _where(request, "action = ?", number)), None)


async def last_played(request: Request) -> Entry | None:
    """The latest confirmed action that still stands."""
    # The + keeps SQLite off the index of actions, whose order is not that of confirmation.
    found = await _where(request, "+action IS NOT NULL AND NOT undone ORDER BY id DESC LIMIT 1")
    return next(iter(found), None)


async def last(request: Request) -> Entry | None:
    """The latest action or edit that still stands."""
    return next(iter(await _where(request, "NOT undone ORDER BY id DESC LIMIT 1")), None)


async def after(request: Request, entry: int, things: Iterable[int]) -> list[Entry]:
    """The later entries that still stand and that any of these things took part in, in order."""
    return await _where(
        request,
        """NOT undone AND id IN (
               SELECT entry FROM appearances WHERE campaign = ?1 AND entry > ?
               AND thing IN (SELECT value FROM json_each(?))) ORDER BY id""",
        entry,
        json.dumps(list(things)),
    )


async def touching(request: Request, things: Iterable[int], since: int) -> list[Entry]:
    """Of the entries with any of these things, those that stand `since` an id or fell before it.

    They come in order, and with nothing but their effects and their stamps.
    """
    rows = await request.tx.read(
        """SELECT json_remove(body, '$.play', '$.changes') FROM journal
           WHERE campaign = ?1 AND undone = (id < ?) AND json_type(body, '$.effects') NOT NULL
           AND id IN (SELECT entry FROM appearances WHERE campaign = ?1
                      AND thing IN (SELECT value FROM json_each(?))) ORDER BY id""",
        request.campaign.id,
        since,
        json.dumps(list(things)),
    )
    return [Entry.model_validate_json(body) for (body,) in rows]


async def last_with(request: Request, thing: int) -> Entry | None:
    """The latest entry that still stands and that a thing took part in."""
    condition = f"NOT undone AND {_visible(thing)} ORDER BY id DESC LIMIT 1"
    return next(iter(await _where(request, condition, True, thing)), None)


async def newest(request: Request, thing: int | None, skip: int, most: int) -> list[Entry]:
    """The entries that the caller may see, newest first: all, or those of one thing."""
    condition = f"{_visible(thing)} ORDER BY id DESC LIMIT ?, ?"
    return await _where(request, condition, request.gm, thing, skip, most)


async def oldest(request: Request, thing: int | None, after: int, most: int) -> list[Entry]:
    """The same from the other end, going on `after` an id."""
    condition = f"{_visible(thing)} AND id > ? ORDER BY id LIMIT ?"
    return await _where(request, condition, request.gm, thing, after, most)


def _visible(thing: int | None) -> str:
    about = "id IN (SELECT entry FROM appearances WHERE campaign = ?1 AND thing = ?)"
    return f"secret <= ? AND {'? IS NULL' if thing is None else about}"


def _values(entry: Entry) -> tuple[bool, bool, str]:
    return entry.secret, entry.undone is not None, entry.stored()


async def _where(request: Request, condition: str, *values: object) -> list[Entry]:
    rows = await request.tx.read(
        f"SELECT body FROM journal WHERE campaign = ?1 AND {condition}",  # noqa: S608
        request.campaign.id,
        *values,
    )
    return [Entry.model_validate_json(body) for (body,) in rows]
