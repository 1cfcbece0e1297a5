"""A large database: one campaign that the real bot has played, copied for every server."""

import random
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.loopback.host import Host, hosted
from tests.support.loopback.server import GUILD

GM = 1
STATS = "Strength {0}, Nerve {1}, Cleverness {0}, Dexterity {1}, Constitution 6, Command 4"
CREW = [f"Pirate{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
STRATEGIC = {"leader": CREW[0], "members": ", ".join(CREW[1:7]), "mastery": "Dexterity"}
ENTRIES = 100


async def build(folder: Path, servers: int) -> Path:
    """Each server gets 20 sheets and 100 journal entries. The first also gets 2,000 sheets."""
    folder.mkdir()
    async with hosted(folder) as host:
        await host.start()
        await _play(host)
        await _stop(host)
        _copy(host.database, servers)
        await host.start()
        rows = "".join(f"Sailor {number},5,5\n" for number in range(2000 - len(CREW)))
        file = host.discord.upload("crew.csv", f"Name,Strength,Nerve\n{rows}".encode())
        preview = await host.discord.slash(GM, "sheet import", file=file)
        await host.discord.until(lambda: preview.posts)
        await host.discord.press(GM, preview.posts[0], "Import")
        await _stop(host)
    return host.database


async def _stop(host: Host) -> None:
    host.process.terminate()
    await host.process.wait()


async def _play(host: Host) -> None:
    chance, slash = random.Random(1), host.discord.slash
    for player, name in enumerate(CREW, start=100):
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
