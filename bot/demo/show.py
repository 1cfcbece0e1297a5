"""Serving the practice table until Ctrl+C."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import simcord

from bot import app
from bot.core import known_games
from bot.demo.page import page
from bot.demo.server import DemoServer
from bot.discord_io.client import Muster
from bot.model.rulings import LANGUAGE, one_of
from bot.model.voice import Voice
from rules.dice import Chance
from rules.errors import Refusal
from rules.language import ENGLISH


@asynccontextmanager
async def laid(
    game: str, chance: Chance | None = None, language: str = ENGLISH.code
) -> AsyncIterator[tuple[simcord.Env, DemoServer]]:
    """A practice table on a fresh database: simcord's message ids are the same at every launch."""
    with tempfile.TemporaryDirectory(prefix="muster-demo-") as folder:
        bot = Muster(app.registry(), Path(folder) / "demo.db", shards=1, chance=chance)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                with Voice(language).spoken():
                    server = DemoServer(env, bot, language)
                    await server.lay(game)
                yield env, server
        finally:
            await bot.dispatcher.database.close()


def show(game: str | None, language: str, port: int | None, *, browser: bool) -> None:
    """Serve the table on this machine alone, and open it."""
    games = tuple(known.key for known in known_games.every(app.registry()))
    with suppress(KeyboardInterrupt):
        asyncio.run(
            _serve(
                one_of(game or games[0], "The game", games),
                LANGUAGE.parse(language),
                port,
                browser=browser,
            )
        )


async def _serve(game: str, language: str, port: int | None, *, browser: bool) -> None:
    async with laid(game, language=language) as (_, server):
        try:
            async with page(server, port) as shown:
                print(
                    f"The practice table is at {shown.url}\nPress Ctrl+C to leave it.", flush=True
                )
                if browser:
                    await asyncio.to_thread(webbrowser.open, shown.url)
                await shown.wait_closed()
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"I cannot serve the demo: {error}. Try another --port.") from None
