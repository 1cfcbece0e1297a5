"""The pages of zones and fleets, and the choice of route."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from zlib import crc32

from bot.cards.phrases import count, dots, percent
from bot.core import lookup
from bot.core.actions import opening
from bot.core.actions.answers import opened
from bot.core.actions.kind import World
from bot.core.actions.opening import Opening
from bot.core.controls import Controls, paged
from bot.games.seas import fleets
from bot.games.seas import voyage_cards as cards
from bot.games.seas.model import Fleet, Zone, crossing_rulings
from bot.games.seas.voyage import Voyage
from bot.model.reply import Button, File, Message, Reply
from bot.model.report import Line
from bot.store import things
from bot.store.request import Request
from rules.dice import key_of
from rules.errors import Refusal, listing
from rules.seas import crossing
from rules.seas.odds import voyage_odds
from rules.seas.routes import Chart, Routes, routes

CONTROLS = Controls()


@CONTROLS.button("zones")
def zone_list(request: Request, page: int = 0) -> Message:
    """Every zone, with its Peril and its borders."""
    zones = things.of_family(request, Zone)
    if not zones:
        raise Refusal(f"No zone is charted yet. {Zone.HINT}")

    def line(zone: Zone) -> Line:
        borders = ", ".join(sorted(request.unit.things[each].name for each in zone.borders))
        return Line(zone.name, f"Peril {zone.rating}", borders and f"borders {borders}")

    return paged("Zones", map(line, zones), "zones", page)


@CONTROLS.button("fleets")
def fleet_list(request: Request, page: int = 0) -> Message:
    """Every fleet, and where it is."""
    lines = []
    for fleet in things.of_family(request, Fleet):
        hidden = not request.gm and fleets.is_secret(request, fleet.voyage)
        lines.append(Line(fleet.name, "no news" if hidden else _strength(fleet)))
    if not lines:
        raise Refusal(f"There is no fleet yet. {Fleet.HINT}")
    return paged("Fleets", lines, "fleets", page)


@CONTROLS.button("fleet")
def fleet_page(request: Request, fleet_id: int, page: int = 0) -> Message:
    """A fleet's ships, in order of sail. Neighbours that are alike share a line."""
    fleet = fleets.known(request, lookup.by_id(request, Fleet, fleet_id))
    officers, fates = (
        things.by_ids(request, fleet.refers()),
        fleets.fates(request, fleet),
    )
    lines = [Line(text=_strength(fleet), small=f"Admiral: {fleet.admiral.name(officers)}")]

    def told(name: str) -> tuple[str, str]:
        ship = fleet.ships[name]
        captain = ship.captain.name(officers) if ship.captain else "the Admiral"
        return dots(ship.state, fates.get(name)), f"Captain: {captain}"

    for (state, captain), alike in groupby(fleet.in_order, key=told):
        lines.append(Line(_run(list(alike)), state, captain, gap=len(lines) == 1))
    return paged(fleet.name, lines, "fleet", fleet_id, page)


def compared(request: Request, fleet: Fleet, start: Zone, end: Zone) -> Message:
    """The two routes with their odds, a picture, and a button to sail either."""
    from bot.games.seas.chart import picture

    world, chart, found = _routes(request, fleet, start, end)
    ways = {"Safest": found.safest, "Shortest": found.shortest}
    if found.safest == found.shortest:
        ways = {"Safest and shortest": found.safest}
    npcs = any(each.private for each in world.things.values())
    lines, buttons = [], []
    for which, (name, route) in enumerate(ways.items()):
        lines += [Line(name, count(len(route), "zone"), cards.way(route), gap=True)]
        if request.gm or not npcs:
            odds = voyage_odds(
                fleet.ready(world.things), route, crossing_rulings(world.rulings), world.simulator()
            )
            lines += [Line(text=f"{percent(odds.calm)} for a calm voyage"), *cards.chances(odds)]
        buttons.append(
            Button(
                f"Sail the {name.lower()}",
                "sail",
                (fleet.id, start.id, end.id, which, _seal(route)),
            )
        )
    alt = " ".join(f"{name} route: {cards.way(route)}." for name, route in ways.items())
    closing = [
        Line(small="The safest route is the one most likely to be calm all the way.", gap=True)
    ]
    if npcs and not request.gm:
        closing.append(
            Line(small="The odds would give away an NPC's skill, so only a GM sees them.")
        )
    return Message(
        lines,
        f"{fleet.name}: {start.name} to {end.name}",
        closing,
        buttons,
        public=not fleets.is_secret(request, fleet.voyage) and not (npcs and request.gm),
        file=File(
            "routes.png", lambda: picture(chart, found), f"A chart, with Peril in brackets. {alt}"
        ),
    )


@CONTROLS.button("sail")
def sail(request: Request, fleet_id: int, start: int, end: int, which: int, seal: int = 0) -> Reply:
    """Open a voyage by the route that was shown, if the chart still gives it."""
    fleet = fleets.known(request, lookup.by_id(request, Fleet, fleet_id))
    ends = [lookup.by_id(request, Zone, each) for each in (start, end)]
    *_, found = _routes(request, fleet, *ends)
    route = (found.safest, found.shortest)[which]
    if _seal(route) != seal:
        why = "⚠️ The chart may have changed since that was posted. These are the routes today."
        return replace(compared(request, fleet, *ends), public=False, caption=Line(text=why))
    typed = {"fleet": fleet.name, "route": ", ".join(zone.name for zone in route)}
    return opened(request, opening.open_typed(request, Voyage, typed, Opening()))


def _routes(request: Request, fleet: Fleet, start: Zone, end: Zone) -> tuple[World, Chart, Routes]:
    world = Voyage(fleet=fleet.id).world(request, 0)
    zones = things.of_family(request, Zone)
    rated = {zone.id: zone.rated for zone in zones}
    chart = {rated[zone.id]: [rated[it] for it in zone.borders if it in rated] for zone in zones}
    return world, chart, routes(chart, start.rated, end.rated, fleet.ready(world.things).admiral)


def _strength(fleet: Fleet) -> str:
    ports = Counter(ship.port for ship in fleet.in_order.values() if not ship.lost_in)
    lost = len(fleet.ships) - ports.total()
    afloat = [f"{count(ships, 'ship')} at {port}" for port, ships in ports.items()]
    return dots(listing(afloat, most=5) or "No ship afloat", lost and f"{lost} Lost")


def _seal(route: Sequence[crossing.Zone]) -> int:
    """A checksum by which a button knows the route that was shown beside it."""
    return crc32(repr([(key_of(zone.name), zone.rating) for zone in route]).encode())


def _run(names: list[str]) -> str:
    """`Cog 1 to 12` for ships that are numbered in a row, and otherwise every name."""
    stem, _, first = names[0].rpartition(" ")
    if names[2:] and first.isdecimal():
        numbers = range(int(first), int(first) + len(names))
        if names == [f"{stem} {number}" for number in numbers]:
            return f"{names[0]} to {numbers[-1]}"
    return ", ".join(names)
