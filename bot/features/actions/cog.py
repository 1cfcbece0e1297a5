"""/pending, /confirm, /undo and /notify."""

from typing import Annotated

from discord.ext import commands

from bot.core.actions.undoing import number_of
from bot.core.prompts import Prompt
from bot.discord_io.commands import COMMON, command
from bot.features.actions import buttons, pending, undo
from bot.model.reply import Reply, say
from bot.store import campaigns
from bot.store.request import Request
from rules.language import tr


class Cards(commands.Cog):
    """What can be done to a card from anywhere in its campaign."""

    @command("pending")
    def list_open(
        self,
        request: Request,
        action: Annotated[
            str | None,
            Prompt("Post this card anew, here. Default: list them all", pending.open_or_running),
        ] = None,
    ) -> Reply:
        """List the open cards, and what each waits for."""
        if action is None:
            return pending.listed(request)
        return buttons.post(request, pending.to_post(request, number_of(action)))

    @command()
    def confirm(
        self,
        request: Request,
        action: Annotated[
            str | None, Prompt("Its number. Default: the only open card here", pending.open_ones)
        ] = None,
        rolled: Annotated[str | None, COMMON["rolled"].prompt] = None,
    ) -> Reply:
        """GM: confirm an open card, as a ✅ does."""
        number = number_of(action) if action else pending.the_only_one(request)
        return buttons.confirm(request, number, None, rolled)

    @command("undo")
    def take_back(
        self,
        request: Request,
        action: Annotated[
            str | None, Prompt("Like: 14, or edit 9. Default: the latest action", undo.standing)
        ] = None,
    ) -> Reply:
        """GM: take back a confirmed action or an edit, and all that it changed."""
        return undo.undo(request, action)

    @command()
    def notify(
        self,
        request: Request,
        on: Annotated[bool, Prompt("False stops the pings. Default: True")] = True,
    ) -> Reply:
        """Be pinged when a card needs you, or your result is in."""
        notified = {
            user: gm
            for user, gm in request.campaign.notified.items()
            if user != request.caller.user
        }
        if on:
            notified[request.caller.user] = request.gm
        campaigns.save(request, request.campaign.updated(notified=notified))
        if not on:
            return say(tr("I will not ping you in this campaign."))
        if request.gm:
            return say(
                tr(
                    "I will ping you in this campaign when a player opens a card or a "
                    "deadline passes, and when your result is in."
                )
            )
        return say(
            tr(
                "I will ping you in this campaign when you are put on a card, and when your "
                "result is in."
            )
        )
