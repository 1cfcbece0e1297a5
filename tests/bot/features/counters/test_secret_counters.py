"""A GM's clocks. That players are answered as if there were none is in test_same_answers.py."""

import pytest

from tests.support.counters import last
from tests.support.table import posts


async def change(table, amounts, on="campaign", **options):
    return await table.gm.do("counter change", amounts=amounts, on=on, **options)


async def show(person, on="campaign"):
    return await person.do("counter show", on=on)


def public(table):
    return "\n".join(post.text for post in posts(table.channel) if not post.private)


@pytest.fixture
async def doomed(band):
    assert "Campaign (secret) Doom 1/6" in (await change(band, "Doom 1/6", secret=True)).note
    return band


async def test_it_stays_secret_until_it_is_shown(doomed):
    board = (await doomed.gm.press(await show(doomed.gm), "Post as a board")).card
    doomed.dice(3)
    answer = await change(doomed, "doom +1d4, Day +1")
    assert "Day 1" in answer.card
    assert "Doom 4/6" in answer.note
    assert "1d4" in answer.note
    assert "Doom 1/6 → 4/6" in await doomed.gm.do("history")
    assert await doomed.gm.complete("counter change", "amounts", "Do") == ["Doom"]
    await doomed.gm.do("undo", action=last(doomed))
    await change(doomed, "Doom +1")
    await doomed.restart()
    assert "Doom" not in public(doomed)
    assert "1d4" not in public(doomed)

    shown = await doomed.gm.press(await show(doomed.gm), "Show to all: Doom")
    assert "Campaign Doom 2/6" in shown.card
    assert "Doom 2/6" in board
    assert "Doom 3/6" in (await change(doomed, "Doom +1")).card
    history = await doomed.ann.do("history")
    assert "Doom none → 2/6" in history
    assert "1/6" not in history
    assert "secret" not in history


async def test_undoing_what_came_before_the_showing_hides_it_again(doomed):
    await change(doomed, "Doom +2")
    tick = last(doomed)
    assert "Doom 4/6" in (await change(doomed, "Doom +1", secret=False)).card
    asked = await doomed.gm.do("undo", action=tick)
    await doomed.gm.press(asked, next(iter(asked.note.controls)))
    assert "Doom" not in await show(doomed.ann)
    assert "Campaign (secret)\nDoom 1/6" in await show(doomed.gm)


async def test_the_first_clock_is_undone_by_itself(doomed):
    first = last(doomed)
    await change(doomed, "Alarm 2/4", secret=True)
    assert "Undone" in await doomed.gm.do("undo", action=first)
    assert "Campaign (secret)\nAlarm 2/4\n" in await show(doomed.gm)


async def test_hiding_one_asks_and_loses_nothing(band):
    await change(band, "Debt 40", "Ann")
    asked = await change(band, "Debt +Wits", "Ann", secret=True)
    assert "Ann (secret) Debt 41" in (await band.gm.press(asked, "Hide it from now on")).note
    assert "Debt" not in await band.ann.do("sheet show")
    assert "41" not in await band.ann.do("history")
    await band.gm.do("undo", action=last(band))
    assert "Debt 40" in await band.ann.do("sheet show")


async def test_a_players_counter_of_the_same_name_is_another(band):
    await change(band, "Taint 5", "Ann", secret=True)
    assert "Taint 1 · +1" in await band.ann.do("counter change", amounts="Taint +1")
    asked = await change(band, "Taint +1", "Ann")
    assert "Taint 6" in await band.gm.press(asked, "The secret one")
    await band.refuses(change(band, "Taint", "Ann", secret=False), "Remove that one first")


async def test_removing_one_offers_nothing_to_the_campaign(doomed):
    assert "Doom: removed" in (await change(doomed, "Doom none")).note
    assert "Doom" not in public(doomed)


async def test_refusals(doomed):
    await doomed.gm.do("call", roll="1d20", members="Rat (HP 2/2)")
    for act, why in [
        (doomed.ann.do("counter change", amounts="Sin 1", secret=True), "Only a GM"),
        (change(doomed, "Prone", "Ann", secret=True), "cannot be secret"),
        (change(doomed, "Rage 1", "Rat", secret=True), "stand-in or a ship"),
        (
            doomed.gm.do("counter give", amounts="Doom 1", to="Ann", **{"from": "campaign"}),
            "Doom is secret",
        ),
        (change(doomed, "Doom"), "Doom is a counter"),
    ]:
        await doomed.refuses(act, why)


async def test_clocks_and_conditions_go_out_and_come_back_in_an_export(doomed):
    await change(doomed, "Blessed 2 rounds", "Ann")
    options = {"roll": "1d20", "rule": "order", "now": True, "rolled": "9 5"}
    await doomed.gm.press(await doomed.gm.opens("call", members="Ann, Bo", **options), "Next")
    export = await (await doomed.gm.do("campaign export")).note.file()
    other = await doomed.another_server()
    await other.gm.do("campaign import", file=("c.json", export))
    assert "Doom 1/6" in await show(other.gm)
    assert "Doom" not in await show(other.ann)
    assert "Doom" not in await other.ann.do("history")
    card = (await other.gm.do("pending", action="1")).card
    assert "Blessed 1" in card
    await other.gm.press(card, "Back")
    assert "Blessed 2" in card


async def test_in_french(doomed):
    await doomed.gm.do("campaign set", setting="language", value="fr")
    assert "Campagne (en secret) Doom 2/6" in await change(doomed, "Doom +1")
    assert "Ann Béni 2 rounds" in await change(doomed, "beni 2 tours", "Ann")
    assert "fin de l'état Béni" in await change(doomed, "Béni none", "Ann")
