"""Counters, played through the bot."""

import random
import re

import pytest

from tests.support.counters import held, last


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("HP -7", "Ann HP 13/20 · −7"),
        ("hp−7", "HP 13/20"),
        ("-7 HP", "HP 13/20"),
        ("HP -2d6+3", "Counters · HP rolls 2d6 (4, 5) + 3\nAnn HP 8/20"),
        ("HP -25", "HP 0/20 · −20\ncut short by 5"),
        ("HP: 5", "HP 5/20"),
        ("HP 30/none", "HP 30 · +10\n"),
        ("gold +1,200; Rope 2", "Ann Gold 1,200 · +1,200\nAnn Rope 2"),
        ("HP none", "HP: removed · −20"),
        ("HP -7/2", "Ann HP 17/20 · −3"),
        ("HP -2d6/2", "Ann HP 16/20 · −4"),
        ("HP -Wits", "Ann HP 19/20 · −1"),
        ("Level 1 slots 3/4", "Ann Level 1 slots 3/4"),
        ("+2 Level 1 slots", "Ann Level 1 slots 2"),
        ("Ammo (bolts) 3", "Ann Ammo (bolts) 3"),
        ("Half-life+2", "Ann Half-life 2"),
    ],
)
async def test_changes(band, typed, told):
    band.dice(4, 5)
    assert told in await band.ann.opens("counter change", amounts=typed)
    await band.gm.do("undo", action=last(band))
    assert "Wits 1\n\nHP 20/20\nanother game" in await band.shown("Ann")


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("change", {"amounts": "Gold -1"}, "only a GM may take that below 0"),
        ("change", {"amounts": "Gold +1.000"}, "thousands or a fraction. Type 1000"),
        ("change", {"amounts": "Gold 12.500.000"}, "thousands or a fraction"),
        ("change", {"amounts": "HP -1/1d6"}, "could be a division, or two amounts"),
        ("change", {"amounts": "HP -1d4/1d10"}, "could be a division, or two amounts"),
        ("change", {"amounts": "HP -0/1"}, "could be a division, or two amounts"),
        ("change", {"amounts": "Gold 30 Rope 2"}, "one name"),
        ("change", {"amounts": "HP --3"}, "cannot read"),
        ("split", {"amounts": "HP 4", "to": "Ann: -1"}, "A share must be a number"),
        ("change", {"amounts": "HP -1.5"}, "whole number"),
        ("change", {"amounts": "HP"}, "Give it a number"),
        ("change", {"amounts": "Gold 1000000001"}, "from 0 to"),
        ("change", {"amounts": "HP -1", "on": "Cy, Bo"}, "Only a GM"),
        ("change", {"amounts": "Gold 1", "on": "Crew"}, "Only a GM"),
        ("refill", {"on": "Ogre"}, "Only a GM"),
        ("give", {"amounts": "HP 1", "to": "Cy", "from": "Bo"}, "Only a GM"),
        ("give", {"amounts": "HP -1", "to": "Bo"}, "without a sign"),
        ("give", {"amounts": "HP 21", "to": "Bo"}, "Cy has 20 HP, so nothing was moved"),
        ("give", {"amounts": "HP 1", "to": "Bo"}, "no room"),
        ("split", {"amounts": "HP 4", "to": "Ann: 0"}, "share above 0"),
    ],
)
async def test_refusals(band, command, options, message):
    await band.refuses(band.cy.do(f"counter {command}", **options), message)


async def test_the_split_of_1000(band):
    await band.sheet("Sailor", "Wits 0")
    await band.ann.do("counter change", amounts="Gold 1000", on="Crew")
    await band.gm.do("party save", name="Crew", members="Ann, Bo, Cy")
    told = await band.gm.do(
        "counter split", amounts="Gold", to="Ann: 2, Bo: 1.5, Sailor x3", **{"from": "Crew"}
    )
    assert "4 are left over" in told
    assert held(band, "Gold") == {"Ann": 307, "Bo": 230, "Crew": 4} | {
        f"Sailor {n}": 153 for n in (1, 2, 3)
    }


async def test_fame_adds_and_splits_exactly_from_a_gm_only(crew):
    await crew.refuses(
        crew.ann.do("counter change", amounts="Fame +3"), "Only a GM may change Fame"
    )
    for _ in range(2):
        await crew.gm.do("counter change", amounts="Fame +2.5", on="Berthomeu")
    await crew.gm.do("counter split", amounts="Fame 1", to="Alberto: 2, Bri", **{"from": "Ber"})
    assert "Fame ⅔" in await crew.shown("Alberto")
    await crew.gm.do("undo", action="edit 4")
    assert "Fame 1½" in await crew.shown("Berthomeu")
    told = await crew.gm.do("sheet set", character="Alberto", stats="Fame +3")
    assert "Fame is now 3: here a sign never adds. To add: /counter change amounts:Fame +3" in told


