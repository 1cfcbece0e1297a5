"""Requests that are independent travel together. Each is held here until the others come."""

import asyncio

import pytest

from tests.support.loopback.play import GM
from tests.support.loopback.server import GUILD, text_of

SIDES = {"members": "Rat x3 (Skulls 10)", "opponents": "Cat x3 (Skulls 10)", "mastery": "10"}


async def battle(host):
    await host.start()
    [card] = (await host.discord.slash(GM, "battle start", **SIDES)).posts
    await host.discord.until(lambda: len(host.discord.reactions[card["id"]]) == 2)
    return card


async def drawn(host):
    await host.discord.until(
        lambda: host.sql("SELECT count(*) FROM actions WHERE shown = revision") == [(2,)]
    )
    return [text_of(message) for message in host.discord.public(GUILD + 1)]


@pytest.mark.parametrize(("way", "together"), [("reaction", 2), ("button", 2), ("command", 3)])
async def test_a_result_and_the_next_round_are_sent_together(host, way, together):
    card, discord = await battle(host), host.discord
    arrived, all_here = [], asyncio.Event()

    async def hold(request):
        arrived.append(request.path)
        if len(arrived) == together:
            all_here.set()
        await all_here.wait()

    discord.fault, discord.waits = hold, False
    if way == "reaction":
        await discord.react(GM, card)
    elif way == "button":
        await discord.press(GM, card, "Confirm")
    else:
        await discord.slash(GM, "confirm")
    await asyncio.wait_for(all_here.wait(), 30)
    result, next_round = await drawn(host)
    assert "Confirmed by" in result
    assert "round 2" in next_round


@pytest.mark.parametrize(("chatter", "links"), [(0, 0), (1, 1)])
async def test_the_next_round_is_not_taken_for_chatter(host, chatter, links):
    card, discord = await battle(host), host.discord
    for _ in range(chatter):
        discord._write(GUILD + 1, {"content": "Heave!"})

    async def look_last(request):
        if request.method == "GET":
            await discord.until(lambda: len(discord.public(GUILD + 1)) == 2 + chatter)

    discord.fault = look_last
    await discord.react(GM, card)
    assert sum("Go to the card" in text for text in await drawn(host)) == links
