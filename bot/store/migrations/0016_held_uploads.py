"""Uploads that wait for their Import button take today's shape.

The first release kept just one table. The second kept a text file without its bytes, which are
needed to read it in another encoding.
"""

import csv
import io
import json
import sqlite3
from base64 import b64encode
from typing import Any

Record = dict[str, Any]


def upgrade(db: sqlite3.Connection) -> None:
    """Rewrite each upload. They are large, so one at a time."""
    waiting = db.execute("SELECT rowid FROM held WHERE purpose GLOB 'Waiting*' AND body != ''")
    for (row,) in waiting.fetchall():
        [(body,)] = db.execute("SELECT body FROM held WHERE rowid = ?", [row])
        upload = json.loads(body)
        if table := upload.get("table"):
            tab = {"name": "", "rows": [[table["header_row"], table["header"]], *table["rows"]]}
            upload = {"file": {"tabs": [tab], "encoding": "utf_8"}, "system": upload.get("system")}
        elif _lacks_its_bytes(file := upload.get("file", {})):
            file["source"] = b64encode(_text(file).encode(file["encoding"], "replace")).decode()
        else:
            continue
        db.execute("UPDATE held SET body = ? WHERE rowid = ?", [json.dumps(upload), row])


def _lacks_its_bytes(file: Record) -> bool:
    return not file.get("source") and file.get("encoding") in {"cp1252", "latin_1"}


def _text(file: Record) -> str:
    rows, out = dict(file["tabs"][0].get("rows", ())), io.StringIO()
    csv.writer(out).writerows(rows.get(number, ()) for number in range(1, max(rows, default=0) + 1))
    return out.getvalue()
