"""A battle or a contest is as if only its standing rounds had been played."""

import json
import re

import pytest

from bot.games.zebra.battle.field import Field
from tests.bot.games.zebra.test_battle import MISSES, SKIRMISH, latest, play, targets

RACE = {"members": "Berthomeu", "opponents": "Alberto", "mastery": "Strength"}
WIN, LOSE, EVEN = (5, 15), (15, 5), (15, 15)


@pytest.fixture
async def skirmish(crew):
    await crew.bo.do("sheet set", stats="Nimbleness 6")
    return await crew.gm.opens("battle start", **SKIRMISH)


async def correction(table, card):
    """The card that Correct opens, once any later rounds are given up."""
    answer = await table.gm.manage(card, "Correct")
    if agree := [label for label in answer.note.controls if label.startswith("Undo all")]:
        answer = await table.gm.press(answer, agree[0])
    return answer.card


async def confirm(table, card):
    await table.gm.press(card, "Confirm")
    if "look again" in card:
        await table.gm.press(card, "Confirm")
    assert "Confirmed by" in card
    return latest(table)


async def moves_of(table, card, fighter):
    return await table.gm.choose(await table.gm.manage(card, "Moves…"), "Fighters…", fighter)


async def rounds(table, card, *dice):
    """The cards of some rounds, and then of the open one."""
    cards = [card]
    for faces in dice:
        cards.append(await play(table, cards[-1], *faces))
    return cards


async def test_a_weapon_changed_in_a_correction_is_kept(crew):
    first = await crew.gm.opens("battle start", weapon="Dagger", **SKIRMISH)
    await play(crew, first, 5, 19, 19, 19)
    fixed = await correction(crew, first)
    await crew.gm.choose(await moves_of(crew, fixed, "Berthomeu"), "Weapon…", "Katana")
    assert "Fights with Dagger" in await crew.shown("Berthomeu"), "until it is confirmed"
    await confirm(crew, fixed)
    assert "Berthomeu hits Guard 1: 1 Skull at level 3\nrolls 5 against 12" in fixed
    assert "Fights with Katana" in await crew.shown("Berthomeu")
    assert "Fights with Dagger" in await crew.shown("Alberto")


async def test_a_weapon_wielded_during_a_correction_is_kept(crew):
    first = await crew.gm.opens("battle start", weapon="Dagger", **SKIRMISH)
    await play(crew, first, 5, 19, 19, 19)
    fixed = await correction(crew, first)
    await crew.gm.do("weapon wield", name="Katana", members="Berthomeu")
    await crew.gm.press(await crew.gm.manage(first, "Correct"), "Undo all 2, and correct")
    await confirm(crew, fixed)
    assert "Berthomeu hits Guard 1: 1 Skull at level 3" in fixed
    assert "Fights with Katana" in await crew.shown("Berthomeu")


async def test_one_who_no_longer_fled_fights_in_the_replayed_round(crew, skirmish):
    second = await play(crew, skirmish, *MISSES)
    await crew.gm.do("battle move", move="flee", members="Alberto")
    _, third, _ = await rounds(crew, second, (19, 5, 19, 19), (19, 19, 19))
    fixed = await correction(crew, second)
    await crew.gm.press(await moves_of(crew, fixed, "Alberto"), "Attack")
    await confirm(crew, fixed)
    replay = await correction(crew, third)
    crew.dice(7)
    fourth = await confirm(crew, replay)
    assert "Alberto hits Guard 2: 1 Skull at level 1\nrolls 7 against 14" in replay
    assert "round 4" in fourth
    assert "2 against 2" in fourth


async def test_a_replayed_round_has_the_wounds_of_the_corrected_one(crew):
    first = await crew.gm.opens("battle start", weapon="Katana", **SKIRMISH)
    _, second, _ = await rounds(crew, first, (1, 19, 19, 19), (19, 19, 19))
    assert "1 falls" in first
    fixed = await correction(crew, first)
    await crew.gm.adjust(fixed, "Arms…", weapon="Bare hands")
    await confirm(crew, fixed)
    replay = await correction(crew, second)
    assert "2 against 2" in replay
    assert (await targets(crew, replay))["Berthomeu"] == "Guard 1"
    assert "round 3" in await confirm(crew, replay)


