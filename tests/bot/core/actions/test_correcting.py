"""Correct: the same table, the same dice, and nothing undone until it is confirmed."""

import pytest

from rules.dice import Label
from rules.zebra import group
from tests.support.table import posts

HEAVE = {"members": "Berthomeu, Alberto", "mastery": "Strength", "difficulty": 19, "now": True}


@pytest.fixture
async def failed(crew):
    """A Cumulated action that has failed: 13 against 10 + 10 + 10 − 19."""
    crew.dice(13)
    card = await crew.gm.opens("zebra cumulated", fame_multiplier=2, **HEAVE)
    assert "Normal Failure\nThe group rolls 13 against 11" in card
    return card


async def lead(table):
    await table.gm.do("zebra lead", leader="Bri", members=HEAVE["members"], now=True, rolled="1")


async def train(table):
    await table.ann.do("sheet set", stats="Strength 8")


@pytest.mark.parametrize("meanwhile", [lead, train])
async def test_it_starts_from_the_table_as_it_was(crew, failed, meanwhile):
    await meanwhile(crew)
    before = await crew.shown("Berthomeu")
    fixed = (await crew.gm.manage(failed, "Correct")).card
    await crew.restart()
    await crew.gm.react(fixed)
    assert "Normal Failure\nThe group rolls 13 against 11" in fixed
    assert await crew.shown("Berthomeu") == before

    again = (await crew.gm.manage(fixed, "Correct")).card
    await crew.gm.react(again)
    assert "13 against 11" in again


@pytest.mark.parametrize("meanwhile", [lead, train])
async def test_the_gm_can_choose_todays_numbers_and_go_back(crew, failed, meanwhile):
    await meanwhile(crew)
    fixed = (await crew.gm.manage(failed, "Correct")).card
    await crew.gm.manage(fixed, "Use today's numbers")
    assert "Group Mastery 17" in fixed
    await crew.gm.manage(fixed, "Use the numbers as they were")
    assert "Group Mastery 11" in fixed
    await crew.gm.manage(fixed, "Use today's numbers")
    await crew.gm.react(fixed)
    assert "Normal Success\nThe group rolls 13 against 17" in fixed
    assert "Fame 2\n" in await crew.shown("Alberto"), "2 × 2 between two, and the first is gone"


async def test_a_stat_that_is_fixed_while_it_is_open_counts_but_a_later_action_does_not(
    crew, failed
):
    fixed = (await crew.gm.manage(failed, "Correct")).card
    await lead(crew)
    await crew.gm.do("sheet set", character="Alberto", stats="Strength 6")
    assert "Group Mastery 13" in fixed
    await crew.gm.do("undo", action="edit 6")
    assert "Group Mastery 11" in fixed


async def test_a_stat_whose_edit_was_undone_since_is_as_it_was(crew):
    await train(crew)
    card = await crew.gm.opens("zebra cumulated", **HEAVE)
    await crew.gm.do("undo", action="edit 4")
    assert "Group Mastery 17" in (await crew.gm.manage(card, "Correct")).card


async def test_stand_ins_whose_scene_has_ended_still_count(crew):
    crew.dice(2)
    members = {"members": "Berthomeu, Sailor x4 (Strength 3)", "fame_multiplier": 5}
    card = await crew.gm.opens("zebra cumulated", **HEAVE | members)
    await crew.gm.do("scene end")
    fixed = (await crew.gm.manage(card, "Correct")).card
    await crew.gm.react(fixed)
    assert "The group rolls 2 against 25 · 2 Fame each" in fixed
    assert "Fame 2\n" in await crew.shown("Berthomeu")
    assert "Sailor" not in await crew.gm.do("sheet list")


async def test_stand_ins_come_back_without_the_fame_of_an_action_that_was_undone(crew):
    await crew.gm.do("party save", name="Hands", members="Sailor x2 (Strength 3)")
    await crew.gm.do("zebra cumulated", **HEAVE | {"members": "Hands", "fame_multiplier": 5})
    await crew.gm.do("scene end")
    await crew.gm.do("undo", action="1")
    await crew.gm.do("zebra cumulated", **HEAVE | {"members": "Hands"})
    assert "Fame" not in await crew.shown("Sailor 1")


