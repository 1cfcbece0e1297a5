"""/call and the turn order, played through the bot."""

import pytest

from tests.support.orders import Order
from tests.support.table import posts

SNEAK = {"roll": "1d20 + Stealth", "target": "13"}


async def rolls(table, player, card, *faces):
    table.dice(*faces)
    return await player.press(card, "Roll")


async def test_example_4_takes_one_command_and_a_tap_each(party):
    card = await party.gm.opens("call", rule="half", **SNEAK)
    assert "65% to succeed\nAt least half must succeed\nAnn 65% to succeed\nBo 50%" in card
    await rolls(party, party.ann, card, 8)
    assert "Ann 13 · Success\nrolls 1d20 (8) + Stealth 5" in card
    assert "81% to succeed" in card, "unless all fail: 1 − 0.5 × 0.65 × 0.6"
    for player, face in ((party.bo, 10), (party.cy, 14), (party.dee, 3)):
        await rolls(party, player, card, face)
    assert "Success\nAt least half must succeed · 2 of 4 succeed" in card
    assert "no Stealth on the sheet, counts 0" in card
    assert "Ann's die, d20: 8" in await party.cy.press(card, "Details")


async def test_example_5_and_the_best_roll(party):
    bands = "6- miss, 7-9 weak hit, 10+ strong hit"
    card = await party.ann.opens(
        "call", roll="2d6 + 1", bands=bands, members="Ann, Bo", rule="best"
    )
    assert "Ann 28% miss · 44% weak hit · 28% strong hit" in card
    assert "48% strong hit" in card, "1 − (13/18)²"
    await rolls(party, party.ann, card, 1, 2)
    await rolls(party, party.bo, card, 3, 4)
    assert "Waiting for the GM" in card, "a player's call never finishes by itself"
    await party.gm.react(card)
    assert "weak hit · 8\nThe best roll counts · Bo" in card


async def test_a_die_stands_through_removal_a_new_target_and_a_restart(party):
    card = await party.ann.opens("call", **SNEAK)
    panel = await party.ann.press(card, "Manage…")
    await rolls(party, party.bo, card, 9)
    await party.refuses(party.bo.press(card, "Roll"), "already rolled")
    assert list((await party.ann.press(card, "Manage…")).note.controls) == ["Join", "Leave"]
    await party.refuses(party.ann.press(panel, "Cancel the action"), "once anyone has rolled")
    await party.gm.choose(await party.gm.press(card, "Manage…"), "Remove…", "Bo")
    await party.restart()
    await party.bo.press(card, "Roll")
    assert "Bo 11 · Failure" in card
    await party.gm.adjust(card, "Roll…", target="11")
    assert "Bo 11 · Success" in card
    await party.gm.do("confirm", rolled="1 2 3")
    assert all(
        it in card for it in ("Ann 6 · Failure · natural 1", "Cy 1 ·", "Dee 3 ·", "Bo 11 · Success")
    )

    fixed = (await party.gm.manage(card, "Correct")).card
    assert "Roll" not in fixed.controls
    await party.gm.adjust(fixed, "Roll…", target="3")
    await party.gm.react(fixed)
    assert "3 of 4 succeed" in fixed
    assert "newly rolled" not in fixed


async def test_another_roll_asks_first(party):
    card = await party.gm.opens("call", **SNEAK)
    await rolls(party, party.bo, card, 9)
    asked = await party.refuses(party.gm.adjust(card, "Roll…", roll="2d6"), "discards their dice")
    await party.gm.press(asked, "Go ahead")
    assert "Bo 0% to succeed" in card


async def test_roll_with_a_bonus_and_advantage(party):
    card = await party.gm.opens("call", roll="Stealth >= 13")
    party.dice(3, 12)
    await party.cy.fill(await party.cy.press(card, "Roll with…"), bonus="+2", edge=["h"])
    assert "Cy 13 · Success · bonus +2 · with advantage" in card


async def test_a_raised_stat_keeps_a_call_from_finishing_by_itself(party):
    card = await party.gm.opens("call", members="Ann, Bo", **SNEAK)
    await rolls(party, party.ann, card, 2)
    await party.ann.do("sheet set", stats="Stealth 15")
    await rolls(party, party.bo, card, 2)
    assert "Stealth 5 → 15" in card
    assert "Waiting for the GM" in card


async def test_each_game_makes_its_own_check(crew):
    await crew.sheet("Scout", "Dexterity 2", crew.person("dee"), system="bind")
    await crew.gm.do("zebra lead", leader="Bri", members="Alberto", now=True, rolled="1")
    card = await crew.gm.opens("call", roll="Dexterity", members="Alberto, Scout", target="9")
    assert "Alberto 90% to succeed" in card, "7 × 2 + 3 carried + 10 − 9"
    assert "Scout 58% to succeed" in card, "7 or more on 2d6"
    await rolls(crew, crew.bo, card, 20)
    await crew.gm.adjust(card, "Roll…", target="5")
    assert "has rolled, and needs one more die" in card
    crew.dice(2, 1, 1)
    await crew.gm.react(card)
    assert "Alberto Normal Success\nrolls 20 then 2 against 22" in card
    assert "Scout 4 · Failure\nrolls 2d6 (1, 1) + 2 = 4 against TN 5" in card
    await crew.refuses(crew.gm.do("call", roll="Nerve", rule="order"), "Type the dice too")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bands": "6- a, 7+ b", "rule": "all"}, "no success to count"),
        ({"bands": "6- a, 7+ b", "target": "3"}, "one or the other"),
        ({"target": "1d6"}, "a number or a stat"),
        ({"target": "<= Stealth", "rule": "total"}, "against a number"),
        ({"roll": "1d20; 1d6"}, "one roll"),
        ({"roll": "101d6"}, "100 dice at most"),
        ({"rule": "all", "now": True}, "needs a target"),
    ],
)
async def test_refusals(party, options, message):
    await party.refuses(party.gm.do("call", **{"roll": "1d20"} | options), message)


