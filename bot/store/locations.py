"""Where cards are and what they show. This is the bot's own bookkeeping, across all servers."""

from bot.model.action import Action, Address, Location, Stranded
from bot.model.entry import Entry
from bot.store import actions
from bot.store.database import Transaction


async def card(tx: Transaction, address: Address) -> tuple[Action, Entry | None] | None:
    """Everything that a card is drawn from."""
    rows = await tx.read(
        f"""SELECT {actions.COLUMNS}, journal.body FROM actions
            LEFT JOIN journal ON journal.campaign = actions.campaign AND action = number
            WHERE actions.campaign = ? AND number = ?""",  # noqa: S608
        address.campaign,
        address.number,
    )
    if not rows:
        return None
    entry = rows[0][-1]
    return actions.from_row(rows[0]), entry and Entry.model_validate_json(entry)


async def record(tx: Transaction, address: Address, place: Location) -> None:
    """Note where a card is now, and what it shows."""
    await tx.write(
        """UPDATE actions SET channel = ?, message = ?, shown = ?, stranded = ?
           WHERE campaign = ? AND number = ?""",
        *(place.channel, place.message, place.shown, place.stranded),
        *(address.campaign, address.number),
    )


async def strand(tx: Transaction, address: Address, place: Location, stranded: Stranded) -> None:
    """Note that a card's message is gone, or is there after all, unless it has a newer one."""
    await tx.write(
        "UPDATE actions SET stranded = ? WHERE campaign = ? AND number = ? AND message = ?",
        *(stranded, address.campaign, address.number, place.message),
    )


async def open_at(tx: Transaction, message: int) -> dict[Address, Location]:
    """The open card that is this message, if it is one."""
    return await _where(tx, "actions_by_message", "state = 'open' AND message = ?", message)


async def all_open(tx: Transaction) -> dict[Address, Location]:
    """Every open card."""
    return await _where(tx, "actions_open", "state = 'open'")


async def lagging(tx: Transaction) -> dict[Address, Location]:
    """Every card that shows an old revision, or none."""
    return await _where(tx, "actions_lagging", "shown < revision AND NOT stranded")


async def shut(tx: Transaction, channel: int | None = None) -> dict[Address, Location]:
    """The cards that the bot could not reach: all of them, or those of one channel."""
    if channel is None:
        return await _where(tx, "actions_shut", "stranded = 2")
    return await _where(tx, "actions_shut", "stranded = 2 AND channel = ?", channel)


async def due(tx: Transaction, now: int) -> dict[Address, Location]:
    """Every open card whose deadline has passed unremarked."""
    return await _where(tx, "actions_due", "due <= ?", now)


async def _where(
    tx: Transaction, index: str, condition: str, *values: object
) -> dict[Address, Location]:
    rows = await tx.read(
        f"""SELECT guild, campaign, number, channel, message, shown, stranded
            FROM actions INDEXED BY {index} CROSS JOIN campaigns ON campaigns.id = campaign
            WHERE {condition}""",  # noqa: S608
        *values,
    )
    return {Address(*row[:3]): Location(row[3], row[4], row[5], Stranded(row[6])) for row in rows}
