"""Deleting what is stored about a server, some time after it has removed the bot."""

import logging
from functools import partial

from discord.ext import tasks

from bot.discord_io.dispatcher import Dispatcher
from bot.store import servers
from bot.store.database import Transaction

log = logging.getLogger(__name__)


class Departures:
    """Checks hourly which servers have removed the bot. One in an outage has not."""

    def __init__(self, dispatcher: Dispatcher, keep_days: float) -> None:
        self._dispatcher = dispatcher
        self._grace = keep_days * 86_400

    async def note(self, guild: int, *, left: bool) -> None:
        now = self._dispatcher.now()
        await self._dispatcher.database.run(
            lambda tx: servers.left(tx, [guild], now) if left else servers.back(tx, [guild])
        )

    @tasks.loop(hours=1)
    async def rounds(self) -> None:
        try:
            await self._round()
        except Exception:
            log.exception("Could not look for servers that have left. I will in an hour")

    async def _round(self) -> None:
        dispatcher = self._dispatcher
        if dispatcher.arrivals.resuming:
            return
        now, there = dispatcher.now(), {guild.id for guild in dispatcher.client.guilds}

        def note(tx: Transaction) -> dict[int, int]:
            gone, departed = servers.known(tx) - there, servers.departed(tx)
            servers.left(tx, gone - departed.keys(), now)
            servers.back(tx, departed.keys() - gone)
            servers.forget_deleted(tx, now - self._grace)
            return {guild: departed.get(guild, now) for guild in gone}

        gone = await dispatcher.database.run(note)
        for guild, since in gone.items():
            if since < now - self._grace and not dispatcher.client.get_guild(guild):
                await dispatcher.database.run(partial(servers.erase, guild=guild), guild)
                log.info("Deleted the data of server %d, which had removed me", guild)
        log.debug("%d servers have left", len(gone))