async def test_cancelling_is_as_if_it_had_not_been_pressed(crew, failed):
    before = failed.text, crew.sql("SELECT body FROM things"), crew.sql("SELECT body FROM journal")
    fixed = (await crew.gm.manage(failed, "Correct")).card
    await crew.gm.react(fixed, "❌")
    after = failed.text, crew.sql("SELECT body FROM things"), crew.sql("SELECT body FROM journal")
    assert after == before
    assert "corrects #1" in (await crew.gm.manage(failed, "Correct")).card


async def test_pressing_it_twice_opens_one_card(crew, failed):
    for _ in range(2):
        await crew.gm.manage(failed, "Correct")
    assert crew.sql("SELECT count(*) FROM actions") == [(2,)]


async def test_nothing_is_undone_that_the_gm_did_not_agree_to(crew, failed):
    fixed = (await crew.gm.manage(failed, "Correct")).card
    await crew.gm.do("sheet set", character="Alberto", stats="Fame 9")
    await crew.refuses(crew.gm.press(fixed, "Confirm"), "Press Correct on #1 again")
    await crew.gm.press(await crew.gm.manage(failed, "Correct"), "Undo all 2, and correct")
    await crew.gm.press(fixed, "Confirm")
    assert "Fame 1\n" in await crew.shown("Alberto")


async def test_a_new_result_never_overwrites_a_later_wound(crew):
    duel = {"character": "Ber", "opponent": "Alb", "mastery": "10", "rolled": "12 15", "now": True}
    card = await crew.gm.opens("zebra fight", **duel)
    await crew.gm.do("wounds add", members="Alberto", level=3)
    fixed = (await crew.gm.manage(card, "Correct")).card
    await crew.gm.adjust(fixed, "Arms…", mastery="12")
    await crew.refuses(crew.gm.press(fixed, "Confirm"), "Alberto has changed since.*today's")
    await crew.gm.manage(fixed, "Use today's numbers")
    await crew.gm.react(fixed)
    assert "by row: 1/3, 0/3, 1/3, 0/3" in await crew.gm.do("wounds show")


async def test_the_dice_are_kept_when_a_label_is_reworded(crew, failed, monkeypatch):
    monkeypatch.setattr(group, "TASK_ROLL", Label("heave", group.TASK_ROLL))
    fixed = (await crew.gm.manage(failed, "Correct")).card
    crew.dice(1)
    await crew.gm.react(fixed)
    assert "the group's heave, d20: 13" in await crew.gm.press(fixed, "Details")


async def test_the_dice_are_kept_when_a_zones_name_changes_case(table):
    gm = table.gm
    await gm.do("zone set", name="Strait", rating=2)
    await gm.do("fleet create", name="Convoy", admiral="5", ships="Gull")
    card = await gm.opens(
        "seas sail", fleet="Convoy", route="Strait", rolled="3 7 0 4 6 2", now=True
    )
    await gm.do("zone set", name="STRAIT", rating=3)
    fixed = (await gm.manage(card, "Correct")).card
    await gm.manage(fixed, "Use today's numbers")
    table.dice(9)
    await gm.react(fixed)
    assert "Base 3 7 0 · Fate 4 · Peril 6 2 9" in await gm.press(fixed, "Details")
    assert "1 newly rolled" in fixed


async def test_it_opens_in_the_channel_of_the_card_that_it_corrects(crew, failed):
    elsewhere = crew.gm.within(crew.guild.create_text_channel("elsewhere"))
    answer = await elsewhere.manage(await elsewhere.do("history", action="1"), "Correct")
    assert all(post.private for post in answer.posts)
    assert "corrects #1" in posts(crew.channel)[-1]


async def test_undoing_a_correction_says_that_the_first_result_stays_undone(crew, card):
    await crew.gm.react(card)
    await crew.gm.manage(card, "Correct")
    await crew.gm.do("confirm", action="2")
    assert "#1, which it corrected, stays undone" in await crew.gm.do("undo")
