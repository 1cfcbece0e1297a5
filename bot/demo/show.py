"""Serving the practice table until Ctrl+C."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import simcord

from bot.client import Muster
from bot.demo.page import page
from bot.demo.table import PracticeTable
from rules.dice import Chance
from rules.errors import Refusal


@asynccontextmanager
async def laid(
    game: str, chance: Chance | None = None
) -> AsyncIterator[tuple[simcord.Env, PracticeTable]]:
    """A practice table on a fresh database: simcord's message ids are the same at every launch."""
    with tempfile.TemporaryDirectory(prefix="muster-demo-") as folder:
        bot = Muster(Path(folder) / "demo.db", shards=1, chance=chance)
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                table = PracticeTable(env, bot)
                await table.lay(game)
                yield env, table
        finally:
            await bot.desk.database.close()


def show(game: str, port: int | None, *, browser: bool) -> None:
    """Serve the table on this machine alone, and open it."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(game, port, browser=browser))


async def _serve(game: str, port: int | None, *, browser: bool) -> None:
    async with laid(game) as (_, table):
        try:
            async with page(table, port) as shown:
                print(
                    f"The practice table is at {shown.url}\nPress Ctrl+C to leave it.", flush=True
                )
                if browser:
                    await asyncio.to_thread(webbrowser.open, shown.url)
                await shown.wait_closed()
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"I cannot serve the demo: {error}. Try another --port.") from None
