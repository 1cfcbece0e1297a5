"""/roll and /odds."""

from typing import Annotated

from discord.ext import commands

from bot.core import dice, prompts, targets
from bot.core.prompts import Prompt
from bot.discord_io.commands import command, opens
from bot.features.rolls import odds
from bot.features.rolls.actions import FreeRoll
from bot.model.reply import Reply
from bot.model.sheet import Sheet
from bot.store.request import Request


class Rolls(commands.Cog):
    """Dice for any game."""

    roll = opens("roll", FreeRoll, "Roll any dice, with your stats and macros")

    @command("odds")
    def chances(
        self,
        request: Request,
        dice: Annotated[str, Prompt("Like: 4d6kh3, or 1d20 + Stealth >= 15", dice.complete)],
        character: Annotated[
            str | None,
            Prompt(
                "Whose stats and macros. Default: your active character", prompts.name_of(Sheet)
            ),
        ] = None,
        target: Annotated[
            str | None,
            Prompt(
                "Like: 15, or <= Spot Hidden, or the game's Difficulty. Default: none",
                targets.complete,
            ),
        ] = None,
    ) -> Reply:
        """See a roll's average, its chance of success and a chart of its totals."""
        return odds.told(request, dice, character, target)
