"""Where cards and live messages are, and what they show. This is read across all servers."""

from bot.model.action import Action, Address, Location
from bot.model.entry import Entry
from bot.model.live import LiveMessage
from bot.store.actions import COLUMNS, located, location
from bot.store.database import Transaction

Drawable = tuple[Action, Entry | None] | tuple[LiveMessage, None]
"""Everything that a message is drawn from."""

_TABLES = {False: "actions", True: "live"}


def drawable(tx: Transaction, address: Address) -> Drawable | None:
    """What is at an address."""
    key = address.campaign, address.number
    table = _TABLES[address.live]
    rows = tx.read(f"SELECT {COLUMNS} FROM {table} WHERE campaign = ? AND number = ?", *key)  # noqa: S608
    if not rows or address.live:
        return (located(LiveMessage, rows[0]), None) if rows else None
    entry = tx.read("SELECT body FROM journal WHERE campaign = ? AND action = ?", *key)
    return located(Action, rows[0]), Entry.model_validate_json(entry[0][0]) if entry else None


def record(tx: Transaction, address: Address, place: Location) -> None:
    """Note where a message is now, and what it shows."""
    tx.write(
        f"""UPDATE {_TABLES[address.live]} SET channel = ?, message = ?, shown = ?, stranded = ?
            WHERE campaign = ? AND number = ?""",  # noqa: S608
        *(place.channel, place.message, place.shown, place.stranded),
        *(address.campaign, address.number),
    )


def open_at(tx: Transaction, message: int) -> dict[Address, Location]:
    """The open card that is this message, if it is one."""
    return _where(tx, "actions", "by_message", "state = 'open' AND message = ?", message)


def all_open(tx: Transaction) -> dict[Address, Location]:
    """Every open card."""
    return _where(tx, "actions", "open", "state = 'open'")


def due(tx: Transaction, now: int) -> dict[Address, Location]:
    """Every open card whose deadline has passed unremarked."""
    return _where(tx, "actions", "due", "due <= ?", now)


def lagging(tx: Transaction) -> dict[Address, Location]:
    """Every message that shows an old revision, or none."""
    return _either(tx, "lagging", "shown < revision AND NOT stranded")


def shut(tx: Transaction, channel: int | None = None) -> dict[Address, Location]:
    """The messages that the bot could not reach: all of them, or those of one channel."""
    if channel is None:
        return _either(tx, "shut", "stranded = 2")
    return _either(tx, "shut", "stranded = 2 AND channel = ?", channel)


def _either(tx: Transaction, *query: str | int) -> dict[Address, Location]:
    return _where(tx, "actions", *query) | _where(tx, "live", *query)


def _where(tx: Transaction, table: str, *query: str | int) -> dict[Address, Location]:
    index, condition, *values = query
    rows = tx.read(
        f"""SELECT channel, message, shown, stranded, guild, campaign, number
            FROM {table} INDEXED BY {table}_{index} CROSS JOIN campaigns ON campaigns.id = campaign
            WHERE {condition}""",  # noqa: S608
        *values,
    )
    return {Address(row[4], row[5], row[6], table == "live"): location(row) for row in rows}
