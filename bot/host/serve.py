"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal
import sys
from contextlib import suppress

from bot import app
from bot.discord_io import garbage
from bot.discord_io.client import Muster
from bot.host.config import Config
from bot.host.reaching import explained, patiently, shorten_outages
from bot.store import database_file

log = logging.getLogger(__name__)


class _Redacting(logging.Formatter):
    """Keeps a secret out of every line, tracebacks included."""

    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def serve(config: Config) -> None:
    """Run until SIGINT or SIGTERM, and then finish the work in hand."""
    token = config.token.get_secret_value().strip()
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=config.log_level, handlers=[handler])
    # At DEBUG these log whole payloads: people's text, and the tokens of interactions.
    for chatty in ("discord", "aiosqlite"):
        logging.getLogger(chatty).setLevel(max(logging.INFO, logging.root.level))
    logging.getLogger("discord.shard").addFilter(shorten_outages)

    with database_file.claimed(config.database), suppress(KeyboardInterrupt), explained():
        asyncio.run(_run(config, token))
    log.info("Stopped")


async def _run(config: Config, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(stop.set))
    garbage.pace()
    await patiently(lambda: _connected(config, token, stop), stop)


async def _connected(config: Config, token: str, stop: asyncio.Event) -> None:
    async with Muster(
        app.registry(), config.database, shards=config.shards, keep_days=config.keep_days
    ) as bot:
        running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            stopping.cancel()
            running.result()
        log.info("Finishing the work in hand")
