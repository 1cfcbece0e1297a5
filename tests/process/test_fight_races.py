"""Two presses at once in a fight, on the real process."""

import asyncio

import pytest

from tests.support.loopback.server import text_of

GM, OTHER_GM, ANN, BO = 1, 2, 100, 101


@pytest.fixture
async def discord(host):
    """Rook has an axe that always hits for 5."""
    await host.start()
    slash = host.discord.slash
    await slash(GM, "campaign set", setting="system", value="any")
    await slash(ANN, "sheet create", name="Rook", stats="HP 40/40")
    await slash(BO, "sheet create", name="Wren", stats="HP 40/40")
    await slash(GM, "sheet create", name="Ogre", stats="AC 15, HP 30/30", npc=True)
    await slash(ANN, "macro save", name="axe", dice="1d20+20", damage="5")
    return host.discord


@pytest.fixture
async def order(discord):
    options = {"roll": "1d20", "rule": "order", "members": "Rook, Wren, Ogre", "rolled": "20 10 5"}
    return (await discord.slash(GM, "call", now=True, **options)).posts[0]


async def shown(discord, name):
    return (await discord.slash(GM, "sheet show", character=name)).text


async def test_a_players_attack_confirmed_by_two_gms_at_once_lands_once(discord, order):
    card = (await discord.slash(ANN, "roll", dice="axe", at="Ogre")).posts[0]
    await discord.until(lambda: discord.reactions[card["id"]])

    await asyncio.gather(
        discord.press(GM, card, "Confirm"),
        discord.press(OTHER_GM, card, "Confirm"),
        discord.react(GM, card),
        discord.react(OTHER_GM, card),
    )

    await discord.until(lambda: "Confirmed by" in text_of(card))
    assert "25/30" in await shown(discord, "Ogre")


async def test_two_targets_picked_at_once_make_one_attack(host, discord, order):
    panel = (await discord.press(ANN, order, "Act…")).posts[0]
    await discord.press(ANN, panel, "axe")

    await asyncio.gather(discord.press(ANN, panel, "Ogre"), discord.press(ANN, panel, "Wren"))

    assert host.sql("SELECT count(*) FROM actions") == [(2,)]


async def test_several_nexts_at_once_pass_one_turn(discord, order):
    await asyncio.gather(*(discord.press(user, order, "Next") for user in (ANN, GM, OTHER_GM)))

    # Bo may act only if the turn has stopped at Wren.
    assert "Wren has no macros" in (await discord.press(BO, order, "Act…")).text
    await discord.until(lambda: "Round 1: Wren" in text_of(order))


async def test_the_last_two_rolls_of_a_fireball_land_it_once(discord):
    options = {"roll": "1d20", "target": "21", "members": "Rook, Wren", "on_failure": "HP -8d1"}
    card = (await discord.slash(GM, "call", **options)).posts[0]

    await asyncio.gather(*(discord.press(player, card, "Roll") for player in (ANN, BO, ANN)))

    await discord.until(lambda: "8 damage" in text_of(card))
    assert "32/40" in await shown(discord, "Rook")
    assert "32/40" in await shown(discord, "Wren")
