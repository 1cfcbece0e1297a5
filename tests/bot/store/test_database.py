import asyncio
import random
import re
import sqlite3
import threading
from contextlib import closing

import aiosqlite
import pytest

from bot.store import database_file, migrations
from bot.store.database import Database, Transaction
from bot.store.migrations import Migration
from rules.errors import Refusal
from tests.support.campaign import play_every_game


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "muster.db")
    await database.open()
    yield database
    await database.close()


def put(key):
    return lambda tx: tx.write("INSERT INTO meta VALUES (?, 'done')", key)


def keys(tx):
    return [key for (key,) in tx.read("SELECT key FROM meta ORDER BY key")]


class Paused:
    """Work that stops halfway, until it is told to go on."""

    def __init__(self, before, after=keys):
        self.before, self.after = before, after
        self.halfway, self.go_on = threading.Event(), threading.Event()

    def __call__(self, tx):
        self.before(tx)
        self.halfway.set()
        assert self.go_on.wait(30)
        return self.after(tx)


async def test_a_cancelled_transaction_is_rolled_back_and_lets_go(database):
    work = Paused(put("half"))
    task = asyncio.create_task(database.run(work, 1))
    await asyncio.to_thread(work.halfway.wait)
    assert await database.read(keys, 2) == [], "nobody reads what is not committed"
    task.cancel()
    work.go_on.set()
    await database.run(put("whole"), 1)
    assert await database.read(keys, 1) == ["whole"]
    assert await database._writer.execute_fetchall("PRAGMA synchronous") == [(2,)]
    assert await database.read(lambda tx: tx.read("PRAGMA synchronous"), 1) == [(2,)]


async def test_a_server_stays_locked_until_a_cancelled_commit_has_ended(database, monkeypatch):
    slow, commit = Paused(lambda tx: None, lambda tx: None), database._commit
    monkeypatch.setattr(database, "_commit", lambda tx, db: (slow(tx), commit(tx, db)))
    task = asyncio.create_task(database.run(put("late"), 1))
    await asyncio.to_thread(slow.halfway.wait)
    task.cancel()
    assert await database.read(keys, 2) == []
    assert database.busy(1)
    slow.go_on.set()
    assert await database.run(keys, 1) == ["late"]
    assert task.cancelled()


async def test_work_that_meets_another_commit_waits_its_turn_and_frees_its_reader(
    database, monkeypatch
):
    slow, commit = Paused(lambda tx: None, lambda tx: None), database._commit
    monkeypatch.setattr(database, "_commit", lambda tx, db: (slow(tx), commit(tx, db)))
    names = [f"server {guild:02}" for guild in range(1, 21)]
    tasks = [asyncio.create_task(database.run(put(name), n)) for n, name in enumerate(names, 1)]
    await asyncio.to_thread(slow.halfway.wait)
    assert await asyncio.wait_for(database.read(keys, 21), 20) == []
    slow.go_on.set()
    await asyncio.gather(*tasks)
    assert await database.read(keys, 21) == names


async def test_long_work_holds_up_no_other_server_and_sees_one_snapshot(database):
    work = Paused(lambda tx: (keys(tx), put("slow")(tx)))
    task = asyncio.create_task(database.run(work, 1))
    await asyncio.to_thread(work.halfway.wait)
    await database.run(put("quick"), 2)
    work.go_on.set()
    assert await task == []
    assert await database.read(keys, 1) == ["quick", "slow"]


async def test_a_write_that_fails_takes_the_others_with_it(database):
    with pytest.raises(sqlite3.IntegrityError):
        await database.run(lambda tx: [put(key)(tx) for key in ("one", "two", "two")], 1)
    assert await database.read(keys, 1) == []


async def test_opening_and_confirming_each_make_at_most_three_trips(table, monkeypatch):
    await table.sheet("Ann", "Dexterity 5, Nerve 5, Cleverness 5", table.ann)
    trips = []

    async def counting(self, *arguments, hop=aiosqlite.Connection._execute):
        trips.append(arguments)
        return await hop(self, *arguments)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", counting)
    card = await table.ann.opens("zebra coordinated", mastery="Dexterity")
    assert 0 < len(trips) <= 3
    trips.clear()
    await table.gm.react(card)
    assert "Confirmed by" in card
    assert 0 < len(trips) <= 3


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_a_migration_is_backed_up_first_and_is_whole_or_not_at_all(tmp_path, monkeypatch):
    path, known = tmp_path / "muster.db", migrations.every()
    database_file.migrate(path)
    assert not list(tmp_path.glob("*before*"))

    monkeypatch.setattr(
        migrations,
        "every",
        lambda: [*known, Migration("new.sql", "CREATE TABLE new (a); DROP TABLE none")],
    )
    with pytest.raises(Refusal, match="no such table"):
        database_file.migrate(path)
    assert version(path) == len(known)

    monkeypatch.setattr(
        migrations, "every", lambda: [*known, Migration("new.sql", "CREATE TABLE new (a)")]
    )
    database_file.migrate(path)
    assert version(path) == len(known) + 1
    assert version(tmp_path / f"muster.db-before-version-{len(known) + 1}") == len(known)


def test_backup_and_restore_refuse_to_lose_anything(tmp_path):
    path, other = tmp_path / "muster.db", tmp_path / "other.db"
    with pytest.raises(Refusal, match="no database at"):
        database_file.back_up(path, other)
    database_file.migrate(path)
    other.write_bytes(b"Precious. " * 99)
    with pytest.raises(Refusal, match="already exists"):
        database_file.back_up(path, other)
    with pytest.raises(Refusal, match="not a database"):
        database_file.restore(path, other)
    database_file.verify(path)
    assert other.read_bytes().startswith(b"Precious")


async def test_no_query_scans_a_table(table, monkeypatch):
    seen = {}
    for name in ("read", "write"):

        def noting(self, sql, *values, original=getattr(Transaction, name), **how):  # noqa: B008
            seen[sql] = values
            return original(self, sql, *values, **how)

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
    # A subquery's own steps are in the plan too, so going through its rows hides nothing.
    allowed = r"VIRTUAL TABLE|CONSTANT ROW|\(subquery|INDEX (actions|live)_(open|lagging|shut)"
    for sql, values in seen.items():
        steps = [row[-1] for row in table.sql(f"EXPLAIN QUERY PLAN {sql}", *values)]
        assert not [it for it in steps if "SCAN" in it and not re.search(allowed, it)], sql


@pytest.mark.parametrize("large", [False, True])
async def test_scrubbing_leaves_no_scrap_in_the_gaps_of_pages(tmp_path, monkeypatch, large):
    if large:
        monkeypatch.setattr(database_file, "_QUICKLY_REWRITTEN", 0)
    database, chance = Database(tmp_path / "muster.db"), random.Random(1)
    await database.open()
    rows = [
        (chance.randrange(4000), "x" * chance.randrange(900) + chance.choice(["Unmistakable", ""]))
        for _ in range(15_000)
    ]

    def forget(tx):
        tx.write("UPDATE departures SET at = replace(at, 'Unmistakable', '') WHERE instr(at, 'Un')")
        tx.scrub = True

    await database.run(
        lambda tx: tx.write_each("INSERT OR REPLACE INTO departures VALUES (?, ?)", rows)
    )
    await database.run(forget)
    await database.close()
    assert (b"Unmistakable" in database.path.read_bytes()) == large
    database_file.migrate(database.path)
    assert b"Unmistakable" not in database.path.read_bytes()
