"""Whole servers: what they play, which have removed the bot, and erasing one."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.model.rulings import GAMES, RULINGS_ID, SYSTEM
from bot.store.archive import NO_SERVER
from bot.store.database import Transaction

GREETED = "greeted "
"""With a server's id after it, the key of the note that it has been greeted."""


class Choice(NamedTuple):
    """A campaign's settings `system` and `games`, where it has set them."""

    system: str
    games: str


def choices(tx: Transaction, guild: int) -> list[Choice]:
    """What each of a server's campaigns has chosen to play."""
    rows = tx.read(
        """SELECT json_extract(things.body, ?), json_extract(things.body, ?)
           FROM campaigns JOIN things ON campaign = campaigns.id AND things.id = ?
           WHERE guild = ?""",
        *(f"$.values.{SYSTEM}", f"$.values.{GAMES}", RULINGS_ID, guild),
    )
    return [Choice(system or "", games or "") for system, games in rows]


def tags(tx: Transaction, guild: int, lineups: Sequence[str]) -> set[str]:
    """The types of thing in a server, and the kinds of action saved in some families of them."""
    rows = tx.read(
        """WITH own AS (SELECT id FROM campaigns WHERE guild = ?)
           SELECT tag FROM things WHERE campaign IN own AND gone = 0
           UNION SELECT json_extract(body, '$.kind') FROM things WHERE campaign IN own
           AND family IN (SELECT value FROM json_each(?)) AND gone = 0""",
        *(guild, json.dumps(lineups)),
    )
    return {tag for (tag,) in rows if tag}


def greet(tx: Transaction, guild: int) -> bool:
    """Note that a server has been greeted, and say whether this is the first time."""
    tx.write("INSERT OR IGNORE INTO meta VALUES (?, 'yes')", f"{GREETED}{guild}")
    return not tx.read("SELECT 1 FROM meta WHERE key = ?", f"{GREETED}{guild}")


def known(tx: Transaction) -> set[int]:
    """Every server of which anything is stored."""
    rows = tx.read(
        """SELECT guild FROM campaigns WHERE guild > ?1
           UNION SELECT guild FROM deleted WHERE guild > ?1
           UNION SELECT guild FROM listings WHERE guild > ?1
           UNION SELECT CAST(substr(key, 1 + length(?2)) AS INTEGER) FROM meta
           WHERE key BETWEEN ?2 AND ?2 || ':'""",
        *(NO_SERVER, GREETED),
    )
    return {guild for (guild,) in rows}


def departed(tx: Transaction) -> dict[int, int]:
    """The servers that have removed the bot, each with the time."""
    return {row[0]: row[1] for row in tx.read("SELECT * FROM departures WHERE guild > 0")}


def left(tx: Transaction, guilds: Collection[int], now: int) -> None:
    """Note that servers have removed the bot."""
    tx.write_each(
        "INSERT OR REPLACE INTO departures VALUES (?, ?)", ((guild, now) for guild in guilds)
    )


def back(tx: Transaction, guilds: Collection[int]) -> None:
    """Note that servers have added the bot again."""
    tx.write_each("DELETE FROM departures WHERE guild = ?", ((guild,) for guild in guilds))


def forget_deleted(tx: Transaction, before: float) -> None:
    """Forget who ran the campaigns that were deleted before a time."""
    if tx.read("SELECT 1 FROM deleted WHERE guild > 0 AND at < ?", before):
        tx.write("DELETE FROM deleted WHERE guild > 0 AND at < ?", before)


def erase(tx: Transaction, guild: int) -> None:
    """Delete all that is stored about a server."""
    for table in ("campaigns", "deleted", "departures", "listings"):
        tx.write(f"DELETE FROM {table} WHERE guild = ?", guild)  # noqa: S608
    tx.write("DELETE FROM meta WHERE key = ?", f"{GREETED}{guild}")
    tx.scrub = True
