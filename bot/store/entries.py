"""A campaign's journal."""

import json
from collections.abc import Iterable, Sequence

from bot.model.entry import Entry
from bot.store import sight
from bot.store.database import Row
from bot.store.request import Request


def next_id(request: Request) -> int:
    """The id that the next entry gets."""
    rows = request.tx.read("SELECT max(id) FROM journal WHERE campaign = ?", request.campaign.id)
    return max([int(rows[0][0] or 0), *request.unit.entries]) + 1


def add(request: Request, entries: Sequence[Entry]) -> None:
    """Store entries, in place of any that have since been undone or revealed."""
    campaign = request.campaign.id
    request.tx.write_each(
        """INSERT INTO journal (secret, room, undone, body, campaign, id, action)
           VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (campaign, id) DO UPDATE
           SET secret = excluded.secret, room = excluded.room, undone = excluded.undone,
               body = excluded.body""",
        ((*_values(each), campaign, each.id, each.play and each.play.action) for each in entries),
    )
    request.tx.write_each(
        "INSERT OR IGNORE INTO appearances VALUES (?, ?, ?)",
        ((campaign, thing, entry.id) for entry in entries for thing in entry.names),
    )


def put(request: Request, entry: Entry) -> None:
    """Add an entry, or change one."""
    request.unit.entries[entry.id] = entry


def flush(request: Request) -> None:
    """Queue the writes of the entries that the request has added or changed."""
    add(request, list(request.unit.entries.values()))


def by_id(request: Request, entry: int) -> Entry | None:
    """One entry."""
    return request.unit.entries.get(entry) or next(iter(_where(request, "id = ?", entry)), None)


def of_action(request: Request, number: int) -> Entry | None:
    """An action's entry, if it was ever confirmed."""
    fresh = [
        entry
        for entry in request.unit.entries.values()
        if entry.play and entry.play.action == number
    ]
    return next(iter(fresh or _where(request, "action = ?", number)), None)


def last_played(request: Request) -> Entry | None:
    """The latest confirmed action that still stands."""
    # The + keeps SQLite off the index of actions, whose order is not that of confirmation.
    found = _where(request, "+action IS NOT NULL AND NOT undone ORDER BY id DESC LIMIT 1")
    return next(iter(found), None)


def last(request: Request) -> Entry | None:
    """The latest action or edit that still stands."""
    return next(iter(_where(request, "NOT undone ORDER BY id DESC LIMIT 1")), None)


def after(request: Request, entry: int, things: Iterable[int]) -> list[Entry]:
    """The later entries that still stand and that any of these things took part in, in order."""
    return _where(
        request,
        """NOT undone AND id IN (
               SELECT entry FROM appearances WHERE campaign = ?1 AND entry > ?
               AND thing IN (SELECT value FROM json_each(?))) ORDER BY id""",
        entry,
        json.dumps(list(things)),
    )


def touching(request: Request, things: Iterable[int], since: int) -> list[Entry]:
    """Entries about these things: standing ones from id `since` on, and undone ones before it.

    Any whose undoing was cut short is there too. They come in order, and with nothing but their
    effects and their stamps.
    """
    rows = request.tx.read(
        """SELECT json_remove(body, '$.play', '$.changes') FROM journal
           WHERE campaign = ?1 AND json_type(body, '$.effects') NOT NULL
           AND (undone = (id < ?) OR undone AND json_type(body, '$.cut_short') NOT NULL)
           AND id IN (SELECT entry FROM appearances WHERE campaign = ?1
                      AND thing IN (SELECT value FROM json_each(?))) ORDER BY id""",
        request.campaign.id,
        since,
        json.dumps(list(things)),
    )
    return _entries(request, rows)


def newest(request: Request, thing: int | None, skip: int, most: int) -> list[Entry]:
    """The entries that the caller may see, newest first: all, or those of one thing."""
    condition = f"{sight.readable_entries(request)} AND {_about(thing)} ORDER BY id DESC LIMIT ?, ?"
    return _where(request, condition, thing, skip, most)


def oldest(request: Request, thing: int | None, after: int, most: int) -> list[Entry]:
    """The entries that the caller may see, oldest first, going on `after` an id."""
    condition = (
        f"{sight.readable_entries(request)} AND {_about(thing)} AND id > ? ORDER BY id LIMIT ?"
    )
    return _where(request, condition, thing, after, most)


def _about(thing: int | None) -> str:
    about = "id IN (SELECT entry FROM appearances WHERE campaign = ?1 AND thing = ?)"
    return "? IS NULL" if thing is None else about


def _values(entry: Entry) -> tuple[bool, int, bool, str]:
    # An edit is checked as it is made, and reading a long one back would stop every thread.
    return entry.secret, entry.room, entry.undone is not None, entry.stored(checked=not entry.play)


def _where(request: Request, condition: str, *values: object) -> list[Entry]:
    rows = request.tx.read(
        f"SELECT body FROM journal WHERE campaign = ?1 AND {condition}",  # noqa: S608
        request.campaign.id,
        *values,
    )
    return _entries(request, rows)


def _entries(request: Request, rows: Iterable[Row]) -> list[Entry]:
    stored = (Entry.model_validate_json(body) for (body,) in rows)
    return [request.unit.entries.get(entry.id, entry) for entry in stored]
