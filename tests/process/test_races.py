"""The real process, with many things happening at once, and killed."""

import asyncio

import pytest

from tests.support.loopback.server import GUILD, text_of

GM, OTHER_GM, ANN = 1, 2, 100


@pytest.fixture
async def card(host):
    """An open card with Ann on it, which the bot has finished posting."""
    await host.start()
    discord = host.discord
    await discord.slash(ANN, "sheet create", name="Ann", stats="Strength 7")
    options = {"mastery": "Strength", "difficulty": 12, "fame_multiplier": 1}
    card = (await discord.slash(ANN, "zebra cumulated", **options)).posts[0]
    await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
    return card


def plays(host):
    return host.sql("SELECT count(*) FROM journal WHERE action")[0][0]


async def test_fifty_simultaneous_joins_lose_nobody(host, card):
    discord, players = host.discord, range(101, 151)
    for player in players:
        await discord.slash(player, "sheet create", name=f"P{player}", stats="Strength 1")
    edits = []
    discord.watch = edits.append
    discord.fault = lambda request: asyncio.sleep(0.05)

    await asyncio.gather(*(discord.press(player, card, "Join") for player in players))

    # 7 × 2 + 50 × 2 + 10 − 12
    await discord.until(lambda: "Group Mastery 112" in text_of(card))
    seated = host.sql("SELECT json_array_length(body, '$.draft.members') FROM actions")
    assert seated == [(51,)]
    assert len(edits) < 50, "a burst of edits is merged"


async def test_gms_confirming_at_once_give_one_result(host, card):
    discord, shown = host.discord, set()
    discord.watch = lambda message: shown.add(text_of(message)) if message is card else None

    await asyncio.gather(
        discord.press(OTHER_GM, card, "Confirm"),
        discord.react(GM, card),
        discord.react(OTHER_GM, card),
        discord.slash(GM, "confirm", action="1"),
    )

    await discord.until(lambda: "Confirmed by" in text_of(card))
    await discord.slash(GM, "pending")
    assert plays(host) == 1
    assert len(shown) == 1


@pytest.mark.parametrize("host", [{"guilds": (GUILD, GUILD + 16)}], indirect=True)
async def test_campaigns_in_two_languages_played_at_once_never_mix(host):
    await host.start()
    discord, words = host.discord, {GUILD: "Mastery", GUILD + 16: "Maîtrise"}
    await discord.slash(GM, "campaign set", GUILD + 16, setting="language", value="fr")
    for guild in words:
        await discord.slash(ANN, "sheet create", guild, name="Ann", stats="Strength 7")

    async def play(guild):
        options = {"mastery": "Strength", "difficulty": 12}
        card = (await discord.slash(ANN, "zebra cumulated", guild, **options)).posts[0]
        await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
        opened = text_of(card)
        await discord.react(GM, card)
        await discord.until(lambda: text_of(card) != opened)
        return {word for word in words.values() if word in opened + text_of(card)}

    spoken = await asyncio.gather(*map(play, [*words] * 15))
    assert spoken == [{"Mastery"}, {"Maîtrise"}] * 15


async def test_a_card_opened_before_a_kill_is_confirmed_after_it(host, card):
    await host.kill()
    await host.start()
    await host.discord.press(GM, card, "Confirm")
    assert "Confirmed by user1" in text_of(card)
    assert plays(host) == 1


@pytest.mark.parametrize("burst", [False, True])
async def test_a_tick_given_while_the_bot_was_down_is_honoured(host, card, burst):
    await host.kill()
    for player in range(101, 221):
        await host.discord.react(player, card, "✅" if player < 103 else "👍")
    await host.discord.react(GM, card, burst=burst)
    await host.start()
    await host.discord.until(lambda: "Confirmed by user1" in text_of(card))
    assert plays(host) == 1


async def test_a_tick_that_beats_the_answer_to_the_post_confirms(host, card):
    """Discord has the card, and the GM reacts, before the bot has learned the message's id."""
    discord = host.discord

    async def late(request):
        if request.path.endswith("/callback"):
            answer = await discord._callback(request)
            await discord.react(GM, list(discord.messages.values())[-1])
            await asyncio.sleep(0.3)
            return answer
        return None

    discord.fault = late
    second = (await discord.slash(ANN, "zebra cumulated", mastery="Strength", difficulty=9)).posts[
        0
    ]
    await discord.until(lambda: "Confirmed by" in text_of(second))
    assert plays(host) == 1
