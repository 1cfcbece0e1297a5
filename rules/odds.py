"""Chances, and how they combine when independent numbers are added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import fsum, lcm, sqrt
from typing import TypeVar

Probability = Fraction | float
"""Exact wherever that is cheap; a float only where a function says so."""

EXACT_UP_TO = 50
"""Past this many terms, exact totals take seconds, so the same sums are done in floats."""

_NEGLIGIBLE = 1e-15
_Weight = TypeVar("_Weight", int, float)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean, which is within `margin` of the truth 19 times in 20. With no `runs` it is exact."""

    mean: float
    margin: float = 0.0
    runs: int = 0

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        runs = len(samples)
        mean = fsum(samples) / runs
        variance = fsum((sample - mean) ** 2 for sample in samples) / (runs - 1)
        # What never happened in any run may still happen about 3 times in that many.
        return cls(mean, max(2 * sqrt(variance / runs), 3 / runs), runs)


def chance_of_totals(terms: Sequence[Mapping[int, Fraction]]) -> dict[int, Probability]:
    """The chance of each total of independent terms, each given as the chance of each value."""
    if len(terms) > EXACT_UP_TO:
        floats = [{value: float(chance) for value, chance in term.items()} for term in terms]
        return dict(_convolve(floats, 1.0))
    # Whole-number weights over one denominator spare a gcd at every step.
    scale = lcm(*(chance.denominator for term in terms for chance in term.values()))
    weights = [{value: int(chance * scale) for value, chance in term.items()} for term in terms]
    ways = scale ** len(terms)
    return {total: Fraction(weight, ways) for total, weight in _convolve(weights, 1).items()}


def _convolve(terms: Sequence[Mapping[int, _Weight]], one: _Weight) -> dict[int, _Weight]:
    totals = {0: one}
    for term in terms:
        grown: dict[int, _Weight] = {}
        for value, weight in term.items():
            for total, so_far in totals.items():
                grown[total + value] = grown.get(total + value, 0) + so_far * weight
        totals = {total: weight for total, weight in grown.items() if weight > _NEGLIGIBLE}
    return totals
