"""How a game gives its own check, and finding that of a sheet."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from rules.check import Asked, Check, Usage
from rules.gamefile.checks import check_of
from rules.gamefile.game import Game
from rules.language import term, tr
from rules.names import fold


@dataclass(frozen=True)
class GameCheck:
    """What a formula with no dice stands for on one game's sheets.

    Attributes:
        make: Gives the check of one sheet, or refuses what was asked.
        settings: The house rulings that it reads.
        file: The game, if it is the campaign's file and not one in Python.
    """

    system: type[Sheet]
    make: Callable[[Any, Asked, Rulings], Check]
    usage: Usage
    settings: Sequence[Setting[Any]] = ()
    file: Game | None = None

    @property
    def name(self) -> str:
        return self.system.TAG

    @property
    def title(self) -> str:
        return self.file.name if self.file else tr(self.system.GAME)


def of(system: type[Sheet], rulings: Rulings) -> GameCheck | None:
    """The check of a game's sheets in a campaign: their own, or else that of its file."""
    if own := rulings.registry.named(GameCheck).get(system.TAG):
        return own
    game = rulings.game
    return GameCheck(system, partial(_of_file, game), game.usage, file=game) if game else None


def without_sheet(rulings: Rulings) -> GameCheck | None:
    """The check of someone who has no sheet. Only a file's can do without one."""
    game = rulings.game
    return GameCheck(Sheet, partial(_of_file, game), game.usage, file=game) if game else None


def target_names(rulings: Rulings) -> list[str]:
    """Every name that a game has for a target in a campaign."""
    games = (of(system, rulings) for system in rulings.registry.types(Sheet).values())
    return [name for game in games if game for name in game.usage.targets]


def target_called(rulings: Rulings, typed: str) -> str | None:
    """The one of those names that was typed."""
    return target_among(target_names(rulings), typed)


def target_among(names: Iterable[str], typed: str) -> str | None:
    """The name of a target that was typed, in English or in the campaign's language."""
    return next((name for name in names if fold(typed) in {fold(name), fold(term(name))}), None)


def _of_file(game: Game, sheet: Sheet | None, asked: Asked, rulings: Rulings) -> Check:
    return check_of(game, asked, sheet.numbers if sheet else {})
