"""One person in one server: finding what is stored about them, and erasing it."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from bot.model.thing import Thing
from bot.store import stat_counts
from bot.store.request import Request

_IN_SERVER = "campaign IN (SELECT id FROM campaigns WHERE guild = ?)"
_TABLES = {
    "campaigns": ("id, id", "guild = ?"),
    "deleted": ("guild, place", "guild = ?"),
    "things": ("campaign, id", _IN_SERVER),
    "actions": ("campaign, number", _IN_SERVER),
    "journal": ("campaign, id", _IN_SERVER),
    "live": ("campaign, number", _IN_SERVER),
    "held": ("campaign, rowid", _IN_SERVER),
}
"""Each table with a body: the two columns that pick a row, and how to find a server's."""


def records(request: Request) -> Iterator[tuple[str, tuple[int, int], Any]]:
    """Each stored value that has the caller's id in it, with its table and its row."""
    for table, (key, in_server) in _TABLES.items():
        for first, second, body in request.tx.read(
            f"SELECT {key}, body FROM {table} WHERE {in_server} AND instr(body, ?)",  # noqa: S608
            request.caller.guild,
            str(request.caller.user),
        ):
            if re.search(rf'(?:"|@!?){request.caller.user}[">]|\d{{15}}', body):
                yield table, (first, second), json.loads(body)


def unapplied(request: Request) -> list[Any]:
    """What the caller has typed or uploaded, and is kept for a button."""
    rows = request.tx.read(
        f"SELECT body FROM held WHERE {_IN_SERVER} AND user = ? AND body != ''",  # noqa: S608
        *(request.caller.guild, request.caller.user),
    )
    return [json.loads(body) for (body,) in rows]


def erase(request: Request, without: Callable[[Any], Any]) -> None:
    """Store each such value `without` the caller, and leave no old copy on the disk."""
    rows: dict[str, list[tuple[str, int, int]]] = {}
    for table, row, value in records(request):
        body = json.dumps(without(value), ensure_ascii=False, separators=(",", ":"))
        rows.setdefault(table, []).append((body, *row))
    held = unapplied(request)
    for table, changed in rows.items():
        update = f"UPDATE {table} SET body = ? WHERE ({_TABLES[table][0]}) = (?, ?)"  # noqa: S608
        request.tx.write_each(update, changed)
    who = request.caller.guild, request.caller.user
    theirs = f"SELECT campaign, tag, body FROM things WHERE {_IN_SERVER} AND owner = ?"  # noqa: S608
    for campaign, tag, body in request.tx.read(theirs, *who):
        thing = request.registry.types(Thing)[tag].model_validate_json(body)
        stat_counts.add(request.tx, campaign, [(thing, -1), (thing.updated(owner=None), 1)])
    disown = f"UPDATE things SET owner = NULL, used = 0 WHERE {_IN_SERVER} AND owner = ?"  # noqa: S608
    request.tx.write(disown, *who)
    request.tx.write(f"DELETE FROM held WHERE {_IN_SERVER} AND user = ?", *who)  # noqa: S608
    request.tx.scrub = bool(rows or held)
