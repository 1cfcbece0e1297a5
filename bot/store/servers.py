"""Whole servers: which have removed the bot, and erasing one."""

from collections.abc import Collection

from bot.store.archive import NO_SERVER
from bot.store.database import Transaction

GREETED = "greeted "
"""With a server's id after it, the key of the note that it has been greeted."""


def greet(tx: Transaction, guild: int) -> bool:
    """Note that a server has been greeted, and say whether this is the first time."""
    tx.write("INSERT OR IGNORE INTO meta VALUES (?, 'yes')", f"{GREETED}{guild}")
    return not tx.read("SELECT 1 FROM meta WHERE key = ?", f"{GREETED}{guild}")


def known(tx: Transaction) -> set[int]:
    """Every server of which anything is stored."""
    rows = tx.read(
        """SELECT guild FROM campaigns WHERE guild > ?1
           UNION SELECT guild FROM deleted WHERE guild > ?1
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
    for table in ("campaigns", "deleted", "departures"):
        tx.write(f"DELETE FROM {table} WHERE guild = ?", guild)  # noqa: S608
    tx.write("DELETE FROM meta WHERE key = ?", f"{GREETED}{guild}")
    tx.scrub = True
