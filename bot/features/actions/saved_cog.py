"""/action."""

from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import about
from bot.core import lookup, moments, prompts
from bot.core.actions import answers, deadlines
from bot.core.actions.opening import Opening
from bot.core.actions.undoing import number_of
from bot.core.controls import Controls, paged
from bot.core.edits import removed
from bot.core.prompts import Prompt
from bot.core.timezones import TIMEZONE
from bot.discord_io.commands import COMMON, command
from bot.features.actions import pending, saved
from bot.features.actions.saved import SavedAction
from bot.model.reply import Message, Reply, ShowCard, say
from bot.model.report import Line, Tag
from bot.store import things
from bot.store.request import Request
from rules.language import tr

CONTROLS = Controls()
_THEN = "remind", "roll"

Name = Annotated[str, Prompt("Which saved action", prompts.name_of(SavedAction))]


class Actions(commands.GroupCog, name="action"):
    """Saved actions, and deadlines."""

    @command()
    def save(
        self,
        request: Request,
        name: Annotated[str, Prompt("What to call it. One of that name is replaced")],
        action: Annotated[str, Prompt("The number of a card, open or finished", pending.recent)],
    ) -> Reply:
        """GM: save a card's members and numbers, to open again by name."""
        [thing] = saved.save(request, name, number_of(action)).things
        return Message(
            [
                about(
                    thing.name,
                    tr("{name} is saved. To use it:", name=thing.name),
                    code=f"/action open name:{thing.name}",
                )
            ]
        )

    @command("open")
    def open_saved(
        self,
        request: Request,
        name: Name,
        task: Annotated[str | None, COMMON["task"].prompt] = None,
        now: Annotated[bool, COMMON["now"].prompt] = False,
        rolled: Annotated[str | None, COMMON["rolled"].prompt] = None,
        secret: Annotated[bool, COMMON["secret"].prompt] = False,
    ) -> Reply:
        """GM: open a saved action."""
        return answers.opened(
            request, saved.open_named(request, name, Opening(task, now, rolled, secret))
        )

    @command("list", reads=True)
    def shelf(self, request: Request) -> Reply:
        """GM: list the saved actions."""
        return _shelf(request)

    @command()
    def delete(self, request: Request, name: Name) -> Reply:
        """GM: delete a saved action."""
        request.require_gm(tr("Only a GM may delete a saved action."))
        return removed(request, lookup.find(request, SavedAction, name))

    @command()
    def deadline(
        self,
        request: Request,
        action: Annotated[str, Prompt("The number of an open card", pending.open_ones)],
        after: Annotated[
            str,
            Prompt("Like: 2 days, or Friday 18:00 in the campaign's timezone. none takes it off"),
        ],
        then: Annotated[
            str,
            Prompt("roll confirms it, unless it has changed. Default: remind", choices=_THEN),
        ] = "remind",
    ) -> Reply:
        """GM: show a deadline on a card, to be reminded once or to have it rolled."""
        number = number_of(action)
        deadline = deadlines.set_after(request, number, after, roll=then == "roll").card.deadline
        if not deadline:
            return ShowCard(number, say(tr("#{number} has no deadline.", number=number)))
        return ShowCard(number, _when_due(request, number, deadline.due.at))


def _when_due(request: Request, number: int, at: int) -> Message:
    """A deadline on the campaign's clocks and on the reader's, so that a wrong zone shows."""
    zone = things.rulings(request)[TIMEZONE]
    when = moments.worded(at, zone)
    due = tr("#{number} is due on {when} ({zone}).", number=number, when=when, zone=str(zone))
    lines = [Line(text=due), Line(text=tr("In your own time:"), tags=(Tag("time", (at,)),))]
    if zone == TIMEZONE.default:
        lines.append(Line(small=tr("For another zone, change timezone with /campaign set.")))
    if request.caller.user not in request.campaign.notified:
        lines.append(Line(small=tr("The reminder pings you only after /notify.")))
    return Message(lines)


@CONTROLS.button("saved-actions")
def _shelf(request: Request, page: int = 0) -> Message:
    request.require_gm(tr("Only a GM may list the saved actions."))
    lines = [Line(action.name, action.about) for action in things.of_family(request, SavedAction)]
    return paged(tr("Saved actions"), lines or [Line(text=tr(SavedAction.HINT))], _shelf, page)
