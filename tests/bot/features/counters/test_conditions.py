"""Conditions, and the turn order that counts their rounds."""

import re

import pytest

from tests.support.counters import held
from tests.support.orders import Order


async def borne(table, name):
    found = re.search(r"Conditions: (.*)", await table.shown(name))
    return found[1] if found else ""


async def change(table, amounts, on="Ann"):
    return await table.gm.do("counter change", amounts=amounts, on=on)


async def fight(table, members="Ann, Bo", rolled="15 10"):
    options = {"roll": "1d20", "rule": "order", "now": True}
    return Order(await table.gm.opens("call", members=members, rolled=rolled, **options))


async def press(table, card, *labels):
    for label in labels:
        await table.gm.press(card, label)


async def undo_last(table):
    return await table.gm.do("undo", action=list(table.labels().values())[-1])


async def test_worked_example_4(band):
    card = await fight(band)
    await change(band, "Blessed 2 rounds", "Ann, Bo")
    left = [(2, 2), (2, 1), (1, 1), (1, 0), (0, 0)]
    turns = ["1: Bo", "2: Ann", "2: Bo", "3: Ann", "3: Bo"]
    words = {2: "Blessed 2 rounds", 1: "Blessed 1 round", 0: ""}
    for turn, (ann, bo) in zip(turns, left, strict=True):
        await press(band, card, "Next")
        assert f"Round {turn}" in card
        assert (await borne(band, "Ann"), await borne(band, "Bo")) == (words[ann], words[bo])
        assert ("Bo is no longer Blessed" in card) == (turn == "3: Ann")
        assert ("Ann is no longer Blessed" in card) == (turn == "3: Bo")
    await band.restart()
    for ann, bo in left[-2::-1]:
        await press(band, card, "Back")
        assert (await borne(band, "Ann"), await borne(band, "Bo")) == (words[ann], words[bo])
        assert "no longer" not in card


async def test_one_given_before_the_fight_counts_the_first_turn(band):
    await change(band, "Hasted 1 round")
    card = await fight(band)
    assert "Hasted 1" in card
    await press(band, card, "Next")
    assert "Ann is no longer Hasted" in card


async def test_playing_the_turn_of_its_giving_again_does_not_count(band):
    card = await fight(band)
    await press(band, card, "Next")
    await change(band, "Hasted 1 round", "Bo")
    await press(band, card, "Back", "Next", "Next", "Back", "Next")
    assert await borne(band, "Bo") == "Hasted 1 round"


async def test_giving_it_again_starts_it_anew_and_undo_puts_the_old_one_back(band):
    await change(band, "Blessed 2 rounds")
    card = await fight(band)
    await press(band, card, "Next", "Next")
    await change(band, "blessed for 2 rounds")
    assert "Ann Blessed 1 round" in await undo_last(band)
    await change(band, "Blessed 2 rounds")
    await press(band, card, "Next")
    assert await borne(band, "Ann") == "Blessed 2 rounds"


async def test_back_does_not_bring_back_what_was_undone(band):
    card = await fight(band)
    await change(band, "Stunned 1 round", "Bo")
    await press(band, card, "Next", "Next")
    await undo_last(band)
    await press(band, card, "Back")
    assert "Stunned" not in card


async def test_a_turn_that_comes_by_anothers_leaving_counts(band):
    card = await fight(band, "Ogre, Ann, Bo", "15 10 5")
    await change(band, "Stunned 1 round")
    answer = await band.gm.do("sheet delete", character="Ogre")
    for label in [label for label in answer.note.controls if label.startswith("Delete")]:
        await band.gm.press(answer, label)
    await press(band, card, "Next")
    assert "Ann is no longer Stunned" in card


async def test_a_corrected_order_goes_on_counting(band):
    card = await fight(band)
    await change(band, "Stunned 1 round", "Bo")
    await press(band, card, "Next")
    fixed = (await band.gm.manage(card, "Correct")).card
    await band.gm.react(fixed)
    await press(band, fixed, "Next")
    assert "Bo is no longer Stunned" in fixed


