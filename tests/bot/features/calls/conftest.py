"""A table of four with sheets of any game."""

import pytest


@pytest.fixture
async def party(table):
    """The four of worked example 4, in card order."""
    await table.gm.do("campaign set", setting="system", value="any")
    table.dee = table.person("dee")
    for name, stats, player in [
        ("Ann", "Stealth 5", table.ann),
        ("Bo", "Stealth 2", table.bo),
        ("Cy", "Stealth -1", table.cy),
        ("Dee", "Lore 1", table.dee),
    ]:
        await table.sheet(name, stats, player)
    return table
