"""Bringing an older export up to date, by the same migrations as a database.

Its records are put into a scratch database of its own release, and read out again once that has
been migrated. They are checked afterwards, like those of any other export.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

from bot.store import archive, migrations
from bot.store.database import Row
from rules.errors import Refusal
from rules.language import tr

DATABASE_VERSIONS = {1: 1, 2: 5}
"""Each older version of an export, with that of the database which it was made from."""

_INSERTS = {
    "things": """
        INSERT INTO things SELECT 1, ifnull(json_extract(thing, '$.id'), 0),
            iif(tag IN ('zebra', 'bind', 'synergy', 'seas', 'any'), 'character', tag), tag, '', '',
            json_extract(thing, '$.owner'), json_extract(thing, '$.secret') IS 1,
            json_extract(thing, '$.gone') IS 1, 0, used, thing
        FROM (SELECT json_extract(?1, '$.type') AS tag, json_extract(?1, '$.thing') AS thing,
                     ifnull(json_extract(?1, '$.used'), 0) AS used)""",
    "actions": """
        INSERT INTO actions SELECT 1, json_extract(?1, '$.number'),
            ifnull(json_extract(?1, '$.state'), 'open'), ifnull(json_extract(?1, '$.revision'), 1),
            NULL, 0, NULL, 0, 1, ?1""",
    "journal": """
        INSERT INTO journal SELECT 1, json_extract(?1, '$.id'), json_extract(?1, '$.play.action'),
            json_extract(?1, '$.secret') IS 1, json_type(?1, '$.undone') IS 'object', ?1""",
}
_APPEARANCES = """
    INSERT OR IGNORE INTO appearances SELECT 1, CAST(named.key AS INTEGER), journal.id
    FROM journal, json_each(body, '$.names') AS named"""
_DAMAGE = (sqlite3.DatabaseError, AttributeError, LookupError, TypeError, ValueError)


def upgraded(version: int, records: Iterable[tuple[str, object]]) -> Iterator[tuple[str, object]]:
    """An older export's keys and records, as today's release would have written them."""
    steps, released = migrations.every(), DATABASE_VERSIONS[version]
    # With no name it is a temporary file. Each batch is read on whichever thread is free.
    with closing(sqlite3.connect("", isolation_level=None, check_same_thread=False)) as db:
        _migrate(db, steps[:released])
        try:
            db.execute("BEGIN")
            db.execute("INSERT INTO campaigns VALUES (1, 0, '{}')")
            for key, value in records:
                if key in _INSERTS:
                    db.execute(_INSERTS[key], [json.dumps(value)])
                else:
                    yield key, value
            db.execute(_APPEARANCES)
            db.commit()
            _migrate(db, steps[released:])
        except Refusal:
            raise
        except _DAMAGE:
            raise Refusal(
                tr(
                    "That export is of an earlier release, and a record in it is damaged or is "
                    "there twice. Upload the file that /campaign export gave, as it was."
                )
            ) from None

        def read(sql: str, *values: object) -> list[Row]:
            return db.execute(sql, values).fetchall()

        for section, batch in archive.sections(read, campaign=1, batch=1):
            yield from ((section, json.loads(record)) for record in batch)


def _migrate(db: sqlite3.Connection, steps: Iterable[migrations.Migration]) -> None:
    for step in steps:
        step.begin(db)
        db.commit()
