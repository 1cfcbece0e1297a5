"""Battles and contests, played through the bot."""

import re

import pytest

from tests.support.table import posts

STATS = "Dexterity 5, Nerve 5, Cleverness 5"
BOARDING = {
    "members": f"everyone, Sailor x6 ({STATS}, Sabre)",
    "opponents": f"Guard x8 ({STATS}), Musketeer ({STATS}, Musket)",
    "mastery": "Dexterity",
    "opponent_weapon": "Dagger",
    "leader": "Brilliantine",
    "opponent_leader": "Captain (Nerve 6, Command 5)",
}
SKIRMISH = {
    "members": "Berthomeu, Alberto",
    "opponents": "Guard x2 (Dexterity 5)",
    "mastery": "Dexterity",
}
MISSES = [19] * 4


def latest(table):
    return [it for it in posts(table.channel) if not it.private and it.controls][-1]


async def play(table, card, *faces):
    table.dice(*faces)
    await table.gm.react(card)
    return latest(table)


async def targets(table, card):
    told = await table.gm.all_pages(await table.gm.reach(card, "Details"))
    return dict(re.findall(r"(?m)^(\w+(?: \d+)?) (?:on|shooting at) (\w+(?: \d+)?)", told))


@pytest.fixture
async def skirmish(crew):
    return await crew.gm.opens("battle start", **SKIRMISH)


async def test_a_boarding_is_one_command_and_a_tick_a_round(crew):
    await crew.cy.do("sheet set", stats="Cleverness 5, Dexterity 5")
    card = await crew.gm.opens("battle start", **BOARDING)
    assert "9 against 9" in card
    assert "Musketeer shooting at" in card
    for number in range(1, 40):
        assert f"round {number}" in card
        played, card = card, await play(crew, card)
        assert "Confirmed by gm" in played
        if card.id == played.id:
            break
    assert "Won by" in card
    assert "Fell: " in card
    assert not crew.sql("SELECT 1 FROM things WHERE json_extract(body, '$.dead')"), (
        "only a GM kills"
    )
    assert "Fights with Dagger" in await crew.shown("Guard 1")

    await crew.refuses(
        crew.ann.choose(card, "Heal one side…", "Heal Alberto's side: everything"), "Only a GM"
    )
    await crew.gm.choose(card, "Heal one side…", "Heal Alberto's side: everything")
    assert not re.search("Alberto|Sailor", (await crew.gm.do("wounds show")).text)
    await crew.gm.press(card, "End the scene")
    assert "Guard" not in await crew.gm.do("sheet list")


async def test_example_10_and_what_the_card_says(table):
    await table.sheet("Ann", "Strength 8, Dexterity 7", table.ann)
    await table.sheet("Bo", "Dexterity 6", table.bo)
    await table.bo.do("weapon wield", name="Dagger")
    await table.ann.do("weapon wield", name="Sabre")
    sides = {"members": "Ann, Bo", "opponents": "Guard (Sabre)", "opponent_mastery": "13"}
    card = await table.gm.opens(
        "battle start", mastery="Dexterity", rolled="9 12 12", now=True, **sides
    )
    assert "Ann hits Guard: 3 Skulls at level 2\nrolls 9 against 14" in card
    assert (
        "Guard misses Ann\nGuard takes 3 Skulls at level 2 and 1 Skull at level 2\nfrom Ann and Bo"
        in card
    )
    assert "round 2" in latest(table)
    assert latest(table).id > card.id
    assert "12 against 11" in await table.gm.reach(card, "Details")
    seen = card.text + latest(table).text + (await table.ann.reach(card, "Details")).text
    assert not re.search(r"against 11|Guard's fight roll|Guard's Skulls", seen)


