"""Helpers and their leader pressing at once, on the real process."""

import asyncio
import re

import pytest

from tests.support.loopback.server import text_of
from tests.support.table import readable

GM, ANN, BO, CY = 1, 100, 101, 102


@pytest.fixture
async def discord(host):
    """Blades in the Dark, where one helper gives a die for 1 Stress."""
    await host.start()
    discord = host.discord
    offer = await discord.slash(GM, "campaign game", name="blades")
    take_on = offer.posts[0]["components"][0]["components"][0]
    await discord.press(GM, offer.posts[0], take_on["label"])
    for player, name in ((ANN, "Ann"), (BO, "Bo"), (CY, "Cy")):
        await discord.slash(player, "sheet create", name=name, stats="Prowl 2", system="any")
    return discord


async def prowl(discord):
    card = (await discord.slash(GM, "call", roll="Prowl", leader="Ann")).posts[0]
    await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
    return card


async def stress(discord, name):
    shown = await discord.slash(GM, "sheet show", character=name)
    return int(re.search(r"Stress (\d)/9", readable(shown.text))[1])


def dice_on(card):
    return int(re.search(r"(\d)d6", text_of(card))[1])


async def test_two_helps_for_the_last_place_cost_one_stress(discord):
    card = await prowl(discord)
    await asyncio.gather(discord.press(BO, card, "Help"), discord.press(CY, card, "Help"))
    await discord.until(lambda: "sits out" in text_of(card))
    await discord.press(ANN, card, "Roll")
    await discord.until(lambda: "Ann:" in readable(text_of(card)))
    helper = re.search(r"(Bo|Cy) gives \+1", readable(text_of(card)))[1]
    paid = {name: await stress(discord, name) for name in ("Bo", "Cy")}
    assert paid == {"Bo": 0, "Cy": 0} | {helper: 1}
    assert dice_on(card) == 3


async def test_help_against_the_leaders_roll_is_paid_for_only_if_it_counted(host, discord):
    presses, helped = [(BO, "Help"), (ANN, "Roll")], 0
    for order in (presses, presses[::-1]) * 2:
        card = await prowl(discord)
        answers = await asyncio.gather(*(discord.press(who, card, label) for who, label in order))
        await discord.until(lambda card=card: "Ann:" in readable(text_of(card)))
        in_time = "Bo gives +1" in readable(text_of(card))
        helped += in_time
        assert dice_on(card) == 2 + in_time
        assert await stress(discord, "Bo") == helped
        assert in_time or any("⚠️" in answer.text for answer in answers), "a latecomer is told"
    assert host.sql("SELECT count(*) FROM journal WHERE action") == [(4,)]
