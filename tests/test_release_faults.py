"""What the first release's faults stored is put right, in a database and in an export."""

import pytest

from tests.support.releases import FIXTURES, imported, reopened


@pytest.fixture(params=[reopened, imported])
async def table(request, tmp_path):
    async with request.param(FIXTURES / "1-faults", tmp_path) as table:
        yield table


async def test_a_sheet_that_skulls_broke_opens_whole(table):
    assert "Strength 5 · Nerve 7 · Cleverness 7 · Dexterity 5" in await table.shown("Bo")
    assert "Bo" in await table.gm.opens("zebra cumulated", mastery="Strength", members="all")
    export = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    assert "is now played here" in await other.gm.do("campaign import", file=("c.json", export))
    broke_it = list(table.labels(table.sql("SELECT min(id) FROM campaigns")[0][0]).values())[-1]
    await table.gm.do("undo", action=broke_it)
    assert "0 of 4 at level 1" in await table.shown("Bo")


async def test_a_ship_afloat_has_no_fate_and_can_get_one(table):
    assert "sunk" not in await table.gm.do("fleet show")
    await table.gm.do("fleet ship", fleet="Convoy", ship="Cog", state="lost")
    assert "Cog: a pirates' prize" in await table.gm.do("seas fate", ship="Cog", rolled="1")


async def test_corrections_that_were_cancelled_or_left_open(table):
    table.dice(1, 1)
    await table.gm.do("confirm", action="6")
    await table.gm.manage(await table.gm.do("history", action="3"), "Correct")
    await table.gm.do("confirm", action="9")
    for old, new in ((5, 6), (3, 9)):
        assert "13 against 11" in await table.gm.do("history", action=str(new))
        assert f"Corrected in #{new}" in await table.gm.do("history", action=str(old))


async def test_a_party_and_a_saved_action_open_with_the_stats_that_they_were_saved_with(table):
    assert "Guard ×3 Mastery 6" in await table.gm.opens("action open", name="Heave")
    options = {"mastery": "Strength", "difficulty": 1}
    await table.gm.do("zebra cumulated", members="Guard (Strength 9)", **options)
    assert "Guard ×3 Mastery 6" in await table.gm.opens(
        "zebra cumulated", members="Watch", **options
    )


async def test_quotes_reach_a_sheet_called_everyone(table):
    options = {"mastery": "Strength", "difficulty": 10}
    card = await table.gm.opens("zebra cumulated", members="everyone", **options)
    assert "Group Mastery 30" in card, "16 + 10 + 4"
    assert await table.gm.complete("zebra cumulated", "members", "ever") == ['"everyone"']
    card = await table.gm.opens("zebra cumulated", members='"everyone"', **options)
    assert "Group Mastery 4" in card


async def test_the_migration_mends_what_the_history_said(tmp_path):
    async with reopened(FIXTURES / "1-faults", tmp_path) as table:
        assert "Undone by gm" in await table.gm.do("history", action="3")
        own = await table.ann.do("history", character="Ann")
        assert "Ann: Look none → 4" in own
        assert "Ogre" not in own
