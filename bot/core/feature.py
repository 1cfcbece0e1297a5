"""What a game or a feature provides, and putting those together."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, TypeVar

from bot.core import forms
from bot.core.actions import answers
from bot.core.actions.kind import ActionKind
from bot.core.actions.scene import EndScene
from bot.core.controls import Controls
from bot.core.dice import DICE
from bot.core.holders import Finder
from bot.core.live import LiveKind
from bot.core.timezones import TIMEZONE
from bot.model.own_check import OwnCheck
from bot.model.party import Party
from bot.model.registry import Registry
from bot.model.reply import Control
from bot.model.rulings import LANGUAGE, STYLE, TYPED_DICE, Rulings, Setting, choice
from bot.model.scene import Scene
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store.request import Request
from rules.language import marked

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Topic:
    """A page of /help.

    Attributes:
        tips: Each is a sentence, a command that shows it or an empty string, and perhaps `gm`.
        game: The tag of the game that it is about, if any.
    """

    title: str
    order: int
    tips: list[list[str]]
    game: str = ""


@dataclass(frozen=True)
class Feature:
    """One package's part of the bot. A game is a feature with a `sheet`.

    Attributes:
        gear: Gives the fields that a word in a stand-in's brackets sets, such as a weapon.
        on_sheets: Gives the controls that it puts under a sheet, for someone who may change that.
    """

    package: str
    sheet: type[Sheet] | None = None
    things: Sequence[type[Thing]] = ()
    kinds: Sequence[type[ActionKind]] = ()
    settings: Sequence[Setting[Any]] = ()
    cogs: Sequence[type[Any]] = ()
    controls: Sequence[Controls] = ()
    live: Sequence[LiveKind] = ()
    check: type[OwnCheck] | None = None
    gear: Callable[[Request, str], Mapping[str, object] | None] | None = None
    holders: Finder | None = None
    on_sheets: Callable[[Request, Sheet], Iterable[Control]] | None = None

    def read(self, name: str) -> dict[str, Any]:
        """One of the package's TOML files, or nothing if it has none of that name."""
        file = files(self.package) / f"{name}.toml"
        return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}

    def topics(self) -> Iterator[tuple[str, Topic]]:
        game = self.sheet.TAG if self.sheet else ""
        return (
            (name, Topic(**it, game=game))
            for name, it in self.read("help").get("topics", {}).items()
        )


def registry_of(features: Sequence[Feature]) -> Registry:
    """Put features together with the core. The first game is a campaign's unless it says not."""
    sheets = [each.sheet for each in features if each.sheet]
    system = choice(
        "system", marked("The game that a new sheet is for"), *(it.TAG for it in sheets)
    )
    core = Feature(
        "bot.core",
        things=[Rulings, Party, Scene, *sheets],
        kinds=[EndScene],
        settings=[system, DICE, LANGUAGE, STYLE, TIMEZONE, TYPED_DICE],
        controls=[answers.CONTROLS, forms.CONTROLS],
    )
    every = [core, *features]
    _unique("sheet code", ((sheet.CODE, sheet) for sheet in sheets))
    topics = sorted((it for each in every for it in each.topics()), key=lambda it: it[1].order)
    return Registry(
        features=every,
        systems={sheet.TAG: sheet for sheet in sheets},
        things=_unique("tag", ((it.TAG, it) for each in every for it in each.things)),
        kinds=_unique("tag", ((it.TAG, it) for each in every for it in each.kinds)),
        settings=_unique("setting", ((it.name, it) for each in every for it in each.settings)),
        handlers=_unique("verb", (it for each in every for some in each.controls for it in some)),
        live=_unique("tag", ((it.tag, it) for each in every for it in each.live)),
        checks={it.sheet.TAG: it.check for it in every if it.sheet and it.check},
        topics=_unique("topic", topics),
    )


def _unique(what: str, pairs: Iterable[tuple[_Key, _Value]]) -> dict[_Key, _Value]:
    found: dict[_Key, _Value] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"Two features have the {what} {key!r}")
        found[key] = value
    return found
