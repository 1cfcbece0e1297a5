"""An amount reads a stat as a roll does. In D&D, a Constitution of 14 is worth 2."""

import pytest

from tests.support.game_files import take_on


@pytest.fixture
async def pair(table):
    await take_on(table, "dnd5e")
    await table.sheet("Ann", "Constitution 14, HP 10/40, Gold 50/99", table.ann)
    await table.sheet("Bo", "Constitution 8, HP 10/40", table.bo)
    return table


@pytest.mark.parametrize("stat", ["Constitution", "CON"])
async def test_a_change_adds_each_holders_worth(pair, stat):
    pair.dice(5)
    await pair.gm.do("counter change", amounts=f"HP +1d8+{stat}", on="Ann, Bo")
    assert "HP 17/40" in await pair.shown("Ann")
    assert "HP 14/40" in await pair.shown("Bo")


async def test_a_condition_lasts_for_a_worth(pair):
    pair.dice(1)
    await pair.ann.do("counter change", amounts="Raging 1d4+Constitution rounds")
    assert "Raging 3" in await pair.shown("Ann")


async def test_a_gift_reads_worths_and_counters(pair):
    await pair.ann.do("counter give", amounts="Gold (Constitution + HP)", to="Bo")
    assert "Gold 38/99" in await pair.shown("Ann")


async def test_a_secret_counter_reads_its_holders_worths(pair):
    await pair.gm.do("counter change", amounts="Curse 1/20", on="Ann", secret=True)
    await pair.gm.do("counter change", amounts="Curse +Constitution", on="Ann")
    assert "Curse 3/20" in await pair.gm.do("counter show", on="Ann")
