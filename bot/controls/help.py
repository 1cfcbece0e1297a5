"""The pages of /help."""

from collections.abc import Sequence

from bot.controls.verbs import chosen
from bot.help import topics
from bot.model.reply import Menu, Note
from bot.model.report import Line
from bot.store.scope import Scope


def page(name: str) -> Note:
    """One topic, with a menu of the others."""
    topic = topics()[name]
    lines = []
    for text, example in topic.tips:
        lines += [Line(text=text, gap=True), *([Line(code=example)] if example else [])]
    others = [(each.order, each.title) for each in topics().values() if each is not topic]
    return Note(lines, topic.title, controls=[Menu("More help…", "help", (), others)])


@chosen("help")
async def turn_to(scope: Scope, values: Sequence[int]) -> Note:
    """The topic that was picked."""
    return page(next((name for name, it in topics().items() if it.order in values), "start"))
