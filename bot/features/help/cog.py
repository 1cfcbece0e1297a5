"""/help, and the choice of game that a new server is greeted with."""

from collections.abc import Sequence
from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import dots
from bot.core import game_tips, known_games, panel, sheets, taking_on
from bot.core.controls import Controls
from bot.core.feature import Topic
from bot.core.game_tips import Tip
from bot.core.prompts import Prompt
from bot.core.verbs import GAME
from bot.discord_io import game_commands
from bot.discord_io.commands import command
from bot.model.registry import Registry
from bot.model.reply import Message, Reply
from bot.model.report import Line
from bot.store import things
from bot.store.request import Request
from rules.gamefile.game import Game
from rules.language import tr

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
    tips, title, file = _tips(request, topic), _title(request, topic), _file(request, topic)
    if name == "start":
        layout = game.layout(things.rulings(request))
        own = [tip for other in others if other.game == game.TAG for tip in _tips(request, other)]
        tips, title = [tips[0], *own[:_FIRST_TIPS], *tips[1:]], dots(title, layout.title)
        file = layout.game
    lines, said = [], " ".join(f"{tip.text} {tip.command}" for tip in tips)
    if how := game_commands.how_to_list(request.tx, request.registry, request.caller.guild, said):
        lines.append(how)
    for tip in tips or [Tip(tr("All of this is for GMs."))]:
        lines.append(Line(text=tip.text, gap=True))
        if tip.command:
            lines.append(Line(code=tip.command))
    if file and file.credit:
        lines.append(Line(small=file.credit, gap=True))
    choices = [(other.order, _title(request, other)) for other in others]
    controls = [turn_to.menu(tr("More help…"), (), choices)]
    if name == "start" and request.gm:
        controls.append(known_games.menu(request.registry))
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
    game = known_games.picked(request.registry, values[0])
    waits = taking_on.needs_preview(request, game)
    answer = taking_on.choose(request, game)
    if waits:
        return answer
    return panel.after_choosing(page(request, "start"), request.caller.pressed)


def _file(request: Request, topic: Topic) -> Game | None:
    """The campaign's game file, if the topic is that of the sheets that follow it."""
    system = sheets.games(request.registry).get(topic.game)
    return system.followed(things.rulings(request)) if system else None


def _title(request: Request, topic: Topic) -> str:
    game = _file(request, topic)
    return game.name if game else tr(topic.title)


def _tips(request: Request, topic: Topic) -> list[Tip]:
    """A topic's tips. Those for GMs are left out for a player."""
    if game := _file(request, topic):
        return list(game_tips.for_help(game, gm=request.gm))
    shown = (tip for tip in topic.tips if request.gm or "gm" not in tip[2:])
    return [Tip(tr(text), tr(command)) for text, command, *_ in shown]
