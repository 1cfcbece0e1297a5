"""An action's flat fields become small records: its open card, a correction, and its offers."""

import json
import sqlite3
from typing import Any

Record = dict[str, Any]

_CARD = {
    **{name: name for name in ("preview", "changes", "news", "ask_again", "spent", "unheard")},
    **{name: name for name in ("ready", "awaited", "nudged")},
    "probing": "by_player",
    "rolled": "typed_faces",
}
_RENAMED = {"shields": "secret_because", "sequel": "followed_by"}
_VERBS = {"own check": "own-check", "fates": "fates", "over": "battle-heal"}


def upgrade(db: sqlite3.Connection) -> None:
    """Rewrite every action, one at a time, since each may be large."""
    last = 0
    query = "SELECT rowid, body FROM actions WHERE rowid > ? ORDER BY rowid LIMIT 1"
    while rows := db.execute(query, [last]).fetchall():
        bodies = [(_reshaped(json.loads(body)), row) for row, body in rows]
        db.executemany("UPDATE actions SET body = ? WHERE rowid = ?", bodies)
        last = rows[-1][0]


def _reshaped(action: Record) -> str:
    records = {"card": _card(action), "correction": _correction(action), "offers": _offers(action)}
    action |= {name: record for name, record in records.items() if record}
    renamed = {_RENAMED.get(name, name): value for name, value in action.items()}
    return json.dumps(renamed, ensure_ascii=False, separators=(",", ":"))


def _card(action: Record) -> Record:
    card = {new: action.pop(old) for old, new in _CARD.items() if old in action}
    if (lines := action.pop("veil", None)) is not None:
        card["outline"] = {"lines": lines}
    deadline = {name: action.pop(name) for name in ("overdue_at", "rolls_as_of") if name in action}
    if due := action.pop("deadline", None):
        card["deadline"] = {"due": due, **deadline}
    return card if action.get("state", "open") == "open" else {}


def _correction(action: Record) -> Record:
    names = {"corrects": "of", "undoes": "undoes", "then": "as_it_was"}
    return {new: action.pop(old) for old, new in names.items() if old in action}


def _offers(action: Record) -> Record:
    offers: Record = {}
    for offer in action.pop("offers", ()):
        first, _, rest = offer.partition(":")
        if offer in _VERBS:
            offers.setdefault("verbs", []).append(_VERBS[offer])
        elif first == "total":
            amount, _, label = rest.partition(" ")
            offers.setdefault("totals", []).append({"amount": int(amount), "label": label})
        elif first.isdecimal():
            offers.setdefault("sides", {})[first] = rest
        elif offer in {"again", "resume", "applied"}:
            offers[offer] = True
    return offers
