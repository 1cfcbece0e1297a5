"""An undone entry says when it was undone, and where that stopped at a counter's bounds.

The first release noted only the time of day. The second cut an undo short without noting by how
much, but the counter's next change shows what it was left at.
"""

import json
import sqlite3
from bisect import bisect_left
from collections import defaultdict
from itertools import accumulate
from typing import Any, NamedTuple

Record = dict[str, Any]
Path = tuple[str, ...]


class _Step(NamedTuple):
    """An entry being made, or being undone."""

    entry: Record
    undoes: bool

    def order(self) -> tuple[int, ...]:
        if self.undoes:
            return self.entry["undone_after"], 1, self.entry["undone"]["at"], -self.entry["id"]
        return self.entry["id"], 0


class _Count(NamedTuple):
    """What a counter would be with no bounds, and the entry whose undoing last bore on it."""

    value: int
    undone: int | None = None


def upgrade(db: sqlite3.Connection) -> None:
    """Go through the journal of each campaign in which something has been undone."""
    for (campaign,) in db.execute("SELECT DISTINCT campaign FROM journal WHERE undone").fetchall():
        _note_places(db, campaign)
        for entry, cuts in _cuts(db, campaign).items():
            db.execute(
                """UPDATE journal SET body = json_insert(body, '$.cut_short', json(?))
                   WHERE campaign = ? AND id = ?""",
                (json.dumps(cuts, ensure_ascii=False), campaign, entry),
            )


def _note_places(db: sqlite3.Connection, campaign: int) -> None:
    """Give each undoing the last entry that was made before it."""
    made = db.execute(
        "SELECT json_extract(body, '$.by.at'), id FROM journal WHERE campaign = ? ORDER BY 1",
        [campaign],
    ).fetchall()
    times = [at for at, _ in made]
    last_of_first = list(accumulate((entry for _, entry in made), max, initial=0))
    unplaced = db.execute(
        """SELECT id, json_extract(body, '$.undone.at') FROM journal
           WHERE campaign = ? AND undone AND json_extract(body, '$.undone_after') IS NULL""",
        [campaign],
    )
    for entry, at in unplaced.fetchall():
        db.execute(
            """UPDATE journal SET body = json_set(body, '$.undone_after', ?)
               WHERE campaign = ? AND id = ?""",
            (max(entry, last_of_first[bisect_left(times, at)]), campaign, entry),
        )


def _cuts(db: sqlite3.Connection, campaign: int) -> dict[int, list[Record]]:
    """By entry, the effects that make up what its undoing should have left to what it did."""
    cuts: dict[int, list[Record]] = defaultdict(list)
    counts: dict[int, dict[Path, _Count]] = defaultdict(dict)

    def compare(thing: int, path: Path, found: int | None) -> None:
        count = counts[thing].get(path)
        if count and count.undone and found is not None and found != count.value:
            cut = {"before": count.value, "after": found, "tally": True}
            cuts[count.undone].append({"thing": thing, "path": path, **cut})

    for step in _steps(db, campaign):
        for effect in step.entry.get("effects", ()):
            thing, path = effect["thing"], tuple(effect["path"])
            if path[-3:-1] == ("purse", "values") and not step.undoes:
                compare(thing, path, effect.get("before"))
            _follow(counts[thing], step, effect)
    query = "SELECT body FROM things WHERE campaign = ? AND id = ?"
    for thing, paths in counts.items():
        for (body,) in db.execute(query, (campaign, thing)):
            for path in paths:
                compare(thing, path, _value(json.loads(body), path))
    return cuts


def _steps(db: sqlite3.Connection, campaign: int) -> list[_Step]:
    rows = db.execute(
        """SELECT json_remove(body, '$.play', '$.changes', '$.names') FROM journal
           WHERE campaign = ? AND (instr(body, '"purse"') OR instr(body, '"ships"'))""",
        [campaign],
    )
    entries = [json.loads(body) for (body,) in rows]
    made = (_Step(entry, undoes=False) for entry in entries)
    undone = (_Step(entry, undoes=True) for entry in entries if entry.get("undone"))
    return sorted([*made, *undone], key=_Step.order)


def _follow(counts: dict[Path, _Count], step: _Step, effect: Record) -> None:
    """Keep a thing's counts up with one of its effects."""
    path = tuple(effect["path"])
    if path[-3:-1] == ("purse", "values"):
        before, after = effect.get("before") or 0, effect.get("after") or 0
        if not step.undoes:
            counts[path] = _Count(after)
        elif path in counts:
            counts[path] = _Count(counts[path].value + before - after, step.entry["id"])
    elif path[-3:-1] == ("purse", "maxima"):
        counter = (*path[:-2], "values", path[-1])
        if step.undoes and counter in counts:
            counts[counter] = _Count(counts[counter].value, step.entry["id"])
    else:
        # A ship that comes or goes takes its counters along, with no effect on each.
        for counter in [counter for counter in counts if counter[: len(path)] == path]:
            del counts[counter]


def _value(thing: Record, path: Path) -> int | None:
    for key in path[:-1]:
        thing = thing.get(key, {})
    return thing.get(path[-1])
