"""A voyage: one crossing for each zone, with the ships that are still afloat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dice import Dice, Label
from rules.errors import Refusal
from rules.language import tr
from rules.seas.crossing import Case, Crossing, Fleet, Rulings, Ship, Zone, cross

LONGEST_ROUTE = 30


class End(StrEnum):
    """What became of a ship."""

    ARRIVED = "arrived"
    LATE = "late"
    TURNED_BACK = "turned back"
    LOST = "Lost"


@dataclass(frozen=True, slots=True)
class Passage:
    """One ship's voyage. `delay` is in days; `lost_in` is where a Lost ship was last seen."""

    ship: Ship
    end: End
    delay: int = 0
    lost_in: Zone | None = None


@dataclass(frozen=True, slots=True)
class Voyage:
    """The crossings that were tried, and every ship's passage, in order of sail."""

    crossings: tuple[Crossing, ...]
    passages: tuple[Passage, ...]

    @property
    def turned_back(self) -> bool:
        return self.crossings[-1].case is Case.TURNED_BACK


def sailable(zones: int) -> None:
    """Refuse a route with no zones, or too many."""
    if not 1 <= zones <= LONGEST_ROUTE:
        raise Refusal(
            tr(
                "A route has from 1 to {most} zones, not {zones}. List them in order.",
                most=LONGEST_ROUTE,
                zones=zones,
            )
        )


def sail(fleet: Fleet, route: Sequence[Zone], rulings: Rulings, dice: Dice) -> Voyage:
    """Roll a whole voyage. A late ship sails on, and its delays add up."""
    sailable(len(route))
    crossings: list[Crossing] = []
    visits: Counter[str] = Counter()
    delays: Counter[str] = Counter()
    lost: dict[str, Zone] = {}
    for zone in route:
        visits[zone.name] += 1
        visit = visits[zone.name]
        leg = zone.name
        if visit > 1:
            leg = Label(
                tr("{zone} (crossing {visit})", zone=leg, visit=visit), leg, f"(crossing {visit})"
            )
        afloat = replace(fleet, ships=tuple(ship for ship in fleet.ships if ship.name not in lost))
        crossings.append(cross(afloat, zone, rulings, dice, leg))
        for alone in crossings[-1].alone:
            if alone.delay is None:
                lost[alone.ship.name] = zone
            else:
                delays[alone.ship.name] += alone.delay
        if crossings[-1].case is Case.TURNED_BACK:
            break

    def passage(ship: Ship) -> Passage:
        if ship.name in lost:
            return Passage(ship, End.LOST, lost_in=lost[ship.name])
        if crossings[-1].case is Case.TURNED_BACK:
            return Passage(ship, End.TURNED_BACK, delays[ship.name])
        return Passage(ship, End.LATE if delays[ship.name] else End.ARRIVED, delays[ship.name])

    return Voyage(tuple(crossings), tuple(map(passage, fleet.ships)))
