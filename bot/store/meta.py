"""The few facts that the bot keeps about itself."""

from bot.store.database import Transaction


async def get(tx: Transaction, key: str) -> str | None:
    """A stored fact, if there is one."""
    rows = await tx.read("SELECT value FROM meta WHERE key = ?", key)
    return str(rows[0][0]) if rows else None


async def put(tx: Transaction, key: str, value: str) -> None:
    """Store a fact."""
    await tx.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, value)
