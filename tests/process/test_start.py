"""Starting the real process: the first time, and with things wrong."""

import asyncio
import os
import pty
import re
import shutil
import ssl
import stat
import subprocess
from urllib.parse import parse_qs, urlparse

import discord
import pytest
from aiohttp import web

from tests.support.loopback.host import hosted
from tests.support.loopback.payloads import TOKEN
from tests.support.loopback.server import reply


async def at_a_terminal(host):
    """Start with no token. Give the terminal, and a function for all that it has shown."""
    terminal, its_end = pty.openpty()
    host.process = await asyncio.create_subprocess_exec(
        *host.command("run"),
        **dict.fromkeys(("stdin", "stdout", "stderr"), its_end),
        cwd=host.folder,
        env=host.environment(MUSTER_TOKEN=""),
        start_new_session=True,
    )
    screen = []
    asyncio.get_running_loop().add_reader(terminal, lambda: screen.append(os.read(terminal, 9999)))
    return terminal, lambda: b"".join(screen).decode()


async def test_a_hidden_prompt_that_swallows_ctrl_v_gives_way_to_one_that_does_not(host):
    terminal, shown = await at_a_terminal(host)
    await host.discord.until(lambda: "Paste the token" in shown())
    # Windows passes the keystroke on. Here it takes two, as the first one quotes the next.
    os.write(terminal, b"\x16\x16\n")
    await host.discord.until(lambda: "(it will show)" in shown())
    os.write(terminal, f"{TOKEN}\n".encode())
    await host.discord.until(lambda: host.discord.gateway.connected)
    asyncio.get_running_loop().remove_reader(terminal)
    assert TOKEN in (host.folder / "config.toml").read_text()


async def test_the_first_start_asks_for_a_token_and_gives_the_invite_link(host):
    (host.folder / "config.toml").write_text('token = ""\ndatabase = "mine.db"\n')
    terminal, shown = await at_a_terminal(host)
    for tries, typed in enumerate(["12345", "a.wrong.one", f" {TOKEN} "], start=1):
        await host.discord.until(lambda tries=tries: shown().count("Paste the token") == tries)
        os.write(terminal, f"{typed}\n".encode())
    await host.discord.until(lambda: host.discord.gateway.connected)
    asyncio.get_running_loop().remove_reader(terminal)

    for told in (
        "discord.com/developers",
        "Public Bot",
        "not a bot's token",
        "does not accept the token",
    ):
        assert told in shown()
    assert TOKEN not in shown()
    config = host.folder / "config.toml"
    assert config.read_text() == f'token = "{TOKEN}"\ndatabase = "mine.db"\n'
    assert stat.S_IMODE(config.stat().st_mode) == 0o600

    link = next(word for word in shown().split() if "oauth2/authorize" in word)
    query = parse_qs(urlparse(link).query)
    assert query["scope"] == ["bot applications.commands"]
    assert {name for name, asked in discord.Permissions(int(query["permissions"][0])) if asked} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "read_message_history",
        "add_reactions",
    }


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({"MUSTER_TOKEN": ""}, "There is no token"),
        ({"MUSTER_TOKEN": "Bot 123"}, "not a bot's token"),
        ({"MUSTER_TOKEN": "a.wrong.one"}, "does not accept the token"),
        ({"MUSTER_DATABASE": "no/such/folder.db"}, "See that its folder exists"),
        ({"PRETEND_SQLITE": "3.31.1"}, "needs SQLite 3.35"),
        ({"MUSTER_LOG_LEVEL": "loud"}, "MUSTER_LOG_LEVEL"),
    ],
)
async def test_a_bad_start_gets_one_message_with_the_fix(host, environment, message):
    status, output = await host.muster("run", **environment)
    assert status == 1
    assert message in output.splitlines()[-1]
    assert "Traceback" not in output
    assert not host.database.exists()


async def test_every_start_gives_the_invite_link(host):
    await host.start()
    await host.discord.until(lambda: "oauth2/authorize?client_id=900" in host.log)
    assert "in 1 servers" in host.log


