"""A call with a leader and helpers, among all else that a campaign does."""

import re

import pytest

from tests.support.game_files import take_on
from tests.support.table import SIGNS


async def band(table, game="blades", stat="Prowl", scores=(2, 3, 1)):
    await take_on(table, game)
    players = {"Ann": table.ann, "Bo": table.bo, "Cy": table.cy}
    for (name, player), score in zip(players.items(), scores, strict=True):
        await table.sheet(name, f"{stat} {score}", player, system="any")
    return table


@pytest.fixture
async def crew(table):
    return await band(table)


async def prowl(table, **options):
    return await table.gm.opens("call", roll="Prowl", leader="Ann", **options)


async def moved(table):
    """Another server, with the campaign's export in it."""
    export = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    assert "is now played here" in await other.gm.do("campaign import", file=("c.json", export))
    return other


async def test_a_saved_call_keeps_its_leader_and_named_helper_and_no_dice(crew):
    await prowl(crew, members="Bo", now=True, rolled="1 2 6")
    await crew.gm.do("action save", name="Sneak", action="1")
    await crew.gm.do("scene end")
    card = await crew.gm.opens("action open", name="Sneak")
    assert "75% to succeed alone, 88% with help" in card, "1 − 1/4, and 1 − 1/8"
    await crew.gm.do("confirm", rolled="1 2 3")
    assert "Ann: 3 · Bad outcome" in card
    assert "Stress 2/9" in await crew.shown("Bo")


async def test_a_player_cannot_spend_anothers_stress_by_repeating_a_call(crew):
    card = await prowl(crew, members="Bo", now=True)
    await crew.gm.do("action save", name="Sneak", action="1")
    await crew.refuses(crew.ann.do("action open", name="Sneak"), "Only a GM")
    again = (await crew.ann.press(card, "Go again")).card
    await crew.ann.press(again, "Roll")
    assert "Waiting for the GM" in again
    assert "Stress 1/9" in await crew.shown("Bo")


async def test_todays_numbers_come_with_todays_file(crew):
    card = await prowl(crew, members="Bo", now=True, rolled="1 2 6")
    await take_on(crew, "pbta")
    correction = (await crew.gm.manage(card, "Correct")).card
    await crew.gm.manage(correction, "Use today's numbers")
    assert "83% to succeed alone" in correction, "2d6 + 2 makes 7 in 30 of 36"
    await crew.gm.manage(correction, "Use the numbers as they were")
    await crew.gm.press(correction, "Confirm")
    assert "Ann: 6 · Full success" in correction


async def test_a_saved_call_is_refused_in_a_game_with_no_helping(crew):
    await prowl(crew, members="Bo", now=True)
    await crew.gm.do("action save", name="Sneak", action="1")
    await take_on(crew, "coc7")
    await crew.refuses(crew.gm.do("action open", name="Sneak"), "no rule for helping")


async def test_an_export_carries_an_open_call_and_its_helpers_die(table):
    await band(table, "pf2e", "Athletics", (5, 5, 5))
    card = await table.gm.opens("call", roll="Athletics", target="20", leader="Ann")
    table.dice(20)
    await table.bo.press(card, "Roll")
    other = await moved(table)
    card = (await other.gm.do("pending", action="1")).card
    assert "Bo gives +2" in card
    table.dice(13)
    await other.gm.press(card, "Confirm")
    assert "Ann: 20 · Success" in card


async def test_an_imported_result_is_corrected_under_its_own_file_and_undone(crew):
    await prowl(crew, members="Bo", now=True, rolled="1 2 6")
    await take_on(crew, "pbta")
    other = await moved(crew)
    shown = await other.gm.do("history", action="1")
    correction = (await other.gm.manage(shown.posts[0], "Correct")).card
    await other.gm.react(correction)
    assert "Ann: 6 · Full success" in correction
    assert "Stress 1/9" in await other.shown("Bo")
    await other.gm.do("undo")
    assert "Stress 0/9" in await other.shown("Bo")
    assert "Stress 1/9" in await crew.shown("Bo")


async def test_the_end_of_a_scene_charges_no_helper_of_an_open_call(crew):
    await prowl(crew, members="Bo", now=True, rolled="1 2 6")
    card = await prowl(crew, members="Cy, Thug (Prowl 1)")
    await crew.gm.press(await crew.gm.do("scene end"), "End the scene")
    assert "dismissed: Thug" in card
    assert "Stress 1/9" in await crew.shown("Bo")
    assert "Stress 0/9" in await crew.shown("Cy")
    await crew.gm.do("confirm", action="2", rolled="1 2 6")
    assert "Ann: 6 · Full success" in card
    assert "Stress 1/9" in await crew.shown("Cy")


@pytest.mark.parametrize("button", ["Help", "Roll", "Roll with…", "Confirm", "Manage…"])
async def test_a_button_from_another_server_reaches_nothing(crew, button):
    card = await prowl(crew)
    other = await band(await crew.another_server())
    forged = await prowl(other)
    forged.stored.components = card.stored.components
    await crew.refuses(other.bo.press(forged, button), "that this server does not have")


async def test_a_leader_or_helper_of_another_server_is_not_found(crew):
    other = await crew.another_server()
    await take_on(other, "blades")
    await other.sheet("Zed", "Prowl 1", other.ann, system="any")
    for options in ({"leader": "Bo"}, {"leader": crew.bo.mention}, {"members": "Bo"}):
        call = other.gm.do("call", roll="Prowl", **{"leader": "Zed"} | options)
        await crew.refuses(call, "no character")


async def told_of_a_helped_check(table):
    """The markdown of every stage of a call in which helpers roll, and of one that they pay for."""
    texts = []
    for game, stat in (("blades", "Prowl"), ("shadowrun", "Agility")):
        await take_on(table, game)
        for name in ("Ann", "Bo", "Cy"):
            await table.gm.do("sheet set", character=name, stats=f"{stat} 2")
        card = await table.gm.opens("call", roll=stat, leader="Ann")
        helps, rolls, *_ = card.controls
        texts += [card.raw, *card.controls]
        await table.bo.press(card, helps)
        await table.cy.press(card, helps)
        texts += [card.raw, (await table.cy.press(card, helps)).note.raw]
        table.dice(1, 1, 1, 6, 1, 1, 2)
        await table.ann.press(card, rolls)
        table.chance.faces.clear()
        await table.gm.react(card)
        details = next(label for label in card.controls if "tails" in label)
        texts += [card.raw, *card.controls, (await table.gm.press(card, details)).note.raw]
    return "\n".join(texts)


async def test_the_plain_style_has_no_signs(crew):
    assert re.search(SIGNS, (await prowl(crew, now=True)).raw)
    await crew.gm.do("campaign set", setting="style", value="plain")
    told = await told_of_a_helped_check(crew)
    assert "Bo" in told
    assert not re.findall(rf"{SIGNS}|[🎲▰▱]", told)


async def test_french_has_no_english(crew):
    await crew.gm.do("campaign set", setting="language", value="fr")
    told = await told_of_a_helped_check(crew)
    assert "Mauvaise issue" in told
    assert "Complication critique" in told
    english = "alone|with|help|gives|leads|leader|sits|rolls?|success|succeed|outcome|glitch|the"
    assert not re.findall(rf"\b(?:{english})\b", told, re.IGNORECASE)
