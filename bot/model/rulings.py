"""House rulings, and the other settings that a GM may change."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar
from zlib import crc32

from pydantic import Field

from bot.model.base import Frozen
from bot.model.naming import Macros, macro_facts
from bot.model.purse import Purse
from bot.model.registry import NeedsRegistry
from bot.model.thing import Thing
from bot.model.voice import Voice, codes
from rules.errors import Refusal, listing, quote
from rules.gamefile.game import Game
from rules.gamefile.reading import read
from rules.language import marked, marked_term, term, tr
from rules.names import Names, fold

_Value = TypeVar("_Value")
_Word = TypeVar("_Word", bound=str)

RULINGS_ID = 0
"""Every campaign has its own sheet, as a thing with this id."""

SYSTEM, GAMES = "system", "games"
"""The names of the two settings whose words depend on which games there are."""
_NO_GAME, _EVERY_GAME = marked_term("none"), marked_term("all")


def _as_term(value: object) -> str:
    return term(value if isinstance(value, str) else str(value))


@dataclass(frozen=True)
class Setting(Generic[_Value]):
    """A setting, which is stored as `str(value)` and read back by `parse`.

    Attributes:
        is_a_choice: Choosing its default differs from choosing nothing, and so is stored.
    """

    name: str
    about: str
    default: _Value
    parse: Callable[[str], _Value]
    words: tuple[str, ...] = ()
    worded: Callable[[_Value], str] = _as_term
    is_a_choice: bool = False


def one_of(typed: str, what: str, words: tuple[_Word, ...]) -> _Word:
    """The word that was typed, or the only one that begins so."""
    names = Names(what, words, aliases={term(word): word for word in words})
    exact = names.exact(typed)
    found = [exact] if exact else names.beginning(typed)
    if len(found) != 1:
        raise Refusal(
            tr(
                "{what} must be {names}, not {typed}.",
                what=what,
                names=listing([term(word) for word in words], "or"),
                typed=quote(typed),
            )
        )
    return words[words.index(found[0])]


def choice(name: str, about: str, *words: _Word) -> Setting[_Word]:
    """A setting that is one of a few words, the first by default."""
    return Setting(name, about, words[0], lambda typed: one_of(typed, name, words), words)


def games_setting(titles: Mapping[str, str]) -> Setting[str]:
    """The setting `games`, from the title of each game that has commands, by its tag."""
    words = (_NO_GAME, *titles, _EVERY_GAME)

    def parse(typed: str) -> str:
        tags = {fold(name): tag for tag, title in titles.items() for name in (title, tr(title))}
        named = set()
        for part in typed.split(","):
            if fold(part) in tags:
                named.add(tags[fold(part)])
            else:
                named |= {one_of(word, GAMES, words) for word in part.split()}
        if _EVERY_GAME in named:
            return _EVERY_GAME
        return ", ".join(tag for tag in titles if tag in named) or _NO_GAME

    def worded(value: str) -> str:
        return ", ".join(term(word) for word in value.split(", "))

    about = marked("Other games whose commands this server lists, with commas between")
    return Setting(GAMES, about, _NO_GAME, parse, words, worded)


def games_in(value: str, every: Iterable[str]) -> set[str]:
    """The games that a value of the setting `games` adds."""
    return {tag for tag in every if value == _EVERY_GAME or tag in value.split(", ")}


TYPED_DICE = choice("typed_dice", "Who may type in dice rolled at a real table", "gm", "anyone")


STYLE = choice(
    "style", "Plain has words in place of signs and bars, for screen readers", "rich", "plain"
)
LANGUAGE = choice("language", "The language of cards and answers", *codes())


class Rulings(Frozen, NeedsRegistry):
    """A campaign's settings. It stores those that are not at their defaults.

    Attributes:
        game_file: The text of its game's file. Even a shipped one is copied here, so that undo,
            Correct and exports keep the rules that a result was rolled under.
    """

    values: dict[str, str] = Field(default_factory=dict)
    game_file: str = ""

    @classmethod
    def speaking(cls, language: str) -> Self:
        """The rulings of a new campaign."""
        return cls(values={} if language == LANGUAGE.default else {LANGUAGE.name: language})

    def __getitem__(self, setting: Setting[_Value]) -> _Value:
        stored = self.values.get(setting.name)
        return setting.default if stored is None else setting.parse(stored)

    def worded(self, setting: Setting[Any]) -> str:
        """A setting's value, in the language that is spoken."""
        return setting.worded(self[setting])

    @property
    def game(self) -> Game | None:
        """The game that its sheets of no other game follow. A text is read once, and then kept."""
        return read(self.game_file) if self.game_file else None

    @property
    def voice(self) -> Voice:
        return Voice(self[LANGUAGE], plain=self[STYLE] == "plain")


class CampaignSheet(Rulings, Thing):
    """What the campaign itself holds: its rulings, its counters and its shared macros."""

    TAG = "rulings"
    FAMILY = "rulings"

    id: int = RULINGS_ID
    name: str = "House rulings"
    purse: Purse = Purse()
    macros: Macros = Field(default_factory=dict)

    @property
    def shown_name(self) -> str:
        return tr("Campaign")

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        settings = {
            name: self.worded(setting) for name, setting in self.registry.named(Setting).items()
        }
        for name, setting in self.registry.named(Setting).items():
            if setting.is_a_choice and self.values.get(name) == setting.default:
                settings[name] = tr("{value} (chosen)", value=settings[name])
        if game := self.game:
            # The checksum tells two versions of one game's file apart.
            settings[tr("game file")] = f"{game.name} ({crc32(game.text.encode()):08x})"
        return settings | self.purse.written() | macro_facts(self.macros)

    def check(self) -> None:
        super().check()
        if self.game_file:
            read(self.game_file)
        for name, stored in self.values.items():
            if name not in self.registry.named(Setting):
                raise Refusal(tr("There is no setting called {name}.", name=quote(name)))
            self.registry.named(Setting)[name].parse(stored)
