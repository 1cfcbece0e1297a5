"""The safest and the shortest ways over a chart."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from math import log

from rules.errors import Refusal
from rules.seas.crossing import Case, Zone
from rules.seas.odds import case_odds
from rules.seas.voyage import LONGEST_ROUTE

Chart = Mapping[Zone, Collection[Zone]]
"""Each zone's neighbours."""


@dataclass(frozen=True, slots=True)
class Routes:
    """Two routes, ends included. Each breaks its ties by the other's measure."""

    safest: tuple[Zone, ...]
    shortest: tuple[Zone, ...]


def routes(chart: Chart, start: Zone, end: Zone, admiral: int) -> Routes:
    """The safest route is the one most likely to be calm all the way."""
    # Whole numbers add up the same in any order, so equally safe routes really tie.
    risk = {
        rating: round(-log(case_odds(admiral, rating, Case.CALM) or 1e-9) * 1e12)
        for rating in {zone.rating for zone in chart}
    }
    return Routes(
        _best(chart, start, end, lambda zone: (risk[zone.rating], 1)),
        _best(chart, start, end, lambda zone: (1, risk[zone.rating])),
    )


def _best(
    chart: Chart, start: Zone, end: Zone, cost: Callable[[Zone], tuple[int, int]]
) -> tuple[Zone, ...]:
    """Bellman and Ford's search, which can stop at the longest route that may be sailed."""
    zones = list(chart)
    index = {zone: place for place, zone in enumerate(zones)}
    costs = [cost(zone) for zone in zones]
    borders = [[index[other] for other in chart[zone]] for zone in zones]
    best: dict[int, tuple[tuple[int, int], tuple[int, ...]]] = {
        index[start]: ((0, 0), (index[start],))
    }
    improved = dict(best)
    for _ in range(LONGEST_ROUTE - 1):
        reached, improved = improved, {}
        for place, ((first, second), path) in reached.items():
            for other in borders[place]:
                total = first + costs[other][0], second + costs[other][1]
                if other not in best or total < best[other][0]:
                    best[other] = improved[other] = total, (*path, other)
    if index[end] not in best:
        raise Refusal(
            f"No route of up to {LONGEST_ROUTE} zones leads from {start.name} to {end.name}. "
            "A GM charts borders with /zone set."
        )
    return tuple(zones[place] for place in best[index[end]][1])
