"""/history, /notify and /roll."""

from typing import Annotated

from discord.ext import commands

from bot.actions import undoing
from bot.actions.roll import FreeRoll
from bot.actions.undoing import edit_of, number_of
from bot.campaign import asking, lookup
from bot.campaign.asking import Ask
from bot.controls import history
from bot.model.reply import Reply, say
from bot.model.sheet import Sheet
from bot.store import campaigns
from bot.store.scope import Scope
from bot.ui.slash import command, opens
from rules.errors import Refusal


class LongCampaign(commands.Cog):
    """What a campaign needs between its actions."""

    roll = opens("roll", FreeRoll, "Roll any dice, and keep them in the history")

    @command(reads=True)
    async def history(
        self,
        scope: Scope,
        action: Annotated[
            str | None, Ask("One in full, like: 14, or edit 9. Default: a list")
        ] = None,
        character: Annotated[
            str | None, Ask("Only what concerns them. Default: everything", asking.name_of(Sheet))
        ] = None,
        export: Annotated[bool, Ask("As a Markdown file. Default: no")] = False,
    ) -> Reply:
        """See what has happened: actions, and edits by hand."""
        if action and (character or export):
            raise Refusal("Give action by itself, or leave it out.")
        if action:
            if (edit := edit_of(action)) is None:
                return await history.of_action(scope, number_of(action))
            return await history.in_full(scope, (await undoing.edit(scope, edit)).id)
        about = (
            (await lookup.character(scope, Sheet, character)).id
            if character
            else history.EVERYTHING
        )
        return await (history.export if export else history.listed)(scope, about)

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
