import pytest


@pytest.fixture
async def band(table):
    """Ann and Bo, who are the Crew; Cy; and an Ogre, whom the players have met."""
    await table.gm.do("campaign set", setting="system", value="any")
    for name, player in (("Ann", table.ann), ("Bo", table.bo), ("Cy", table.cy), ("Ogre", None)):
        await table.sheet(name, "Wits 1, HP 20/20", player)
    await table.introduce("Ogre")
    await table.gm.do("party save", name="Crew", members="Ann, Bo")
    return table
