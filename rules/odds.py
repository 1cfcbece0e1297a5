"""Chances, and how they combine when independent numbers are added."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp, fsum, lgamma, log, log1p, prod, sqrt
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


def chance_of(
    terms: Sequence[Mapping[int, int]], succeeds: Callable[[int], int], out_of: int
) -> Probability:
    """The chance of a success that depends on the total of some independent terms.

    Args:
        terms: For each, the ways to each of its values.
        succeeds: The ways to succeed with a given total.
        out_of: What those last ways are out of.
    """
    sizes = [sum(term.values()) for term in terms]
    if len(terms) > EXACT_UP_TO:
        floats = [
            {value: ways / size for value, ways in term.items()}
            for term, size in zip(terms, sizes, strict=True)
        ]
        return (
            fsum(weight * succeeds(total) for total, weight in _convolve(floats, 1.0).items())
            / out_of
        )
    ways = sum(count * succeeds(total) for total, count in _convolve(terms, 1).items())
    return Fraction(ways, prod(sizes) * out_of)


def successes(chances: Iterable[tuple[float, int]]) -> dict[int, float]:
    """The chance of each number of successes, given how many independent tries have each chance."""
    return _convolve([_binomial(chance, tries) for chance, tries in chances], 1.0)


def _binomial(chance: float, tries: int) -> dict[int, float]:
    if chance in {0, 1}:
        return {int(chance) * tries: 1.0}
    if tries == 1:
        return {0: 1 - chance, 1: chance}
    logs = (
        lgamma(tries + 1)
        - lgamma(won + 1)
        - lgamma(tries - won + 1)
        + won * log(chance)
        + (tries - won) * log1p(-chance)
        for won in range(tries + 1)
    )
    return {won: weight for won, weight in enumerate(map(exp, logs)) if weight > _NEGLIGIBLE}


def _convolve(terms: Sequence[Mapping[int, _Weight]], one: _Weight) -> dict[int, _Weight]:
    lowest, weights = 0, [one]
    for term in terms:
        least = min(term)
        grown = [one * 0] * (len(weights) + max(term) - least)
        for value, weight in term.items():
            part = slice(value - least, value - least + len(weights))
            grown[part] = [
                so_far + earlier * weight
                for so_far, earlier in zip(grown[part], weights, strict=True)
            ]
        # In floats, the far tails would cost most of the time and change nothing.
        start = next(place for place, weight in enumerate(grown) if weight > _NEGLIGIBLE)
        while grown[-1] <= _NEGLIGIBLE:
            grown.pop()
        lowest, weights = lowest + least + start, grown[start:]
    return dict(enumerate(weights, start=lowest))
