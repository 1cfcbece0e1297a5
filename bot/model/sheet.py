"""What the sheets of every game have in common."""

import re
from collections.abc import Iterable, Mapping, Set
from functools import cache, lru_cache
from typing import ClassVar, Self, TypeVar

from pydantic import Field

from bot.model import condition
from bot.model.base import Id
from bot.model.layout import Layout, of_file
from bot.model.naming import Macros, macro_facts, proper_stat
from bot.model.purse import Purse
from bot.model.report import Line
from bot.model.rulings import Rulings
from bot.model.scene import SHARED
from bot.model.thing import Thing
from rules.errors import Refusal, quote
from rules.gamefile.game import Game
from rules.language import marked, term, tr
from rules.names import fold
from rules.numbers import LARGEST, whole, within, written

_Value = TypeVar("_Value")

MOST_STATS = 200
LONGEST_NOTES = 2000
_LONGEST_ENTRY = 150
"""Room for any stat with any value. The pattern below is slow on thousands of digits."""

_ENTRY = re.compile(
    r"(.*?)(?:"
    r"\s*[:=]\s*(.*)"  # Strength: anything
    r"|\s*((?:[-+−–]\s?)?\d[\d./½⅓⅔¼¾ ]*)"  # Strength 7
    r"|\s+(none))",
    re.IGNORECASE,
)


