"""Comparing the ways from one zone to another, and sailing one."""

from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from bot.core import lookup
from bot.core.actions import opening
from bot.core.actions.answers import opened
from bot.core.actions.opening import Opening
from bot.core.actions.world import World
from bot.core.controls import Controls, show_to_all
from bot.games.seas import fleets
from bot.games.seas import voyage_cards as cards
from bot.games.seas.model import Fleet, Zone, crossing_rulings
from bot.games.seas.voyage import Voyage
from bot.model.reply import File, Message, Reply
from bot.model.report import Line
from bot.store import things
from bot.store.request import Request
from rules.dice import key_of
from rules.errors import listing
from rules.language import marked, tr
from rules.seas import crossing
from rules.seas.odds import VoyageOdds, voyage_odds
from rules.seas.routes import Chart, fewest_losses, routes

CONTROLS = Controls()

_Route = tuple[crossing.Zone, ...]
# The numbers are stored in buttons.
_CALMEST, _SHORTEST, _FEWEST_LOSSES = 0, 1, 2
_NAMES = {
    _FEWEST_LOSSES: marked("fewest losses"),
    _CALMEST: marked("calmest"),
    _SHORTEST: marked("shortest"),
}
_BUTTONS = {
    _FEWEST_LOSSES: marked("Sail for the fewest losses"),
    _CALMEST: marked("Sail the calmest"),
    _SHORTEST: marked("Sail the shortest"),
}


class _Comparison(NamedTuple):
    """The route that is `best` by each measure, with its odds."""

    world: World
    chart: Chart
    best: dict[int, _Route]
    odds: dict[_Route, VoyageOdds]


@CONTROLS.page("routes")
def compared(request: Request, fleet_id: int, start: int, end: int) -> Message:
    """The three routes with their odds, a picture, and a button to sail each."""
    from bot.games.seas.chart import picture

    fleet = fleets.known(request, lookup.by_id(request, Fleet, fleet_id))
    world, chart, found, odds = _routes(request, fleet, start, end)
    npcs, secret = bool(world.npcs), fleets.is_secret(request, fleet.voyage)
    lines: list[Line] = []
    buttons, ways = [], {}
    for route in dict.fromkeys(found.values()):
        best_at = [which for which, best in found.items() if best == route]
        name = listing([tr(_NAMES[which]) for which in best_at]).capitalize()
        ways[name] = route
        told = [Line(text=cards.length(route), small=cards.way(route))]
        if request.gm or not npcs:
            told += cards.chances(odds[route], calm=True)
            told += cards.cargo_odds(
                fleet.holds, fleet.ready(world.things), route, crossing_rulings(world.rulings)
            )
        lines += (replace(line, field=name) for line in told)
        numbers = (fleet.id, start, end, best_at[0], _seal(fleet, route))
        buttons.append(sail.button(tr(_BUTTONS[best_at[0]]), *numbers))
    if npcs and not request.gm:
        lines.append(
            Line(small=tr("The odds would give away an NPC's skill, so only a GM sees them."))
        )
    elif npcs and not secret:
        buttons.append(show_to_all(compared, fleet.id, start, end))
    first, *_ = ways.values()
    alt = " ".join(f"{name}: {cards.way(route)}." for name, route in ways.items())
    return Message(
        lines,
        tr("{fleet}: {start} to {end}", fleet=fleet.name, start=first[0].name, end=first[-1].name),
        controls=buttons,
        public=not secret and not (npcs and request.gm),
        file=File("routes.png", lambda: picture(chart, ways), alt),
        footer=tr("Each zone's number is its Peril. A calm voyage is one where no ship strays."),
    )


@CONTROLS.button("sail")
def sail(request: Request, fleet_id: int, start: int, end: int, which: int, seal: int = 0) -> Reply:
    """Open a voyage by the route that was shown, if the chart still gives it."""
    fleet = fleets.known(request, lookup.by_id(request, Fleet, fleet_id))
    route = _routes(request, fleet, start, end).best[which]
    if _seal(fleet, route) != seal:
        why = tr(
            "⚠️ The fleet has sailed or the chart may have changed since that was posted. "
            "These are the routes today."
        )
        return replace(
            compared(request, fleet_id, start, end), public=False, caption=Line(text=why)
        )
    typed = {"fleet": fleet.name, "route": ", ".join(zone.name for zone in route)}
    return opened(request, opening.open_typed(request, Voyage, typed, Opening()))


def _routes(request: Request, fleet: Fleet, *ends: int) -> _Comparison:
    start, end = (lookup.by_id(request, Zone, zone_id).rated for zone_id in ends)
    world = World.load(request, [fleet.id])
    ready, rulings = fleet.ready(world.things), crossing_rulings(world.rulings)
    zones = things.of_family(request, Zone)
    rated = {zone.id: zone.rated for zone in zones}
    chart = {
        rated[zone.id]: [rated[other] for other in zone.borders if other in rated] for zone in zones
    }
    found = routes(chart, start, end, ready.admiral)
    odds = {
        route: voyage_odds(ready, route, rulings, world.simulator())
        for route in dict.fromkeys(
            (fewest_losses(chart, start, end, ready, rulings), found.safest, found.shortest)
        )
    }
    # The search takes the fleet to be whole in every zone, so the fuller odds have the last word.
    fewest = min(odds, key=lambda route: odds[route].lost.mean)
    best = {_FEWEST_LOSSES: fewest, _CALMEST: found.safest, _SHORTEST: found.shortest}
    return _Comparison(world, chart, best, odds)


def _seal(fleet: Fleet, route: _Route) -> int:
    """A checksum by which a button knows its route, and that the fleet has not sailed since."""
    return crc32(
        repr([fleet.voyage, *((key_of(zone.name), zone.rating) for zone in route)]).encode()
    )
