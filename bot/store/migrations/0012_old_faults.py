"""Two faults of the first release are mended in every copy of a thing, and not only in `things`.

`Skulls:` stored an empty text for a sheet's rows, and undoing a voyage left fates on ships afloat.
"""

import json
import sqlite3
from typing import Any

Record = dict[str, Any]

_SUSPECT = """instr(body, '"rows"') OR instr(body, '"fate"')"""


def upgrade(db: sqlite3.Connection) -> None:
    """Mend things, the stand-ins that they keep, corrections' copies, and effects."""
    for table, mend in (("things", _thing), ("actions", _action), ("journal", _entry)):
        suspects = db.execute(f"SELECT rowid FROM {table} WHERE {_SUSPECT}").fetchall()  # noqa: S608
        for (row,) in suspects:
            [(body,)] = db.execute(f"SELECT body FROM {table} WHERE rowid = ?", [row])  # noqa: S608
            mend(record := json.loads(body))
            if record != json.loads(body):
                mended = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
                db.execute(f"UPDATE {table} SET body = ? WHERE rowid = ?", [mended, row])  # noqa: S608


def _thing(thing: Record) -> None:
    if thing.get("rows") == "":
        del thing["rows"]
    for ship in thing.get("ships", {}).values():
        if not ship.get("lost_in"):
            ship.pop("fate", None)
    for snapshot in thing.get("stand_ins") or ():
        _thing(snapshot["thing"])


def _action(action: Record) -> None:
    for snapshot in action.get("correction", {}).get("as_it_was", ()):
        _thing(snapshot["thing"])


def _entry(entry: Record) -> None:
    for effect in entry.get("effects", ()):
        for side in ("before", "after"):
            if effect["path"] == ["rows"] and effect.get(side) == "":
                del effect[side]
