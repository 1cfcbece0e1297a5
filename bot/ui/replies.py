"""Sending one interaction its reply, in time."""

import asyncio
import io
from contextlib import suppress
from dataclasses import replace
from typing import Self

import discord

from bot.cards import action as cards
from bot.cards import embeds
from bot.model.action import Action, Address, State
from bot.model.reply import Draw, Form, Note, Reply, say
from bot.model.report import Line
from bot.ui import rights
from bot.ui.failures import FAILURES
from bot.ui.publisher import Publisher, Shown, acknowledge

PATIENCE = 2.0
"""Seconds after which Discord, which waits for three, is told that the answer is on its way."""


class Replier:
    """Holds an interaction open while work goes on, and then answers it.

    Attributes:
        apart: Send a message of its own, even if a private panel was pressed.
    """

    def __init__(self, interaction: discord.Interaction, publisher: Publisher) -> None:
        self._interaction = interaction
        self._publisher = publisher
        self._stalling: asyncio.Task[None] | None = None
        self.apart = False

    def __enter__(self) -> Self:
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._stall)
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()

    async def send(self, reply: Reply, campaign: int) -> None:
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
                await self._note(reply, campaign, data)
            case Form() if self._stalling:
                await self._note(say("⚠️ I was too slow to open the form. Try again."), campaign)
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
        self.apart = True
        if draw.note and note_last:
            await self._note(draw.note, address.campaign)
        if shown and (after := self._afterword(draw, shown)):
            await self._note(after, address.campaign)
        await acknowledge(interaction)

    def _afterword(self, draw: Draw, shown: Shown) -> Note | None:
        """What the asker needs to hear, that the card itself does not tell them."""
        interaction, action = self._interaction, shown.action
        if action.place.stranded or action.place.shown < action.revision:
            return _undrawn(action)
        lines = []
        in_sight = interaction.response.type is discord.InteractionResponseType.channel_message or (
            interaction.message and interaction.message.id == action.place.message
        )
        if not (draw.note or in_sight):
            link = action.place.link(interaction.guild_id or 0)
            lines.append(Line(action.public_heading, f"is {action.state}.", tags=link))
        if shown.posted and action.state is State.OPEN and (lacking := rights.lacking(interaction)):
            lines.append(Line(text="⚠️ I lack permissions here, which an admin can give me."))
            lines += (Line(text=sentence) for sentence in lacking)
        return Note(lines) if lines else None

    async def _note(self, note: Note, campaign: int, data: bytes = b"") -> None:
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
        if interaction.response.is_done():
            await interaction.followup.send(**message, files=files, ephemeral=not note.public)
        elif pressed and replaces and not (self.apart or files):
            await interaction.response.edit_message(**message)
        else:
            await interaction.response.send_message(
                **message, files=files, ephemeral=not note.public
            )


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
