"""Drawing cards from the store.

Each card has one writer at a time, who draws its latest revision. So a slow edit never lands on a
newer one, and a burst of changes becomes one or two edits. A card that cannot be drawn now is left
lagging, and `bot.ui.upkeep` tries it again.
"""

import asyncio
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.cards import action as cards
from bot.model.action import Action, Address
from bot.store import places
from bot.store.database import Database
from bot.ui import notices
from bot.ui.drawing import Drawing


class Shown(NamedTuple):
    """An action with the place where its card now is, and whether that is a new message."""

    action: Action
    posted: bool


class Publisher:
    """The one writer of cards."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._locks: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()

    def busy(self, address: Address) -> bool:
        """Whether the card is being drawn."""
        return self._lock(address).locked()

    async def drawn(self, guild: int) -> None:
        """Wait for the cards that are being drawn in a server to be recorded."""
        for address, lock in list(self._locks.items()):
            if address.guild == guild:
                async with lock:
                    pass

    async def show(
        self, address: Address, asker: discord.Interaction | None = None, *, here: bool = False
    ) -> Shown | None:
        """Bring a card up to date.

        Args:
            address: The action.
            asker: Whoever is waiting. If they have had no answer, the card may be it; and if the
                card cannot be drawn where it was, it moves to their channel.
            here: Move the card to the asker's channel in any case.
        """
        async with self._lock(address):
            async with self._database.transaction() as tx:
                found = await places.card(tx, address)
            if not found:
                return None
            action, entry = found
            was = action.place
            due = asker is not None if was.stranded else was.shown < action.revision
            if not (due or here):
                return Shown(action, posted=False)
            drawing = Drawing(self._client, address, action, cards.card(action, entry))
            place = await (drawing.move(asker) if asker and here else drawing.update(asker))
            if place.shown == action.revision and not place.stranded:
                await notices.send(self._client, address, action, entry, place)
            if place != was:
                async with self._database.transaction() as tx:
                    await places.record(tx, address, place)
        if place.message != was.message:
            await drawing.settle_in(place)
        return Shown(action.but(place=place), posted=place.message != was.message)

    def _lock(self, address: Address) -> asyncio.Lock:
        return self._locks.setdefault(address, asyncio.Lock())
