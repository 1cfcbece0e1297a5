"""Remake commands.md from the command tree: `python -m docs.reference`."""

from collections.abc import Iterator
from pathlib import Path

from discord import app_commands

from bot import app
from bot.discord_io.commands import cogs
from bot.model.rulings import Setting

REGISTRY = app.registry()
PAGE = Path(__file__).with_name("commands.md")


def text() -> str:
    """The whole page."""
    return "\n".join(_lines()) + "\n"


def _lines() -> Iterator[str]:
    yield "# Commands\n"
    yield "Options in **bold** are required. This page is made by `python -m docs.reference`."
    found = (each for cog in cogs(REGISTRY) for each in cog.walk_app_commands())
    commands = [each for each in found if isinstance(each, app_commands.Command)]
    for command in sorted(commands, key=lambda each: each.qualified_name):
        yield f"\n### /{command.qualified_name}\n\n{command.description}."
        if command.parameters:
            yield "\n| Option | What to type |\n|---|---|"
        for option in command.parameters:
            name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
            choices = ", ".join(f"`{choice.name}`" for choice in option.choices)
            yield f"| {name} | {option.description}{f' ({choices})' * bool(choices)} |"

    yield "\n## Settings\n\n| Setting | Meaning | Default |\n|---|---|---|"
    for name, setting in sorted(REGISTRY.named(Setting).items()):
        words = ", ".join(f"`{word}`" for word in setting.words)
        yield f"| `{name}` | {setting.about}{f': {words}' * bool(words)} | `{setting.default}` |"


if __name__ == "__main__":
    PAGE.write_text(text(), "utf-8")
