"""Telling whoever waits on long work how far it has got, in a message of its own."""

import asyncio
from contextlib import suppress

import discord

from bot.discord_io.deferring import follow_up
from bot.discord_io.failures import FAILURES

EVERY = 2.0
"""The seconds between two edits."""


class Progress:
    """The latest word from some work. Its thread sets `text`, and the event loop shows it."""

    def __init__(self) -> None:
        self.text = ""
        self._over = asyncio.Event()
        self._showing: asyncio.Task[None] | None = None
        self._message: discord.WebhookMessage | None = None

    def show(self, interaction: discord.Interaction, deferred: "asyncio.Task[bool]") -> None:
        """Keep it shown, once the interaction has been deferred."""
        self._showing = asyncio.create_task(self._show(interaction, deferred))

    def stop(self) -> None:
        self._over.set()

    async def finish(self, last: str) -> None:
        """Stop, and leave a last word in the message if there is one."""
        self.stop()
        if self._showing:
            await self._showing
        if self._message:
            with suppress(*FAILURES):
                await self._message.edit(content=last)

    async def _show(self, interaction: discord.Interaction, deferred: "asyncio.Task[bool]") -> None:
        shown = ""
        with suppress(*FAILURES):
            while await deferred and not self._over.is_set():
                if (text := self.text) != shown and self._message:
                    await self._message.edit(content=text)
                elif text != shown:
                    self._message = await follow_up(interaction, public=False, content=text)
                shown = text
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._over.wait(), EVERY)
