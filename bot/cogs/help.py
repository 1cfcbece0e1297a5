"""/help."""

from typing import Annotated

from discord.ext import commands

from bot.campaign.asking import Ask
from bot.controls.help import page
from bot.help import topics
from bot.model.reply import Reply
from bot.store.scope import Scope
from bot.ui.slash import command


class Help(commands.Cog):
    """How to use Muster."""

    @command("help", reads=True)
    async def explain(
        self,
        scope: Scope,
        topic: Annotated[str, Ask("What about. Default: start", choices=tuple(topics()))] = "start",
    ) -> Reply:
        """Learn how to use Muster, with examples to copy."""
        return page(topic)
