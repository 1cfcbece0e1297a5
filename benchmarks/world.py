"""A large database: one campaign that the real bot has played, copied for every server."""

import random
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from benchmarks.play import GM, Table
from tests.support.loopback.host import ROOT, Host, hosted
from tests.support.loopback.server import GUILD

FLOOR = "benchmarks.floor"
STATS = "Strength {0}, Nerve {1}, Cleverness {0}, Dexterity {1}, Constitution 6, Command 4"
CREW = [f"Pirate{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
STRATEGIC = {"leader": CREW[0], "members": ", ".join(CREW[1:7]), "mastery": "Dexterity"}
PLAYER = 100
"""Plays the first of the crew."""
ENTRIES = 100
MOST_SHEETS = 20_000

# Servers that start as copies. Each has one use, so that no row's leavings slow another.
NEIGHBOUR, FEW_SHEETS, MANY_SHEETS, LESS_WORK, MORE_WORK, CROWDED, AT_SEA, ARCHIVED = (
    GUILD + number * 16 for number in range(2, 10)
)
UNPLAYED = GUILD + 16


@asynccontextmanager
async def running(
    database: Path, *others: int, module: str = "bot", code: Path = ROOT
) -> AsyncIterator[Host]:
    """A bot on a database, in the first server and some others, once it has answered."""
    async with hosted(database.parent, module, guilds=(GUILD, *others)) as host:
        host.database = database
        await host.start(MUSTER_DATABASE=str(database), PYTHONPATH=str(code))
        await host.discord.slash(GM, "sheet show", character=CREW[0])
        yield host


async def build(folder: Path, servers: int) -> Path:
    """Each server gets 20 sheets and 100 journal entries. The first also gets 2,000 sheets."""
    folder.mkdir()
    async with hosted(folder) as host:
        await host.start()
        await _play(host)
        await _stop(host)
        _copy(host.database, servers)
        await host.start()
        await Table(host).import_sheets(roster("Sailor", 2000 - len(CREW)))
        await _stop(host)
    return host.database


async def with_one_sheet(folder: Path, code: Path = ROOT) -> Path:
    """A database that has only the first of the crew, as some version's code stores it."""
    async with hosted(folder) as host:
        await host.start(PYTHONPATH=str(code))
        await Table(host).do("sheet create", name=CREW[0], stats=STATS.format(5, 5))
        await _stop(host)
    return host.database


def roster(name: str, rows: int) -> bytes:
    """A spreadsheet of numbered NPCs."""
    lines = (f"{name} {number},5,5\n" for number in range(rows))
    return f"Name,Strength,Nerve\n{''.join(lines)}".encode()


async def _stop(host: Host) -> None:
    host.process.terminate()
    await host.process.wait()


async def _play(host: Host) -> None:
    chance, slash = random.Random(1), host.discord.slash
    for player, name in enumerate(CREW, start=PLAYER):
        stats = STATS.format(chance.randint(3, 9), chance.randint(3, 9))
        await slash(player, "sheet create", name=name, stats=stats)
    for turn in range(ENTRIES - len(CREW)):
        if turn % 8 == 0:
            await slash(GM, "zebra strategic", now=True, **STRATEGIC)
        elif turn % 2:
            await slash(GM, "zebra check", character=chance.choice(CREW), mastery="Nerve")
        else:
            await slash(GM, "sheet set", character=chance.choice(CREW), stats=f"Fame {turn}")


def _copy(database: Path, servers: int) -> None:
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("PRAGMA synchronous = OFF")
        others = [(number, GUILD + number * 16) for number in range(2, servers + 1)]
        db.executemany(
            "INSERT INTO campaigns SELECT ?, ?, body FROM campaigns WHERE id = 1", others
        )
        db.executemany("INSERT INTO links VALUES (?2, 0, ?1)", others)
        for table in ("things", "actions", "journal", "appearances", "stat_counts"):
            columns = ", ".join(
                row[1] for row in db.execute(f"PRAGMA table_info({table})").fetchall()[1:]
            )
            copy = f"INSERT INTO {table} SELECT ?, {columns} FROM {table} WHERE campaign = 1"
            db.executemany(copy, [row[:1] for row in others])
