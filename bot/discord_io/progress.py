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

    def __init__(self, interaction: discord.Interaction) -> None:
        self.text = ""
        self._interaction = interaction
        self._shown = ""
        self._timer: asyncio.Handle | None = None
        self._sending: asyncio.Task[None] | None = None
        self._message: discord.Message | None = None

    def show(self, deferred: "asyncio.Task[bool]") -> None:
        """Post the latest progress, now and at intervals, once the interaction is deferred."""
        if self.text != self._shown and (not self._sending or self._sending.done()):
            self._shown = self.text
            self._sending = asyncio.create_task(self._send(self._shown, deferred))
        self._timer = asyncio.get_running_loop().call_later(EVERY, self.show, deferred)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def finish(self, last: str) -> None:
        """Stop, and leave a last word in the message if there is one."""
        self.stop()
        if self._sending:
            await self._sending
        if self._message:
            with suppress(*FAILURES):
                await self._message.edit(content=last)

    async def _send(self, text: str, deferred: "asyncio.Task[bool]") -> None:
        with suppress(*FAILURES):
            if self._message:
                await self._message.edit(content=text)
            elif await deferred:
                self._message = await follow_up(self._interaction, public=False, content=text)
