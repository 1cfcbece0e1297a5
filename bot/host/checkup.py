"""`muster check`: is all in order for the bot to start? It changes nothing."""

import asyncio
import os
from collections.abc import Iterator

import discord

from bot.discord_io import permissions
from bot.host.config import Config, token_fault
from bot.host.reaching import explained, servers_of
from bot.store import database_file
from rules.errors import Refusal

_VERIFIED_FROM = 100
_PORTAL = "At https://discord.com/developers/applications"


def findings(config: Config, *, online: bool = False) -> Iterator[str]:
    """Say what is in order, and then refuse with whatever is not."""
    faults: list[str] = []
    token = config.token.get_secret_value().strip()
    yield "The config can be read."
    yield from _database(config, faults)
    if fault := token_fault(token):
        faults.append(fault)
    elif not online:
        yield "The token has the right form. With --online I ask Discord about it."
    else:
        try:
            with explained():
                yield from asyncio.run(_ask_discord(token, faults))
        except Refusal as refusal:
            faults.append(str(refusal))
    if faults:
        raise Refusal("\nmuster: ".join(faults))


def _database(config: Config, faults: list[str]) -> Iterator[str]:
    database = config.database
    try:
        database_file.require_recent_sqlite()
        if not os.access(database.parent, os.W_OK):
            raise Refusal(
                f"I cannot write in {database.parent}. Make that folder, or change database."
            )
        if database.exists():
            database_file.verify(database)
            yield f"{database} is whole."
        else:
            yield f"{database} will be made at the first start."
    except Refusal as refusal:
        faults.append(str(refusal))


async def _ask_discord(token: str, faults: list[str]) -> list[str]:
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        application = client.application
        assert application
        servers = await servers_of(client)

    told = [f"Discord accepts the token. To add the bot: {permissions.invite_link(application.id)}"]
    if application.bot_require_code_grant:
        faults.append(
            f"No invite can work. {_PORTAL}, under Bot, turn Requires OAuth2 Code Grant off."
        )
    if application.interactions_endpoint_url:
        faults.append(f"No command can reach me. {_PORTAL}, clear the Interactions Endpoint URL.")
    if application.bot_public:
        told.append(
            f"Anyone can add this bot. If you do not want that: {_PORTAL}, turn Public Bot off."
        )
    if not application.privacy_policy_url:
        told.append(
            f"Discord asks for a privacy policy. Publish docs/privacy.md. {_PORTAL}, link it."
        )
    if len(servers) >= _VERIFIED_FROM * 3 // 4:
        told.append(
            f"The bot is in {len(servers)} servers. At {_VERIFIED_FROM} it must be verified."
        )
    for server in servers:
        if lacking := permissions.lacking(discord.Permissions(int(server["permissions"]))):
            faults.append(f"In {server['name']!r}, open the invite link again. {' '.join(lacking)}")
        else:
            told.append(
                f"In {server['name']!r} the bot has every permission, unless a channel denies one."
            )
    return told
