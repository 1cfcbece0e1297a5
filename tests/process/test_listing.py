"""A server sees only its games' commands."""

import asyncio
import shutil

import pytest
from aiohttp import web

from tests.support.games import needs
from tests.support.loopback.commands import CREATIONS_A_DAY, EVERYWHERE
from tests.support.loopback.server import GUILD, reply

GM, PLAYER = 1, 100
OTHER, THIRD = GUILD + 16, GUILD + 32
SECOND_CHANNEL = GUILD + 6
ZEBRA, SEAS = {"zebra", "battle", "weapon", "wounds"}, {"seas", "zone", "fleet"}
BIND, SYNERGY = {"bind"}, {"synergy"}
ALL = ZEBRA | SEAS | BIND | SYNERGY
LOOKED = "commands have been looked at"
two_servers = pytest.mark.parametrize("host", [{"guilds": (GUILD, OTHER)}], indirect=True)


@pytest.fixture(autouse=True)
def _every_game():
    needs()


async def restart(host):
    """Start, and wait until the bot has looked at every server."""
    await host.kill()
    looked = host.log.count(LOOKED)
    host.discord.requests.clear()
    await host.start(MUSTER_LOG_LEVEL="DEBUG")
    await host.discord.until(lambda: host.log.count(LOOKED) > looked)


def games_seen(host, guild=GUILD):
    return [name for name in host.discord.commands.seen_in(guild) if name in ALL]


async def sees(host, names, guild=GUILD):
    """Wait until a server lists these of the games' commands, once each, and the bot knows it."""

    def settled():
        in_doubt = host.sql("SELECT 1 FROM listings WHERE guild = ? AND digest IS NULL", guild)
        noted = host.sql("SELECT 1 FROM listings WHERE guild = ?", guild)
        a_member = guild in host.discord.gateway.guilds
        return games_seen(host, guild) == sorted(names) and not (
            a_member and (in_doubt or not noted)
        )

    try:
        await host.discord.until(settled, 20)
    except TimeoutError:
        pytest.fail(f"It lists {games_seen(host, guild)}, and not {sorted(names)}")


def sent_to(host, guild=None):
    """The requests about one server's commands, or about any server's."""
    paths = (path for _, path in host.discord.requests if path.endswith("/commands"))
    return [path for path in paths if f"/guilds/{guild or ''}" in path]


async def do(host, command, where=GUILD, **options):
    asked = await host.discord.slash(GM, command, where, **options)
    await host.discord.until(lambda: asked.posts)
    assert "⚠️" not in asked.text, asked.text
    return asked


async def choose(host, game, where=GUILD):
    [answer] = (await do(host, "campaign game", where, name=game)).posts
    if "Play it" in str(answer["components"]):
        await host.discord.press(GM, answer, "Play it")


@two_servers
async def test_a_server_lists_the_games_that_it_has_chosen(host):
    await restart(host)
    await sees(host, ALL)
    await do(host, "sheet create", name="Ann", stats="Strength 7")
    await do(host, "undo", action="edit 1")
    for game, names in [("dnd5e", ()), ("bind", BIND), ("zebra", ZEBRA), ("seas", SEAS)]:
        await choose(host, game)
        await sees(host, names)
        if game == "dnd5e":
            assert 17 <= len(host.discord.commands.seen_in(GUILD)) <= 18
    await do(host, "campaign set", setting="system", value="default")
    await sees(host, ALL)
    await choose(host, "zebra")
    await sees(host, ZEBRA)
    assert len(sent_to(host)) == 2 + 6
    await sees(host, ALL, OTHER)

    # A server's own commands are translated, and are answered as any other.
    [zebra] = (each for each in host.discord.commands.lists[GUILD] if each["name"] == "zebra")
    for described in (zebra, zebra["options"][0], zebra["options"][0]["options"][0]):
        assert described["description_localizations"]["fr"] != described["description"]
    await do(host, "sheet create", name="Bo", stats="Strength 7")
    assert "Bo" in (await do(host, "zebra check", character="Bo", mastery="Strength")).text
    suggested = await host.discord.complete(GM, "zebra check", "character", "B")
    assert suggested.first.result()["data"]["choices"][0]["value"] == "Bo"


