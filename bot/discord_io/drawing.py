"""Getting one revision of a card onto Discord, by whichever way is open.

A card is only ever drawn in its own channel, unless someone asks for it to be moved.
"""

import logging
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.core.actions import card as cards
from bot.core.actions.kind import ActionKind
from bot.core.actions.reactions import NO, YES
from bot.discord_io import embeds, permissions
from bot.discord_io.deferring import acknowledge, follow_up
from bot.discord_io.failures import FAILURES, archived, passing, shut_out
from bot.model.action import Action, Address, Location, State, Stranded
from bot.model.live import LiveMessage
from bot.store.locations import Drawable

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Token:
    """The only way to a card that the bot cannot see: the interaction that last drew it.

    Attributes:
        follow_up: The card's message, unless that was the interaction's first answer.
    """

    interaction: discord.Interaction
    follow_up: int | None = None


class Drawing:
    """One attempt to draw a card. Each method gives the place where the card then is.

    Attributes:
        token: What reaches the card for now, if the bot's own rights do not.
        archived: Whether it could not be edited because its thread is archived.
    """

    def __init__(
        self,
        client: discord.Client,
        kinds: Mapping[str, type[ActionKind]],
        address: Address,
        drawn: Drawable,
        token: Token | None,
    ) -> None:
        self.token = token
        self.archived = False
        self._client = client
        self._kinds = kinds
        self._address = address
        subject, entry = drawn
        self._subject: Action | LiveMessage = subject
        self._entry = entry
        self._action = self._subject if isinstance(self._subject, Action) else None
        self._was = self._subject.place
        self._worth_retrying = self._shut = False

    async def update(self, asker: discord.Interaction | None) -> Location:
        """Draw it where it is. Failing that, post it anew in the same channel."""
        was = self._was
        here = asker if asker and asker.channel_id == was.channel else None
        unseen = bool(here and permissions.way_in(here))
        if here and (place := await self._as_answer(here, anew=not was.link(0))):
            return place
        if asker:
            await acknowledge(asker)
        if self.token and (place := await self._tried(self._edit_by(self.token))):
            return place
        if self.token or unseen:
            self.token = None
            posted = await self._tried(self._follow(here)) if here else None
            return posted or replace(was, stranded=Stranded.SHUT)

        if was.link(0) and (place := await self._tried(self._edit())):
            return place
        worth_posting = here if self._worth_retrying or self._shut else was.channel
        if worth_posting and (place := await self._tried(self._post(was.channel))):
            return place
        if self._worth_retrying:
            return replace(was, stranded=Stranded.NO)
        return replace(was, stranded=Stranded.SHUT if self._shut else Stranded.GONE)

    async def move(self, asker: discord.Interaction) -> Location:
        """Post it anew where the asker is. Failing that, leave it as it is."""
        if place := await self._as_answer(asker, anew=True):
            return place
        await acknowledge(asker)
        if permissions.way_in(asker):
            post = self._follow(asker)
        else:
            post = self._post(asker.channel_id or 0)
        return await self._tried(post) or self._was

    async def follow(self, asker: discord.Interaction) -> Location:
        """Post a pressed card anew, and take the buttons off the old one. Failing that, edit it."""
        await acknowledge(asker)
        # A follow-up needs no right to post in the channel, and no rate limit holds it up.
        if not (place := await self._tried(self._follow(asker))):
            return await self.update(asker)
        with suppress(*FAILURES):
            await asker.edit_original_response(view=None)
        return place

    async def settle_in(self, place: Location) -> None:
        """Give a card its reactions, and take down any that it replaces."""
        may = self._rights(place.channel)
        reacts = may.add_reactions and may.read_message_history and not place.stranded
        if self._action and self._action.state is State.OPEN and reacts:
            with suppress(*FAILURES):
                await self._message(place).add_reaction(YES)
                await self._message(place).add_reaction(NO)
        if self._was.message not in {None, place.message} and not self._was.stranded:
            with suppress(*FAILURES):
                await self._message(self._was).delete()

    async def _as_answer(self, asker: discord.Interaction, *, anew: bool) -> Location | None:
        """Make the card an interaction's first answer, which no rate limit holds up."""
        if asker.message and asker.message.id == self._was.message:
            if not asker.response.is_done():
                return await self._tried(self._edit_pressed(asker))
            if permissions.way_in(asker):
                self.token = Token(asker)
        # A reply shows the command that it answers, options and all: so never a secret's.
        elif anew and not ((self._action and self._action.secret) or asker.response.is_done()):
            return await self._tried(self._reply(asker))
        return None

    async def _tried(self, sending: Awaitable[Location]) -> Location | None:
        try:
            return await sending
        except FAILURES as failure:
            log.warning("Could not draw %s: %r", self._address, failure)
            self._worth_retrying |= passing(failure)
            self._shut |= shut_out(failure)
            self.archived |= archived(failure)
            return None

    async def _reply(self, asker: discord.Interaction) -> Location:
        sent = await asker.response.send_message(**self._answer(asker))
        return self._answered(Token(asker), sent.message_id)

    async def _follow(self, asker: discord.Interaction) -> Location:
        sent = await follow_up(asker, public=True, **self._answer(asker))
        return self._answered(Token(asker, sent.id), sent.id)

    async def _edit_pressed(self, asker: discord.Interaction) -> Location:
        await asker.response.edit_message(**self._answer(asker), attachments=[])
        return self._answered(Token(asker), self._was.message)

    async def _edit_by(self, token: Token) -> Location:
        asker = token.interaction
        if token.follow_up:
            await asker.followup.edit_message(
                token.follow_up, **self._answer(asker), attachments=[]
            )
        else:
            await asker.edit_original_response(**self._answer(asker), attachments=[])
        return self._answered(token, self._was.message)

    async def _edit(self) -> Location:
        await self._message(self._was).edit(**self._content(self._was.channel), attachments=[])
        return Location(self._was.channel, self._was.message, self._subject.revision)

    async def _post(self, channel: int) -> Location:
        sent = await self._client.get_partial_messageable(channel).send(**self._content(channel))
        self.token = None
        return Location(channel, sent.id, self._subject.revision)

    def _answered(self, token: Token, message: int | None) -> Location:
        self.token = token if permissions.way_in(token.interaction) else None
        stranded = Stranded.SHUT if self.token else Stranded.NO
        return Location(
            token.interaction.channel_id or 0, message, self._subject.revision, stranded
        )

    def _answer(self, asker: discord.Interaction) -> dict[str, Any]:
        return self._sent(asker, embed=True)

    def _content(self, channel: int) -> dict[str, Any]:
        return self._sent(None, embed=self._rights(channel).embed_links)

    def _sent(self, asker: discord.Interaction | None, *, embed: bool) -> dict[str, Any]:
        subject = self._subject
        with subject.voice.spoken():
            if isinstance(subject, Action):
                shown = cards.card(
                    self._kinds[subject.kind],
                    subject,
                    self._entry,
                    permissions.way_in(asker) if asker else "",
                )
            else:
                shown = subject.message
            campaign = self._address.campaign
            return embeds.message(shown, campaign, embeds=embed, plain=subject.voice.plain)

    def _rights(self, channel: int) -> discord.Permissions:
        return permissions.in_channel(self._client, self._address.guild, channel)

    def _message(self, place: Location) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(place.channel)
        return channel.get_partial_message(place.message or 0)
