"""Getting one revision of a card onto Discord, by whichever way is open."""

import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.actions.reactions import NO, YES
from bot.cards import embeds
from bot.model.action import Action, Address, Place, State
from bot.model.reply import Note
from bot.ui import rights
from bot.ui.deferring import acknowledge
from bot.ui.failures import FAILURES, passing

log = logging.getLogger(__name__)


class Drawing:
    """One attempt to draw a card. Each method gives the place where the card then is."""

    def __init__(
        self, client: discord.Client, address: Address, action: Action, card: Note
    ) -> None:
        self._client = client
        self._address = address
        self._action = action
        self._card = card
        self._was = action.place
        self._worth_retrying = False

    async def update(self, asker: discord.Interaction | None) -> Place:
        """Draw it where it is. Failing that, post it anew: there, or where the asker is."""
        was = self._was
        if asker and (place := await self._as_answer(asker, anew=was.message is None)):
            return place
        if was.message and not was.stranded and (place := await self._tried(self._edit())):
            return place
        channels = [] if was.stranded else [was.channel]
        if asker:
            channels.append(asker.channel_id or 0)
        elif self._worth_retrying:
            return was
        for channel in dict.fromkeys(channels):
            if place := await self._tried(self._post(channel)):
                return place
        return replace(was, stranded=not self._worth_retrying)

    async def move(self, asker: discord.Interaction) -> Place:
        """Post it anew where the asker is. Failing that, leave it as it is."""
        answered = await self._as_answer(asker, anew=True)
        return answered or await self._tried(self._post(asker.channel_id or 0)) or self._was

    async def settle_in(self, place: Place) -> None:
        """Give a newly posted card its reactions, and take down the one that it replaces."""
        may = self._rights(place.channel)
        if self._action.state is State.OPEN and may.add_reactions and may.read_message_history:
            with suppress(*FAILURES):
                await self._message(place).add_reaction(YES)
                await self._message(place).add_reaction(NO)
        if self._was.message and not self._was.stranded:
            with suppress(*FAILURES):
                await self._message(self._was).delete()

    async def _as_answer(self, asker: discord.Interaction, *, anew: bool) -> Place | None:
        """Make the card an interaction's first answer, which no rate limit holds up."""
        place = None
        if not asker.response.is_done():
            # A reply shows the command that it answers, options and all: so never a secret's.
            if anew and not self._action.secret:
                place = await self._tried(self._reply(asker))
            elif not anew and asker.message and asker.message.id == self._was.message:
                place = await self._tried(self._edit_pressed(asker))
        if not place:
            await acknowledge(asker)
        return place

    async def _tried(self, request: Awaitable[Place]) -> Place | None:
        try:
            return await request
        except FAILURES as failure:
            log.warning("Could not draw %s: %r", self._address, failure)
            self._worth_retrying |= passing(failure)
            return None

    async def _reply(self, asker: discord.Interaction) -> Place:
        sent = await asker.response.send_message(**self._content(asker.app_permissions))
        return Place(asker.channel_id or 0, sent.message_id, self._action.revision)

    async def _edit_pressed(self, asker: discord.Interaction) -> Place:
        await asker.response.edit_message(**self._content(asker.app_permissions))
        return Place(self._was.channel, self._was.message, self._action.revision)

    async def _edit(self) -> Place:
        await self._message(self._was).edit(**self._content(self._rights(self._was.channel)))
        return Place(self._was.channel, self._was.message, self._action.revision)

    async def _post(self, channel: int) -> Place:
        content = self._content(self._rights(channel))
        sent = await self._client.get_partial_messageable(channel).send(**content)
        return Place(channel, sent.id, self._action.revision)

    def _content(self, may: discord.Permissions) -> dict[str, Any]:
        return embeds.message(self._card, self._address.campaign, embeds=may.embed_links)

    def _rights(self, channel: int) -> discord.Permissions:
        return rights.in_channel(self._client, self._address.guild, channel)

    def _message(self, place: Place) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(place.channel)
        return channel.get_partial_message(place.message or 0)
