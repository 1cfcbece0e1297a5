"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot import app
from bot.discord_io.client import Muster
from bot.discord_io.failures import FAILURES
from bot.host.config import Config
from bot.store import files
from rules.errors import Refusal

log = logging.getLogger(__name__)

_WRONG_TOKEN = 4004
REJECTED = (
    "Discord does not accept the token. At https://discord.com/developers/applications open your "
    "application, then Bot, then Reset Token."
)


class _Redacting(logging.Formatter):
    """Keeps a secret out of every line, tracebacks included."""

    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


@contextmanager
def explained() -> Iterator[None]:
    """Turn the ways in which Discord stops a bot into one line each."""
    rejected = Refusal(f"{REJECTED} Put the new one in config.toml or MUSTER_TOKEN.")
    try:
        yield
    except discord.LoginFailure:
        raise rejected from None
    except discord.ConnectionClosed as closed:
        if closed.code == _WRONG_TOKEN:
            raise rejected from None
        raise Refusal(
            f"Discord has closed the connection with code {closed.code}. If the config has "
            "shards, take that out; if not, upgrade Muster."
        ) from None
    except FAILURES as failure:
        raise Refusal(f"I cannot reach Discord: {failure}. Check the network.") from None


def serve(config: Config) -> None:
    """Run until SIGINT or SIGTERM, and then finish the work in hand."""
    token = config.token.get_secret_value().strip()
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=config.log_level, handlers=[handler])
    # At DEBUG these log whole payloads: people's text, and the tokens of interactions.
    for chatty in ("discord", "aiosqlite"):
        logging.getLogger(chatty).setLevel(max(logging.INFO, logging.root.level))

    with files.claimed(config.database), suppress(KeyboardInterrupt), explained():
        asyncio.run(_run(config, token))
    log.info("Stopped")


async def _run(config: Config, token: str) -> None:
    app.install()
    async with Muster(config.database, shards=config.shards, keep_days=config.keep_days) as bot:
        loop = asyncio.get_running_loop()
        stop = asyncio.Event()
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
        # What exists by now lasts as long as the process, so the collector need never visit it.
        gc.freeze()
        # A pass of the collector stops every server, so let each be short, and a full one rare.
        gc.set_threshold(10_000, 2, 20)
        running, stopping = asyncio.create_task(bot.start(token)), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        log.info("Finishing the work in hand")
