"""/pending, /confirm and /undo."""

from typing import Annotated

from discord.ext import commands

from bot.actions import life
from bot.actions.undoing import number_of
from bot.campaign.asking import Ask
from bot.controls import card, pending, undo
from bot.model.reply import Draw, Reply
from bot.store.scope import Scope
from bot.ui.slash import COMMON, command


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
        return Draw((await life.managed(scope, number_of(action), "move")).number, here=True)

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
        return await card.confirm(scope, number, None, rolled)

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
