"""Forget me, and what becomes of a server that removes the bot."""

import json

from tests.support.loopback import payloads
from tests.support.loopback.server import GUILD, text_of

GM, ANN = 1, 812_345_678_901_234_567
OTHER = GUILD + 16


async def test_forget_me_leaves_no_trace_of_the_person(host):
    await host.start()
    discord = host.discord
    await discord.slash(GM, "campaign gm", user=payloads.user(ANN))
    await discord.slash(ANN, "notify")
    await discord.slash(ANN, "sheet create", name="Zoé", stats="Strength 7")
    await discord.slash(ANN, "party save", name="Crew", members="Zoé")
    heave = {"mastery": "Strength", "members": "Zoé", "difficulty": 10, "fame_multiplier": 1}
    for turn in range(150):
        await discord.slash(
            ANN, "sheet create", name=f"N{turn}" + "x" * (turn % 50), stats="Look 1"
        )
        await discord.slash(ANN, "roll", dice="d6")
    task = f"For <@{ANN}>"
    done = (await discord.slash(ANN, "zebra cumulated", now=True, task=task, **heave)).posts[0]
    panel = (await discord.press(ANN, done, "Manage…")).posts[0]
    await discord.press(ANN, panel, "Correct")
    await discord.slash(ANN, "action deadline", action="152", after="1 day")
    file = discord.upload("a.csv", f"Name,Player\nNew,<@{ANN}>".encode())
    await discord.slash(GM, "sheet import", file=file)

    [told] = (await discord.slash(ANN, "privacy")).posts
    assert "151 characters" in text_of(told)
    mine = json.loads(told["file"].encode("latin-1"))
    assert "Zoé" in [sheet["name"] for sheet in mine["campaigns"][0]["yours"]]
    await discord.press(ANN, told, "Forget me")
    asked = await discord.press(ANN, told, "Forget me for good")
    await discord.until(lambda: "forgotten" in asked.text)

    on_disk = b"".join(file.read_bytes() for file in host.folder.glob("muster.db*"))
    assert str(ANN).encode() not in on_disk
    assert ANN.to_bytes(8) not in on_disk
    assert str(ANN) not in (await discord.slash(GM, "campaign export")).posts[0]["file"]
    assert "NPC" in (await discord.slash(GM, "sheet show", character="Zoé")).text
    result = (await discord.slash(GM, "history", action="151")).text
    assert text_of(done).splitlines()[1] in result
    assert "Confirmed by someone" in result
    await discord.slash(GM, "confirm")
    await discord.until(lambda: "Corrected in #152" in text_of(done))
    assert "nothing about you" in (await discord.slash(ANN, "privacy")).text


def servers(host):
    return [guild for (guild,) in host.sql("SELECT guild FROM campaigns")]


async def playing_in_two(host):
    host.discord.gateway.guilds = [GUILD, OTHER]
    await host.start()
    for guild in (GUILD, OTHER):
        await host.discord.slash(GM, "sheet create", guild, name=f"Of{guild}", stats="Look 1")
    await host.discord.until(lambda: "Ready as" in host.log)


async def days_later(host, days, **environment):
    await host.kill()
    host.sql("UPDATE departures SET at = at - ?", days * 86_400)
    ready = host.log.count("Ready as")
    await host.start(MUSTER_LOG_LEVEL="DEBUG", **environment)
    await host.discord.until(lambda: host.log.count("Ready as") > ready)
    await host.discord.until(lambda: "servers have left" in host.log.split("Ready as")[-1])


async def test_a_server_that_removes_the_bot_is_deleted_after_thirty_days(host):
    await playing_in_two(host)
    host.discord.gateway.guilds = [GUILD]
    await host.discord.gateway.dispatch(OTHER, "GUILD_DELETE", {"id": str(OTHER)})
    await host.discord.until(lambda: host.sql("SELECT guild FROM departures") == [(OTHER,)])
    await days_later(host, 29)
    assert servers(host) == [GUILD, OTHER]
    await days_later(host, 2)
    assert servers(host) == [GUILD]
    on_disk = b"".join(file.read_bytes() for file in host.folder.glob("muster.db*"))
    assert f"Of{OTHER}".encode() not in on_disk


async def test_so_is_one_that_left_while_the_bot_was_down_and_the_host_sets_how_soon(host):
    await playing_in_two(host)
    host.discord.gateway.guilds = [GUILD]
    await days_later(host, 0, MUSTER_KEEP_DAYS="7")
    await days_later(host, 8, MUSTER_KEEP_DAYS="7")
    assert servers(host) == [GUILD]


async def test_an_outage_or_a_return_deletes_nothing(host):
    await playing_in_two(host)
    gateway = host.discord.gateway
    await gateway.dispatch(OTHER, "GUILD_DELETE", {"id": str(OTHER)})
    await gateway.dispatch(OTHER, "GUILD_CREATE", payloads.guild(OTHER))
    await gateway.dispatch(GUILD, "GUILD_DELETE", {"id": str(GUILD), "unavailable": True})
    gateway.unavailable.add(GUILD)
    await days_later(host, 99, MUSTER_KEEP_DAYS="0")
    assert servers(host) == [GUILD, OTHER]
    assert host.sql("SELECT * FROM departures") == []