async def test_discord_gets_this_versions_commands_whatever_the_database_says(host):
    await host.start()
    await host.kill()
    lists = host.discord.commands.lists
    ours, lists[None] = lists[None], [{"name": "of another version"}]
    await host.start()
    assert lists[None] == ours


def down_at(host, path, times):
    """Have Discord answer 503 to some requests, with a web page as it does."""

    async def fault(request):
        tries = sum(asked == path for _, asked in host.discord.requests)
        if request.path == path and tries <= times:
            return web.Response(status=503, text="<html>\nno healthy upstream\n</html>")
        return None

    host.discord.fault = fault


@pytest.mark.parametrize(
    "path",
    ["/users/@me", "/oauth2/applications/@me", "/applications/900/commands", "/gateway/bot", "/"],
)
async def test_a_start_waits_out_an_outage(host, path):
    down_at(host, path, 1)
    await host.start()
    assert "Roll #1" in (await host.discord.slash(1, "roll", dice="d6")).text
    assert "503" in host.log
    assert not re.search("Traceback|<html>", host.log)


async def test_it_can_be_stopped_while_it_waits(host):
    down_at(host, "/users/@me", 99)
    with (host.folder / "log").open("a") as log:
        host.process = await host.launch("run", stderr=log)
    await host.discord.until(lambda: host.log.count("Trying again") == 2, 20)
    host.process.terminate()
    assert await asyncio.wait_for(host.process.wait(), 10) == 0
    assert "Traceback" not in host.log


async def test_a_token_that_is_pasted_in_an_outage_is_not_lost(host):
    down_at(host, "/users/@me", 1)
    terminal, shown = await at_a_terminal(host)
    await host.discord.until(lambda: "Paste the token" in shown())
    os.write(terminal, f"{TOKEN}\n".encode())
    await host.discord.until(lambda: host.discord.gateway.connected, 20)
    asyncio.get_running_loop().remove_reader(terminal)


async def test_the_online_check_in_an_outage(host):
    down_at(host, "/users/@me", 99)
    status, output = await host.muster("check", "--online")
    assert status == 1
    assert re.search("503.*Try again", output.splitlines()[-1])


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
@pytest.mark.parametrize("command", ["run", "check --online"])
async def test_a_python_that_cannot_verify_certificates(tmp_path, command):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key -out cert"
    await asyncio.to_thread(
        subprocess.run, make.split(), cwd=tmp_path, check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    async with hosted(tmp_path, tls=tls) as host:
        status, output = await host.muster(*command.split(), LOOPBACK_SCHEME="https")
    assert status == 1
    assert "Install Certificates.command" in output.splitlines()[-1]
    assert not re.search("Traceback|Check the network", output)


async def test_commands_that_discord_refuses(host):
    async def refuse(request):
        limit = {"code": 30032, "message": "Maximum number of application commands reached"}
        return reply(limit, 400) if request.method == "PUT" else None

    host.discord.fault = refuse
    status, output = await host.muster("run")
    assert status == 1
    assert "refuses my commands: Maximum number" in output.splitlines()[-1]
    assert not re.search("Traceback|network", output)


@pytest.mark.parametrize(
    ("application", "lacks", "status", "message"),
    [
        ({}, {}, 0, "has every permission"),
        ({"bot_public": True}, {}, 0, "turn Public Bot off"),
        ({"bot_require_code_grant": True}, {}, 1, "Requires OAuth2 Code Grant"),
        ({"interactions_endpoint_url": "https://example.com"}, {}, 1, "Interactions Endpoint URL"),
        ({}, {"add_reactions": True}, 1, "Loopback.*Add Reactions"),
    ],
)
async def test_the_online_check(host, application, lacks, status, message):
    host.discord.application = application
    host.discord.rights &= ~discord.Permissions(**lacks)
    assert (await host.muster("check"))[0] == 0
    assert not host.discord.requests
    found, output = await host.muster("check", "--online")
    assert found == status
    assert re.search(message, output)
    assert "client_id=900" in output


async def test_the_online_check_of_a_wrong_token(host):
    status, output = await host.muster("check", "--online", MUSTER_TOKEN="a.wrong.one")
    assert status == 1
    assert "Reset Token" in output
