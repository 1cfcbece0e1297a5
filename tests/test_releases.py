"""What a release stored opens in this version, and what worked against it still does.

Never change a folder of `tests/fixtures`. When a format changes, record another.
"""

import json
from pathlib import Path

import discord
import pytest

from tests.fixtures.record import interface
from tests.support.games import needs
from tests.support.releases import reopened
from tests.support.table import Post

RELEASES = sorted(it.parent for it in Path(__file__).parent.glob("fixtures/*/interface.txt"))
ENTRIES = {"1": 21, "2": 22, "3": 22}
REMOVED_ON_PURPOSE = {"/zebra end-scene"}
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


async def test_no_name_is_gone_and_no_migration_edited(table, release):
    needs()
    released = set((release / "interface.txt").read_text().splitlines())
    # Of `rules`, only what the manual shows is promised, and tests/test_docs.py runs that.
    released = {name for name in released if not name.startswith("rules.")}
    assert released - set(interface(table.env.bot)) == released & REMOVED_ON_PURPOSE


async def test_its_database_opens_whole(tmp_path, release):
    async with reopened(release, tmp_path) as table:
        await is_whole(table, release)

        # A button as that release wrote it: Confirm, on revision 1 of action 8 of campaign 1.
        view = discord.ui.View().add_item(
            discord.ui.Button(label="Old", custom_id="m:confirm:1:8:1")
        )
        view.stop()
        old = await table.env.bot.get_partial_messageable(table.channel.id).send(view=view)
        table.dice(11)
        await table.gm.press(Post(table.channel, old.id), "Old")
        await plays_on(table)


async def test_its_export_opens_whole(table, release):
    needs()
    await table.gm.do("campaign import", file=("c.json", (release / "campaign.json").read_bytes()))
    await is_whole(table, release)
    table.dice(11)
    await table.gm.do("confirm")
    await plays_on(table)


async def is_whole(table, release):
    """The values are those that `play_every_game` typed."""
    gm = table.gm
    assert "Strength 8 · Nerve 5 · Cleverness 6" in await table.shown("Ann")
    assert "Fights with Harpoon" in await table.shown("Ann")
    assert "Wits −1" in await table.shown("Scout")
    assert "Cooking Good 5 · Cooking BOK 3" in await table.shown("Ada")
    assert "in the mermen's hands" in await gm.do("fleet show")
    assert "Bay Peril 9\nborders Strait" in await gm.do("zone list")
    assert "Crew Ann and Guard ×2" in await gm.do("party list")
    assert "Boarding Lead action" in await gm.do("action list")
    assert "#8 Cumulated action" in await gm.do("pending")

    journal = json.loads((release / "campaign.json").read_bytes())["journal"]
    assert len(journal) == ENTRIES[release.name]
    for entry in journal:
        told = await gm.all_pages(
            await gm.do("history", action=table.labels(condition="1")[entry["id"]])
        )
        lines = entry["play"]["result"]["headline"] if "play" in entry else entry["title"]
        assert lines in told


async def plays_on(table):
    """The open card was confirmed with an 11, and every entry can still be undone."""
    result = await table.gm.do("history", action="8")
    assert "Ann" in result
    assert "d20: 11" in result
    for label in reversed(table.labels().values()):
        assert "Undone" in await table.gm.do("undo", action=label)
    assert "no sheets here" in await table.gm.do("sheet list")
