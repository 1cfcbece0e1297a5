"""Counters: named whole numbers, perhaps with a maximum, such as HP 12/20 or Doubloons 340."""

from collections.abc import Container, Iterator
from typing import Annotated, Self

from pydantic import Field

from bot.model.base import Frozen
from bot.model.naming import proper_stat
from rules.errors import Refusal
from rules.language import tr
from rules.names import fold
from rules.numbers import whole, within, written

MOST_COUNTERS = 200
LARGEST_COUNT = 1_000_000_000


class Purse(Frozen):
    """The counters of one holder: a sheet, a party, a ship or the campaign."""

    values: dict[str, int] = Field(default_factory=dict)
    maxima: dict[str, Annotated[int, Field(ge=1, le=LARGEST_COUNT)]] = Field(default_factory=dict)

    @property
    def foremost(self) -> list[str]:
        """The names of its counters, those with a maximum first."""
        return list(self.in_order())

    def in_order(self) -> Iterator[str]:
        """The same one by one, for where only the first few are shown."""
        yield from (name for name in self.values if name in self.maxima)
        yield from (name for name in self.values if name not in self.maxima)

    def spelt(self, name: str) -> str | None:
        """A counter's name as this holder has it."""
        if name in self.values:
            return name
        key = fold(name)
        return next((own for own in self.values if fold(own) == key), None)

    def amount(self, name: str) -> int:
        """A counter's value. One that is not there starts from 0."""
        return self.values.get(self.spelt(name) or "", 0)

    def maximum(self, name: str) -> int:
        """A counter's maximum, or 0 if it has none."""
        return self.maxima.get(self.spelt(name) or "", 0)

    def is_full(self, name: str) -> bool:
        """Whether a counter has a maximum, and is at that."""
        return name in self.maxima and self.values[name] == self.maxima[name]

    def written(self) -> dict[str, str]:
        """Each counter as it would be typed."""
        return {
            name: written(value) + (f"/{self.maxima[name]}" if name in self.maxima else "")
            for name, value in self.values.items()
        }

    def holding(self, name: str, value: int, maximum: int | None = None) -> Self:
        """With one counter set, or as near as its maximum allows. A maximum of 0 takes that off."""
        name = self.spelt(name) or name
        maxima = {**self.maxima, name: self.maxima.get(name, 0) if maximum is None else maximum}
        maxima = {key: most for key, most in maxima.items() if most}
        return self.updated(values={**self.values, name: value}, maxima=maxima).bounded()

    def set_to(self, name: str, typed: str) -> Self:
        """With one counter set to `12` or `12/20`. A value past its maximum is refused."""
        value, slash, maximum = (part.strip() for part in typed.partition("/"))
        most = self.maxima.get(self.spelt(name) or "")
        if slash:
            most = whole(maximum, name, 1, LARGEST_COUNT)
        return self.holding(name, whole(value, name, *_limits(most)), most)

    def without(self, name: str) -> Self:
        return self.only({own for own in (*self.values, *self.maxima) if fold(own) != fold(name)})

    def only(self, names: Container[str]) -> Self:
        return self.updated(
            values={name: value for name, value in self.values.items() if name in names},
            maxima={name: most for name, most in self.maxima.items() if name in names},
        )

    def refilled(self) -> Self:
        return self.updated(values=self.values | self.maxima)

    def bounded(self) -> Self:
        """With each counter that has a maximum between 0 and that."""
        within = {
            name: min(max(self.values.get(name, 0), 0), most) for name, most in self.maxima.items()
        }
        return self.updated(values=self.values | within)

    def check(self) -> None:
        """Refuse what no command could have made."""
        if len(self.values) > MOST_COUNTERS:
            raise Refusal(
                tr(
                    "One holder may have {most} counters at most. Remove some first.",
                    most=MOST_COUNTERS,
                )
            )
        spelt: dict[str, str] = {}
        for name, value in self.values.items():
            if proper_stat(name) != name or spelt.setdefault(fold(name), name) != name:
                raise Refusal(
                    tr("{name} cannot be the name of a counter. Choose another.", name=name)
                )
            within(value, name, *_limits(self.maxima.get(name)))
        if self.maxima.keys() - self.values.keys():
            raise Refusal(tr("A counter that has a maximum needs a value too."))


def _limits(maximum: int | None) -> tuple[int, int]:
    """The lowest and highest value of a counter. Only one with no maximum may go below 0."""
    return (0, maximum) if maximum else (-LARGEST_COUNT, LARGEST_COUNT)
