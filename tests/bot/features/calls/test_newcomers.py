"""Someone with no sheet presses Roll or Join."""

import pytest

from tests.support.table import posts

SNEAK = {"roll": "1d20 + Stealth", "target": "13", "members": "Ann"}
EVE = {":name": "Eve", "Stealth": "4"}


@pytest.fixture
async def eve(party):
    return party.person("eve")


async def test_the_call_waits_for_the_form_even_across_a_restart(party, eve):
    card = await party.gm.opens("call", **SNEAK)
    form = await eve.press(card, "Roll")
    assert "eve is making a character" in card
    party.dice(2, 10)
    await party.ann.press(card, "Roll")
    assert "Awaited: eve" in card
    await party.restart()
    await eve.fill(form, EVE)
    assert "1 of 2 succeed" in card
    assert "Eve 14 · Success" in card
    assert "Done by eve" in card


async def test_it_waits_for_joins_form_too(party, eve):
    card = await party.gm.opens("call", **SNEAK)
    form = await eve.reach(card, "Join")
    await party.ann.press(card, "Roll")
    await eve.fill(form, EVE)
    assert "Eve 60% to succeed" in card
    await eve.press(card, "Roll")
    assert "Done by eve" in card


async def test_roll_with_asks_for_the_sheet_in_the_same_form(party, eve):
    card = await party.gm.opens("call", **SNEAK)
    party.dice(3, 8)
    await eve.fill(await eve.press(card, "Roll with…"), EVE | {":bonus": "1", ":edge": ["h"]})
    assert "Eve 13 · Success" in card


async def test_an_abandoned_form_holds_it_up_for_ten_minutes(party, eve):
    card = await party.gm.opens("call", **SNEAK)
    await eve.press(card, "Roll")
    party.dice(9)
    await party.ann.press(card, "Roll")
    await party.restart()
    await party.env.advance_time(500)
    assert "Roll" in card.controls
    await party.env.advance_time(130)
    assert "Ann: 14 · Success" in card


@pytest.mark.parametrize("button", ["Roll", "Join"])
@pytest.mark.parametrize("end", ["✅", "❌"])
async def test_what_was_typed_is_kept_when_the_gm_has_closed_the_call(party, eve, button, end):
    card = await party.gm.opens("call", **SNEAK)
    form = await eve.reach(card, button)
    await party.gm.react(card, end)
    assert "Roll" not in card.controls
    refused = await eve.fill(form, EVE | {"Stealth": "four"})
    form = await eve.press(refused, "Try again")
    assert "Eve's sheet is saved, but #1 was over" in await eve.fill(form, Stealth="4")
    assert "Stealth 4" in await party.shown("Eve")


async def test_a_form_that_is_late_for_initiative_rolls_into_the_order(party, eve):
    card = await party.gm.opens("call", roll="Stealth", rule="order", members="Ann")
    form = await eve.press(card, "Roll")
    party.dice(10, 6)
    await party.gm.react(card)
    await eve.fill(form, EVE)
    assert "Initiative: Ann (15) · Eve (10)" in card
    assert "Eve goes after Ann" in posts(party.channel)[-1]


async def test_join_on_an_order_makes_a_sheet(party, eve):
    card = await party.gm.opens(
        "call", roll="Stealth", rule="order", members="Ann", now=True, rolled="10"
    )
    party.dice(6)
    await eve.fill(await eve.reach(card, "Join"), EVE)
    assert "Eve (10)" in card
    fay = party.person("fay")
    form = await fay.reach(card, "Join")
    await party.gm.do("scene end")
    assert "Fay's sheet is saved" in await fay.fill(form, {":name": "Fay"})


async def test_roll_asks_for_a_stat_that_the_game_cannot_do_without(crew):
    dee = crew.person("dee")
    await crew.sheet("Dee", "Strength 5", dee)
    card = await crew.gm.opens("call", roll="1d20 + Nerve", members="Alberto")
    crew.dice(6)
    await dee.fill(await dee.press(card, "Roll"), Nerve="7")
    assert "Dee 13" in card


async def test_a_newcomer_can_be_forgotten(party, eve):
    card = await party.gm.opens("call", **SNEAK)
    await eve.press(card, "Roll")
    await party.gm.react(card)
    card = await party.gm.opens("call", **SNEAK)
    await eve.press(card, "Roll")
    await party.ann.press(card, "Roll")
    asked = await eve.press(await eve.do("privacy"), "Forget me")
    await eve.press(asked, "Forget me for good")
    assert str(eve.id) not in str(party.stored())
    await party.gm.react(card)
    assert "Confirmed by gm" in card


async def test_the_footer_says_when_it_will_finish_by_itself(party):
    assert "Finishes by itself" in await party.gm.opens("call", **SNEAK)
    assert "Waiting for the GM" in await party.ann.opens("call", **SNEAK)
    assert "Waiting for the GM" in await party.gm.opens("call", roll="d20", members="Orc (HP 1/1)")
