"""Start, update and compile a language's catalogue: `python -m bot.host.catalogues fr`."""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel import numbers
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot import app
from bot.core.actions.kind import kinds
from bot.core.feature import Feature, Topic
from bot.discord_io.commands import cogs
from bot.model.registry import Registry
from bot.model.rulings import LANGUAGE, Setting
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.model.voice import LOCALES, MARKS
from rules.gamefile.reading import read
from rules.language import TERM, context_of

ROOT = Path(__file__).parents[2]
MARKERS = {"tr": 1, "tr_n": 2, "marked": 1, "term": 1, "marked_term": 1}
"""The functions that mark texts, each with how many of its first arguments are texts."""


class Text(NamedTuple):
    """An English text, or its singular and its plural, with its gettext context."""

    english: str | tuple[str, str]
    context: str | None = None


def sources() -> list[Path]:
    """The modules whose texts reach players and GMs. The host's terminal is English."""
    found = (path for package in ("bot", "rules") for path in (ROOT / package).rglob("*.py"))
    return sorted(path for path in found if path.parent.name != "host")


def marked_in(node: ast.AST) -> list[ast.Constant]:
    """The texts that a call marks."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in MARKERS:
        return [
            argument
            for argument in node.args[: MARKERS[node.func.id]]
            if isinstance(argument, ast.Constant)
        ]
    return []


def texts() -> list[Text]:
    """Every text that is marked in the source, or declared by a game or a feature."""
    found, registry = [], app.registry()
    for path in sources():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if forms := [str(constant.value) for constant in marked_in(node)]:
                context = TERM if ast.unparse(node).startswith(("term", "marked_term")) else None
                found.append(Text((forms[0], forms[1]) if len(forms) > 1 else forms[0], context))
    found += (Text(text) for text in _declared(registry) if text)
    found += (Text(str(word), context_of(word)) for word in _declared_terms(registry))
    return list(dict.fromkeys(found))


def choices(registry: Registry) -> Iterator[tuple[str, ...]]:
    """Each list of words that a setting or a command's option is chosen from."""
    for setting in registry.named(Setting).values():
        if setting is not LANGUAGE:
            yield setting.words
    for command in _commands(registry):
        for words in command.extras.get("choices", {}).values():
            yield tuple(words(registry))


def update(path: Path) -> None:
    """Add the new texts to a catalogue, untranslated, drop those that are gone, and compile it."""
    old = Catalog(path.stem, project="Muster", header_comment="", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            old = read_po(file)
    template = Catalog(creation_date=old.creation_date)
    for text in texts():
        template.add(text.english, context=text.context)
    old.update(template, no_fuzzy_matching=True)
    with path.open("wb") as file:
        write_po(file, old, width=100, no_location=True, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(path))


def compiled(path: Path) -> bytes:
    """A catalogue as the bot reads it, with the marks that its language writes numbers with."""
    with path.open("rb") as file:
        catalogue = read_po(file)
    catalogue.add(".", numbers.get_decimal_symbol(path.stem), context=MARKS)
    catalogue.add(",", numbers.get_group_symbol(path.stem), context=MARKS)
    write_mo(out := io.BytesIO(), catalogue)
    return out.getvalue()


def _commands(registry: Registry) -> Iterator[app_commands.Command | app_commands.Group]:  # type: ignore[type-arg]
    for cog in cogs(registry):
        if cog.app_command:
            yield cog.app_command
        yield from cog.walk_app_commands()


def _declared(registry: Registry) -> Iterator[str]:
    for command in _commands(registry):
        yield command.description
        yield from (option.description for option in getattr(command, "parameters", ()))
    for thing in registry.types(Thing).values():
        yield from (getattr(thing, name, "") for name in ("FAMILY", "HINT", "GAME", "EXAMPLE"))
    for kind in kinds(registry).values():
        yield kind.TITLE
        for option in kind.OPTIONS.values():
            yield from (option.label, option.prompt.about, option.form or "")
    yield from (setting.about for setting in registry.named(Setting).values())
    for topic in registry.named(Topic).values():
        yield from (topic.title, *(text for tip in topic.tips for text in tip[:2]))
    for feature in registry.every(Feature):
        sample = feature.read("sample")
        yield from (*sample.get("setup", ()), *sample.get("cards", ()))
        yield from (text for tip in sample.get("tips", ()) for text in tip)


def _declared_terms(registry: Registry) -> Iterator[str]:
    for sheet in registry.types(Sheet).values():
        yield from (*sheet.STATS, *sheet.EXTRAS)
        for text in filter(None, (*sheet.shipped().values(), sheet.starter())):
            yield from read(text).words()
    for words in choices(registry):
        yield from words


if __name__ == "__main__":
    update(LOCALES / f"{sys.argv[1]}.po")
