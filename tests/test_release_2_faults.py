"""What the second release's faults stored is put right, in a database and in an export."""

import pytest

from tests.support.releases import FIXTURES, imported, reopened


@pytest.fixture(params=[reopened, imported])
async def table(request, tmp_path):
    async with request.param(FIXTURES / "2-faults", tmp_path) as table:
        yield table


async def test_corrections_read_the_counters_that_their_rolls_read(table):
    """Both dice were 10. Ann had HP 3, and her correction is confirmed. Bo had 4: his is open."""
    await table.gm.do("confirm", action="4")
    assert "Roll #4\n14\n" in await table.gm.do("history", action="4")
    await table.gm.manage(await table.gm.do("history", action="3"), "Correct")
    await table.gm.do("confirm", action="6")
    assert "Roll #6\n13\n" in await table.gm.do("history", action="6")


async def test_its_next_export_imports(table):
    export = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    assert "is now played here" in await other.gm.do("campaign import", file=("c.json", export))


async def test_players_know_only_the_npc_who_has_been_on_a_card(table):
    assert await table.ann.complete("sheet show", "character") == ["Ann", "Bo", "Ogre"]


@pytest.mark.parametrize(
    ("macro", "faces", "total"), [("table", [60], "60"), ("pool", [6, 5], "1"), ("look", [9], "9")]
)
async def test_a_macro_keeps_its_meaning(table, macro, faces, total):
    table.dice(*faces)
    card = await table.gm.opens("roll", dice=macro, character="Ann")
    assert card.text.split("\n")[1].split()[0] == total
