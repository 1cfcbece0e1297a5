"""/call."""

from discord.ext import commands

from bot.discord_io.commands import opens
from bot.features.calls.actions import Call


class Calls(commands.Cog):
    """Group rolls for any game."""

    call = opens(
        "call", Call, "Have everyone make the same roll: a group check, a save or initiative"
    )