async def test_a_replayed_round_counts_from_the_corrected_score(crew):
    first = await crew.gm.opens("zebra contest", first_to=3, **RACE)
    _, second, third, _ = await rounds(crew, first, WIN, (5, 11), WIN)
    assert "Berthomeu: 3 · Alberto: 0" in third
    fixed = await correction(crew, second)
    await crew.gm.adjust(fixed, "Numbers…", opponent_mastery="Strength + 1")
    await confirm(crew, fixed)
    assert "It is even" in fixed
    replay = await correction(crew, third)
    fourth = await confirm(crew, replay)
    assert "A round to Berthomeu" in replay
    assert "Berthomeu: 2 · Alberto: 0" in replay
    assert "round 4" in fourth


async def test_no_round_is_replayed_out_of_turn(crew):
    first = await crew.gm.opens("zebra contest", first_to=3, **RACE)
    _, second, _ = await rounds(crew, first, WIN, WIN)
    await crew.gm.press(await crew.gm.do("undo", action="1"), "Undo all 2")
    await correction(crew, second)
    await crew.refuses(crew.gm.do("confirm", action="5"), "not the round that comes next")


@pytest.mark.parametrize("cancelled", [False, True])
@pytest.mark.parametrize("how", ["correct 1", "correct 2", "undo 1", "undo 2"])
async def test_what_was_done_on_the_open_round_stands(crew, skirmish, how, cancelled):
    await crew.cy.do("sheet set", stats="Dexterity 5")
    cards = await rounds(crew, skirmish, MISSES, MISSES)
    await crew.gm.do("battle add", members="Marine x2 (Dexterity 5)")
    await crew.cy.reach(cards[2], "Join")
    await crew.bo.do("battle move", move="flee")
    await crew.ann.do("battle move", move="attack", target="Marine 2", weapon="Sabre")
    if cancelled:
        await crew.gm.react(cards[2], "❌")
    verb, number = how.split()
    if verb == "correct":
        fixed = await correction(crew, cards[int(number) - 1])
        await confirm(crew, fixed)
        assert not re.search("Marine|Brilliantine|flee", fixed.text)
    elif number == "1":
        await crew.gm.press(await crew.gm.do("undo", action="1"), "Undo all 2")
    else:
        await crew.gm.do("undo", action="2")
    card = latest(crew)
    assert f"round {int(number) + (verb == 'correct')}" in card
    assert "3 against 4" in card
    assert "Alberto fleeing" in await crew.gm.reach(card, "Details")
    assert (await targets(crew, card))["Berthomeu"] == "Marine 2"
    assert not cards[2].controls
    await confirm(crew, card)
    assert "Fights with Sabre" in await crew.shown("Berthomeu")


@pytest.mark.parametrize("ended", [1, 2])
@pytest.mark.parametrize("then", ["undo", "undo 1", "correct", "correct and undo", "export"])
async def test_later_moves_outlast_a_correction_that_ends_the_battle(crew, ended, then):
    gm = crew.gm
    await crew.cy.do("sheet set", stats="Dexterity 5")
    sides = SKIRMISH | {"members": "Berthomeu", "opponents": "Rat (Dexterity 2)"}
    hit_in_its_round = [(19, 19)] * (ended - 1) + [(1, 19)]
    cards = await rounds(crew, await gm.opens("battle start", **sides), *hit_in_its_round)
    await crew.cy.reach(cards[-1], "Join")
    await play(crew, cards[-1], 19, 19, 19)
    await gm.do("battle add", members="Marine x2 (Dexterity 5)")
    await crew.ann.do("battle move", move="wait")
    fixed = await correction(crew, cards[ended - 1])
    await gm.adjust(fixed, "Arms…", weapon="Katana")
    await confirm(crew, fixed)
    assert "Won by Berthomeu" in fixed

    if then.startswith("correct"):
        again = await correction(crew, fixed)
        if then == "correct":
            await gm.adjust(again, "Arms…", weapon="Bare hands")
        await confirm(crew, again)
    if then == "export":
        export = await (await gm.do("campaign export")).note.file()
        crew = await crew.another_server()
        await crew.gm.do("campaign import", file=("c.json", export), name="Moved")
    if then == "undo 1" and ended == 2:
        await gm.press(await gm.do("undo", action="1"), "Undo all 2")
    elif then != "correct":
        await crew.gm.do("undo")
    assert "2 against 3" in latest(crew)
    assert "Berthomeu waiting" in await crew.gm.reach(latest(crew), "Details")