async def test_the_leaders_roll_first_with_their_formulas(crew):
    await crew.gm.do("sheet set", character="Berthomeu", stats="Boarding 4")
    led = {
        "leader": "Bri",
        "leader_mastery": "Command + Boarding",
        "coordination": "Cleverness - Nerve + Boarding",
    }
    card = await crew.gm.opens(
        "battle start", rolled="1 15 19 19 19 19 19", now=True, **SKIRMISH | led
    )
    assert "rolls 19 against 16 · +4 carried" in card, (
        "12 + 3, and + 1 for 15 against 7 − 6 + 4 + 10"
    )
    assert "leads" not in latest(crew)
    assert "+4 carried" in latest(crew)


async def test_my_move_takes_two_taps_and_stands(crew, skirmish):
    await crew.ann.press(await crew.ann.press(skirmish, "My move"), "Attack Guard 2")
    assert (await targets(crew, skirmish))["Berthomeu"] == "Guard 2"
    await crew.refuses(
        crew.bo.press(await crew.bo.press(skirmish, "My move"), "Flee"), "no Nimbleness"
    )
    await crew.bo.do("sheet set", stats="Nimbleness 6")
    await crew.bo.press(await crew.bo.press(skirmish, "My move"), "Flee")
    crew.dice(19, 5, 19, 19)
    await crew.gm.press(skirmish, "Confirm")
    assert "Alberto flees" in skirmish
    second = latest(crew)
    assert await targets(crew, second) == {
        "Berthomeu": "Guard 2",
        "Guard 1": "Berthomeu",
        "Guard 2": "Berthomeu",
    }
    await crew.gm.do("battle end")
    assert "The battle is over" in second
    assert "Fled: Alberto" in second


async def test_who_may_move_whom(crew, skirmish):
    for options, message in [
        ({"members": "Alberto"}, "Only a GM may move Alberto"),
        ({"members": "Guard 1"}, "Only a GM may move"),
        ({"bonus": 2}, "Only a GM may give a bonus"),
        ({"move": "shoot"}, "nothing to shoot with"),
        ({"target": "Alberto"}, "cannot strike Alberto"),
    ]:
        await crew.refuses(crew.ann.do("battle move", **{"move": "attack"} | options), message)
    await crew.gm.do("battle move", move="shoot", members="Guard 2", weapon="Musket", bonus=3)
    await crew.refuses(crew.ann.do("battle move", move="attack", target="Guard 2"), "out of reach")
    await crew.gm.do("battle move", move="attack", members="Berthomeu", target="Guard 2")
    panel = await crew.gm.choose(await crew.gm.manage(skirmish, "Moves…"), "Fighters…", "Guard ×2")
    await crew.gm.press(panel, "Wait")
    assert "Guard ×2 waiting · bonus +3" in skirmish


async def test_everyone_else_keeps_their_target(crew):
    card = await crew.gm.opens("battle start", **SKIRMISH | {"opponents": "Guard x3 (Dexterity 5)"})
    card = await play(crew, card, *MISSES, 19)
    before = await targets(crew, card)
    await crew.gm.do("battle add", members="Shark x2 (Dexterity 6)", side="Sharks")
    assert "Sharks: 2 of 2 standing" in card
    await crew.gm.do("wounds add", members="Guard 3", level=5)
    await crew.gm.do("wounds heal", side="Guard", skulls=1)
    await crew.gm.adjust(card, "Members by name…", **{":remove": "Guard 1"})
    after = await targets(crew, card)
    assert (after["Alberto"], after["Guard 2"]) == (before["Alberto"], before["Guard 2"])
    assert after["Berthomeu"] != "Guard 1"
    assert "Guard 3" in after


async def test_undoing_round_2_cancels_round_3_and_opens_round_2_again(crew, skirmish):
    second = await play(crew, skirmish, *MISSES)
    third = await play(crew, second, 19, 19, 2, 19)
    await crew.refuses(crew.gm.do("undo", action="1"), "#2 Battle")
    await crew.gm.do("undo")
    assert "Cancelled" in third
    assert "Berthomeu unhurt" in await crew.ann.do("wounds show")
    again = latest(crew)
    assert "#4 · round 2" in again
    assert "round 3" in await play(crew, again, *MISSES)


