"""/privacy."""

from discord.ext import commands

from bot.controls import privacy as controls
from bot.model.reply import Reply
from bot.store.scope import Scope
from bot.ui.slash import command


class Privacy(commands.Cog):
    """What is stored about people."""

    @command(reads=True)
    async def privacy(self, scope: Scope) -> Reply:
        """See what I store about you in this server, and have me forget it."""
        return await controls.told(scope)
