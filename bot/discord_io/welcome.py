"""Telling a server, once, how to begin."""

import discord

from bot.core import known_games
from bot.discord_io import notices
from bot.discord_io.dispatcher import Dispatcher
from bot.model.report import Line
from bot.model.voice import Voice, code_of
from bot.store import servers
from rules.language import tr


def _welcome() -> Line:
    return Line(
        tr("I do the sums when a whole party acts at once."),
        tr(
            "Someone opens a card, players press Roll or Join, and the GM reacts ✅. There is "
            "nothing to set up: "
            "anyone with Manage Server is a GM until /campaign gm names one. For examples, type:"
        ),
        code="/help",
    )


async def greet(dispatcher: Dispatcher, guild: discord.Guild) -> None:
    """Post in the server's system channel, or else in the first one that the bot may write in."""
    channels = [guild.system_channel, *guild.text_channels]
    channel = next(
        (
            channel
            for channel in channels
            if channel and channel.permissions_for(guild.me).send_messages
        ),
        None,
    )
    if channel is None:
        return
    if await dispatcher.database.run(lambda tx: servers.greet(tx, guild.id), guild.id):
        with Voice(code_of(str(guild.preferred_locale))).spoken():
            await notices.post(
                dispatcher.client,
                channel.id,
                _welcome(),
                controls=[known_games.menu(dispatcher.registry)],
            )
