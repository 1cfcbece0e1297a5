"""An answer is for the question that was asked, and for nothing else."""

import pytest

MOVE, GIVE_UP, CHANGED = "Move it to the campaign", "Give it up", "Things have changed"


@pytest.fixture
async def table(table):
    await table.gm.do("campaign set", setting="system", value="any")
    for name, player in (("Ann", table.ann), ("Bo", table.bo)):
        await table.sheet(name, "HP 20/20", player)
    await table.gm.do("counter change", amounts="Gold 100", on="Ann, campaign")
    return table


async def stale(table, person, question, label):
    before = table.stored()
    assert CHANGED in await person.press(question, label)
    assert table.stored() == before


async def test_it_does_not_pass_to_a_new_active_character(table):
    deleting = await table.ann.do("sheet delete")
    assert "About to be deleted or dismissed: Ann" in deleting
    saving = await table.ann.do("macro save", name="pool", dice="2d6>=6")
    await table.sheet("Zed", "HP 1/1", table.ann)
    await stale(table, table.ann, deleting, GIVE_UP)
    await stale(table, table.ann, saving, next(iter(saving.note.controls)))


async def test_it_does_not_end_the_next_scene(table):
    await table.gm.do("call", roll="d20", members="Goblin (HP 7/7)", now=True)
    await table.gm.do("counter change", amounts="Gold 5", on="Goblin")
    first = await table.gm.do("scene end")
    await table.gm.press(await table.gm.do("scene end"), MOVE)
    await table.gm.do("call", roll="d20", members="Orc (HP 9/9)", now=True)
    await stale(table, table.gm, first, MOVE)


async def test_it_outlives_a_restart_and_works_once(table):
    question = await table.ann.do("counter change", amounts="HP -3 -2")
    assert list(question.note.controls) == ["HP −5", "HP −1"]
    await table.restart()
    assert "HP 15/20" in await table.ann.press(question, "HP −5")
    assert not question.note.controls


async def leaving_with_silk(table):
    """Ann has left her gold to the campaign, and been given silk while that waits for the GM."""
    card = (await table.ann.press(await table.ann.do("sheet delete"), MOVE)).card
    await table.gm.do("counter change", amounts="Silk +1", on="Ann")
    return card


async def test_two_moves_to_the_campaign_in_one_entry_add_up(table):
    card = await leaving_with_silk(table)
    await table.gm.press(await table.gm.press(card, "Confirm"), MOVE)
    assert "Gold 200\nSilk 1" in await table.gm.do("counter show", on="campaign")


async def test_a_tick_does_not_ask_in_public(table):
    told = await table.gm.react(await leaving_with_silk(table))
    assert "I have a question" in told
    assert "Silk" not in told


async def test_a_waiting_deletion_ends_with_its_owner(table):
    card = (await table.ann.press(await table.ann.do("sheet delete"), MOVE)).card
    await table.gm.do("sheet give", character="Ann", player=table.bo)
    assert "no longer theirs to delete" in card
    assert card.controls["Confirm"]["disabled"]


async def test_a_corrected_roll_is_not_applied_again_unasked(table):
    table.dice(3, 4)
    roll = await table.gm.opens("roll", dice="2d6")
    await table.gm.choose(await table.gm.press(roll, "Apply to…"), "Take 7 HP from…", "Ann")
    corrected = (await table.gm.manage(roll, "Correct")).card
    await table.gm.press(corrected, "Confirm")
    panel = await table.gm.press(corrected, "Apply to…")
    assert "already been applied to Ann" in await table.gm.choose(panel, "Take 7 HP from…", "Ann")
    assert "HP 13/20" in await table.shown("Ann")
