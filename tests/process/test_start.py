"""Starting the real process: the first time, and with things wrong."""

import asyncio
import os
import pty
import stat
from urllib.parse import parse_qs, urlparse

import discord
import pytest

from tests.support.loopback.payloads import TOKEN


async def test_the_first_start_asks_for_a_token_and_gives_the_invite_link(host):
    (host.folder / "config.toml").write_text('token = ""\ndatabase = "mine.db"\n')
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

    def shown():
        return b"".join(screen).decode()

    for tries, typed in enumerate(["12345", "a.wrong.one", f" {TOKEN} "], start=1):
        await host.discord.until(lambda tries=tries: shown().count("Paste the token") == tries)
        os.write(terminal, f"{typed}\n".encode())
    await host.discord.until(lambda: host.discord.gateway.connected)
    asyncio.get_running_loop().remove_reader(terminal)

    for told in ("discord.com/developers", "not a bot's token", "does not accept the token"):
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
        "attach_files",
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
        ({"MUSTER_LOG_LEVEL": "loud"}, "MUSTER_LOG_LEVEL"),
    ],
)
async def test_a_bad_start_gets_one_message_with_the_fix(host, environment, message):
    status, output = await host.muster("run", **environment)
    assert status == 1
    assert message in output.splitlines()[-1]
    assert "Traceback" not in output
    assert not host.database.exists()
