"""What a total is read on: a target, bands, or nothing."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rules.check import FAILURE, SUCCESS, UNJUDGED, Chances, Ladder, Outcome, Sign
from rules.errors import Refusal, quote
from rules.language import marked, tr
from rules.notation.expression import COMPARISONS, Amount
from rules.notation.odds import Odds

MOST_BANDS = 10
_BAND = re.compile(r"(-?\d{1,9}) ?(?:(\+)|(-)(?: ?(-?\d{1,9}))?)?:? +([^\d\s+-].{0,39})")


class Scale(ABC):
    """Gives each total an outcome."""

    @property
    @abstractmethod
    def ladder(self) -> Ladder:
        """Its outcomes."""

    @abstractmethod
    def outcome(self, total: Amount) -> Outcome:
        """That of one total."""

    def margin(self, total: Amount) -> Amount:
        """How well a total does: the higher, the better."""
        return total

    def chances(self, totals: Odds) -> Chances:
        """The odds of a check whose totals have these odds."""
        ways: Counter[Outcome] = Counter()
        for total, count in totals.ways.items():
            ways[self.outcome(total)] += count
        shares = {outcome: Fraction(ways[outcome], ways.total()) for outcome in self.ladder}
        return Chances(shares, totals, totals.runs)


@dataclass(frozen=True)
class Bare(Scale):
    """A total that is held against nothing."""

    @property
    def ladder(self) -> Ladder:
        return (UNJUDGED,)

    def outcome(self, total: Amount) -> Outcome:
        return UNJUDGED


BARE = Bare()


@dataclass(frozen=True)
class Target(Scale):
    """What a total must be, such as `>=` 15."""

    sign: str
    number: Amount

    @property
    def ladder(self) -> Ladder:
        return SUCCESS, FAILURE

    def outcome(self, total: Amount) -> Outcome:
        return SUCCESS if COMPARISONS[self.sign](total, self.number) else FAILURE

    def margin(self, total: Amount) -> Amount:
        return self.number - total if self.sign[0] == "<" else total - self.number


@dataclass(frozen=True)
class Band(Outcome):
    """An outcome that someone has named. Only the table knows whether it is a good one."""

    def worded(self) -> str:
        return self.name


class _Range(NamedTuple):
    low: float
    top: float
    name: str


@dataclass(frozen=True)
class Bands(Scale):
    """Named ranges of the total, each with its highest total, from the lowest up."""

    tops: tuple[tuple[float, Band], ...]

    @classmethod
    def parse(cls, typed: str) -> "Bands":
        """Read `6- miss, 7-9 weak hit, 10+ strong hit`. The ends take whatever lies beyond them."""
        entries = re.split("[,;]", re.sub("[−–—]", "-", typed))
        ranges = sorted(_range(" ".join(entry.split())) for entry in entries if entry.strip())
        if not 2 <= len(ranges) <= MOST_BANDS:
            raise Refusal(
                tr("Type from 2 to {most} bands, with commas between them.", most=MOST_BANDS)
            )
        for lower, higher in pairwise(ranges):
            _require_adjoining(lower, higher)
        return cls(tuple((top, Band(name, Sign.MIXED, undecided=True)) for _, top, name in ranges))

    @property
    def ladder(self) -> Ladder:
        return tuple(reversed(dict.fromkeys(band for _, band in self.tops)))

    def outcome(self, total: Amount) -> Outcome:
        _, highest = self.tops[-1]
        return next((band for top, band in self.tops if total <= top), highest)


def _range(entry: str) -> _Range:
    found = _BAND.fullmatch(entry)
    if not found:
        raise Refusal(
            tr(
                "I cannot read the band {band}. Type bands like: 6- miss, 7-9 weak hit, "
                "10+ strong hit.",
                band=quote(entry),
            )
        )
    first, plus, dash, last, name = found.groups()
    low = -inf if dash and not last else int(first)
    return _Range(low, inf if plus else int(last or first), name)


def _require_adjoining(lower: _Range, higher: _Range) -> None:
    if higher.low > lower.top + 1:
        text = marked("The bands {one} and {other} leave a gap.")
    elif higher.low <= lower.top or lower.low > lower.top or higher.low > higher.top:
        text = marked("The bands {one} and {other} overlap.")
    else:
        return
    why = tr(text, one=quote(lower.name), other=quote(higher.name))
    raise Refusal(f"{why} {tr('Give each total one band.')}")
