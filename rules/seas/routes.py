"""The calmest and the shortest ways over a chart, and the one with the fewest losses."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from math import log

from rules.errors import Refusal
from rules.language import tr
from rules.seas.crossing import Case, Fleet, Rulings, Zone
from rules.seas.odds import case_odds, crossing_odds
from rules.seas.voyage import LONGEST_ROUTE

Chart = Mapping[Zone, Collection[Zone]]
"""Each zone's neighbours."""


_Cost = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Routes:
    """The calmest route, which is called `safest`, and the shortest. Both include their ends."""

    safest: tuple[Zone, ...]
    shortest: tuple[Zone, ...]


def routes(chart: Chart, start: Zone, end: Zone, admiral: int) -> Routes:
    """The route most likely to be calm all the way, and that of the fewest days and then zones."""
    # Whole numbers add up the same in any order, so equally safe routes really tie.
    risk = {
        rating: round(-log(case_odds(admiral, rating, Case.CALM) or 1e-9) * 1e12)
        for rating in {zone.rating for zone in chart}
    }
    return Routes(
        _best(chart, start, end, lambda zone: (risk[zone.rating], zone.days, 1)),
        _best(chart, start, end, lambda zone: (zone.days, 1, risk[zone.rating])),
    )


def fewest_losses(
    chart: Chart, start: Zone, end: Zone, fleet: Fleet, rulings: Rulings
) -> tuple[Zone, ...]:
    """The route with the fewest ships Lost on average, were the fleet whole in every zone."""
    lost = {
        rating: round(crossing_odds(fleet, Zone("", rating), rulings).lost * 10**12)
        for rating in {zone.rating for zone in chart}
    }
    # Any zone is as likely as another to turn the fleet back, which spares it all that lie beyond.
    goes_on = float(1 - case_odds(fleet.admiral, 0, Case.TURNED_BACK))
    return _best(chart, start, end, lambda zone: (lost[zone.rating], zone.days, 1), goes_on)


def _best(
    chart: Chart, start: Zone, end: Zone, cost: Callable[[Zone], _Cost], discount: float = 1
) -> tuple[Zone, ...]:
    """Bellman and Ford's search from the end, which stops at the longest route that may be sailed.

    Of the first measure, all that lies beyond a zone counts `discount` times.
    """
    zones = list(chart)
    index = {zone: place for place, zone in enumerate(zones)}
    costs = [cost(zone) for zone in zones]
    borders: list[list[int]] = [[] for _ in zones]
    for place, zone in enumerate(zones):
        for neighbour in chart[zone]:
            borders[index[neighbour]].append(place)
    best: dict[int, tuple[_Cost, tuple[int, ...]]] = {
        index[end]: (costs[index[end]], (index[end],))
    }
    improved = dict(best)
    for _ in range(LONGEST_ROUTE - 1):
        reached, improved = improved, {}
        reached.pop(index[start], None)
        for place, ((first, second, third), path) in reached.items():
            beyond = first if discount == 1 else round(first * discount)
            for other in borders[place]:
                own = costs[other]
                total = beyond + own[0], second + own[1], third + own[2]
                if (other not in best or total < best[other][0]) and other not in path:
                    best[other] = improved[other] = total, (other, *path)
    if index[start] not in best:
        raise Refusal(
            tr(
                "No route of up to {most} zones leads from {start} to {end}. A GM charts "
                "borders with /zone set.",
                most=LONGEST_ROUTE,
                start=start.name,
                end=end.name,
            )
        )
    return tuple(zones[place] for place in best[index[start]][1])
