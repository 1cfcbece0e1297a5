"""The battles and contests of `tests/fixtures/2-battles` play on, undo and are corrected."""

import json
import re

import discord
import pytest

from tests.bot.games.zebra.test_battle import latest, targets
from tests.support.releases import FIXTURES, imported, reopened
from tests.support.table import Post

RELEASE = FIXTURES / "2-battles"


@pytest.fixture(params=[reopened, imported])
async def stored(request, tmp_path):
    async with request.param(RELEASE, tmp_path) as table:
        yield table


async def card_of(table, number):
    return (await table.gm.do("pending", action=str(number))).card


async def press_old(table, verb, number):
    """Press a button as the release wrote it."""
    [(campaign,)] = table.sql("SELECT DISTINCT campaign FROM actions")
    button = discord.ui.Button(label="Old", custom_id=f"m:{verb}:{campaign}:{number}")
    view = discord.ui.View().add_item(button)
    view.stop()
    old = await table.env.bot.get_partial_messageable(table.channel.id).send(view=view)
    return await table.gm.press(Post(table.channel, old.id), "Old")


async def corrected(table, number):
    """Correct an action with no change, and give the number of the correction."""
    answer = await press_old(table, "correct", number)
    if agree := [label for label in answer.note.controls if label.startswith("Undo all")]:
        await table.gm.press(answer, agree[0])
    [(new,)] = table.sql(
        "SELECT max(number) FROM actions WHERE json_extract(body, '$.correction.of') = ?", number
    )
    card = await card_of(table, new)
    await table.gm.press(card, "Confirm")
    assert "Confirmed" in card
    return new


def play_of(table, number):
    [(play,)] = table.sql(
        "SELECT json_extract(body, '$.play') FROM journal WHERE action = ?", number
    )
    # That release worded a contest's score without the names.
    play = re.sub(
        r'Score (\d)–(\d), first to (\d)"', r'Cy: \1 · Di: \2","small":"first to \3"', play
    )
    play = json.loads(play)
    return play["rolls"], play["result"], play.get("fresh", 0)


async def test_the_open_round_has_its_moves_and_reinforcements(stored):
    card = await card_of(stored, 21)
    await stored.gm.do("battle move", move="wait", members="Guard 1")
    assert "1 against 5 and 1" in card
    assert "Sharks: 1 of 1 standing" in card
    assert "1 waiting · 1 on Shark · bonus +2" in card
    assert (await targets(stored, card))["Ann"] == "Marine 2"
    await stored.gm.do("confirm", action="21", rolled="5 19 19 19 19 19")
    assert "Ann hits Marine 2: 2 Skulls at level 2" in card
    assert "1 against 5 and 1" in await card_of(stored, 22)


async def test_every_round_is_corrected_to_the_same_result(stored):
    for number in (1, 2, 3, 4, 6, 8, 13, 14, 15, 18, 19, 20):
        assert play_of(stored, await corrected(stored, number)) == play_of(stored, number), number


async def test_the_last_rounds_are_corrected_first(stored):
    for number in (20, 19, 18, 14, 13, 4, 3):
        assert play_of(stored, await corrected(stored, number)) == play_of(stored, number), number


async def test_undoing_a_flight_brings_the_fighter_back_among_the_reinforcements(stored):
    await stored.gm.press(await stored.gm.do("undo", action="19"), "Undo all 2")
    card = await card_of(stored, 22)
    assert "round 2" in card
    assert "2 against 5 and 1" in card
    assert "Bo fleeing" in await stored.gm.reach(card, "Details")


async def test_what_is_over_or_cancelled_opens_again(stored):
    await press_old(stored, "again", 7)
    assert "Cy: 2 · Di: 0\nfirst to 4" in await card_of(stored, 22)
    for undone, new, told in [
        (4, 23, "Cy: 2 · Di: 0"),
        (14, 24, "1 against 2"),
        (1, 25, "1 against 1"),
    ]:
        await stored.gm.do("undo", action=str(undone))
        assert told in await card_of(stored, new)


async def test_an_undone_round_is_replayed_in_its_turn(stored):
    await stored.gm.press(await stored.gm.do("undo", action="13"), "Undo all 2")
    assert play_of(stored, await corrected(stored, 9)) == play_of(stored, 9)


async def test_saved_ones_start_afresh_and_every_entry_can_be_undone(stored):
    before = stored.labels()
    assert "Cy: 0 · Di: 0\nfirst to 4" in await stored.gm.opens("action open", name="Race")
    await stored.gm.do("action open", name="Brawl")
    assert "round 1 · Dexterity\n2 against 3 and 1" in latest(stored)
    assert stored.labels() == before
    for label in reversed(before.values()):
        assert "Undone" in await stored.gm.do("undo", action=label)
    assert "no sheets here" in await stored.gm.do("sheet list")


@pytest.mark.parametrize("opened", [reopened, imported])
async def test_saving_one_action_over_another_can_be_undone(opened, tmp_path):
    async with opened(FIXTURES / "2-saved-over", tmp_path) as table:
        savings = list(table.labels().values())[:-5:-1]
        held = [("Battle", "Katana"), ("Battle", "Dagger"), ("Melee", "Bare"), ("Battle", "Dagger")]
        for saving, (kind, weapon) in zip(savings, held, strict=True):
            card = await table.gm.opens("action open", name="Brawl")
            assert kind in card
            assert weapon in await table.gm.reach(card, "Details")
            assert "Undone" in await table.gm.do("undo", action=saving)
