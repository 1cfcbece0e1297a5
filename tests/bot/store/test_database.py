import asyncio
import random
import re
import sqlite3
from contextlib import closing

import pytest

from bot.store import files, meta
from bot.store.database import Database, Transaction
from rules.errors import Refusal
from tests.support.campaign import play_every_game


async def test_a_cancelled_transaction_is_rolled_back_and_lets_go(tmp_path):
    database = Database(tmp_path / "muster.db")
    await database.open()
    written = asyncio.Event()

    async def interrupted():
        async with database.transaction(1) as tx:
            await meta.put(tx, "half", "done")
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(interrupted())
    await written.wait()
    async with database.transaction(2) as tx:
        assert await meta.get(tx, "half") is None, "nobody reads what is not committed"
    task.cancel()
    async with database.transaction(1) as tx:
        await meta.put(tx, "whole", "done")
        assert await tx.read("SELECT key FROM meta") == [("whole",)]
        assert await tx.read("PRAGMA synchronous") == [(2,)]
    await database.close()


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_a_migration_is_backed_up_first_and_is_whole_or_not_at_all(tmp_path, monkeypatch):
    path, known = tmp_path / "muster.db", files.migrations()
    files.migrate(path)
    assert not list(tmp_path.glob("*before*"))

    monkeypatch.setattr(
        files, "migrations", lambda: [*known, "CREATE TABLE new (a); DROP TABLE none"]
    )
    with pytest.raises(Refusal, match="no such table"):
        files.migrate(path)
    assert version(path) == len(known)

    monkeypatch.setattr(files, "migrations", lambda: [*known, "CREATE TABLE new (a)"])
    files.migrate(path)
    assert version(path) == len(known) + 1
    assert version(tmp_path / f"muster.db-before-version-{len(known) + 1}") == len(known)


def test_backup_and_restore_refuse_to_lose_anything(tmp_path):
    path, other = tmp_path / "muster.db", tmp_path / "other.db"
    with pytest.raises(Refusal, match="no database at"):
        files.back_up(path, other)
    files.migrate(path)
    other.write_bytes(b"Precious. " * 99)
    with pytest.raises(Refusal, match="already exists"):
        files.back_up(path, other)
    with pytest.raises(Refusal, match="not a database"):
        files.restore(path, other)
    files.verify(path)
    assert other.read_bytes().startswith(b"Precious")


async def test_no_query_scans_a_table(table, monkeypatch):
    seen = {}
    for name in ("read", "write"):

        def noting(self, sql, *values, original=getattr(Transaction, name)):  # noqa: B008
            seen[sql] = values
            return original(self, sql, *values)

        monkeypatch.setattr(Transaction, name, noting)

    await play_every_game(table)
    gm = table.gm
    card = await table.ann.opens("zebra coordinated")
    await gm.press(card, "Manage…")
    await gm.react(card)
    for command in ("sheet list", "history", "pending", "campaign show", "campaign export"):
        await gm.do(command)
    await gm.do("history", character="Ann", export=True)
    await gm.complete("sheet show", "character", "a")
    await gm.complete("action save", "action")
    await table.restart()

    assert len(seen) > 35
    # These indexes hold only the few cards that need looking after, and are read whole.
    allowed = r"VIRTUAL TABLE|CONSTANT ROW|INDEX actions_(open|lagging|shut)"
    for sql, values in seen.items():
        steps = [row[-1] for row in table.sql(f"EXPLAIN QUERY PLAN {sql}", *values)]
        assert not [it for it in steps if "SCAN" in it and not re.search(allowed, it)], sql


@pytest.mark.parametrize("large", [False, True])
async def test_scrubbing_leaves_no_scrap_in_the_gaps_of_pages(tmp_path, monkeypatch, large):
    if large:
        monkeypatch.setattr(files, "_QUICKLY_REWRITTEN", 0)
    database, chance = Database(tmp_path / "muster.db"), random.Random(1)
    await database.open()
    async with database.transaction() as tx:
        rows = [
            (
                chance.randrange(4000),
                "x" * chance.randrange(900) + chance.choice(["Unmistakable", ""]),
            )
            for _ in range(15_000)
        ]
        await tx.write_each("INSERT OR REPLACE INTO departures VALUES (?, ?)", rows)
    async with database.transaction() as tx:
        await tx.write(
            "UPDATE departures SET at = replace(at, 'Unmistakable', '') WHERE instr(at, 'Unm')"
        )
        tx.scrub = True
    await database.close()
    assert (b"Unmistakable" in database.path.read_bytes()) == large
    files.migrate(database.path)
    assert b"Unmistakable" not in database.path.read_bytes()
