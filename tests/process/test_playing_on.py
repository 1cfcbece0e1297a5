"""Play on and Roll on the real process: pressed at once, and killed."""

import asyncio
from contextlib import suppress

GM, OTHER_GM, ANN = 1, 2, 100


async def stand_off(host):
    """A battle in which all wait, so that Play on plays ten rounds."""
    await host.start()
    discord = host.discord
    sides = {"members": "Sailor x30 (Dexterity 5)", "opponents": "Guard x30 (Dexterity 5)"}
    card = (await discord.slash(GM, "battle start", mastery="Dexterity", **sides)).posts[0]
    await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
    await discord.slash(GM, "battle move", move="wait", members="Sailor, Guard")
    await discord.until(lambda: host.sql("SELECT shown = revision FROM actions") == [(1,)])
    return card


def states(host):
    return dict(host.sql("SELECT state, count(*) FROM actions GROUP BY state"))


async def test_two_gms_playing_on_at_once_give_one_result(host):
    card = await stand_off(host)
    await asyncio.gather(*(host.discord.press(gm, card, "Play on") for gm in (GM, OTHER_GM)))
    await host.discord.until(lambda: "confirmed" in states(host))
    await host.discord.slash(GM, "scene show")
    assert states(host) == {"confirmed": 10, "open": 1}


async def test_a_kill_leaves_all_of_the_rounds_or_none(host):
    card = await stand_off(host)
    pressing = asyncio.create_task(host.discord.press(GM, card, "Play on"))
    await asyncio.sleep(0.1)
    await host.kill()
    pressing.cancel()
    with suppress(asyncio.CancelledError):
        await pressing
    assert states(host) in ({"open": 1}, {"confirmed": 10, "open": 1})
    [(journalled,)] = host.sql("SELECT count(*) FROM journal WHERE action")
    assert journalled == states(host).get("confirmed", 0)


async def test_roll_pressed_twice_at_once_rolls_once(host):
    await host.start()
    discord = host.discord
    await discord.slash(ANN, "sheet create", name="Ann", stats="Cleverness 7, Nerve 6")
    card = (await discord.slash(GM, "zebra coordinated", members="Ann")).posts[0]
    await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
    await asyncio.gather(*(discord.press(ANN, card, "Roll") for _ in range(2)))
    own = "SELECT json_array_length(value), revision FROM actions, json_each(body, '$.draft.own')"
    assert host.sql(own) == [(1, 2)]
