"""Correct reads counters as the action read them, whatever has become of them since."""

import pytest


@pytest.fixture
async def roll(table):
    """Ann has HP 3/20, and has rolled 10 + HP."""
    await table.sheet("Ann", "HP 3/20", table.ann, system="any")
    table.dice(10)
    return await table.ann.opens("roll", dice="1d20+HP")


async def corrected(table):
    await table.gm.do("confirm", action="2")
    export = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    assert "is now played here" in await other.gm.do("campaign import", file=("c.json", export))
    return (await table.gm.do("history", action="2")).text.split("\n")[1]


async def test_damage_while_the_correction_is_open_is_not_taken_from_then(table, roll):
    await table.gm.do("counter refill", on="Ann", names="HP")
    await table.gm.manage(roll, "Correct")
    await table.gm.do("counter change", amounts="HP -10", on="Ann")
    assert await corrected(table) == "13"
    assert "HP 10/20" in await table.shown("Ann")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("sheet set", {"character": "Ann", "stats": "HP 5/20"}),
        ("counter change", {"on": "Ann", "amounts": "HP 5"}),
        ("counter change", {"on": "Ann", "amounts": "HP 5/8"}),
    ],
)
async def test_setting_a_counter_puts_it_right(table, roll, command, options):
    await table.gm.do("counter refill", on="Ann", names="HP")
    await table.gm.manage(roll, "Correct")
    await table.gm.do(command, **options)
    assert await corrected(table) == "15"


async def test_undoing_an_earlier_wound_puts_it_right(table):
    await table.sheet("Ann", "HP 9/20", table.ann, system="any")
    await table.gm.do("counter change", amounts="HP -6", on="Ann")
    table.dice(10)
    await table.gm.manage(await table.ann.opens("roll", dice="1d20+HP"), "Correct")
    await table.gm.do("undo", action="edit 2")
    assert await corrected(table) == "19"


async def test_an_undo_that_stopped_at_0_does_not_change_the_past(table, roll):
    await table.gm.do("counter change", amounts="HP +10", on="Ann")
    await table.gm.do("counter change", amounts="HP -12", on="Ann")
    await table.gm.press(await table.gm.do("undo", action="edit 3"), "Undo it anyway")
    assert "HP 0/20" in await table.shown("Ann")
    await table.gm.manage(roll, "Correct")
    assert await corrected(table) == "13"


@pytest.fixture
async def gift(table):
    """Ann has given Bo 10 of her HP 20/20, and he has 20/20."""
    await table.sheet("Ann", "HP 20/20", table.ann, system="any")
    await table.sheet("Bo", "HP 10/20", table.bo, system="any")
    return await table.ann.opens("counter give", amounts="HP 10", to="Bo")


async def test_a_correction_that_changes_nothing_moves_no_counter(table, gift):
    await table.gm.do("counter change", amounts="HP -15", on="Bo")
    await table.gm.manage(gift, "Correct")
    await table.gm.do("confirm")
    assert "HP 10/20" in await table.shown("Ann")
    assert "HP 5/20" in await table.shown("Bo")


async def test_replaying_a_gift_asks_if_there_is_no_longer_room(table, gift):
    await table.gm.do("undo", action="1")
    await table.gm.do("counter refill", on="Bo", names="HP")
    await table.gm.manage(gift, "Correct")
    await table.refuses(table.gm.do("confirm"), "Bo's HP would be 30, and so will stop at 20")


async def test_replaying_a_gift_asks_if_it_has_been_spent(table):
    for name, player in (("Ann", table.ann), ("Bo", table.bo)):
        await table.sheet(name, "Wits 1", player, system="any")
    await table.gm.do("counter change", amounts="Gold 100", on="Ann")
    gift = await table.ann.opens("counter give", amounts="Gold", to="Bo")
    await table.gm.do("undo", action="1")
    await table.ann.do("counter change", amounts="Gold -100")
    await table.gm.manage(gift, "Correct")
    await table.refuses(table.gm.do("confirm"), "Ann's Gold will be −100")
