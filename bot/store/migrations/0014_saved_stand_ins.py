"""The first release's parties and saved actions get the stand-ins that they were saved with.

It kept only their ids, so their stats are worked out backwards from today's, by the journal.
"""

import json
import sqlite3
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

Record = dict[str, Any]

_CHOICES = {"members", "draft"}
_STATS = {"stats", "ranks", "bok", "rows", "weapon", "fights_with", "squad", "copy_of"}


def upgrade(db: sqlite3.Connection) -> None:
    """Fill in each one, and each saving of it that can still be undone."""
    lineups = db.execute("SELECT campaign, id FROM things WHERE tag IN ('party', 'saved')")
    for campaign, lineup in lineups.fetchall():
        _fill_in(db, campaign, lineup)


def _fill_in(db: sqlite3.Connection, campaign: int, lineup: int) -> None:
    [(body,)] = db.execute(
        "SELECT body FROM things WHERE campaign = ? AND id = ?", (campaign, lineup)
    )
    today, history = json.loads(body), _history(db, campaign, lineup)
    kept: list[Record] | None = None
    for entry in (entry for entry in history if not entry.get("undone")):
        if entry["version"] == 1 and any(map(_saves, entry["effects"])):
            choices = _after(entry["id"], today, history, _CHOICES)
            earlier, kept = kept, list(_stand_ins(db, campaign, entry["id"], choices))
            if earlier is not None and earlier != kept:
                effect = {"thing": lineup, "path": ["stand_ins"], "before": earlier, "after": kept}
                _put_effect(db, campaign, entry["id"], effect)
        for effect in entry["effects"]:
            if kept and effect["path"] == ["stand_ins"] and effect.get("before") is None:
                _put_effect(db, campaign, entry["id"], effect | {"before": kept})
    if today.get("stand_ins") is None:
        db.execute(
            """UPDATE things SET body = json_set(body, '$.stand_ins', json(?))
               WHERE campaign = ? AND id = ?""",
            (json.dumps(kept or [], ensure_ascii=False), campaign, lineup),
        )


def _saves(effect: Record) -> bool:
    made = effect["path"] == ["gone"] and effect.get("after") is False
    return made or effect["path"][0] in _CHOICES


def _stand_ins(
    db: sqlite3.Connection, campaign: int, entry: int, choices: Record
) -> Iterator[Record]:
    """Snapshots of the stand-ins that some choices name, as they were at an entry.

    Each kind of action has its own fields, so any number is taken for an id. A snapshot too many
    is never looked at.
    """
    sheets = db.execute(
        """SELECT id, tag, body FROM things WHERE campaign = ? AND family = 'character'
           AND id IN (SELECT atom FROM json_tree(?) WHERE type = 'integer') ORDER BY id""",
        (campaign, json.dumps(choices)),
    )
    for sheet, tag, body in sheets.fetchall():
        today = json.loads(body)
        then = _after(entry, today, _history(db, campaign, sheet), _STATS)
        if then.get("squad"):
            yield {"type": tag, "thing": {"id": sheet, "name": today["name"], "gone": True, **then}}


def _history(db: sqlite3.Connection, campaign: int, thing: int) -> list[Record]:
    """The entries that a thing took part in, in order, each with its effects on that alone."""
    rows = db.execute(
        """SELECT json_remove(body, '$.play', '$.changes', '$.names') FROM journal
           WHERE campaign = ?1 AND id IN (
               SELECT entry FROM appearances WHERE campaign = ?1 AND thing = ?) ORDER BY id""",
        (campaign, thing),
    )
    entries = [json.loads(body) for (body,) in rows]
    for entry in entries:
        entry["effects"] = [each for each in entry.get("effects", ()) if each["thing"] == thing]
    return entries


def _after(moment: int, today: Record, history: list[Record], fields: set[str]) -> Record:
    """Some fields of a thing, as they stood just after the entry with this id."""
    state = deepcopy({name: value for name, value in today.items() if name in fields})
    for entry in reversed(history):
        if entry["id"] > moment and not entry.get("undone"):
            for effect in reversed(entry["effects"]):
                _set(state, effect["path"], effect.get("before"))
    for entry in history:
        if entry["id"] < moment <= entry.get("undone_after", 0):
            for effect in entry["effects"]:
                _set(state, effect["path"], effect.get("after"))
    return {name: value for name, value in state.items() if name in fields}


def _set(state: Record, path: list[str], value: object) -> None:
    for key in path[:-1]:
        state = state.setdefault(key, {})
    if value is None:
        state.pop(path[-1], None)
    else:
        state[path[-1]] = deepcopy(value)


def _put_effect(db: sqlite3.Connection, campaign: int, entry: int, effect: Record) -> None:
    """Give an entry an effect, in place of any that it has on the same value."""
    where = campaign, entry
    [(body,)] = db.execute("SELECT body FROM journal WHERE campaign = ? AND id = ?", where)
    record, value = json.loads(body), (effect["thing"], effect["path"])
    others = [each for each in record["effects"] if (each["thing"], each["path"]) != value]
    record["effects"] = [*others, effect]
    db.execute(
        "UPDATE journal SET body = ? WHERE campaign = ? AND id = ?",
        (json.dumps(record, ensure_ascii=False), *where),
    )
