"""Cargo, where it differs from other counters."""

import pytest

from tests.bot.games.seas.test_spreadsheet import cargo, stored


@pytest.fixture
async def gm(table):
    await table.gm.do("fleet create", name="Convoy", admiral="5", ships="Gull, Cog x2 (4)")
    await table.gm.do("counter change", on="Convoy", amounts="Grain 120")
    return table.gm


@pytest.mark.parametrize(("on", "left"), [("Convoy", [0, 0, 0]), ("Gull", [0, 40, 40])])
async def test_cargo_stops_at_nothing(table, gm, on, left):
    await gm.do("counter change", on=on, amounts="Grain -130")
    assert cargo(stored(table)) == left


async def test_an_undo_takes_cargo_no_lower_than_nothing(table, gm):
    await gm.do("counter change", on="Convoy", amounts="Grain +30")
    gain = list(table.labels().values())[-1]
    await gm.do("counter change", on="Convoy", amounts="Grain -144")
    warning = await gm.do("undo", action=gain)
    assert "would be −8, and so will stop at 0" in warning
    await gm.press(warning, next(iter(warning.note.controls)))
    assert cargo(stored(table)) == [0, 0, 0]


async def test_a_change_of_cargo_is_one_line(table, gm):
    told = await gm.do("counter change", on="Convoy", amounts="Grain -20")
    assert "Gull" not in told
    edit = list(table.labels().values())[-1]
    assert "Grain 120 (3 × 40) → 100 (2 × 33, 34)" in await gm.do("history", action=edit)


async def test_a_fleets_maximum_is_for_all_of_its_ships(table, gm):
    await gm.do("counter change", on="Convoy", amounts="Tea 10/20")
    assert sum(cargo(stored(table), "Tea")) == 10
    await gm.do("counter change", on="Convoy", amounts="Tea +50")
    assert cargo(stored(table), "Tea") == [7, 7, 6]
