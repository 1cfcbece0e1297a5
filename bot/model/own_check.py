"""A game's own check, as /roll and /call make it of a formula that has no dice."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from bot.model.rulings import Rulings, Setting
from rules.dice import Dice
from rules.formula import Formula


class Checked(NamedTuple):
    """A check as it fell, in words. `succeeded` is None for a tie."""

    outcome: str
    succeeded: bool | None
    rolled: str
    working: str
    critical: bool = False


@dataclass(frozen=True)
class OwnCheck(ABC):
    """One character's check.

    Attributes:
        SETTINGS: The house rulings that it uses.
        NEEDS_TARGET: The game has no usual difficulty.
        target: The game's Difficulty, TN or the like.
    """

    SETTINGS: ClassVar[Sequence[Setting[Any]]] = ()
    NEEDS_TARGET: ClassVar[bool] = False

    sheet: Any
    formula: Formula
    target: int | None
    bonus: int
    rulings: Rulings

    @abstractmethod
    def chance(self) -> Fraction:
        """The exact chance of a success."""

    @abstractmethod
    def roll(self, dice: Dice) -> Checked:
        """Roll it."""
