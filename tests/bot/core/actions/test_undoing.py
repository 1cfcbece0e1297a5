"""Undo, of actions and of edits."""

import re


def sheets(table):
    return table.sql("SELECT id, body FROM things WHERE NOT gone")


async def lead(table, face, **options):
    given = {"leader": "Brilliantine", "members": "Alberto", "now": True, "rolled": face}
    return await table.gm.opens("zebra lead", **given | options)


async def test_undo_restores_the_sheets_exactly(crew):
    before = sheets(crew)
    card = await lead(crew, "1 2", mastery="Strength", fame_multiplier=3)
    assert sheets(crew) != before
    await crew.refuses(crew.ann.do("undo"), "Only a GM may undo")
    assert "#1 Lead action" in await crew.gm.do("undo")
    assert sheets(crew) == before
    assert "Undone by gm" in card
    await crew.refuses(crew.gm.do("undo", action="1"), "already been undone")
    assert "What shall I undo" in await crew.gm.do("undo"), "only the players' edits are left"


async def test_fame_is_taken_back_whatever_was_earned_since(crew):
    for multiplier in (1, 10):
        options = {"character": "Alberto", "rolled": "1", "fame_multiplier": multiplier}
        await crew.gm.do("zebra check", mastery="Nerve", **options)
    await crew.gm.do("undo", action="#1")
    assert "Fame 40" in await crew.shown("Alberto")


async def test_undo_names_the_later_action_in_its_way(crew):
    await lead(crew, "1")
    await lead(crew, "1", task="Again")
    await crew.refuses(crew.gm.do("undo", action="1"), r"(?s)by itself.*#2 Lead action · Again")


async def test_an_open_card_has_nothing_to_undo(crew, card):
    await crew.refuses(crew.gm.do("undo", action="1"), "#1 is open")


async def test_a_deleted_sheet_comes_back(crew):
    before = sheets(crew)
    label = re.search(r"/undo action:(edit \d+)", (await crew.ann.do("sheet delete")).text)[1]
    await crew.gm.do("undo", action=label)
    assert sheets(crew) == before


async def test_undo_does_not_make_two_of_one_name(crew):
    await crew.ann.do("sheet delete")
    await crew.sheet("Berthomeu", "Look 1", crew.ann)
    await crew.refuses(crew.gm.do("undo", action="edit 4"), "already a character called")


async def test_a_bare_undo_after_an_edit_asks_which(crew, card):
    await crew.gm.react(card)
    await crew.gm.do("sheet set", character="Alberto", stats="Nerve 2")
    asked = await crew.refuses(crew.gm.do("undo"), "What shall I undo")
    assert list(asked.note.controls) == ["Undo edit 5", "Undo #1"]
    await crew.gm.press(asked, "Undo edit 5")
    assert "Nerve 8" in await crew.shown("Alberto")
    assert "Confirmed" in card


async def test_fame_that_a_gm_has_set_stands_in_the_way(crew):
    check = {"character": "Alberto", "mastery": "Nerve", "fame_multiplier": 2, "difficulty": 16}
    await crew.gm.do("zebra check", rolled="1", **check)
    assert "Fame 0" not in await crew.shown("Alberto")
    await crew.gm.do("sheet set", character="Alberto", stats="Fame 0")
    await crew.refuses(crew.gm.do("undo", action="1"), "cannot be undone by itself")


async def test_an_edits_number_never_reaches_an_action(crew):
    await crew.gm.do("roll", dice="d6 edit 5")
    await crew.gm.do("sheet set", character="Alberto", stats="Nerve 2")
    await crew.gm.do("roll", dice="d6 edit 5")
    await crew.refuses(crew.gm.do("undo", action="edit 4"), "There is no edit 4")
    await crew.refuses(crew.gm.do("history", action="edit 4"), "There is no edit 4")
    [offered] = await crew.gm.complete("undo", "action", "edit 5")
    await crew.gm.do("undo", action=offered)
    assert crew.sql("SELECT id FROM journal WHERE undone") == [(5,)]


async def test_a_sheet_cannot_be_unmade_once_an_action_has_used_it(crew):
    await crew.bo.do("zebra check", mastery="Nerve")
    await crew.refuses(crew.gm.do("undo", action="edit 3"), r"(?s)by itself.*#1 Check")


async def test_undoing_a_secret_action_tells_an_open_card_nothing_of_it(crew, card):
    await lead(crew, "1", members="Berthomeu", secret=True)
    await crew.gm.do("undo", action="2")
    assert "New numbers, after undoing #2" in card
    assert "New numbers for" not in card
