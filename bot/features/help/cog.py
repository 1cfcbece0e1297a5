"""/help, and the choice of game that a new server is greeted with."""

from collections.abc import Sequence
from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import dots
from bot.core import campaigns, sheets
from bot.core.controls import Controls
from bot.core.feature import Topic
from bot.core.prompts import Prompt
from bot.core.verbs import GAME
from bot.discord_io.commands import command
from bot.model.registry import Registry
from bot.model.reply import Message, Reply
from bot.model.report import Line
from bot.store.request import Request
from rules.language import marked, tr

CONTROLS = Controls()
_FIRST_TIPS = 2


def _topic_names(registry: Registry) -> list[str]:
    """A game's topic is named by the game's own tag, so that both are translated alike."""
    return [
        topic.game if name == topic.game else name for name, topic in registry.named(Topic).items()
    ]


class Help(commands.Cog):
    """How to use Muster."""

    @command("help", reads=True)
    def explain(
        self,
        request: Request,
        topic: Annotated[str, Prompt("What about. Default: start", choices=_topic_names)] = "start",
    ) -> Reply:
        """Learn how to use Muster, with examples to copy."""
        return page(request, topic)


def page(request: Request, name: str) -> Message:
    """One topic, with a menu of the others. The campaign's game comes first in both."""
    topic, game = request.registry.named(Topic)[name], sheets.system_of(request, None)
    others = sorted(
        (
            other
            for other in request.registry.named(Topic).values()
            if other is not topic and _tips(request, other)
        ),
        key=lambda other: other.game != game.TAG,
    )
    tips, title = _tips(request, topic), tr(topic.title)
    if name == "start":
        own = [tip for other in others if other.game == game.TAG for tip in _tips(request, other)]
        tips, title = [tips[0], *own[:_FIRST_TIPS], *tips[1:]], dots(title, tr(game.GAME))
    lines = []
    for text, example, *_ in tips or [[marked("All of this is for GMs."), ""]]:
        lines.append(Line(text=tr(text), gap=True))
        if example:
            lines.append(Line(code=tr(example)))
    controls = [
        turn_to.menu(tr("More help…"), (), [(other.order, tr(other.title)) for other in others])
    ]
    if name == "start" and request.gm:
        controls.append(sheets.game_menu(request.registry))
    return Message(lines, title, controls=controls)


@CONTROLS.menu("help")
def turn_to(request: Request, values: Sequence[int]) -> Message:
    """The topic that was picked."""
    for name, topic in request.registry.named(Topic).items():
        if topic.order in values:
            return page(request, name)
    return page(request, "start")


@CONTROLS.menu(GAME)
def choose_game(request: Request, values: Sequence[int]) -> Message:
    """Make the game that was picked the campaign's."""
    campaigns.rule(request, "system", sheets.by_code(request, values[0]).TAG)
    return page(request, "start")


def _tips(request: Request, topic: Topic) -> list[list[str]]:
    """A topic's tips. Those for GMs are left out for a player."""
    return [tip for tip in topic.tips if request.gm or "gm" not in tip[2:]]