async def test_a_secret_call_shows_players_nothing(party):
    card = (await party.gm.do("call", secret=True, members="Ann, Bo", **SNEAK)).card
    told = [await rolls(party, player, card, 12) for player in (party.ann, party.bo)]
    seen = "".join(it.text for it in (*told, card))
    assert not any(it in seen for it in ("17", "14", "Success", "Stealth ·"))
    assert "Call" not in await party.ann.do("history")
    assert "2 of 2 succeed" in await party.gm.press(card, "View")


async def test_no_npcs_stat_can_be_worked_out(party):
    await party.sheet("Ogre", "Stealth 7")
    card = await party.gm.opens("call", members="Ogre", **SNEAK)
    await party.refuses(party.ann.do("call", members="Ogre", **SNEAK), "Only a GM")
    assert "%" not in card.text + (await party.ann.press(card, "Details")).text
    assert "75% to succeed" in await party.gm.press(card, "Details")
    await party.gm.do("confirm", rolled="19")
    seen = card.text + (await party.ann.press(card, "Details")).text
    assert "Ogre Success" in seen
    assert not any(it in seen for it in ("19", "26", "7"))
    await party.refuses(party.ann.press(card, "Go again"), "Only a GM")


async def test_a_saved_call_is_one_command_and_has_no_old_dice(party):
    card = await party.gm.opens("call", **SNEAK)
    await rolls(party, party.ann, card, 8)
    await party.gm.do("action save", name="Sneak", action="1")
    assert "Ann 65% to succeed" in await party.gm.opens("action open", name="Sneak")


async def test_five_hundred_members(party):
    crowd = f"{'G' * 60} x496 (Stealth 1), everyone"
    card = await party.gm.opens("call", members=crowd, rule="half", **SNEAK)
    await party.gm.react(card)
    assert "of 496 succeed" in card
    file = await (
        await party.ann.press(await party.ann.press(card, "Details"), "As a file")
    ).note.file()
    assert file.count(b"GGG ") == 496


@pytest.fixture
async def order(party):
    """Bo 12, Ann 10, Orc 10."""
    await party.ann.do("notify")
    return await party.gm.opens(
        "call",
        roll="Stealth",
        members="Ann, Bo, Orc (HP 7/7)",
        rule="order",
        now=True,
        rolled="5 10 10",
    )


async def test_the_finished_card_keeps_the_turn(party, order):
    assert "Round 1: Bo\nBo\nAnn\nOrc\nInitiative: Bo (12) · Ann (10) · Orc (10)" in order
    await party.refuses(party.ann.press(order, "Next"), "whoever's turn it is")
    await party.bo.press(order, "Next")
    assert party.ann.mention in posts(party.channel)[-1]
    await party.restart()
    await party.ann.press(order, "Next")
    await party.refuses(party.ann.press(order, "Back"), "Only a GM")
    await party.gm.press(order, "Next")
    assert "Round 2: Bo" in order
    assert party.bo.mention not in "".join(it.text for it in posts(party.channel))
    await party.gm.press(order, "Back")
    assert "Round 1: Orc" in order
    await party.gm.choose(await party.gm.manage(order, "Members…"), "Remove…", "Orc")
    assert "Round 2: Bo" in order
    assert "Orc" not in order


async def test_latecomers_roll_into_place_and_can_be_undone(party, order):
    party.dice(12)
    await party.cy.press(order, "Join")
    assert "Bo (12) · Cy (11) · Ann (10)" in order
    await party.refuses(party.cy.press(order, "Join"), "already in this order")
    await party.refuses(party.gm.do("undo", action="1"), "#2 Into the turn order")
    await party.gm.do("undo")
    assert "Cy" not in order
    order = Order(order)
    await party.bo.press(order, "Next")
    await party.gm.do("undo")
    assert "Undone" in order
    assert "Next" not in order.controls


async def test_an_order_follows_its_scene_and_an_export(party, order):
    await party.bo.press(order, "Next")
    export = await (await party.gm.do("campaign export")).note.file()
    gm = party.gm.within(party.guild.create_text_channel("other"))
    await gm.do("campaign import", file=("c.json", export), name="Moved")
    moved = (await gm.manage(await gm.do("history", action="1"), "Post it here")).card
    await gm.press(moved, "Next")
    assert "Round 1: Orc" in moved
    await gm.manage(moved, "End the scene")
    assert "Ended with its scene, in round 1" in moved
    assert "Round 1: Ann" in order
