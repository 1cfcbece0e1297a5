"""/action."""

from typing import Annotated

from discord.ext import commands

from bot.core import lookup, prompts
from bot.core.actions import answers, deadlines
from bot.core.actions.opening import Opening
from bot.core.actions.undoing import number_of
from bot.core.controls import Controls, paged
from bot.core.edits import removed
from bot.core.prompts import Ask
from bot.discord_io.commands import COMMON, command
from bot.features.actions import pending, saved
from bot.features.actions.saved import SavedAction
from bot.model.reply import Draw, Note, Reply, say
from bot.model.report import Line, Tag
from bot.store import things
from bot.store.request import Scope

CONTROLS = Controls()

Name = Annotated[str, Ask("Which saved action", prompts.name_of(SavedAction))]


class Actions(commands.GroupCog, name="action"):
    """Saved actions, and deadlines."""

    @command()
    async def save(
        self,
        scope: Scope,
        name: Annotated[str, Ask("What to call it. One of that name is replaced")],
        action: Annotated[str, Ask("The number of a card, open or finished", pending.recent)],
    ) -> Reply:
        """GM: save a card's members and numbers, to open again by name."""
        [thing] = (await saved.save(scope, name, number_of(action))).things
        return Note(
            [Line(thing.name, "is saved. To use it:", code=f"/action open name:{thing.name}")]
        )

    @command("open")
    async def open_saved(
        self,
        scope: Scope,
        name: Name,
        task: Annotated[str | None, COMMON["task"].ask] = None,
        now: Annotated[bool, COMMON["now"].ask] = False,
        rolled: Annotated[str | None, COMMON["rolled"].ask] = None,
        secret: Annotated[bool, COMMON["secret"].ask] = False,
    ) -> Reply:
        """GM: open a saved action."""
        return await answers.opened(
            scope, await saved.open_named(scope, name, Opening(task, now, rolled, secret))
        )

    @command("list", reads=True)
    async def shelf(self, scope: Scope) -> Reply:
        """GM: list the saved actions."""
        return await _shelf(scope)

    @command()
    async def delete(self, scope: Scope, name: Name) -> Reply:
        """GM: delete a saved action."""
        scope.require_gm("delete a saved action")
        return await removed(scope, await lookup.find(scope, SavedAction, name))

    @command()
    async def deadline(
        self,
        scope: Scope,
        action: Annotated[str, Ask("The number of an open card", pending.open_ones)],
        after: Annotated[str, Ask("From now, like: 2 days, or 1d 12h. none takes it off")],
    ) -> Reply:
        """GM: show a deadline on a card, and be reminded once when it passes."""
        due = (await deadlines.set_after(scope, number := number_of(action), after)).deadline
        if not due:
            return Draw(number, say(f"#{number} has no deadline."))
        hint = (
            ""
            if due.user in scope.campaign.notified
            else "The reminder pings you only after /notify."
        )
        return Draw(
            number,
            Note([Line(text=f"#{number} is due", small=hint, tags=(Tag("time", (due.at,)),))]),
        )


@CONTROLS.button("saved-actions")
async def _shelf(scope: Scope, page: int = 0) -> Note:
    scope.require_gm("list the saved actions")
    lines = [Line(each.name, each.about) for each in await things.of_family(scope, SavedAction)]
    return paged("Saved actions", lines or [Line(text=SavedAction.HINT)], "saved-actions", page)
