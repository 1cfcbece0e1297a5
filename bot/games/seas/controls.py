"""The pages of zones and fleets."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from bot.cards import signs
from bot.cards.phrases import between, dots
from bot.core import lookup
from bot.core.controls import Controls, paged, show_to_all
from bot.games.seas import fleets
from bot.games.seas.model import Fleet, Zone
from bot.games.seas.voyage_cards import cargo
from bot.model.reply import Message
from bot.model.report import Line
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import tr, tr_n
from rules.names import natural

CONTROLS = Controls()


@CONTROLS.page("zones")
def zone_list(request: Request, page: int = 0) -> Message:
    """Every zone, with its Peril and its borders."""
    zones = things.of_family(request, Zone)
    if not zones:
        raise Refusal(tr("No zone is charted yet. {hint}", hint=tr(Zone.HINT)))

    def line(zone: Zone) -> Line:
        borders = ", ".join(
            sorted((request.unit.things[other].name for other in zone.borders), key=natural)
        )
        return Line(zone.name, zone.about, borders and tr("borders {zones}", zones=borders))

    return paged(
        tr("Zones"), map(line, zones), zone_list, page, extra=[show_to_all(zone_list, page)]
    )


@CONTROLS.button("fleets")
def fleet_list(request: Request, page: int = 0) -> Message:
    """Every fleet, and where it is."""
    lines = []
    for fleet in things.of_family(request, Fleet):
        hidden = not request.gm and fleets.is_secret(request, fleet.voyage)
        lines.append(Line(fleet.name, tr("no news") if hidden else _strength(fleet)))
    if not lines:
        raise Refusal(tr("There is no fleet yet. {hint}", hint=tr(Fleet.HINT)))
    return paged(tr("Fleets"), lines, fleet_list, page)


@CONTROLS.page("fleet")
def fleet_page(request: Request, fleet_id: int, page: int = 0) -> Message:
    """A fleet's ships, in order of sail. Neighbours that are alike share a line."""
    fleet = fleets.known(request, lookup.by_id(request, Fleet, fleet_id))
    officers, fates = things.by_ids(request, fleet.refers()), fleets.fates(request, fleet)
    lines = [
        Line(text=_strength(fleet), small=tr("Admiral: {name}", name=fleet.admiral.name(officers)))
    ]

    aboard = sum(
        (Counter(ship.purse.values) for ship in fleet.ships.values() if not ship.lost_in),
        Counter[str](),
    )
    if aboard:
        lines.append(Line(text=cargo(aboard), sign=signs.CARGO))
    top = len(lines)

    def told(name: str) -> Line:
        ship = fleet.ships[name]
        captain = ship.captain and tr("Captain: {name}", name=ship.captain.name(officers))
        afloat = signs.LATE if ship.delay else signs.SHIP
        return Line(
            text=dots(ship.state, fates.get(name)),
            small=dots(captain, cargo(ship.purse.values)),
            sign=signs.LOST if ship.lost_in else afloat,
        )

    for line, alike in groupby(fleet.in_order, key=told):
        lines.append(replace(line, lead=_run(list(alike)), gap=len(lines) == top))
    secret = fleets.is_secret(request, fleet.voyage)
    shared = [] if secret else [show_to_all(fleet_page, fleet_id, page)]
    return paged(fleet.name, lines, fleet_page, fleet_id, page, extra=shared)


def _strength(fleet: Fleet) -> str:
    ports = Counter(ship.port for ship in fleet.in_order.values() if not ship.lost_in)
    lost = len(fleet.ships) - ports.total()
    afloat = [
        tr_n("{n} ship at {port}", "{n} ships at {port}", ships, port=port)
        for port, ships in ports.items()
    ]
    return dots(
        listing(afloat, most=5) or tr("No ship afloat"), lost and tr_n("{n} Lost", "{n} Lost", lost)
    )


def _run(names: list[str]) -> str:
    """`Cog 1 to 12` for ships that are numbered in a row, and otherwise every name."""
    stem, _, first = names[0].rpartition(" ")
    if len(names) > 2 and first.isdecimal():
        numbers = range(int(first), int(first) + len(names))
        if names == [f"{stem} {number}" for number in numbers]:
            return between(names[0], str(numbers[-1]))
    return ", ".join(names)
