"""kill -9 at random moments. MUSTER_KILLS=200 runs the full trial."""

import asyncio
import os
import random
import signal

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
        players = [asyncio.create_task(play.forever()) for _ in range(3)]
        await asyncio.sleep(0.05 + chance.random() * 0.25)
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
