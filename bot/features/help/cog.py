"""/help."""

from collections.abc import Sequence
from typing import Annotated

from discord.ext import commands

from bot.core.controls import Controls
from bot.core.prompts import Prompt
from bot.discord_io.commands import command
from bot.model.registry import REGISTRY
from bot.model.reply import Menu, Message, Reply
from bot.model.report import Line
from bot.store.request import Request
from rules.language import tr

CONTROLS = Controls()


class Help(commands.Cog):
    """How to use Muster."""

    @command("help", reads=True)
    def explain(
        self,
        request: Request,
        topic: Annotated[
            str, Prompt("What about. Default: start", choices=lambda: REGISTRY.topics)
        ] = "start",
    ) -> Reply:
        """Learn how to use Muster, with examples to copy."""
        return page(topic)


def page(name: str) -> Message:
    """One topic, with a menu of the others."""
    topic = REGISTRY.topics[name]
    lines = []
    for text, example in topic.tips:
        lines += [Line(text=tr(text), gap=True), *([Line(code=example)] if example else [])]
    others = [
        (each.order, tr(each.title)) for each in REGISTRY.topics.values() if each is not topic
    ]
    return Message(lines, tr(topic.title), controls=[Menu(tr("More help…"), "help", (), others)])


@CONTROLS.menu("help")
def turn_to(request: Request, values: Sequence[int]) -> Message:
    """The topic that was picked."""
    return page(next((name for name, it in REGISTRY.topics.items() if it.order in values), "start"))
