"""Rolls and calls take the shapes of the one check, and a turn order has no location.

- The first release stored only a roll's dice as they were typed, and the second also `applies`.
- A member's own dice were a row of faces. They now stand under their keys, and what the member
  chose to roll with is kept apart from them.
- A saved action kept both, though opening it never read them.
"""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

Json = dict[str, Any]

_KINDS = "('roll', 'call', 'call.late')"
_UNREAD = ("own", "applies")
_NOTE = r"\[.*?\]"
# Dice, by the first release's notation: a word that is none of these began the label.
_DICE = re.compile(
    rf"(?:\s*(?:{_NOTE}|[-+*/%(),<>=!.\d]|d\s*[\d%]|(?:rr|ro|ra|mi|ma|[kpe])\s*[hl<>]?\s*\d))*",
    re.IGNORECASE,
)
_LIVE = (
    """CREATE TABLE live_now (
        campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
        number   INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        channel  INTEGER,
        message  INTEGER,
        shown    INTEGER,
        stranded INTEGER,
        body     TEXT NOT NULL,
        PRIMARY KEY (campaign, number)
    )""",
    "INSERT INTO live_now SELECT * FROM live",
    "DROP TABLE live",
    "ALTER TABLE live_now RENAME TO live",
    "CREATE INDEX live_lagging ON live (campaign) WHERE shown < revision AND NOT stranded",
    "CREATE INDEX live_shut ON live (channel) WHERE stranded = 2",
    """UPDATE live SET channel = NULL, message = NULL, shown = NULL, stranded = NULL
       WHERE json_type(body, '$.action') NOT NULL""",
    "UPDATE live SET body = json_remove(body, '$.awaited') WHERE channel NOT NULL",
)


def upgrade(db: sqlite3.Connection) -> None:
    """Rewrite every setup of a roll or a call, wherever one is kept."""

    def setup(campaign: int, kind: str, fields: Json) -> None:
        if kind == "roll":
            _roll(fields)
        else:
            _call(fields, lambda sheet: _system(db, campaign, sheet))

    for campaign, action in _rewritten(db, "actions", f"json_extract(body, '$.kind') IN {_KINDS}"):
        setup(campaign, action["kind"], action["draft"])
    played = f"json_extract(body, '$.play.kind') IN {_KINDS}"
    for campaign, entry in _rewritten(db, "journal", played):
        setup(campaign, entry["play"]["kind"], entry["play"]["inputs"])
    saved_kinds = f"tag = 'saved' AND json_extract(body, '$.kind') IN {_KINDS}"
    for _, saved in _rewritten(db, "things", saved_kinds):
        saved["draft"] = {
            name: kept for name, kept in saved["draft"].items() if name not in _UNREAD
        }
    unread = [["draft", name] for name in _UNREAD]
    for _, edit in _rewritten(db, "journal", """action IS NULL AND instr(body, '"draft"')"""):
        effects = edit.get("effects", ())
        edit["effects"] = [effect for effect in effects if effect["path"][:2] not in unread]
    for statement in _LIVE:
        db.execute(statement)


def _rewritten(db: sqlite3.Connection, table: str, condition: str) -> Iterator[tuple[int, Json]]:
    """Each record that meets a condition, with its campaign. It is stored again once changed."""
    for (row,) in db.execute(f"SELECT rowid FROM {table} WHERE {condition}").fetchall():  # noqa: S608
        read = f"SELECT campaign, body FROM {table} WHERE rowid = ?"  # noqa: S608
        campaign, body = db.execute(read, [row]).fetchone()
        record = json.loads(body)
        yield campaign, record
        if record != json.loads(body):
            body = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
            db.execute(f"UPDATE {table} SET body = ? WHERE rowid = ?", [body, row])  # noqa: S608


def _roll(setup: Json) -> None:
    setup.pop("applies", None)
    if setup.get("rolls"):
        return
    typed = setup["dice"]
    found = _DICE.match(typed.replace("−", "-").replace("×", "*"))
    dice = found[0] if found else ""
    roll = {"text": re.sub(rf"({_NOTE})|\s+", r"\1", dice)}
    if label := typed[len(dice) :].lstrip("# "):
        roll["label"] = label
    setup["rolls"] = [roll]


def _call(setup: Json, system_of: Callable[[str], str]) -> None:
    formulas = {str(seat["sheet"]): seat.get("formula") for seat in setup.get("members", ())}
    for sheet, chosen in list(setup.get("own", {}).items()):
        faces = chosen.pop("faces", None)
        if edge := chosen.pop("edge", None):
            chosen["edge"] = 1 if edge == "h" else -1
        if chosen:
            setup.setdefault("chosen", {})[sheet] = chosen
        if faces is None:
            setup["own"][sheet] = None
            continue
        read = setup.get("read", {"text": "0"})
        system = system_of(sheet) if _is_own_check(read, formulas.get(sheet)) else "any"
        bonus = f"{read['text']} {chosen.get('extra', {}).get('text', '')}"
        setup["own"][sheet] = _keyed(int(sheet), faces, _check_keys(system, faces, bonus))


def _system(db: sqlite3.Connection, campaign: int, sheet: str) -> str:
    found = db.execute("SELECT tag FROM things WHERE campaign = ? AND id = ?", [campaign, sheet])
    return next((tag for (tag,) in found), "any")


def _is_own_check(read: Json, formula: str | None) -> bool:
    """Whether a call's roll has a stat, and leaves the dice to the member's game."""
    has_stat = re.search(r"[^\d\s+−]", formula) if formula else '"' in read["text"]
    has_dice = re.search(r"d[\dF]", _bare(read["text"]))
    return bool(has_stat and (read.get("on_check") or not has_dice))


def _check_keys(system: str, faces: list[list[int]], bonus: str) -> list[list[str]]:
    """What the last faces were rolled for. Any before them are plain dice, or those of a bonus."""
    if system != "zebra":
        return [["roll"]] * {"bind": 2, "synergy": 1, "seas": 1}.get(system, 0)
    in_bonus = sum(map(int, re.findall(r"(\d+)d20(?!\d)", _bare(bonus))))
    d20s = [face for sides, face in faces if sides == 20][in_bonus:]
    if len(d20s) > 1 and d20s[-2] in {1, 20}:
        return [["task roll"], ["task roll", "(second die)"]]
    return [["task roll"]]


def _keyed(sheet: int, faces: list[list[int]], last: list[list[str]]) -> list[Any]:
    """Each run of faces as a key, the die's sides, and the faces."""
    keys = [["die"]] * (len(faces) - len(last)) + last
    dice = [(key, sides, face) for key, (sides, face) in zip(keys, faces, strict=False)]
    return [
        [[sheet, *key], sides, [face for _, _, face in run]]
        for (key, sides), run in groupby(dice, lambda die: die[:2])
    ]


def _bare(text: str) -> str:
    """An expression without its stats and notes."""
    return re.sub(rf'"[^"]*"|{_NOTE}', "", text)
