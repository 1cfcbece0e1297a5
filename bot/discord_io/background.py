"""What the bot does unasked: catching up after a gap, redrawing what lags, keeping deadlines."""

import asyncio
import logging
from functools import partial

from discord.ext import tasks

from bot.core.actions import deadlines
from bot.discord_io import callers, garbage, missed_reactions, permissions
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.failures import FAILURES, passing
from bot.model.action import Address, Location
from bot.store import locations
from rules.errors import Refusal

log = logging.getLogger(__name__)

_PAUSE = 0.05
"""Seconds between cards, which leaves most of Discord's 50 requests a second for play."""


def _shard_of(guild: int, shards: int) -> int:
    """The shard that a server is on, by Discord's own formula."""
    return (guild >> 22) % shards


class Background:
    """A round of chores after each fresh connection, and every fifteen seconds."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._noting = asyncio.Lock()
        self._away: dict[int, dict[Address, Location]] = {}
        self._unswept: dict[Address, Location] = {}

    async def connected(self, shard: int, shards: int) -> None:
        """Note what a shard's open cards show, before anything redraws them.

        A fresh connection is not told of the reactions that it has missed. Each was given to the
        card as it then stood.
        """
        async with self._noting:
            cards = await self._dispatcher.database.run(locations.all_open)
            mine = {
                address: place
                for address, place in cards.items()
                if _shard_of(address.guild, shards) == shard
            }
            self._away[shard] = mine | self._away.get(shard, {})

    async def ready(self, shard: int) -> None:
        """Sweep a shard's cards, now that its servers and their roles are known."""
        async with self._noting:
            self._unswept = self._away.pop(shard, {}) | self._unswept
        await self._sweep()
        shut = await self._dispatcher.database.run(locations.shut)
        for guild, channel in {(address.guild, place.channel) for address, place in shut.items()}:
            await self.reopened(guild, channel)
        # A notice that would have opened an archived thread may have been cut short by a stop.
        for address in shut:
            if self._dispatcher.client.get_guild(address.guild) and not self._dispatcher.closing:
                with self._dispatcher.tracked():
                    await self._dispatcher.publisher.show(address)
                await asyncio.sleep(_PAUSE)

    async def reopened(self, guild: int, channel: int) -> None:
        """Draw the cards that were out of reach in a channel, if the bot can now write in it."""
        server = self._dispatcher.client.get_guild(guild)
        place = server and server.get_channel_or_thread(channel)
        may = permissions.in_channel(self._dispatcher.client, guild, channel)
        if place and may.view_channel and not getattr(place, "archived", False):
            with self._dispatcher.tracked():
                await self._dispatcher.publisher.reopened(channel)

    def start(self) -> None:
        for loop in (self._rounds, self._resweep):
            if not loop.is_running():
                loop.start()

    def stop(self) -> None:
        self._rounds.cancel()
        self._resweep.cancel()

    @tasks.loop(seconds=15)
    async def _rounds(self) -> None:
        try:
            if self._dispatcher.idle:
                garbage.collect_if_due()
            await self._keep_deadlines()
            await self._redraw()
        except Exception:
            log.exception("A round of upkeep failed. The next will try again")

    @tasks.loop(seconds=15)
    async def _resweep(self) -> None:
        """Sweep for missed reactions. It can take minutes, and so has a loop of its own."""
        await self._sweep()

    async def _sweep(self) -> None:
        for address in list(self._unswept):
            # While Discord has a server down, its roles are unknown, and so are its GMs.
            guild = self._dispatcher.client.get_guild(address.guild)
            if (guild and guild.unavailable) or self._dispatcher.closing:
                continue
            place = self._unswept.pop(address, None)
            if not (guild and place):
                continue
            try:
                with self._dispatcher.tracked():
                    await missed_reactions.catch_up(self._dispatcher, guild, address, place)
            except FAILURES as failure:
                log.warning("Could not read the reactions to %s: %r", address, failure)
                if passing(failure):
                    self._unswept[address] = place
            except Exception:
                log.exception("Could not catch up with %s", address)
            await asyncio.sleep(_PAUSE)

    async def _redraw(self) -> None:
        for address in await self._dispatcher.database.run(locations.lagging):
            # One that is being drawn, or is about to answer its command, is left to that.
            await asyncio.sleep(_PAUSE)
            if not self._dispatcher.publisher.busy(address) and not self._dispatcher.closing:
                self._dispatcher.start(self._dispatcher.publisher.show(address))

    async def _keep_deadlines(self) -> None:
        due = partial(locations.due, now=self._dispatcher.now())
        for address, place in (await self._dispatcher.database.run(due)).items():
            passed = partial(deadlines.passed, number=address.number)
            commit = partial(
                self._dispatcher.commit, callers.nobody(address, place), campaign=address.campaign
            )
            try:
                await commit(passed)
            except Refusal:
                await commit(partial(passed, may_roll=False))
