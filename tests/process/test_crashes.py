"""kill -9 at random moments. MUSTER_KILLS=200 runs the full trial."""

import asyncio
import json
import os
import random
import re
import signal
from functools import partial

from tests.support.loopback.play import GM, Play
from tests.support.loopback.server import text_of

KILLS = int(os.environ.get("MUSTER_KILLS", "8"))


async def test_no_roll_is_lost_or_rolled_twice(host):
    chance = random.Random(KILLS)
    play = Play(host, chance)
    await host.start()
    await play.set_up()
    host.discord.waits = False
    host.discord.fault = lambda request: asyncio.sleep(chance.random() * 0.004)
    caught_undrawn = 0
    for _ in range(KILLS):
        shown = len(play.shown)
        players = [asyncio.create_task(play.forever()) for _ in range(3)]
        await host.discord.until(lambda shown=shown: len(play.shown) > shown)
        await asyncio.sleep(chance.random() * 0.25)
        await host.kill()
        for player in players:
            player.cancel()
        play.audit()
        undrawn = len(play.results()) - len(play.shown)
        caught_undrawn += undrawn > 0
        await host.start()

    await play.all_drawn()
    print(
        f"{KILLS} kills, {len(play.shown)} results, {caught_undrawn} audits with some not yet drawn"
    )
    assert len(play.shown) >= KILLS
    assert host.sql("PRAGMA integrity_check") == [("ok",)]


async def test_a_kill_between_the_commit_and_the_card(host):
    play = Play(host, random.Random(1))
    await host.start()
    await play.set_up()
    host.discord.waits = False

    async def kill_first(request):
        await host.kill()
        raise asyncio.CancelledError

    host.discord.fault = kill_first
    await host.discord.slash(GM, "bind team", score="Wits", members="Scout", now=True)
    await host.process.wait()
    host.discord.fault = None
    assert (len(play.results()), len(play.shown)) == (1, 0)
    await host.start()
    await play.all_drawn()


async def test_sigterm_finishes_the_work_in_hand(host):
    await host.start()
    discord = host.discord
    discord.waits = False

    async def slow(request):
        discord.fault = None
        host.process.send_signal(signal.SIGTERM)
        await asyncio.sleep(1)

    discord.fault = slow
    asked = await discord.slash(GM, "roll", dice="d6")
    await discord.until(lambda: "Finishing the work" in host.log)
    late = await (await discord.slash(GM, "roll", dice="d8"))
    assert await asyncio.wait_for(host.process.wait(), 30) == 0
    assert "Roll #1" in text_of(asked.posts[0])
    assert "I am restarting, so nothing was done" in late.text
    assert host.sql("SELECT shown = revision FROM actions") == [(1,)]


async def killed_amid(host, chance, *acts):
    """Do some things at once, in any order, and kill the bot somewhere among its answers."""
    discord, answers = host.discord, chance.randrange(len(acts))
    discord.waits = False
    asked = [await act() for act in chance.sample(acts, len(acts))]
    await discord.until(lambda: sum(it.first.done() for it in asked) >= answers)
    await asyncio.sleep(chance.random() * 0.005)
    await host.kill()
    discord.waits = True
    await host.start()
    return asked


async def test_twenty_players_roll_while_the_gm_ticks(host):
    discord, chance, players = host.discord, random.Random(KILLS), range(100, 120)
    await host.start()
    for player in players:
        await discord.slash(player, "sheet create", name=f"P{player}", system="any", stats="Wits 0")
    for number in range(1, 1 + KILLS // 4):
        card, shown = (await discord.slash(GM, "call", roll="1d10000")).posts[0], set()
        discord.watch = lambda it, shown=shown: shown.update(
            re.findall(r"(?m)^(P\d+) · (\d+)$", text_of(it))
        )
        presses = [partial(discord.press, player, dict(card), "Roll") for player in players]
        await killed_amid(host, chance, *presses)
        await killed_amid(host, chance, *presses, partial(discord.press, GM, dict(card), "Confirm"))
        await discord.slash(GM, "confirm")
        await discord.until(
            lambda: not host.sql("SELECT 1 FROM actions WHERE shown < revision"), 60
        )

        [(body,)] = host.sql("SELECT body FROM journal WHERE action = ?", number)
        rolls = [(who, str(*faces)) for who, _, _, faces in json.loads(body)["play"]["rolls"]]
        assert [who for who, _ in rolls] == [f"P{player}" for player in players]
        assert shown <= set(rolls)
        assert shown


async def test_fifty_changes_at_once_to_one_counter(host):
    discord, chance = host.discord, random.Random(KILLS)
    await host.start()
    await discord.slash(GM, "sheet create", name="Ann", system="any", stats="Wits 0")
    changes = [
        partial(discord.slash, GM, "counter change", amounts=f"Gold +{it}") for it in range(1, 51)
    ]
    told = 0
    for _ in range(KILLS // 4):
        told += sum(
            int(it)
            for each in await killed_amid(host, chance, *changes)
            for it in re.findall(r"\+(\d+)", each.text)
        )
    [(survived,)] = host.sql(
        "SELECT sum(value ->> 'after' - ifnull(value ->> 'before', 0)) FROM journal, "
        "json_each(body, '$.effects') WHERE value ->> 'tally'"
    )
    assert told <= survived, "whatever was shown is stored"
    last = await asyncio.gather(*(change() for change in changes))
    # On a busy machine some are deferred, and their first answer is not their result.
    await discord.until(lambda: all(asked.posts for asked in last))
    assert f"Gold {survived + 1275:,}" in (await discord.slash(GM, "sheet show")).text
