"""Drawing cards from the store.

Each card has one writer at a time, who draws its latest revision. So a slow edit never lands on a
newer one, and a burst of changes becomes one or two edits. A card that cannot be drawn now is left
lagging, and `bot.ui.upkeep` tries it again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.actions.reactions import NO, YES
from bot.cards import action as cards
from bot.cards import embeds
from bot.model.action import Action, Address, Place, State
from bot.model.reply import Note
from bot.store import places
from bot.store.database import Database
from bot.ui import notices, rights
from bot.ui.failures import FAILURES, passing

log = logging.getLogger(__name__)

_Way = Callable[[], Awaitable[Place | None]]


async def acknowledge(interaction: discord.Interaction) -> None:
    """For a command, show privately that the bot is thinking. For a control, show nothing."""
    if not interaction.response.is_done():
        with suppress(*FAILURES):
            await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)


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
            if not here and (not asker if was.stranded else was.shown >= action.revision):
                return Shown(action, posted=False)
            ways = self._ways(address, action, cards.card(action, entry), asker, here=here)
            place = await self._first_that_works(ways, action, insist=asker is not None)
            if place.shown == action.revision and not place.stranded:
                await notices.send(self._client, address, action, entry, place)
            if place != was:
                async with self._database.transaction() as tx:
                    await places.record(tx, address, place)
        if place.message != was.message:
            await self._settle_in(address, action, place)
        return Shown(action.but(place=place), posted=place.message != was.message)

    def _lock(self, address: Address) -> asyncio.Lock:
        return self._locks.setdefault(address, asyncio.Lock())

    def _ways(
        self,
        address: Address,
        action: Action,
        card: Note,
        asker: discord.Interaction | None,
        *,
        here: bool,
    ) -> Iterator[_Way]:
        """The ways to draw a card, the best first."""
        was, drawn = action.place, Place(shown=action.revision)
        unanswered = asker if asker and not asker.response.is_done() else None
        fresh = here or was.message is None
        if unanswered and unanswered.message and unanswered.message.id == was.message and not here:
            drawn_again = replace(was, shown=action.revision, stranded=False)
            yield partial(self._update, unanswered, address, card, drawn_again)
        elif unanswered and fresh and not action.secret:
            # A reply shows the command that it answers, options and all: so never a secret's.
            yield partial(self._reply, unanswered, address, card, drawn)
        if unanswered:
            # The bot's own requests may be kept waiting, and the asker cannot be.
            yield partial(acknowledge, unanswered)
        if not fresh and not was.stranded:
            yield partial(self._edit, address, card, replace(was, shown=action.revision))
        channels = [] if here or was.stranded else [was.channel]
        for channel in dict.fromkeys([*channels, *([asker.channel_id] if asker else [])]):
            yield partial(self._post, address, card, replace(drawn, channel=channel or 0))

    async def _first_that_works(
        self, ways: Iterator[_Way], action: Action, *, insist: bool
    ) -> Place:
        hopeless = True
        for way in ways:
            try:
                if place := await way():
                    return place
            except FAILURES as failure:
                log.warning("Could not draw action %d: %r", action.number, failure)
                if passing(failure):
                    hopeless = False
                    if not insist:
                        break
        return replace(action.place, stranded=hopeless)

    async def _update(
        self, asker: discord.Interaction, address: Address, card: Note, place: Place
    ) -> Place:
        allowed = asker.app_permissions.embed_links
        await asker.response.edit_message(**embeds.message(card, address.campaign, embeds=allowed))
        return place

    async def _reply(
        self, asker: discord.Interaction, address: Address, card: Note, place: Place
    ) -> Place:
        message = embeds.message(card, address.campaign, embeds=asker.app_permissions.embed_links)
        sent = await asker.response.send_message(**message)
        return replace(place, channel=asker.channel_id or 0, message=sent.message_id)

    async def _edit(self, address: Address, card: Note, place: Place) -> Place:
        allowed = rights.in_channel(self._client, address.guild, place.channel).embed_links
        await self._message(place).edit(**embeds.message(card, address.campaign, embeds=allowed))
        return place

    async def _post(self, address: Address, card: Note, place: Place) -> Place:
        allowed = rights.in_channel(self._client, address.guild, place.channel).embed_links
        channel = self._client.get_partial_messageable(place.channel)
        sent = await channel.send(**embeds.message(card, address.campaign, embeds=allowed))
        return replace(place, message=sent.id)

    async def _settle_in(self, address: Address, action: Action, place: Place) -> None:
        """Give a newly posted card its reactions, and take down the one that it replaces."""
        may = rights.in_channel(self._client, address.guild, place.channel)
        if action.state is State.OPEN and may.add_reactions and may.read_message_history:
            with suppress(*FAILURES):
                await self._message(place).add_reaction(YES)
                await self._message(place).add_reaction(NO)
        if action.place.message and not action.place.stranded:
            with suppress(*FAILURES):
                await self._message(action.place).delete()

    def _message(self, place: Place) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(place.channel)
        return channel.get_partial_message(place.message or 0)
