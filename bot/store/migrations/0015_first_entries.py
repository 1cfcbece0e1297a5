"""The first release's journal entries become like any others.

It told dice apart by their words, always in English, and so each roll and lot gets the key that
those stand for. Nor did it say whose each piece of working was, so where an NPC took part, all of
the working is marked as for GMs.
"""

import json
import re
import sqlite3
import unicodedata
from typing import Any, NamedTuple

Record = dict[str, Any]
Key = list[str | int]

_MARKS = str.maketrans("’‘ʼ´`‐‑–—", "'''''----")
_UNSEEN = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_AT_SEA = re.compile(r"(.+? in) (.+)")
_AGAIN = re.compile(r"(.+) (\(crossing \d+\))")
_FOR_ANOTHER = re.compile(r"((?:QA|extra) roll for) (.+)")
_SECOND_DIE = "(second die)"
_BY_A_SHIP = ("Case 2 dice in", "delay die in", "Fate Roll")
_BY_NO_SHEET = {"roll", "bind.group", "bind.team", "seas.sail"}
_ONE_TASK_ROLL = {"zebra.cumulated", "zebra.coordinated"}


class _Cast(NamedTuple):
    """Who and what took part in an entry: ids by the names that they then had."""

    sheets: dict[str, int]
    zones: dict[str, int]
    has_secrets: bool


def upgrade(db: sqlite3.Connection) -> None:
    """Rewrite every entry of version 1, a batch at a time."""
    last = 0
    query = """SELECT rowid, campaign, body FROM journal
               WHERE rowid > ? AND json_extract(body, '$.version') = 1 ORDER BY rowid LIMIT 1"""
    while rows := db.execute(query, [last]).fetchall():
        bodies = [(_rewritten(db, campaign, json.loads(body)), row) for row, campaign, body in rows]
        db.executemany("UPDATE journal SET body = ? WHERE rowid = ?", bodies)
        last = rows[-1][0]


def _rewritten(db: sqlite3.Connection, campaign: int, entry: Record) -> str:
    if play := entry.get("play"):
        cast = _cast(db, campaign, entry["names"])
        rolls = [
            [*_who(play["kind"], who, what, cast), *_what(what, cast)]
            for who, what, _, _ in play["rolls"]
        ]
        if keys := rolls + [_what(what, cast) for what, _ in play.get("lots", ())]:
            play.setdefault("keys", keys)
        if cast.has_secrets:
            for line in (*play["result"].get("lines", ()), *play["result"].get("details", ())):
                line["of"] = "anyone"
    return json.dumps(entry | {"version": 2}, ensure_ascii=False, separators=(",", ":"))


def _cast(db: sqlite3.Connection, campaign: int, names: dict[str, str]) -> _Cast:
    rows = db.execute(
        """SELECT id, tag, family = 'character', secret OR family = 'character' AND owner IS NULL
           FROM things WHERE campaign = ? AND id IN (SELECT value FROM json_each(?))""",
        (campaign, json.dumps(list(map(int, names)))),
    ).fetchall()
    return _Cast(
        sheets={names[str(thing)]: thing for thing, _, is_sheet, _ in rows if is_sheet},
        zones={names[str(thing)]: thing for thing, tag, _, _ in rows if tag == "seas.zone"},
        has_secrets=any(for_gms for _, _, _, for_gms in rows),
    )


def _who(kind: str, who: str, what: str, cast: _Cast) -> Key:
    """The words alone do not tell, since a sheet or a ship may be called "the group"."""
    if what.startswith(_BY_A_SHIP):
        return [_UNSEEN.sub("", unicodedata.normalize("NFKD", who.casefold().translate(_MARKS)))]
    if kind in _BY_NO_SHEET or (kind in _ONE_TASK_ROLL and what.startswith("task roll")):
        return [who]
    return [cast.sheets.get(who, who)]


def _what(what: str, cast: _Cast) -> Key:
    if found := _FOR_ANOTHER.fullmatch(what):
        return [found[1], cast.sheets.get(found[2], found[2])]
    if found := _AT_SEA.fullmatch(what):
        return [found[1], *_leg(found[2], cast)]
    if what.endswith(_SECOND_DIE):
        return [what.removesuffix(_SECOND_DIE).strip(), _SECOND_DIE]
    return [what]


def _leg(where: str, cast: _Cast) -> Key:
    if where not in cast.zones and (again := _AGAIN.fullmatch(where)):
        return [cast.zones.get(again[1], again[1]), again[2]]
    return [cast.zones.get(where, where)]
