"""The disk or the database fails: the bot recovers or stops, and claims nothing unstored."""

import asyncio
import os
import re
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.loopback.payloads import TOKEN

GM, NOBODY = 1, 65534


async def roll(host):
    asked = await host.discord.slash(GM, "roll", dice="d6")
    await host.discord.until(lambda: asked.posts)
    return asked.text


async def fails_and_says_so(host, advice):
    before = host.sql("SELECT count(*) FROM actions")
    text = await roll(host)
    assert "Nothing was changed" in text
    assert host.sql("SELECT count(*) FROM actions") == before
    assert f"reference {re.search(r'look up (.{8})', text)[1]}" in host.log
    assert advice in host.log


@pytest.fixture
async def running(host):
    await host.start(MUSTER_LOG_LEVEL="DEBUG")
    assert "Roll #1" in await roll(host)
    await host.discord.until(lambda: host.sql("SELECT shown = revision FROM actions") == [(1,)])
    yield
    assert TOKEN not in host.log


@pytest.mark.host_logs_errors
async def test_a_full_disk(host, running):
    full = (host.folder / "muster.db-wal").stat().st_size
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (full, resource.RLIM_INFINITY))
    await fails_and_says_so(host, "has room")
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert "Roll #2" in await roll(host)


@pytest.mark.host_logs_errors
async def test_a_locked_database(host, running):
    with closing(sqlite3.connect(host.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await fails_and_says_so(host, "Another program has it locked")
    assert "Roll #2" in await roll(host)


async def test_a_second_bot_on_the_same_file(host, running):
    for arguments in (["run"], ["restore", "muster.db"]):
        status, output = await host.muster(*arguments)
        assert status == 1
        assert "Another Muster is running on muster.db" in output
    assert "Roll #2" in await roll(host)


@pytest.mark.host_logs_errors
async def test_a_backup_taken_during_play_mends_a_damaged_database(host, running):
    async def keep_playing():
        while True:
            await roll(host)

    playing = asyncio.create_task(keep_playing())
    assert (await host.muster("backup", "copy.db"))[0] == 0
    playing.cancel()
    host.process.terminate()
    await host.process.wait()
    assert (await host.muster("check"))[0] == 0

    [(page,)] = host.sql("SELECT rootpage FROM sqlite_schema WHERE name = 'campaigns'")
    with host.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    status, output = await host.muster("check")
    assert status == 1
    assert "muster restore FILE" in output
    await host.start()
    await fails_and_says_so(host, "muster restore FILE")
    await host.kill()

    assert "kept as muster.db-replaced-1" in (await host.muster("restore", "copy.db"))[1]
    await host.start()
    [(kept,)] = host.sql("SELECT count(*) FROM journal")
    assert f"Roll #{kept + 1}" in await roll(host)


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        (
            "PRAGMA user_version = 99; PRAGMA application_id = 0x4D555354",
            "written by a newer Muster",
        ),
        ("CREATE TABLE recipes (name)", "another program's database"),
        (None, "not a database"),
    ],
)
async def test_a_file_that_is_not_ours_to_open_is_left_alone(host, sql, message):
    if sql:
        with closing(sqlite3.connect(host.database)) as db:
            db.executescript(sql)
    else:
        host.database.write_bytes(b"A shopping list. " * 99)
    before = host.database.read_bytes()
    status, output = await host.muster("run")
    assert status == 1
    assert message in output
    assert "Traceback" not in output
    assert host.database.read_bytes() == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can restore as one user for another")
async def test_a_restore_under_sudo_leaves_files_that_the_service_can_write(host):
    await host.start()
    await roll(host)
    await host.kill()
    assert (await host.muster("backup", "copy.db"))[0] == 0
    for file in host.folder.glob("muster.db*"):
        file.unlink()
    os.chown(host.folder, NOBODY, NOBODY)
    assert (await host.muster("restore", "copy.db"))[0] == 0

    made = list(host.folder.glob("muster.db*"))
    assert {file.name for file in made} == {"muster.db", "muster.db-lock"}
    assert {(it.stat().st_uid, it.stat().st_mode & 0o600) for it in made} == {(NOBODY, 0o600)}
    assert (host.folder / "copy.db").stat().st_mode & 0o077 == 0
