"""/history."""

from typing import Annotated

from discord.ext import commands

from bot.core import lookup, prompts
from bot.core.actions.undoing import edit_of, number_of
from bot.core.prompts import Prompt
from bot.discord_io.commands import command
from bot.features.history import controls
from bot.model.reply import Reply
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr


class History(commands.Cog):
    """What has happened in a campaign."""

    @command(reads=True)
    def history(
        self,
        request: Request,
        action: Annotated[
            str | None, Prompt("One in full, like: 14, or edit 9. Default: a list")
        ] = None,
        character: Annotated[
            str | None,
            Prompt("Only what concerns them. Default: everything", prompts.name_of(Sheet)),
        ] = None,
        export: Annotated[bool, Prompt("As a Markdown file. Default: no")] = False,
    ) -> Reply:
        """See what has happened: actions, and edits by hand."""
        if action and (character or export):
            raise Refusal(tr("Give action by itself, or leave it out."))
        if action:
            if (edit := edit_of(action)) is None:
                return controls.of_action(request, number_of(action))
            return controls.of_edit(request, edit)
        about = lookup.character(request, Sheet, character).id if character else controls.EVERYTHING
        if export:
            return controls.export(request, about)
        return controls.listed(request, about)
