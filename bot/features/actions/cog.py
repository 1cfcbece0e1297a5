"""/pending, /confirm, /undo and /notify."""

from typing import Annotated

from discord.ext import commands

from bot.core.actions import confirming
from bot.core.actions.undoing import number_of
from bot.core.prompts import Ask
from bot.discord_io.commands import COMMON, command
from bot.features.actions import buttons, pending, undo
from bot.model.reply import Draw, Reply, say
from bot.store import campaigns
from bot.store.request import Scope


class Cards(commands.Cog):
    """What can be done to a card from anywhere in its campaign."""

    @command("pending")
    async def list_open(
        self,
        scope: Scope,
        action: Annotated[
            str | None, Ask("Post this card anew, here. Default: list them all", pending.open_ones)
        ] = None,
    ) -> Reply:
        """List the open cards, and what each waits for."""
        if action is None:
            return await pending.listed(scope)
        return Draw((await confirming.managed(scope, number_of(action), "move")).number, here=True)

    @command()
    async def confirm(
        self,
        scope: Scope,
        action: Annotated[
            str | None, Ask("Its number. Default: the only open card here", pending.open_ones)
        ] = None,
        rolled: Annotated[str | None, COMMON["rolled"].ask] = None,
    ) -> Reply:
        """GM: confirm an open card, as a ✅ does."""
        number = number_of(action) if action else await pending.the_only_one(scope)
        return await buttons.confirm(scope, number, None, rolled)

    @command("undo")
    async def take_back(
        self,
        scope: Scope,
        action: Annotated[
            str | None, Ask("Like: 14, or edit 9. Default: the latest action", undo.standing)
        ] = None,
    ) -> Reply:
        """GM: take back a confirmed action or an edit, and all that it changed."""
        return await undo.undo(scope, action)

    @command()
    async def notify(
        self, scope: Scope, on: Annotated[bool, Ask("False stops the pings. Default: True")] = True
    ) -> Reply:
        """Be pinged when a card needs you, or your result is in."""
        notified = {
            user: gm for user, gm in scope.campaign.notified.items() if user != scope.caller.user
        }
        if on:
            notified[scope.caller.user] = scope.gm
        await campaigns.save(scope, scope.campaign.but(notified=notified))
        if not on:
            return say("I will not ping you in this campaign.")
        needs = (
            "a player opens a card or a deadline passes" if scope.gm else "you are put on a card"
        )
        return say(f"I will ping you in this campaign when {needs}, and when your result is in.")