async def test_those_with_rounds_end_with_their_own_scene(band):
    away = band.gm.within(band.guild.create_text_channel("away"))
    await away.do("scene start")
    await away.do("counter change", amounts="Hasted 9 rounds", on="Ann")
    await change(band, "Prone, Blessed 3 rounds", "Ann, Ogre")
    ended = (await band.gm.do("scene end")).card
    assert "Ann no longer Blessed" in ended
    assert "Ogre" not in ended
    assert (await borne(band, "Ann"), await borne(band, "Ogre")) == (
        "Hasted 9 rounds · Prone",
        "Prone",
    )
    await undo_last(band)
    await away.do("scene end")
    assert await borne(band, "Ann") == "Prone · Blessed 3 rounds"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("prone", "Prone"),
        ("on fire, HP -3", "On fire"),
        ("Blessed: 3 rounds", "Blessed 3 rounds"),
        ("Blessed (3 rounds)", "Blessed 3 rounds"),
        ("Béni pendant 3 tours", "Béni 3 rounds"),
        ("Stunned 1d4+1 rounds", "Stunned 3 rounds"),
        ('"Wit"', "Wit"),
        ("A_[b]<@&>", "A_[b]<@&>"),
    ],
)
async def test_ways_to_type_one(band, typed, shown):
    band.dice(2)
    assert shown in (await band.ann.do("counter change", amounts=typed)).card
    assert await borne(band, "Ann") == shown
    assert not held(band, shown.split()[0])


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("HP", "HP is a counter or a stat"),
        ("wits", "Wits is a counter or a stat"),
        ("HP 3 rounds", "HP is a counter or a stat"),
        ("HP lots", "If you meant HP"),
        ("Witz", "If you meant Wits"),
        ("HP5", "cannot read"),
        ("Prnoe", "did you mean Prone"),
        ("not Prone", "type: Prone none"),
        ("-Prone", "cannot read"),
        ("Prone 1", "looks like a condition"),
        ("Prone -1", "looks like a condition"),
        ("Blessed 3 minutes", "cannot read"),
        ("Blessed 0 rounds", "number of rounds"),
        ("Blessed 1001 rounds", "number of rounds"),
    ],
)
async def test_a_slip_is_no_condition(band, typed, why):
    await band.refuses(change(band, f"Hidden, {typed}"), why)


async def test_a_number_alone_may_be_rounds_or_a_counter(band):
    await band.gm.press(await change(band, "Blessed 3"), "A condition, for so many rounds")
    await band.gm.press(await change(band, "Frightened 2"), "A counter called Frightened")
    assert "Frightened 1" in await change(band, "Frightened -1")
    assert await borne(band, "Ann") == "Blessed 3 rounds"


async def test_taking_one_off_and_whose_they_are(band):
    await change(band, "Prone", "Crew")
    assert "Ann no longer Prone" in (await band.ann.do("counter change", amounts="prone none")).card
    assert (await borne(band, "Ann"), await borne(band, "Bo")) == ("", "Prone")
    await band.refuses(band.ann.do("counter change", amounts="Prone none", on="Crew"), "Only a GM")
    await band.refuses(band.ann.do("counter change", amounts="Prone", on="Ogre"), "Only a GM")
    await band.refuses(change(band, "Prone", "campaign"), "Only a character")
    await band.refuses(band.ann.do("counter give", amounts="HP 2 rounds", to="Bo"), "hand over")
    assert "Bo no longer Prone" in await change(band, "Prone none", "Crew")


async def test_each_rolls_for_each(band):
    band.dice(4, 2)
    answer = await change(band, "HP -1d6 each", "Ann, Bo")
    assert "Ann HP 16/20" in answer
    assert "Bo HP 18/20" in answer


async def test_a_character_has_a_limit(band):
    names = [f'"Hex {chr(97 + n // 26)}{chr(97 + n % 26)}"' for n in range(51)]
    await change(band, ", ".join(names[:50]))
    await band.refuses(change(band, names[50]), "50 conditions at most")
    assert "46 more" in await fight(band)
