"""/roll and /odds."""

from typing import Annotated

from discord.ext import commands

from bot.core import dice, prompts, targets
from bot.core.actions import answers, opening
from bot.core.actions.opening import Opening
from bot.core.prompts import Prompt
from bot.discord_io.commands import COMMON, command
from bot.features.rolls import attacking, first_attack, odds
from bot.features.rolls.actions import FreeRoll
from bot.features.rolls.attack import Attack
from bot.features.rolls.making import with_damage
from bot.model.reply import Reply
from bot.model.sheet import Sheet
from bot.store.request import Request


class Rolls(commands.Cog):
    """Dice for any game."""

    @command()
    def roll(
        self,
        request: Request,
        dice: Annotated[str, FreeRoll.OPTIONS["dice"].prompt],
        times: Annotated[int | None, FreeRoll.OPTIONS["times"].prompt] = None,
        character: Annotated[str | None, FreeRoll.OPTIONS["character"].prompt] = None,
        target: Annotated[str | None, FreeRoll.OPTIONS["target"].prompt] = None,
        at: Annotated[str | None, Attack.OPTIONS["at"].prompt] = None,
        damage: Annotated[str | None, Attack.OPTIONS["damage"].prompt] = None,
        task: Annotated[str | None, COMMON["task"].prompt] = None,
        rolled: Annotated[str | None, COMMON["rolled"].prompt] = None,
        secret: Annotated[bool, COMMON["secret"].prompt] = False,
    ) -> Reply:
        """Roll any dice, with your stats and macros."""
        given = {"dice": dice, "times": times, "character": character, "target": target}
        given |= {"at": at, "damage": damage}
        typed = {name: str(value) for name, value in given.items() if value is not None}
        common = Opening(task, rolled=rolled, secret=secret)
        if at and at.strip():
            attack = attacking.read(request, typed, common)
            if form := first_attack.form_if_needed(request, attack, common):
                return form
            return answers.opened(request, attacking.open_with(request, attack, common))
        typed["dice"] = with_damage(dice, damage)
        return answers.opened(request, opening.open_typed(request, FreeRoll, typed, common))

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
