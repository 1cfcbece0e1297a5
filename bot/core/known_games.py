"""The games that a campaign may choose: those known by heart, and those shipped as files."""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bot.core.verbs import GAME
from bot.model.registry import Registry
from bot.model.reply import Menu, checksum
from bot.model.sheet import Sheet
from rules.errors import Refusal
from rules.language import term, tr
from rules.names import Names


class KnownGame(NamedTuple):
    """A game, with the sheets that it uses, and the text of its file if it has one."""

    key: str
    system: type[Sheet]
    text: str = ""

    @property
    def title(self) -> str:
        if self.text:
            return _name_in(self.text)
        name = tr(self.system.GAME)
        return name[0].upper() + name[1:]

    @property
    def code(self) -> int:
        """Its number in a menu."""
        return checksum(self.key) if self.text else self.system.CODE


@cache
def _name_in(text: str) -> str:
    """A shipped file's name, without the work of checking its rules."""
    return str(tomllib.loads(text)["name"])


def every(registry: Registry) -> Iterator[KnownGame]:
    """Those known by heart first, and last of all any other game."""
    for tag, system in registry.types(Sheet).items():
        yield from (KnownGame(key, system, text) for key, text in system.shipped().items())
        yield KnownGame(tag, system)


def names(registry: Registry) -> Names:
    """Their titles, for which their keys may be typed too."""
    games = list(every(registry))
    keys = {word: game.title for game in games for word in (game.key, term(game.key))}
    hint = tr("For a game of your own, /campaign game with no options gives a file to start from.")
    return Names(tr("game"), [game.title for game in games], aliases=keys, hint=hint)


def named(registry: Registry, typed: str) -> KnownGame:
    """The game whose key or title was typed."""
    title = names(registry).find(typed)
    return next(game for game in every(registry) if game.title == title)


def picked(registry: Registry, code: int) -> KnownGame:
    """The game that was picked from the menu."""
    for game in every(registry):
        if game.code == code:
            return game
    raise Refusal(tr("That is not there any more. Look again, and choose another."))


def menu(registry: Registry) -> Menu:
    """A menu that sets the campaign's game."""
    choices = [(game.code, game.title) for game in every(registry)]
    return GAME.menu(tr("Which game do you play?"), (), choices)


def following_files(registry: Registry) -> type[Sheet]:
    """The sheets that follow a campaign's file."""
    for system in registry.types(Sheet).values():
        if system.shipped():
            return system
    raise Refusal(tr("This Muster plays no games from files. Ask its host."))
