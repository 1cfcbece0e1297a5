"""Deleting what is stored about a server, some time after it has removed the bot."""

import logging

from discord.ext import tasks

from bot.discord_io.dispatcher import Dispatcher
from bot.store import servers

log = logging.getLogger(__name__)


class Departures:
    """Looks once an hour. A server in an outage is still listed by Discord, so it has not left."""

    def __init__(self, dispatcher: Dispatcher, keep_days: float) -> None:
        self._dispatcher = dispatcher
        self._grace = keep_days * 86_400

    async def note(self, guild: int, *, left: bool) -> None:
        async with self._dispatcher.database.transaction() as tx:
            await (
                servers.left(tx, [guild], self._dispatcher.now())
                if left
                else servers.back(tx, [guild])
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
        now = dispatcher.now()
        async with dispatcher.database.transaction() as tx:
            known, departed = await servers.known(tx), await servers.departed(tx)
            gone = {guild for guild in known if not dispatcher.client.get_guild(guild)}
            await servers.left(tx, gone - departed.keys(), now)
            await servers.back(tx, departed.keys() - gone)
            await servers.forget_deleted(tx, now - self._grace)
        for guild in (it for it in gone if departed.get(it, now) < now - self._grace):
            async with dispatcher.database.transaction(guild) as tx:
                if not dispatcher.client.get_guild(guild):
                    await servers.erase(tx, guild)
                    log.info("Deleted the data of server %d, which had removed me", guild)
        log.debug("%d servers have left", len(gone))