async def test_correcting_a_round_keeps_its_dice_and_replaces_the_next(crew, skirmish):
    second = await play(crew, skirmish, 5, 19, 19, 19)
    fixed = (await crew.gm.manage(skirmish, "Correct")).card
    await crew.gm.adjust(fixed, "Arms…", weapon="Katana")
    await crew.gm.react(fixed)
    assert "Berthomeu hits Guard 1: 1 Skull at level 3" in fixed
    assert "Cancelled" in second
    assert re.findall(r"round \d", (await crew.gm.do("pending")).text) == ["round 2"]


async def test_a_battle_survives_a_restart_and_an_export_in_mid_round(crew, skirmish):
    await play(crew, skirmish, *MISSES)
    await crew.ann.do("battle move", move="wait")
    await crew.restart()
    export = await (await crew.gm.do("campaign export")).note.file()
    gm = crew.gm.within(crew.guild.create_text_channel("other"))
    await gm.do("campaign import", file=("c.json", export), name="Moved")
    card = (await gm.do("pending", action="2")).card
    await gm.do("confirm", rolled="19 19 19")
    assert "Berthomeu waits" in card
    assert "round 3" in posts(gm.channel)[-1].text + posts(gm.channel)[-2].text


async def test_a_saved_battle_starts_afresh(crew, skirmish):
    await play(crew, skirmish, *MISSES)
    await crew.gm.do("action save", name="Brawl", action="2")
    assert "round 1" in await crew.gm.opens("action open", name="Brawl")


async def test_250_against_250_fits_its_card(table):
    sides = {"members": f"{'A' * 60} x250 (Look 5)", "opponents": f"{'B' * 60} x250 (Look 5)"}
    card = await table.gm.opens("battle start", mastery="Look", **sides)
    assert "250 against 250" in card
    assert "round 2" in await play(table, card)
    assert "more" not in card


async def test_example_9_first_to_two(crew):
    sides = {"members": "Brilliantine, Alberto", "opponents": "Ox (Strength 6), Ass (Strength 5)"}
    card = await crew.gm.opens("zebra contest", mastery="Strength", first_to=2, **sides)
    assert "38% to win\nMastery 12" in card
    assert "19% to win\nMastery 8" in card
    for faces, told in [
        ((10, 9), "Alberto: 1 · Ox and Ass: 0"),
        ((5, 5), "It is even"),
        ((15, 5), "Alberto: 1 · Ox and Ass: 1"),
        ((1, 5), "Won by Brilliantine"),
    ]:
        played, card = card, await play(crew, card, *faces)
        assert told in played
    assert card.id == played.id
    await crew.gm.do("undo")
    assert "Alberto: 1 · Ox and Ass: 1" in latest(crew)


async def test_a_round_that_was_cancelled_can_be_resumed_once(crew, skirmish):
    second = await play(crew, skirmish, *MISSES)
    assert "Nobody is hurt" in skirmish
    await crew.gm.react(second, "❌")
    resumed = (await crew.gm.press(second, "Resume")).card
    assert "Battle #3 · round 2" in resumed
    await crew.gm.press(second, "Resume")
    assert "Battle #4 · round 3" in await play(crew, resumed, *MISSES)


async def test_a_round_that_an_undo_cancelled_is_not_resumed(crew, skirmish):
    second = await play(crew, skirmish, *MISSES)
    await crew.gm.do("undo")
    assert "Cancelled" in second
    assert not second.controls


async def test_nobody_wins_against_those_who_left_with_the_scene(crew, skirmish):
    second = await play(crew, skirmish, *MISSES)
    await crew.gm.press(await crew.gm.do("scene end"), "End the scene")
    await crew.gm.react(second)
    assert "The battle is over" in second
    assert "Dismissed: Guard ×2" in second
