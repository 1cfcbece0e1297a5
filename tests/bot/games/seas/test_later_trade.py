"""Undoing a voyage says which later trade stays."""

import pytest

from tests.bot.games.seas.test_spreadsheet import cargo, stored


@pytest.fixture
async def voyage(table):
    gm = table.gm
    await gm.do("zone set", name="Home Waters", rating=0)
    await gm.do("fleet create", name="Convoy", admiral="5", ships="Gull, Cog x2 (4)")
    await gm.do("counter change", on="Convoy", amounts="Grain 120")
    calm = {"route": "Home Waters", "now": True, "rolled": "1 1 1 1"}
    return await gm.opens("seas sail", fleet="Convoy", **calm)


async def traded(table):
    await table.gm.do("counter change", on="Convoy", amounts="Grain -30")
    await table.gm.do("counter change", on="campaign", amounts="Gold +500")
    return " and ".join(list(table.labels().values())[-2:])


async def test_undo_names_it(table, voyage):
    edits = await traded(table)
    assert f"stay as they are: {edits}." in await table.gm.do("undo", action="1")
    assert cargo(stored(table)) == [30, 30, 30]


async def test_so_does_correct(table, voyage):
    edits = await traded(table)
    assert f"stay as they are: {edits}." in await table.gm.manage(voyage, "Correct")


async def test_with_none_it_says_nothing(table, voyage):
    await table.sheet("Ann", "HP 5/5", table.ann, system="any")
    await table.gm.do("counter change", on="campaign", amounts="Gold +500")
    await table.gm.do("undo", action=list(table.labels().values())[-1])
    told = await table.gm.do("undo", action="1")
    assert ("Undone" in told, "stay as they are" in told) == (True, False)
