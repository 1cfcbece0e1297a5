"""How a game gives its own check, and finding that of a sheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from rules.check import Asked, Check, Usage


@dataclass(frozen=True)
class GameCheck:
    """What a formula with no dice stands for on one game's sheets.

    Attributes:
        make: Gives the check of one sheet, or refuses what was asked.
        settings: The house rulings that it reads.
    """

    system: type[Sheet]
    make: Callable[[Any, Asked, Rulings], Check]
    usage: Usage
    settings: Sequence[Setting[Any]] = ()

    @property
    def name(self) -> str:
        return self.system.TAG


def of(system: type[Sheet], rulings: Rulings) -> GameCheck | None:
    """The check of a game's sheets in a campaign, if they have one."""
    return rulings.registry.named(GameCheck).get(system.TAG)


def target_names(rulings: Rulings) -> list[str]:
    """Every name that a game has for a target in a campaign."""
    games = (of(system, rulings) for system in rulings.registry.types(Sheet).values())
    return [name for game in games if game for name in game.usage.targets]