async def test_correcting_the_end_does_not_say_that_nobody_is_left(crew, skirmish):
    await crew.gm.do("battle end")
    assert "The battle is over" in await correction(crew, skirmish)


async def test_a_player_who_resumes_a_round_does_not_manage_it(crew, skirmish):
    second = await play(crew, skirmish, *MISSES)
    await crew.gm.react(second, "❌")
    resumed = (await crew.ann.press(second, "Resume")).card
    assert "2 against 2" in resumed
    panel = await crew.ann.press(resumed, "Manage…")
    assert list(panel.note.controls) == ["Join", "Nudge", "Details"]


async def test_a_round_that_was_cancelled_twice_has_one_card(crew, skirmish):
    second = await play(crew, skirmish, *MISSES)
    await crew.gm.react(second, "❌")
    resumed = (await crew.gm.press(second, "Resume")).card
    await crew.gm.adjust(resumed, "Arms…", weapon="Sabre")
    await crew.gm.react(resumed, "❌")
    assert "Weapon: Sabre" in (await crew.gm.press(second, "Resume")).card
    await crew.gm.press(resumed, "Resume")
    assert re.findall(r"round \d", (await crew.gm.do("pending")).text) == ["round 2"]
    await crew.gm.do("undo")
    await crew.gm.press(second, "Resume")
    assert re.findall(r"round \d", (await crew.gm.do("pending")).text) == ["round 1"]


async def test_a_later_card_stores_only_what_was_changed_on_it(crew, skirmish):
    await play(crew, skirmish, *MISSES)
    await crew.gm.do("battle move", move="wait", members="Alberto")
    [(setup,)] = crew.sql("SELECT json_extract(body, '$.draft') FROM actions WHERE number = 2")
    [(alberto,)] = crew.sql("SELECT id FROM things WHERE name = 'Alberto'")
    assert json.loads(setup)["changes"] == {f"moves/{alberto}": "wait", f"targets/{alberto}": None}


@pytest.mark.parametrize("played", [0, 1])
async def test_undoing_the_end_opens_the_round_again(crew, skirmish, played):
    await rounds(crew, skirmish, *[MISSES] * played)
    await crew.gm.do("battle end")
    await crew.gm.do("undo")
    card = latest(crew)
    assert f"round {played + 1}" in card
    await play(crew, card, 5, 19, 19, 19)
    assert "Berthomeu hits Guard 1" in card


async def test_undoing_a_battle_that_was_won_in_round_1_opens_it_again(crew):
    sides = SKIRMISH | {"members": "Berthomeu", "opponents": "Rat (Dexterity 2)"}
    first = await crew.gm.opens("battle start", weapon="Katana", **sides)
    await play(crew, first, 1, 19)
    assert "Won by Berthomeu" in first
    await crew.gm.do("undo")
    assert "#2 · round 1" in latest(crew)
    assert "round 2" in await play(crew, latest(crew), 19, 19)


@pytest.mark.parametrize("first_to", ["2", "1", ""])
async def test_lowering_first_to_gives_it_to_the_leader(crew, first_to):
    first = await crew.gm.opens("zebra contest", first_to=5, **RACE)
    *_, third = await rounds(crew, first, LOSE, LOSE)
    await crew.gm.adjust(third, "Numbers…", first_to=first_to)
    assert "Won by Alberto" in third
    crew.dice(*WIN)
    await confirm(crew, third)
    assert "Won by Alberto" in third
    assert tuple(crew.chance.faces) == WIN, "nothing is rolled"
    assert not crew.sql("SELECT 1 FROM actions WHERE state = 'open'")


