"""A correction's copy of a counter was changed by later damage, even past 0 or its maximum.

No export of such a campaign could be imported. The value that the action read is the one that the
next change to that counter started from.
"""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any


def upgrade(db: sqlite3.Connection) -> None:
    """Put each such counter back to what the corrected action read."""
    rows = db.execute(
        "SELECT campaign, number, body FROM actions WHERE json_type(body, '$.then') NOT NULL"
    )
    for campaign, number, body in rows.fetchall():
        action = json.loads(body)
        for thing in (snapshot["thing"] for snapshot in action["then"]):
            for path, purse in _purses(thing):
                for name, most in purse.get("maxima", {}).items():
                    value = purse.setdefault("values", {}).get(name, -1)
                    if not 0 <= value <= most:
                        where = thing.get("id", 0), [*path, "values", name]
                        read = _read(db, campaign, action["corrects"], *where)
                        purse["values"][name] = min(max(value if read is None else read, 0), most)
        if action != json.loads(body):
            db.execute(
                "UPDATE actions SET body = ? WHERE campaign = ? AND number = ?",
                (json.dumps(action, ensure_ascii=False), campaign, number),
            )


def _purses(thing: dict[str, Any]) -> Iterator[tuple[list[str], dict[str, Any]]]:
    yield ["purse"], thing.get("purse", {})
    for name, ship in thing.get("ships", {}).items():
        yield ["ships", name, "purse"], ship.get("purse", {})


def _read(
    db: sqlite3.Connection, campaign: int, action: int, thing: int, path: list[str]
) -> int | None:
    entries = db.execute(
        """SELECT body FROM journal WHERE campaign = ?1 AND id >= (
               SELECT id FROM journal WHERE campaign = ?1 AND action = ?) ORDER BY id""",
        (campaign, action),
    )
    effects = (effect for (body,) in entries for effect in json.loads(body).get("effects", ()))
    changes = (effect for effect in effects if (effect["thing"], effect["path"]) == (thing, path))
    return next((effect.get("before") for effect in changes), None)
