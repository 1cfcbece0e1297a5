"""Sitting down at a table that an earlier release left."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store import database_file
from tests.support.games import needs
from tests.support.table import seated

FIXTURES = Path(__file__).parents[1] / "fixtures"


@asynccontextmanager
async def reopened(release, folder):
    """The bot on a copy of a release's database."""
    needs()
    path = Path(shutil.copy(release / "muster.db", folder))
    database_file.verify(path)
    async with seated(path) as table:
        table.sql("UPDATE campaigns SET guild = ?", table.guild.id)
        table.sql("UPDATE links SET guild = ?", table.guild.id)
        yield table


@asynccontextmanager
async def imported(release, folder):
    """The bot on a new database, with a release's export."""
    needs()
    async with seated(folder / "muster.db") as table:
        file = ("campaign.json", (release / "campaign.json").read_bytes())
        assert "is now played here" in await table.gm.do("campaign import", file=file)
        yield table
