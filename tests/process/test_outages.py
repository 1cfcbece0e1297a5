"""Discord misbehaves: play goes on, and every card ends up right."""

import asyncio
import random

import pytest

from tests.support.loopback import payloads
from tests.support.loopback.play import GM, Play
from tests.support.loopback.server import GUILD, Asked, reply, text_of

OTHER_SHARD = GUILD + (1 << 22)


def rate_limited(chance):
    return reply({"retry_after": 0.05, "global": chance.random() < 0.2, "message": "Slow"}, 429)


def broken(chance):
    return reply({"code": 0, "message": "Oops"}, chance.choice([500, 502, 503, 503]))


@pytest.mark.parametrize("fault", [rate_limited, broken])
async def test_a_quarter_of_all_requests_fail(host, fault):
    chance = random.Random(1)
    play = Play(host, chance)
    await host.start()
    await play.set_up()
    failed = []

    async def sometimes(request):
        failed.append(chance.random() < 0.25)
        return fault(chance) if failed[-1] else None

    host.discord.fault, host.discord.waits = sometimes, False
    for _ in range(3):
        await asyncio.gather(*(play.turn() for _ in range(6)))
    host.discord.fault = None
    await play.all_drawn()
    assert sum(failed) >= 5
    assert len(play.shown) >= 5


async def test_a_slow_discord_never_has_an_old_card_land_on_a_new_one(host):
    chance = random.Random(2)
    play = Play(host, chance)
    await host.start()
    await play.set_up()
    host.discord.fault = lambda request: asyncio.sleep(chance.random() * 0.8)
    await asyncio.gather(*(play.turn() for _ in range(12)))
    await host.discord.until(lambda: len(play.shown) >= 8)
    await play.all_drawn()


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_tick_given_while_the_gateway_is_down(host, resumable):
    await host.start()
    discord, gateway = host.discord, host.discord.gateway
    card = (await discord.slash(GM, "bind group", score="1", members="A (Wits 1)")).posts[0]
    await discord.until(lambda: "Ready as" in host.log)
    await gateway.drop(resumable=resumable)
    await discord.react(GM, card)
    await discord.until(lambda: "Confirmed by" in text_of(card), 60)
    assert (gateway.resumed, gateway.identified) == ((1, 1) if resumable else (0, 2))
    assert "Roll #2" in (await discord.slash(GM, "roll", dice="d6")).text


async def test_a_tick_in_a_server_that_is_down_when_the_bot_starts(host):
    await host.start()
    discord, gateway = host.discord, host.discord.gateway
    card = (await discord.slash(GM, "bind group", score="1", members="A (Wits 1)")).posts[0]
    await discord.until(lambda: discord.reactions[card["id"]] and "Ready as" in host.log)
    await host.kill()
    await discord.react(GM, card)
    gateway.unavailable.add(GUILD)
    await host.start()
    await discord.until(lambda: host.log.count("Ready as") == 2)
    await gateway.dispatch(GUILD, "GUILD_CREATE", payloads.guild(GUILD))
    await discord.until(lambda: "Confirmed by" in text_of(card))
    assert host.sql("SELECT state FROM actions") == [("confirmed",)]


async def test_an_old_card_that_may_not_be_edited_for_an_hour_is_posted_anew(host):
    await host.start()
    discord = host.discord
    await discord.slash(GM, "bind group", score="1", members="A (Wits 1)")

    async def no_edits(request):
        limited = {"retry_after": 3600, "global": False, "code": 30046, "message": "Too many"}
        edits_card = request.method == "PATCH" and request.path.startswith("/channels")
        return reply(limited, 429) if edits_card else None

    discord.fault = no_edits
    asked = await discord.slash(GM, "confirm")
    await discord.until(lambda: "is confirmed" in asked.text)
    assert sum("Confirmed by" in text_of(it) for it in discord.messages.values()) == 1


@pytest.mark.parametrize("host", [{"guilds": (GUILD, OTHER_SHARD), "shards": 2}], indirect=True)
async def test_two_shards(host):
    discord = host.discord
    plays = [Play(host, random.Random(guild), guild) for guild in (GUILD, OTHER_SHARD)]
    await host.start()
    cards = []
    for play in plays:
        await play.set_up()
        await asyncio.gather(*(play.turn() for _ in range(4)))
        asked = await discord.slash(GM, "bind group", play.guild, score="Wits", members="Scout")
        cards.append(asked.posts[0])
        await discord.until(lambda: discord.reactions[cards[-1]["id"]])
    await host.kill()
    for card in cards:
        await discord.react(GM, card)
    await host.start()
    await discord.until(lambda: all("Confirmed by" in text_of(card) for card in cards))
    for play in plays:
        await play.all_drawn()


@pytest.mark.parametrize("host", [{"guilds": (GUILD, OTHER_SHARD)}], indirect=True)
async def test_one_persons_flood_does_not_queue_another_server_behind_it(host):
    await host.start()
    discord = host.discord
    await discord.slash(GM, "roll", OTHER_SHARD, dice="d6")
    discord.waits = False
    options = {"score": "Wits", "members": "Rat x20 (Wits 1)", "now": True}
    flood = [await discord.slash(GM, "bind team", **options) for _ in range(200)]
    await (await discord.slash(GM, "roll", OTHER_SHARD, dice="d6"))
    assert sum(bool(asked.posts) for asked in flood) < 50


@pytest.mark.parametrize("skew", [0, -3600, 3600])
@pytest.mark.parametrize("first", [True, False])
async def test_a_replayed_command_that_has_expired_changes_nothing(host, skew, first):
    discord, gateway = host.discord, host.discord.gateway
    discord.skew = skew
    await host.start()
    await discord.until(lambda: "Ready as" in host.log)
    if not first:
        assert (
            "New sheet" in (await discord.slash(GM, "sheet create", name="A", stats="Look 1")).text
        )
    gateway.resuming.clear()
    await gateway.drop(resumable=True)
    discord.waits = False
    (await discord.slash(GM, "roll", dice="d6")).expired = True
    again = await discord.slash(GM, "roll", dice="d6")
    gateway.resuming.set()
    await discord.until(lambda: again.posts and discord.public(GUILD + 1), 60)
    assert host.sql("SELECT count(*) FROM actions") == [(1,)]


async def test_so_does_one_that_a_stalled_connection_delivers_late(host):
    await host.start()
    discord = host.discord
    await discord.slash(GM, "roll", dice="d6")
    late = payloads.interaction(
        discord.new_id() - (10_000 << 22), 2, GUILD, GM, payloads.command("roll", {"dice": "d6"})
    )
    discord.asked[late["id"]] = Asked(GUILD + 1, None, expired=True)
    await discord.gateway.dispatch(GUILD, "INTERACTION_CREATE", late)
    assert "Roll #2" in (await discord.slash(GM, "roll", dice="d6")).text


async def test_a_token_that_is_reset_while_the_bot_runs(host):
    await host.start()
    await host.discord.until(lambda: "Ready as" in host.log)
    await host.discord.gateway.drop(resumable=False, code=4004)
    assert await asyncio.wait_for(host.process.wait(), 30) == 1
    assert "Reset Token" in host.log.splitlines()[-1]
    assert "Traceback" not in host.log
