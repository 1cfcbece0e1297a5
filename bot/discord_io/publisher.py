"""Drawing cards from the store.

Each card has one writer at a time, who draws its latest revision. So a slow edit never lands on a
newer one, and a burst of changes becomes one or two edits. A card that cannot be drawn now is left
lagging, and `bot.discord_io.background` tries it again.
"""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.discord_io import notices
from bot.discord_io.drawing import Drawing, Token
from bot.model.action import Action, Address, Stranded
from bot.model.entry import Entry
from bot.store import locations
from bot.store.database import Database

_TOKEN_LIFE = timedelta(minutes=14)


class Shown(NamedTuple):
    """An action with the place where its card now is, and whether that is a new message."""

    action: Action
    entry: Entry | None
    posted: bool


class Publisher:
    """The one writer of cards."""

    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._locks: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()
        self._tokens: dict[Address, tuple[datetime, Token]] = {}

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
            asker: Whoever is waiting. If they have had no answer, the card may be it.
            here: Move the card to the asker's channel.
        """

        def due(action: Action) -> bool:
            lags = action.place.shown < action.revision
            if action.place.stranded:
                return asker is not None or (lags and address in self._tokens)
            return lags or here

        return await self._draw(address, due, asker, here=here)

    async def pressed(self, address: Address, asker: discord.Interaction) -> None:
        """Draw a card that was out of reach, if it is the message that has just been pressed."""
        message = asker.message and asker.message.id
        await self._draw(
            address, lambda it: bool(it.place.stranded) and it.place.message == message, asker
        )

    async def reopened(self, channel: int) -> None:
        """Draw the cards in a channel that has come within the bot's reach."""
        async with self._database.transaction() as tx:
            shut = await locations.shut(tx, channel)
        for address in shut:
            self._tokens.pop(address, None)
            await self._draw(address, lambda action: action.place.stranded is Stranded.SHUT)

    async def _draw(
        self,
        address: Address,
        due: Callable[[Action], bool],
        asker: discord.Interaction | None = None,
        *,
        here: bool = False,
    ) -> Shown | None:
        async with self._lock(address):
            async with self._database.transaction() as tx:
                found = await locations.card(tx, address)
            if not found:
                return None
            action, entry = found
            if not due(action):
                return Shown(action, entry, posted=False)
            was, token = action.place, self._token(address)
            drawing = Drawing(self._client, address, action, entry, token)
            place = await (drawing.move(asker) if asker and here else drawing.update(asker))
            if drawing.token != token:
                self._tokens.pop(address, None)
                if drawing.token:
                    self._tokens[address] = discord.utils.utcnow() + _TOKEN_LIFE, drawing.token
            if place.shown == action.revision and not place.stranded:
                await notices.send(self._client, address, action, entry, place)
            if place != was:
                async with self._database.transaction() as tx:
                    await locations.record(tx, address, place)
        if place.message != was.message or was.stranded > place.stranded:
            await drawing.settle_in(place)
        return Shown(action.updated(place=place), entry, posted=place.message != was.message)

    def _token(self, address: Address) -> Token | None:
        """A card's token, if it still lives. The oldest come first, so the dead are soon found."""
        now = discord.utils.utcnow()
        for dead in list(takewhile(lambda it: self._tokens[it][0] < now, self._tokens)):
            del self._tokens[dead]
        return self._tokens[address][1] if address in self._tokens else None

    def _lock(self, address: Address) -> asyncio.Lock:
        return self._locks.setdefault(address, asyncio.Lock())
