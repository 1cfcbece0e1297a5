"""/play."""

from discord.ext import commands

from bot.core import panel
from bot.core.controls import Controls
from bot.core.verbs import PANEL
from bot.discord_io.commands import command
from bot.model.reply import Reply
from bot.store.request import Request

CONTROLS = Controls()


class Play(commands.Cog):
    """The panel."""

    @command(reads=True)
    def play(self, request: Request) -> Reply:
        """Post a panel to pin, with buttons for rolls, sheets and group actions."""
        return panel.message()


@CONTROLS.button(PANEL)
def post(request: Request) -> Reply:
    """The same as /play."""
    return panel.message()
