"""Sending one interaction its reply, in time."""

import asyncio
import io
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

import discord

from bot.cards import action as cards
from bot.cards import embeds
from bot.model.action import Action, Address, State
from bot.model.reply import Draw, Form, Note, Reply, say
from bot.model.report import Line
from bot.ui import rights
from bot.ui.deferring import acknowledge
from bot.ui.failures import FAILURES
from bot.ui.publisher import Publisher, Shown

_Response = discord.InteractionResponseType

PATIENCE = 2.0
"""Seconds after which Discord, which waits for three, is told that the answer is on its way."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A reply that is ready to send.

    Attributes:
        campaign: The one that its controls belong to.
        apart: Send a message of its own, even if a private panel was pressed.
    """

    reply: Reply
    campaign: int = 0
    apart: bool = False


def warning(text: str) -> Answer:
    """Tell only the asker that something has gone wrong."""
    return Answer(say(f"⚠️ {text}"), apart=True)


class Replier:
    """Holds an interaction open while work goes on, and then answers it."""

    def __init__(self, interaction: discord.Interaction, publisher: Publisher) -> None:
        self._interaction = interaction
        self._publisher = publisher
        self._stalling: asyncio.Task[None] | None = None

    def __enter__(self) -> Self:
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._stall)
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()

    async def send(self, answer: Answer) -> None:
        reply, campaign = answer.reply, answer.campaign
        file = reply.file if isinstance(reply, Note) else None
        data = await asyncio.to_thread(file.make) if file else b""
        self._timer.cancel()
        if self._stalling:
            await self._stalling
        match reply:
            case Draw():
                await self._draw(
                    reply, Address(self._interaction.guild_id or 0, campaign, reply.number)
                )
            case Note():
                await self._note(reply, campaign, data, apart=answer.apart)
            case Form() if self._stalling:
                await self.send(warning("I was too slow to open the form. Try again."))
            case Form():
                await self._interaction.response.send_modal(embeds.modal(reply, campaign))

    def _stall(self) -> None:
        self._stalling = asyncio.create_task(acknowledge(self._interaction))

    async def _draw(self, draw: Draw, address: Address) -> None:
        interaction, pressed = self._interaction, self._interaction.message
        # The first answer can edit only the message that was pressed, so a card's is kept for it.
        note_last = pressed is not None and not pressed.flags.ephemeral
        if draw.note and not note_last:
            with suppress(*FAILURES):
                await self._note(draw.note, address.campaign)
        elif self._publisher.busy(address):
            await acknowledge(interaction)
        shown = await self._publisher.show(address, interaction, here=draw.here)
        if draw.note and note_last:
            await self._note(draw.note, address.campaign, apart=True)
        if shown and (after := self._afterword(draw, shown)):
            await self._note(after, address.campaign, apart=True)
        await acknowledge(interaction)

    def _afterword(self, draw: Draw, shown: Shown) -> Note | None:
        """What the asker needs to hear, that the card itself does not tell them."""
        interaction, action = self._interaction, shown.action
        if draw.here and not shown.posted:
            return say(f"⚠️ I could not post #{action.number} here. I need Send Messages.")
        if action.place.stranded or action.place.shown < action.revision:
            return _undrawn(action)
        lines = []
        in_sight = interaction.response.type is _Response.channel_message or (
            interaction.message and interaction.message.id == action.place.message
        )
        if not (draw.note or in_sight):
            link = action.place.link(interaction.guild_id or 0)
            lines.append(Line(action.public_heading, f"is {action.state}.", tags=link))
        if shown.posted and action.state is State.OPEN and (lacking := rights.lacking(interaction)):
            lines.append(Line(text="⚠️ I lack permissions here, which an admin can give me."))
            lines += (Line(text=sentence) for sentence in lacking)
        return Note(lines) if lines else None

    async def _note(
        self, note: Note, campaign: int, data: bytes = b"", *, apart: bool = False
    ) -> None:
        interaction, pressed = self._interaction, self._interaction.message
        files = []
        if file := note.file:
            if obstacle := _obstacle(interaction, len(data)):
                note = replace(note, file=None, closing=[*note.closing, Line(text=f"⚠️ {obstacle}")])
            else:
                alt = file.alt[:1024] or None
                files.append(discord.File(io.BytesIO(data), file.name, description=alt))
        message = embeds.message(note, campaign, embeds=interaction.app_permissions.embed_links)
        replaces = pressed and (not note.public if pressed.flags.ephemeral else note.in_place)
        in_place = replaces and not (apart or files)
        response = interaction.response
        if not response.is_done() and in_place:
            await response.edit_message(**message)
        elif not response.is_done():
            await response.send_message(**message, files=files, ephemeral=not note.public)
        elif response.type is _Response.deferred_message_update and in_place:
            await interaction.edit_original_response(**message)
        else:
            if response.type is _Response.deferred_channel_message and note.public:
                # The first follow-up would take the place of "thinking", and be as private.
                await interaction.edit_original_response(content="Done.")
            await interaction.followup.send(**message, files=files, ephemeral=not note.public)


def _obstacle(interaction: discord.Interaction, size: int) -> str | None:
    """Why a file cannot be sent, if it cannot."""
    if not interaction.app_permissions.attach_files:
        return "I need the Attach Files permission here to send the file. An admin can give it."
    if size > interaction.filesize_limit:
        limit = interaction.filesize_limit // 2**20
        return f"The file is over this server's {limit} MB limit. Ask my host for a backup."
    return None


def _undrawn(action: Action) -> Note:
    text = f"⚠️ #{action.number} is {action.state}, but I could not draw its card."
    advice = "I need Send Messages here." if action.place.stranded else "I will keep trying."
    return say(f"{text} {advice}", cards.details_button(action))
