"""/roll."""

from discord.ext import commands

from bot.discord_io.commands import opens
from bot.features.rolls.actions import FreeRoll


class Rolls(commands.Cog):
    """Dice for any game."""

    roll = opens("roll", FreeRoll, "Roll any dice, and keep them in the history")
