"""What a game or a feature provides, and putting those together."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import chain
from typing import Any

from bot.core import forms, sheet_page
from bot.core.actions import answers, rolling
from bot.core.actions.kind import ActionKind, kinds
from bot.core.actions.scene import EndScene
from bot.core.controls import Controls, Handler
from bot.core.dice import DICE
from bot.core.game_checks import GameCheck
from bot.core.holders import Finder
from bot.core.live import LiveKind
from bot.core.sheet_page import UnderSheets
from bot.core.stand_ins import Gear
from bot.core.timezones import TIMEZONE
from bot.model.party import Party
from bot.model.registry import Registry
from bot.model.reply import Control
from bot.model.rulings import (
    LANGUAGE,
    STYLE,
    SYSTEM,
    TYPED_DICE,
    CampaignSheet,
    Setting,
    choice,
    games_setting,
)
from bot.model.scene import Scene
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store.request import Request
from rules.language import marked


@dataclass(frozen=True)
class Topic:
    """A page of /help.

    Attributes:
        tips: Each is a sentence, a command that shows it or an empty string, and perhaps `gm`.
        game: The tag of the game that it is about, if any.
    """

    name: str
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
    check: GameCheck | None = None
    gear: Callable[[Request, str], Mapping[str, object] | None] | None = None
    holders: Finder | None = None
    on_sheets: Callable[[Request, Sheet], Iterable[Control]] | None = None

    def read(self, name: str) -> dict[str, Any]:
        """One of the package's TOML files, or nothing if it has none of that name."""
        file = files(self.package) / f"{name}.toml"
        return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}

    def topics(self) -> Iterator[Topic]:
        game = self.sheet.TAG if self.sheet else ""
        for name, topic in self.read("help").get("topics", {}).items():
            yield Topic(name, **topic, game=game)

    def parts(self) -> Iterator[object]:
        """All that it provides, for the registry."""
        yield from (self, *self.things, *self.kinds, *self.settings, *self.live)
        yield from (handler for controls in self.controls for handler in controls)
        if self.sheet and self.gear:
            yield Gear(self.sheet, self.gear)
        if self.check:
            yield self.check
        if self.holders:
            yield self.holders
        if self.on_sheets:
            yield UnderSheets(self.on_sheets)


def registry_of(features: Sequence[Feature]) -> Registry:
    """Put features together with the core. The first game is a campaign's unless it says not.

    Two features with one tag, verb, setting or topic stop the start.
    """
    sheets = [feature.sheet for feature in features if feature.sheet]
    if len({sheet.CODE for sheet in sheets}) < len(sheets):
        raise ValueError("Two games have one sheet code")
    tags = (sheet.TAG for sheet in sheets)
    system = choice(SYSTEM, marked("The game that a new sheet is for"), *tags)
    with_commands = [feature.sheet for feature in features if feature.sheet and feature.cogs]
    games = games_setting({sheet.TAG: sheet.GAME for sheet in with_commands})
    core = Feature(
        "bot.core",
        things=[CampaignSheet, Party, Scene, *sheets],
        kinds=[EndScene],
        settings=[
            replace(system, is_a_choice=True),
            games,
            DICE,
            LANGUAGE,
            STYLE,
            TIMEZONE,
            TYPED_DICE,
        ],
        controls=[answers.CONTROLS, forms.CONTROLS, rolling.CONTROLS, sheet_page.CONTROLS],
    )
    every = [core, *features]
    topics = sorted(chain.from_iterable(map(Feature.topics, every)), key=lambda topic: topic.order)
    registry = Registry([*chain.from_iterable(map(Feature.parts, every)), *topics])
    registry.types(Thing)
    kinds(registry)
    for sort in (Setting, Handler, LiveKind, Topic):
        registry.named(sort)
    return registry
