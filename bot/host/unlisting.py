"""`muster unlist`: taking every server's own commands away, before going back to an older version.

That version makes the games' commands global again, and Discord would show each of them twice.
"""

import asyncio

import discord

from bot.host.config import Config, token_fault
from bot.host.reaching import explained, servers_of
from bot.store import database_file, listings
from rules.errors import Refusal


def unlist(config: Config) -> int:
    """Empty each server's own list, and say how many were emptied."""
    token = config.token.get_secret_value().strip()
    if fault := token_fault(token):
        raise Refusal(fault)
    with database_file.claimed(config.database):
        listings.distrust(config.database)
        with explained():
            return asyncio.run(_empty_lists(token))


async def _empty_lists(token: str) -> int:
    emptied = 0
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        assert client.application_id
        for server in await servers_of(client):
            try:
                await client.http.bulk_upsert_guild_commands(
                    client.application_id, server["id"], []
                )
            except (discord.Forbidden, discord.NotFound):
                continue  # It has left meanwhile, or never took any.
            emptied += 1
    return emptied
