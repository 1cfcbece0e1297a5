"""Zebra Island's sheet and settings."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import ClassVar, Self

from bot.model.base import Frozen, Id, Number
from bot.model.report import Line
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.numbers import fraction, mixed, signed
from rules.zebra import mastery
from rules.zebra.table import CoordinationTable

TABLE = Setting(
    "zebra.table",
    "The coordination table: three modifiers for each outcome, the best first",
    CoordinationTable(),
    CoordinationTable.parse,
)


class Carried(Frozen):
    """A modifier that lasts until the scene ends, and the action that gave it."""

    modifier: Number
    action: Id

    def __str__(self) -> str:
        return f"{signed(self.modifier)} from #{self.action}"


class ZebraSheet(Sheet):
    """A pirate, or whoever crosses one."""

    TAG: ClassVar[str] = "zebra"
    GAME: ClassVar[str] = "Zebra Island"
    STATS: ClassVar[tuple[str, ...]] = mastery.CHARACTERISTICS + mastery.SKILLS
    REQUIRED: ClassVar[tuple[str, ...]] = mastery.CHARACTERISTICS
    ALIASES: ClassVar[Mapping[str, str]] = mastery.ALIASES
    EXTRAS: ClassVar[tuple[str, ...]] = ("Fame",)
    EXAMPLE: ClassVar[str] = "Strength 7, Nerve 6, Command 5"
    TALLIES: ClassVar[frozenset[str]] = frozenset({"fame"})

    fame: Fraction = Fraction(0)
    carried: Carried | None = None

    @property
    def modifier(self) -> int:
        return self.carried.modifier if self.carried else 0

    @property
    def in_scene(self) -> bool:
        return super().in_scene or self.carried is not None

    @classmethod
    def limits(cls, stat: str) -> tuple[int, int]:
        return mastery.limits(stat)

    def with_stat(self, stat: str, typed: str | None, rulings: Rulings) -> Self:
        if stat == "Fame":
            return self.but(fame=fraction(typed or "0", stat))
        return super().with_stat(stat, typed, rulings)

    def after_scene(self) -> Self:
        return super().after_scene().but(carried=None)

    def needs_gm(self, after: Self) -> str | None:
        return "set Fame" if after.fame != self.fame else None

    def state(self) -> Iterable[Line]:
        yield Line("Fame", mixed(self.fame))
        if self.carried:
            yield Line("Carries", f"{self.carried}, until the scene ends")

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        carried = str(self.carried or "none")
        return {**super().facts(things), "Fame": mixed(self.fame), "modifier": carried}