async def test_lowering_first_to_at_a_tie_plays_on(crew):
    first = await crew.gm.opens("zebra contest", first_to=5, **RACE)
    *_, third = await rounds(crew, first, WIN, LOSE)
    await crew.gm.adjust(third, "Numbers…", first_to="1")
    _, fourth, _ = await rounds(crew, third, EVEN, LOSE)
    assert "Won by Alberto" in fourth


async def test_reinforcements_join_their_squads(crew):
    sides = SKIRMISH | {"members": "Berthomeu, Sailor x2 (Dexterity 5)"}
    card = await crew.gm.opens("battle start", **sides)
    await crew.gm.do("battle add", members="Sailor x2")
    assert "5 against 2" in card
    await crew.gm.do("battle add", members="Guard x1, Sailor x1, Dog (Dexterity 4)")
    assert "6 against 4" in card
    await crew.gm.do("battle add", members="Sailor x1", side="Guard")
    assert "6 against 5" in card


@pytest.mark.parametrize("had_it", [False, True])
async def test_a_weapon_wielded_in_round_1_holds(crew, had_it):
    if had_it:
        await crew.ann.do("weapon wield", name="Katana")
    first = await crew.gm.opens("battle start", weapon="Dagger", **SKIRMISH)
    await crew.ann.do("weapon wield", name="Katana")
    crew.dice(5, 19, 19, 19)
    await confirm(crew, first)
    assert "Berthomeu hits Guard 1: 1 Skull at level 3" in first
    assert "Fights with Katana" in await crew.shown("Berthomeu")
    assert "Fights with Dagger" in await crew.shown("Alberto")


async def test_one_who_has_fled_or_fallen_is_told_so(crew, skirmish):
    await crew.gm.do("battle move", move="flee", members="Alberto")
    second = await play(crew, skirmish, 19, 5, 19, 19)
    await crew.refuses(crew.bo.press(second, "My move"), "Alberto has fled")
    await crew.refuses(crew.bo.do("battle move", move="attack"), "Alberto has fled")
    await crew.gm.do("wounds add", members="Berthomeu", level=5)
    await crew.refuses(crew.ann.press(second, "My move"), "Berthomeu is left as dead")


@pytest.mark.parametrize("how", ["move", "weapon", "wield"])
async def test_a_shooter_who_turns_to_attack_gives_up_a_screened_target(crew, how):
    sides = SKIRMISH | {"opponents": "Guard (Dexterity 5), Archer (Dexterity 5, Musket)"}
    first = await crew.gm.opens("battle start", **sides)
    await crew.gm.do("battle move", move="shoot", members="Berth", weapon="Musket", target="Archer")
    second = await play(crew, first, *MISSES)
    assert (await targets(crew, second))["Berthomeu"] == "Archer"
    if how == "move":
        await crew.ann.do("battle move", move="attack")
    elif how == "weapon":
        await crew.ann.choose(await crew.ann.press(second, "My move"), "Weapon…", "Sabre")
    else:
        await crew.ann.do("weapon wield", name="Sabre")
    assert (await targets(crew, second))["Berthomeu"] == "Guard"


@pytest.mark.parametrize("leader", ["leader", "opponent_leader"])
async def test_a_leader_leads_only_the_first_round(crew, leader):
    sides = SKIRMISH | {"opponents": "Guard x2 (Dexterity 5, Cleverness 5, Nerve 5)"}
    first = await crew.gm.opens("battle start", **sides, **{leader: "Brilliantine"})
    _, second, third = await rounds(crew, first, (1, 5, 5, *MISSES), MISSES)
    assert "Brilliantine" in first
    assert "Brilliantine" not in second.text + third.text
    [(rolls,)] = crew.sql(
        "SELECT json_array_length(body, '$.play.rolls') FROM journal WHERE action = 2"
    )
    assert rolls == 4


async def test_a_round_and_the_next_card_work_out_their_sides_once_each(
    crew, skirmish, monkeypatch
):
    second = await play(crew, skirmish, *MISSES)
    made, make = [], Field.__init__
    monkeypatch.setattr(Field, "__init__", lambda *given: made.append(make(*given)))
    assert "round 3" in await play(crew, second, 5, 5, 5, 5)
    assert len(made) == 2