@two_servers
async def test_and_those_that_it_holds_anything_of_or_adds(host):
    await host.start()
    await choose(host, "dnd5e")
    await sees(host, ())
    await do(host, "sheet create", name="Scout", system="bind", stats="Wits 1")
    await sees(host, BIND)
    await do(host, "sheet delete", character="Scout")
    await sees(host, ())
    await do(host, "undo", action="edit 3")
    await sees(host, BIND)
    await do(host, "campaign set", setting="games", value="seas, synergy")
    await sees(host, BIND | SEAS | SYNERGY)
    await do(host, "zone set", name="Strait", rating=20)
    await do(host, "campaign set", setting="games", value="default")
    await sees(host, BIND | SEAS)

    await do(host, "campaign create", SECOND_CHANNEL, name="Second")
    await choose(host, "zebra", SECOND_CHANNEL)
    await sees(host, BIND | SEAS | ZEBRA)
    [asked] = (await host.discord.slash(GM, "campaign delete", SECOND_CHANNEL)).posts
    await host.discord.press(GM, asked, asked["components"][0]["components"][0]["label"])
    await sees(host, BIND | SEAS)

    await choose(host, "synergy", OTHER)
    await sees(host, SYNERGY, OTHER)
    [export] = (await do(host, "campaign export")).posts
    file = host.discord.upload("campaign.zip", export["file"].encode("latin-1"))
    await do(host, "campaign import", OTHER, file=file, name="Moved")
    await sees(host, SYNERGY | BIND | SEAS, OTHER)


async def test_a_server_that_adds_the_bot_again_has_its_commands_back(host):
    discord = host.discord
    await restart(host)
    await choose(host, "bind")
    await sees(host, BIND)
    await discord.remove_bot(GUILD)
    await discord.add_bot(GUILD)
    await sees(host, BIND)
    await discord.add_bot(OTHER)
    await sees(host, ALL, OTHER)

    # No event tells of it while the bot is stopped, or has lost its session.
    await host.kill()
    await discord.remove_bot(GUILD)
    await asyncio.sleep(1)
    await discord.add_bot(GUILD)
    await restart(host)
    await sees(host, BIND)
    assert not sent_to(host, OTHER)
    await discord.gateway.drop(resumable=False)
    await discord.add_bot(THIRD)
    await sees(host, ALL, THIRD)


async def test_a_server_that_has_sent_no_event_gets_them_at_its_first_interaction(host):
    await host.start()
    host.discord.commands_only.add(OTHER)
    for guild in (OTHER, THIRD) * 3:
        await host.discord.slash(PLAYER, "roll", guild, dice="d6")
    await sees(host, ALL, OTHER)
    await sees(host, ALL)
    assert len(sent_to(host, OTHER)) == len(sent_to(host, THIRD)) == 1
    assert host.sql("SELECT guild FROM listings") == [(GUILD,)]


@pytest.mark.parametrize("by_hand", [False, True])
async def test_a_restored_backup_leaves_its_own_commands(host, by_hand):
    await host.start()
    await choose(host, "bind")
    await sees(host, BIND)
    assert (await host.muster("backup", "then.db"))[0] == 0
    await choose(host, "seas")
    await sees(host, SEAS)
    await host.kill()
    if by_hand:
        for log in ("muster.db-wal", "muster.db-shm"):
            (host.folder / log).unlink()
        shutil.copy(host.folder / "then.db", host.database)
    else:
        assert (await host.muster("restore", "then.db"))[0] == 0
    await host.start()
    await sees(host, BIND)


async def test_a_restart_sends_nothing_for_a_thousand_servers_that_have_not_changed(host):
    await host.start()
    await choose(host, "bind")
    await sees(host, BIND)
    await host.kill()
    # Sending a thousand at the bot's pace takes a minute, so they are made as copies of the first.
    host.discord.gateway.guilds = guilds = [GUILD + 16 * n for n in range(1001)]
    copies = "WITH RECURSIVE copy(n) AS (SELECT 1 UNION SELECT n + 1 FROM copy WHERE n < 1000)"
    for table, columns in {
        "campaigns": "id + n, guild + 16 * n, body",
        "listings": "guild + 16 * n, joined, names, digest, day, created",
        "things": "campaign + n, id, family, tag, key, name, NULL, 0, 0, 0, 0, body",
    }.items():
        host.sql(f"{copies} INSERT INTO {table} SELECT {columns} FROM {table}, copy")
    # One has changed, as when the bot is killed between a commit and the request.
    host.sql("UPDATE things SET body = replace(body, 'bind', 'seas') WHERE campaign = 1001")
    await restart(host)
    await sees(host, SEAS, guilds[-1])
    await do(host, "roll", dice="d6")
    assert sent_to(host) == [f"/applications/900/guilds/{guilds[-1]}/commands"]