class Sheet(Thing):
    """A character. One with no owner is an NPC.

    Attributes:
        GAME: The game's name.
        CODE: The game's number in the id of a form. It never changes.
        STATS: The stats that the game names, in the order of its sheet.
        REQUIRED: Those of them that a roll cannot do without.
        ALIASES: Other ways to type a stat.
        SYNONYMS: Others that count only when typed in full, such as the game's French words.
        EXTRAS: Names that are set like stats, and are kept apart from them.
        EARNED: Those of them that an import sets only on a new sheet.
        STAT_FIELDS: The fields that `entries` is made from.
        EXAMPLE: Stats as they are typed.
        PLAIN_STATS: Each stat is one number, which counts 0 if it is absent.
        squad: For a stand-in, the name that it shares with its fellows.
        scene: For a stand-in, the scene that it is in.
        copy_of: For a counted NPC, the sheet that it takes its stats from.
    """

    FAMILY = "character"
    HINT = "Make one with /sheet create."
    MOST = 20_000
    PER_SERVER = True
    LISTED = True
    GAME: ClassVar[str] = marked("any game")
    CODE: ClassVar[int]
    STATS: ClassVar[tuple[str, ...]] = ()
    REQUIRED: ClassVar[tuple[str, ...]] = ()
    ALIASES: ClassVar[Mapping[str, str]] = {}
    SYNONYMS: ClassVar[Mapping[str, str]] = {}
    EXTRAS: ClassVar[tuple[str, ...]] = ()
    EARNED: ClassVar[tuple[str, ...]] = ()
    STAT_FIELDS: ClassVar[frozenset[str]] = frozenset({"stats"})
    EXAMPLE: ClassVar[str] = ""
    PLAIN_STATS: ClassVar[bool] = True

    stats: dict[str, int] = Field(default_factory=dict)
    purse: Purse = Purse()
    conditions: condition.Conditions = Field(default_factory=dict)
    macros: Macros = Field(default_factory=dict)
    notes: str = ""
    squad: str | None = None
    copy_of: int | None = None
    scene: Id = SHARED

    @property
    def private(self) -> bool:
        return self.owner is None

    @property
    def out(self) -> str | None:
        """Why they can take no part in a group's action, such as `dead`."""
        return tr("deleted or dismissed") if self.gone else None

    @property
    def numbers(self) -> dict[str, int]:
        """All that dice may read: its stats and its counters."""
        return self.stats | self.purse.values

    @property
    def numbered(self) -> bool:
        """Whether it is one of a count, such as Guard 2."""
        return self.squad is not None and self.squad != self.name

    @property
    def in_scene(self) -> bool:
        return self.squad is not None

    @property
    def scene_id(self) -> int:
        return self.scene

    def needs_another_name_than(self, other: Thing) -> bool:
        apart = (
            isinstance(other, Sheet) and self.squad and other.squad and self.scene != other.scene
        )
        return not apart

    @property
    def misread(self) -> dict[str, str]:
        """Its own stats that are named like one of the game's `SYNONYMS`, each with that stat."""
        return {stat: meant for stat in self.stats if (meant := self.synonym(stat))}

    @classmethod
    def shipped(cls) -> Mapping[str, str]:
        """The texts of the game files that come with it, by key, if it follows a file."""
        return {}

    @classmethod
    def starter(cls) -> str:
        """A game file for a GM to start from, if it follows a file."""
        return ""

    @classmethod
    def followed(cls, rulings: Rulings) -> Game | None:
        """The file that it follows. Where a sheet of any game will do, that is the campaign's."""
        return rulings.game if cls is Sheet else None

    @classmethod
    def layout(cls, rulings: Rulings) -> Layout:
        """Its game's name, stats and counters in a campaign."""
        game = cls.followed(rulings)
        return of_file(game, cls.EXAMPLE) if game else _by_heart(cls)

    def started(self, rulings: Rulings) -> Self:
        """With each counter that its game gives a new sheet, unless it has a number so called."""
        game, purse = self.followed(rulings), self.purse
        for counter in game.counters if game else ():
            is_there = purse.spelt(counter.name) or self.stat_called(counter.name)
            if counter.start is not None and not is_there:
                purse = purse.holding(counter.name, counter.start, counter.maximum)
        return self.updated(purse=purse)

    def lacks(self, stats: Iterable[str], rulings: Rulings) -> list[str]:
        """Those of some stats that its game needs, and has neither a value nor a default for."""
        if not (game := self.followed(rulings)):
            return [stat for stat in stats if stat in self.REQUIRED and stat not in self.stats]
        lacking = []
        for stat in filter(game.stat, stats):
            worths = game.worths(self.numbers)
            worths.of(stat)
            if any(map(game.stat, worths.absent)):
                lacking.append(stat)
        return lacking

    @classmethod
    def synonym(cls, word: str) -> str | None:
        """The stat that a word is one of the `SYNONYMS` of."""
        return _folded(cls).get(fold(word))

    @classmethod
    def limits(cls, stat: str) -> tuple[int, int]:
        """The lowest and highest value of a stat."""
        return -LARGEST, LARGEST

    @classmethod
    def split(cls, entry: str, rulings: Rulings) -> tuple[str, str]:
        """Part `Strength: 7` into the stat and its value, both as typed."""
        found = _ENTRY.fullmatch(entry) if len(entry) <= _LONGEST_ENTRY else None
        if not found or not found[1].strip():
            raise Refusal(
                tr(
                    "I cannot read {entry}. Type stats like this: {example}.",
                    entry=quote(entry),
                    example=cls.layout(rulings).example,
                )
            )
        return found[1].strip(), found[2] or found[3] or found[4] or ""

    @classmethod
    def stem(cls, label: str) -> tuple[str, str]:
        """Part a typed label into the stat's name, and any suffix that the game adds to it."""
        return label, ""

    def with_stat(self, stat: str, typed: str | None, rulings: Rulings) -> Self:
        """Set one stat, given by its full name. None removes it."""
        others = without(self.stats, stat)
        if typed is None:
            return self.updated(stats=others)
        value = whole(typed, term(stat), *self.limits(stat))
        return self.updated(stats=others | {stat: value})

    def stat_called(self, name: str) -> str | None:
        """A stat's name as this sheet has it."""
        return next((stat for stat in self.stats if fold(stat) == fold(name)), None)

    def bears(self, name: str) -> str | None:
        """A condition's name as this sheet has it, if it holds."""
        return condition.spelt(condition.holding(self.conditions), name)

    def may_count(self, name: str) -> bool:
        """Whether a counter may have this name, which it may not if the game reads such a stat."""
        return fold(name) not in map(fold, (*self.STATS, *self.EXTRAS))

    def with_counter(self, name: str, typed: str, rulings: Rulings) -> Self:
        """Set a counter to `12` or `12/20`. It takes the place of any stat of that name."""
        purse = self.purse.set_to(self.stat_called(name) or name, typed)
        return self.updated(purse=purse).without_counted_stats(rulings)

    def without_counted_stats(self, rulings: Rulings) -> Self:
        """The sheet without the stats that have become counters."""
        sheet, counted = self, set(map(fold, self.purse.values))
        for stat in self.stats:
            if fold(stat) in counted and self.may_count(stat):
                sheet = sheet.with_stat(stat, None, rulings)
        return sheet

    def entries(self) -> dict[str, str]:
        """Each stat's value as it would be typed, the game's own first."""
        order = [stat for stat in self.STATS if stat in self.stats] + sorted(self.stats)
        return {stat: written(self.stats[stat]) for stat in order}

    def worded(self) -> dict[str, str]:
        """Each stat's value, under the name that cards show in the language that is spoken."""
        return {term(stat): value for stat, value in self.entries().items()}

    def typed(self, rulings: Rulings) -> dict[str, str]:
        """Each stat's value for a form or a file, so that it reads back whatever the settings."""
        return self.entries()

    def extras(self) -> dict[str, str]:
        """The value of each of its `EXTRAS` that is set, as it would be typed."""
        return {}

    def with_stats_of(self, other: Self) -> Self:
        """Take another sheet's stats, and keep everything else."""
        return self.updated(stats=other.stats)

    def lasting(self) -> Self:
        """The sheet as a character who stays when the scene ends, and no longer a stand-in."""
        return self.updated(squad=None, copy_of=None, scene=SHARED)

    def after_scene(self) -> Self:
        """What is left when the scene ends. A stand-in goes, and is as new if it comes back."""
        if self.squad is None:
            return self
        kept = self.model_dump(include={"id", "name", "secret", "squad", "copy_of", "scene"})
        return type(self)(**kept, purse=self.purse, gone=True).with_stats_of(self)

    def rests_on(self, path: tuple[str, ...]) -> Iterable[tuple[str, ...]]:
        """A counter that was once a stat cannot stay if that stat comes back."""
        return [("stats", path[-1])] if path[0] == "purse" else []

    def needs_gm(self, after: Self) -> str | None:
        """A sentence on what in this change only a GM may do."""
        return None

    def state(self, things: Mapping[int, Thing]) -> Iterable[Line]:
        """What the sheet shows besides its stats."""
        return ()

    def brief(self) -> str:
        """Its state in a few words, for a list of sheets."""
        return ""

    def facts_of(self, fields: Set[str], things: Mapping[int, Thing]) -> dict[str, str]:
        """An action changes a field or two on many sheets, so the rest is left unworded."""
        facts = self.worded() if fields & self.STAT_FIELDS else {}
        if "purse" in fields:
            facts |= self.purse.written()
        if "conditions" in fields:
            facts |= condition.facts(self.conditions)
        if "macros" in fields:
            facts |= macro_facts(self.macros)
        if "notes" in fields:
            facts[tr("notes")] = quote(self.notes) if self.notes else tr("none")
        return facts | self.facts(things)

    def check(self) -> None:
        super().check()
        if len(self.entries()) > MOST_STATS:
            raise Refusal(
                tr("A sheet may have {most} stats at most. Remove some first.", most=MOST_STATS)
            )
        if len(self.notes) > LONGEST_NOTES:
            raise Refusal(
                tr("Notes may have {most:,} characters at most. Shorten them.", most=LONGEST_NOTES)
            )
        if len(set(map(fold, self.stats))) < len(self.stats):
            raise Refusal(tr("{name} has one stat twice. Keep one.", name=self.name))
        counted = set(map(fold, self.purse.values))
        stats = (*self.stats, *self.EXTRAS) if counted else ()
        for stat in (name for name in stats if fold(name) in counted):
            raise Refusal(
                tr(
                    "{name} cannot have both a stat and a counter called {stat}. /sheet set "
                    "changes "
                    "a stat, and /counter change a counter.",
                    name=self.name,
                    stat=term(stat),
                )
            )
        _check_stats(type(self), tuple(self.stats.items()))


@lru_cache(maxsize=256)
def _check_stats(game: type[Sheet], stats: tuple[tuple[str, int], ...]) -> None:
    """Play seldom changes a stat, so those that have passed are remembered."""
    for stat, value in stats:
        if proper_stat(stat) != stat or stat in game.EXTRAS:
            raise Refusal(tr("{stat} cannot be the name of a stat. Choose another.", stat=stat))
        within(value, term(stat), *game.limits(stat))


@cache
def _by_heart(game: type[Sheet]) -> Layout:
    return Layout(
        game.GAME,
        game.EXAMPLE,
        game.STATS,
        game.REQUIRED,
        aliases=game.ALIASES,
        synonyms=game.SYNONYMS,
    )


@cache
def _folded(game: type[Sheet]) -> dict[str, str]:
    return {fold(word): stat for word, stat in game.SYNONYMS.items()}


def without(values: Mapping[str, _Value], stat: str) -> dict[str, _Value]:
    """The values of all but one stat, however a sheet spells it."""
    key = fold(stat)
    return {name: value for name, value in values.items() if fold(name) != key}
