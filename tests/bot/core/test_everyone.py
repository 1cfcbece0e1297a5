"""The word `everyone` is read when a saved action or a board is used."""

import pytest


@pytest.fixture
async def gm(table):
    await table.sheet("Ann", "Wits 1, Speed 3, HP 5/5", table.ann, system="bind")
    await table.sheet("Ogre", "Wits 0, HP 9/9", system="bind")
    return table.gm


async def saved(gm, members):
    card = await gm.opens("bind group", members=members, score="Wits")
    await gm.do("action save", name="Sneak", action="1")
    return card


async def bo_joins(table):
    await table.sheet("Boris", "Wits 2, Speed 4, HP 7/7", table.bo, system="bind")


class TestASavedAction:
    @pytest.mark.parametrize("members", ["everyone, Ogre", "Ogre, all", "Crew"])
    async def test_takes_in_a_new_player(self, table, gm, members):
        await gm.do("party save", name="Crew", members="Ogre, everyone")
        await saved(gm, members)
        await table.restart()
        await bo_joins(table)
        card = await gm.opens("action open", name="Sneak")
        assert all(name in card for name in ("Ann", "Boris", "Ogre"))

    async def test_follows_the_active_character_with_the_words_formula(self, table, gm):
        await saved(gm, "everyone: Speed")
        await table.sheet("Zed", "Wits 1, Speed 5", table.ann, system="bind")
        card = await gm.opens("action open", name="Sneak")
        assert "Zed +5" in card
        assert "Ann" not in card.text.replace("Waiting for Ann", "")

    async def test_saved_again_it_still_does(self, table, gm):
        await saved(gm, "everyone")
        await table.sheet("Zed", "Wits 1", table.ann, system="bind")
        await gm.opens("action open", name="Sneak")
        await gm.do("action save", name="Sneak", action="2")
        await bo_joins(table)
        assert "Boris" in await gm.opens("action open", name="Sneak")

    async def test_keeps_those_who_were_named(self, table, gm):
        await bo_joins(table)
        await saved(gm, "Ann: Speed, everyone")
        await table.sheet("Zed", "Wits 5", table.ann, system="bind")
        card = await gm.opens("action open", name="Sneak")
        assert all(row in card for row in ("Ann +3", "Boris +2", "Zed +5"))

    async def test_a_list_of_names_takes_in_nobody(self, table, gm):
        await saved(gm, "Ann")
        await bo_joins(table)
        assert "Boris" not in await gm.opens("action open", name="Sneak")

    async def test_whoever_was_taken_off_stays_off(self, table, gm):
        await bo_joins(table)
        card = await gm.opens("bind group", members="everyone", score="Wits")
        await gm.choose(await gm.press(card, "Manage…"), "Remove…", "Boris")
        await gm.do("action save", name="Sneak", action="1")
        assert "Boris" not in await gm.opens("action open", name="Sneak")


async def test_a_board_follows_the_players(table, gm):
    shown = await gm.do("counter show", on="everyone, Ogre")
    board = (await gm.press(shown, "Post as a board")).card
    await table.restart()
    await bo_joins(table)
    assert "7/7" in board
    await table.bo.do("counter change", amounts="HP -1")
    assert "6/7" in board
    await table.sheet("Zed", "HP 3/3", table.ann, system="bind")
    assert ("3/3" in board, "5/5" in board) == (True, False)
    await table.ann.do("sheet use", character="Ann")
    assert ("3/3" in board, "5/5" in board) == (False, True)
    assert ("Ogre" in board, "9/9" in board) == (True, False)