def failing(host, guild, answers):
    """Have Discord give these answers, in turn, in place of taking a server's commands."""

    async def fault(request):
        if answers and request.path.endswith(f"/guilds/{guild}/commands"):
            return answers.pop(0)
        return None

    host.discord.fault = fault


def outage():
    return web.Response(status=503, text="<html>\nno healthy upstream\n</html>")


async def of_an_older_version(host):
    """Leave Discord as a version did whose commands were all global, with no notes of ours."""
    await host.start()
    await sees(host, ALL, OTHER)
    commands = host.discord.commands
    every = commands.lists[EVERYWHERE] + commands.lists[OTHER]
    await choose(host, "bind")
    await sees(host, BIND)
    status, output = await host.muster("unlist")
    assert (status, "Stop that one first" in output) == (1, True)
    await host.kill()
    assert (await host.muster("unlist"))[0] == 0
    assert games_seen(host) == games_seen(host, OTHER) == []
    commands.lists[EVERYWHERE] = every


@two_servers
async def test_an_upgrade_takes_no_command_away_before_every_server_has_its_own(host):
    await of_an_older_version(host)
    lost = []
    host.discord.commands.watch = lambda: lost.extend(
        (BIND - set(games_seen(host))) | (ALL - set(games_seen(host, OTHER)))
    )
    failing(host, OTHER, answers := [outage() for _ in range(9)])
    await restart(host)
    await host.discord.until(lambda: host.sql("SELECT guild FROM listings") == [(GUILD,)])
    # It is killed half way, and Discord fails once more.
    await host.kill()
    answers[:] = [outage()]
    await restart(host)
    await sees(host, BIND)
    await sees(host, ALL, OTHER)
    assert (len(sent_to(host, GUILD)), len(sent_to(host, OTHER))) == (0, 2)
    assert not lost


@two_servers
@pytest.mark.parametrize("status", [403, 404])
async def test_a_refusal_is_never_repeated_and_holds_nobody_else_up(host, status):
    host.discord.commands.lists[EVERYWHERE] = [{"name": name} for name in ALL]
    failing(host, OTHER, [reply({"code": 50001, "message": "Missing Access"}, status)])
    await restart(host)
    await sees(host, ALL)
    await do(host, "sheet create", OTHER, name="Scout", system="bind", stats="Wits 1")
    assert len(sent_to(host, OTHER)) == 1
    assert f"Server {OTHER} refuses its commands" in host.log
    await restart(host)
    assert not sent_to(host)


async def test_a_failed_request_is_tried_again(host):
    commands = host.discord.commands
    await host.start()
    await choose(host, "bind")
    await sees(host, BIND)
    commands.created[GUILD] = CREATIONS_A_DAY
    await choose(host, "seas")
    await host.discord.until(lambda: "creates has been reached" in host.log)
    assert games_seen(host) == ["bind"]
    commands.created.clear()
    await sees(host, SEAS)

    # Discord takes a request, but its answer is lost. By the next try the GM has gone back.
    async def lose_the_answer(request):
        if request.path.endswith("/commands"):
            host.discord.fault = None
            commands.overwrite(GUILD, await request.json())
            return outage()
        return None

    host.discord.fault = lose_the_answer
    await choose(host, "synergy")
    await host.discord.until(lambda: games_seen(host) == ["synergy"])
    await choose(host, "seas")
    await sees(host, SEAS)


async def test_going_to_and_fro_never_uses_up_the_days_creations(host):
    commands = host.discord.commands
    await host.start()
    await choose(host, "dnd5e")
    await sees(host, ())
    for _ in range(CREATIONS_A_DAY // len(ALL) + 1):
        await do(host, "campaign set", setting="games", value="all")
        await sees(host, ALL)
        await do(host, "campaign set", setting="games", value="none")
        if commands.created[GUILD] + len(ALL) <= CREATIONS_A_DAY // 2:
            await sees(host, ())
    assert games_seen(host) == sorted(ALL)
    assert commands.created[GUILD] < CREATIONS_A_DAY // 2 + len(ALL)

    host.sql("UPDATE listings SET day = day - 1")
    await restart(host)
    await sees(host, ())