async def test_undoing_any_changes_in_any_order_leaves_the_sum_of_the_rest(band):
    chance, changes = random.Random(1), {}
    await band.gm.do("counter change", amounts="Gold 1000", on="Ann, Bo")
    for _ in range(12):
        size = chance.randint(1, 50)
        if chance.random() < 0.5:
            await band.ann.do("counter give", amounts=f"Gold {size}", to="Bo")
            changes[last(band)] = (-size, size)
        else:
            await band.ann.do("counter change", amounts=f"Gold +{size}")
            changes[last(band)] = (size, 0)
    for label in chance.sample(list(changes), len(changes)):
        await band.gm.do("undo", action=label)
        del changes[label]
        assert held(band, "Gold") == {
            name: 1000 + sum(it[n] for it in changes.values())
            for n, name in enumerate(("Ann", "Bo"))
        }


async def test_an_undo_that_would_pass_the_maximum_asks(band):
    await band.ann.do("counter change", amounts="HP -7")
    wound = last(band)
    await band.ann.do("counter refill", names="HP")
    asked = await band.refuses(
        band.gm.do("undo", action=wound), "would be 27, and so will stop at 20"
    )
    await band.gm.press(asked, "Undo it anyway")
    assert held(band, "HP")["Ann"] == 20


async def test_damage_in_three_taps_and_the_buttons_on_a_sheet(band):
    band.dice(10, 4, 4, 1)
    roll = await band.ann.opens("roll", dice="1d20+5; 2d6 + 1 fire")
    told = await band.gm.choose(
        await band.gm.press(roll, "Apply to…"), "Take 9 HP from…", "Bo", "Ogre"
    )
    assert "Bo HP 11/20" in told.card
    assert "Ogre" not in told.card
    assert "Ogre HP 11/20" in told.note
    panel = await band.cy.press(roll, "Apply to…")
    assert panel.note.controls["Take 9 HP from…"]["options"][0]["label"] == "Cy"
    await band.cy.choose(panel, "Take half, 4 HP, from…", "Cy")
    sheet = await band.ann.press(await band.ann.do("sheet show"), "HP −")
    assert "▰▰▰▰▱ 19/20" in sheet.note.raw
    assert held(band, "HP") == {"Ann": 19, "Bo": 11, "Cy": 16, "Ogre": 11}
    assert "\n20\n" in await band.ann.opens("roll", dice="d4 + HP")


async def test_another_total_is_offered_by_its_label_and_outlasts_an_undo_of_the_roll(band):
    band.dice(10, 4, 4)
    roll = await band.ann.opens("roll", dice="1d20+5 to hit; 2d6 + 1 fire")
    panel = await band.gm.press(await band.gm.press(roll, "Apply to…"), "Use 15 to hit")
    await band.gm.choose(panel, "Take 15 HP from…", "Bo")
    assert "applied to stay as they are" in await band.gm.do("undo", action="1")
    assert held(band, "HP")["Bo"] == 5
    assert roll.text.count("Undone by gm") == 1


async def test_a_gm_with_no_character_is_told_of_the_option(band):
    await band.refuses(band.gm.do("counter refill"), "Name one as on")


async def test_a_board_stays_current_and_hides_an_npcs_numbers(band):
    board = (
        await band.gm.press(
            await band.gm.do("counter show", on="Ann, Ogre, Crew"), "Post as a board"
        )
    ).card
    await band.restart()
    await band.gm.do("counter change", amounts="HP -7, Gold 55", on="Ann, Ogre")
    assert "Ann HP 13/20 · Gold 55\nOgre HP hurt\n" in board
    await band.gm.do("counter change", amounts="HP -17", on="Ogre")
    assert "Ogre HP down" in board
    for command, options in (("counter show", {"on": "Ogre"}), ("history", {}), ("sheet list", {})):
        assert not re.search(r"Ogre.*(13|55|/20)", (await band.bo.do(command, **options)).text)
    assert "HP 20/20 → 13/20" in await band.ann.do("counter show")


async def test_stand_ins_each_have_their_own_and_come_back_refilled(band):
    await band.gm.do("party save", name="Pack", members="Goblin x2 (HP 7/7)")
    await band.gm.do("call", roll="d20", members="Pack", now=True)
    await band.gm.do("counter change", amounts="HP -3", on="Goblin 2")
    assert [held(band, "HP")[f"Goblin {n}"] for n in (1, 2)] == [7, 4]
    await band.gm.do("scene end")
    await band.gm.do("call", roll="d20", members="Pack", now=True)
    assert held(band, "HP")["Goblin 2"] == 7
