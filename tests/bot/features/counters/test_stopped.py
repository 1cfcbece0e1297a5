"""A change that stopped at 0 or a maximum would have done more, but for an earlier one."""

import pytest


async def by_hand(table, amount):
    await table.gm.do("counter change", amounts=f"HP {amount:+}", on="Rook")


async def by_a_call(table, amount):
    call = {"roll": "1d20", "target": "10", "members": "Rook", "now": True, "rolled": "1"}
    await table.gm.opens("call", **call, on_failure=f"HP {amount:+}")


async def applied(table, person, amount):
    roll = await person.opens("roll", dice=f"1d1+{abs(amount) - 1}")
    panel = await person.press(roll, "Apply to…")
    menu = next(
        label
        for label in panel.note.controls
        if f" {abs(amount)} HP" in label and label.startswith("Take") == (amount < 0)
    )
    return await person.choose(panel, menu, "Rook")


async def by_apply(table, amount):
    await applied(table, table.gm, amount)


async def by_a_players_apply(table, amount):
    await table.sheet("Bo", "HP 5/5", table.bo, system="any")
    await table.gm.react((await applied(table, table.bo, amount)).card)


WAYS = [by_hand, by_a_call, by_apply, by_a_players_apply]


@pytest.fixture
async def rook(table):
    await table.sheet("Rook", "HP 10/20", table.ann, system="any")


@pytest.mark.usefixtures("rook")
@pytest.mark.parametrize("later", WAYS)
@pytest.mark.parametrize(("sign", "left"), [(-1, "0/20"), (1, "20/20")])
class TestALaterChange:
    async def test_that_stopped_is_in_the_way_of_an_undo(self, table, later, sign, left):
        await by_a_call(table, 4 * sign)
        await later(table, 9 * sign)
        await table.restart()
        asked = await table.gm.do("undo", action="1")
        assert "cannot be undone by itself" in asked
        assert left in await table.shown("Rook")
        await table.gm.press(asked, "Undo all 2")
        assert "10/20" in await table.shown("Rook")

    async def test_that_landed_whole_is_not(self, table, later, sign, left):
        await by_a_call(table, 4 * sign)
        await later(table, 6 * sign)
        assert left in await table.shown("Rook")
        await table.gm.do("undo", action="1")
        assert f"{10 + 6 * sign}/20" in await table.shown("Rook")


@pytest.mark.usefixtures("rook")
@pytest.mark.parametrize("later", WAYS)
async def test_it_is_in_the_way_of_a_correction(table, later):
    call = {"roll": "1d20", "target": "10", "members": "Rook", "now": True, "rolled": "1"}
    card = await table.gm.opens("call", **call, on_failure="HP -4")
    await later(table, -9)
    await table.refuses(table.gm.manage(card, "Correct"), "cannot be undone by itself")


@pytest.mark.usefixtures("rook")
async def test_it_is_in_the_way_of_an_edit_and_still_is_after_an_import(table):
    await by_hand(table, -4)
    await by_hand(table, -9)
    first = list(table.labels().values())[-2]
    data = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    await other.gm.do("campaign import", file=("campaign.json", data))
    await other.refuses(other.gm.do("undo", action=first), "cannot be undone by itself")


@pytest.mark.usefixtures("rook")
async def test_another_counter_that_stopped_is_not_in_the_way(table):
    await table.gm.do("counter change", amounts="Ammo 1/5", on="Rook")
    await by_a_call(table, -4)
    await table.gm.do("counter change", amounts="HP -1, Ammo -3", on="Rook")
    await table.gm.do("undo", action="1")
    assert "9/20" in await table.shown("Rook")
