"""What gets through on a voyage, and when."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rules.seas.crossing import Fleet, Rulings, Zone
from rules.seas.odds import ship_odds
from rules.seas.voyage import End, Passage, Voyage

Holds = Mapping[str, Mapping[str, int]]
"""Each ship's cargo, by the ship's name."""


def tally(voyage: Voyage, holds: Holds) -> dict[End, Counter[str]]:
    """What arrived, late or not; what turned back; and what was lost."""
    found: dict[End, Counter[str]] = {
        end: Counter() for end in (End.ARRIVED, End.TURNED_BACK, End.LOST)
    }
    for passage in voyage.passages:
        found.get(passage.end, found[End.ARRIVED]).update(holds[passage.ship.name])
    return found


def expected_loss(
    fleet: Fleet, route: Sequence[Zone], rulings: Rulings, holds: Holds
) -> dict[str, float]:
    """How much of each kind is lost on average."""
    found: dict[str, float] = defaultdict(float)
    for ship, chance in zip(fleet.ships, ship_odds(fleet, route, rulings), strict=True):
        for kind, amount in holds[ship.name].items():
            found[kind] += chance * amount
    return found


def comes_in(voyage: Voyage, passage: Passage, sailed: int) -> int:
    """The day on which a ship comes in, if the fleet `sailed` on that one."""
    return sailed + sum(crossing.zone.days for crossing in voyage.crossings) + passage.delay
