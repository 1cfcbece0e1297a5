"""Sheets whose stats are named by a game file, or else by the players."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Self

from bot.model.purse import LARGEST_COUNT
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from rules.gamefile.game import Game
from rules.gamefile.stats import Rest
from rules.language import Homonym, term
from rules.numbers import whole

_STARTER = "starter"


class _GameName(Homonym):
    """As a game, `any` means another one. As a call's rule, it means at least one."""

    __slots__ = ()
    CONTEXT = "term: game"


class AnySheet(Sheet):
    """Whole numbers, under whatever names the game has.

    A file's ranges hold when a stat is set. They are no part of `check`, since a sheet outlives
    the file that it was made under.
    """

    TAG = _GameName("any")
    GAME = "another game"
    CODE = 4
    EXAMPLE = "Perception 3, Stealth -1"

    @classmethod
    def shipped(cls) -> Mapping[str, str]:
        return {key: text for key, text in _files().items() if key != _STARTER}

    @classmethod
    def starter(cls) -> str:
        return _files()[_STARTER]

    @classmethod
    def followed(cls, rulings: Rulings) -> Game | None:
        return rulings.game

    def with_stat(self, stat: str, typed: str | None, rulings: Rulings) -> Self:
        game = rulings.game
        if game and typed is not None:
            if game.counter(stat) and not self.purse.spelt(stat):
                return self.with_counter(stat, typed, rulings)
            if known := game.stat(stat):
                whole(typed, term(known.name), known.low, known.high)
        return super().with_stat(stat, typed, rulings)

    def with_counter(self, name: str, typed: str, rulings: Rulings) -> Self:
        """One of the file's that is new gets its maximum. `HP 10` is 10/10, since it is healed."""
        game = rulings.game
        counter = game.counter(name) if game else None
        if game and counter and "/" not in typed and not self.purse.spelt(name):
            value = whole(typed, term(counter.name), -LARGEST_COUNT, LARGEST_COUNT)
            is_used_up = counter.rest is Rest.FILL or counter.name == game.health
            if counter.maximum and not (is_used_up and value > counter.maximum):
                typed = f"{value}/{counter.maximum}"
            elif is_used_up and value > 0 and counter.start != 0:
                typed = f"{value}/{value}"
        return super().with_counter(name, typed, rulings)


@cache
def _files() -> dict[str, str]:
    found = sorted((files("bot.games.any") / "files").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): file.read_text("utf-8") for file in found}
