"""Skulls: four rows of them, one for each level of damage."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.formula import value_of
from rules.language import marked, tr
from rules.numbers import within

LEVELS = (
    marked("Just fine!"),
    marked("Ouch, as if…"),
    marked("See the Stars?!"),
    marked("… [blamm!]"),
)
"""The names of levels 1 to 4. Anything higher leaves its victim as dead."""

ROW_WITHOUT_CONSTITUTION = 3


@dataclass(frozen=True, slots=True)
class Blow:
    """Damage: so many Skulls at one level."""

    level: int
    skulls: int = 1

    def __post_init__(self) -> None:
        within(self.level, tr("The level of a blow"), 1)
        within(self.skulls, tr("The number of Skulls"), 1)

    @property
    def name(self) -> str | None:
        return LEVELS[self.level - 1] if self.level <= len(LEVELS) else None


@dataclass(frozen=True, slots=True)
class Skulls:
    """How many Skulls each row holds, and how many of them are crossed."""

    rows: tuple[int, ...]
    crossed: tuple[int, ...] = (0, 0, 0, 0)

    @classmethod
    def of(cls, stats: Mapping[str, int]) -> "Skulls":
        """An unhurt character's rows: each half the Constitution, rounded up."""
        constitution = value_of("Constitution", stats)
        row = ROW_WITHOUT_CONSTITUTION if constitution is None else (constitution + 1) // 2
        return cls((row,) * len(LEVELS))

    @property
    def left_as_dead(self) -> bool:
        return self.crossed[-1] >= self.rows[-1]

    @property
    def all_crossed(self) -> bool:
        """Whether a GM may declare a death. No rule ever does."""
        return self.crossed == self.rows

    def struck(self, blow: Blow | None) -> "Skulls":
        """After a blow. Skulls that find a row full move on towards row 4, and past it are lost."""
        if blow is None:
            return self
        if blow.level > len(LEVELS):
            return Skulls(self.rows, (*self.crossed[:-1], self.rows[-1]))
        crossed, left = list(self.crossed), blow.skulls
        for row in range(blow.level - 1, len(LEVELS)):
            fitting = min(left, self.rows[row] - crossed[row])
            crossed[row] += fitting
            left -= fitting
        return Skulls(self.rows, tuple(crossed))

    def uncrossed(self, skulls: int, up_to_level: int = len(LEVELS)) -> "Skulls":
        """With so many Skulls healed, the worst first."""
        left, crossed = within(skulls, tr("The number of Skulls"), 1), list(self.crossed)
        for row in reversed(range(up_to_level)):
            crossed[row], left = max(0, crossed[row] - left), max(0, left - crossed[row])
        return Skulls(self.rows, tuple(crossed))

    def healed(self, up_to_level: int) -> "Skulls":
        """With every row up to that level cleared."""
        within(up_to_level, tr("The level to heal up to"), 1, len(LEVELS))
        return Skulls(self.rows, (0,) * up_to_level + self.crossed[up_to_level:])
