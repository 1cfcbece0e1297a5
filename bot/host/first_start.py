"""The first start: getting a token from someone who has never made a bot."""

import asyncio
import getpass
import os
import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import discord
from pydantic import SecretStr

from bot.discord_io import permissions
from bot.host.config import Config, token_fault
from bot.host.reaching import REJECTED, explained, patiently
from rules.errors import Refusal

_CTRL_V = "\x16"
_STEPS = """\
Muster needs a bot account of its own on Discord. It takes two minutes:

  1. Open https://discord.com/developers/applications and press New Application.
  2. Give it a name, such as Muster, and press Create.
  3. Choose Bot on the left, press Reset Token, and copy the token.
  4. So that nobody else can add your bot to a server: under Installation set Install Link to
     None, and then under Bot turn Public Bot off.

Leave every Privileged Gateway Intent off. The token is a password: show it to nobody.
"""


def with_token(config: Config, file: Path) -> Config:
    """The config with a token in it. At a terminal, one that is missing is asked for and saved."""
    given = config.token.get_secret_value().strip()
    if given or not sys.stdin.isatty():
        if fault := token_fault(given):
            raise Refusal(fault)
        return config
    print(_STEPS)
    token, application = _ask()
    _save(file, token)
    print(f"\nSaved in {file}, which only you can read. Open this to add the bot to your server:")
    print(f"\n  {permissions.invite_link(application)}\n")
    return config.model_copy(update={"token": SecretStr(token)})


def _ask() -> tuple[str, int]:
    # Windows takes Ctrl+V at a hidden prompt for a character, and pastes nothing.
    hidden = sys.platform != "win32"
    while True:
        try:
            if hidden:
                token = getpass.getpass(
                    "Paste the token (it stays hidden) and press Enter: "
                ).strip()
            else:
                token = input("Paste the token (it will show) and press Enter: ").strip()
        except EOFError:
            raise Refusal("No token was given. Run this again when you have one.") from None
        if _CTRL_V in token:
            hidden = False
            continue
        if fault := token_fault(token):
            print(fault)
            continue
        with explained(), suppress(discord.LoginFailure):
            return token, asyncio.run(patiently(partial(_application, token))) or 0
        print(REJECTED)


async def _application(token: str) -> int:
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        return client.application_id or 0


def _save(file: Path, token: str) -> None:
    """Write the token first in the file, in place of an empty one, and keep the rest."""
    try:
        rest = file.read_text("utf-8-sig") if file.exists() else ""
        rest = re.sub(r"(?m)^\s*token\s*=.*\n?", "", rest)
        with open(file, "w", encoding="utf-8", opener=_private) as out:
            file.chmod(0o600)
            out.write(f'token = "{token}"\n{rest}')
    except OSError as error:
        raise Refusal(
            f"I cannot write {file}: {error.strerror}. Set MUSTER_TOKEN instead."
        ) from None


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
