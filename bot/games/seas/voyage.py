"""A fleet's voyage."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from bot.core import prompts
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, MustBeSecret, Resolution
from bot.core.actions.option import Option, Picks
from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.games.seas import fate, fleets, zones
from bot.games.seas import voyage_cards as card
from bot.games.seas.model import STRAGGLERS, ZEROES, Fleet, Zone, crossing_rulings
from bot.model.action import Action, Offers, State
from bot.model.base import Id
from bot.model.naming import proper_name
from bot.model.reply import Button
from bot.model.report import Line, Report
from bot.store import things
from bot.store.request import Request
from rules.dice import Dice
from rules.errors import Refusal, listing
from rules.language import marked, tr
from rules.names import natural
from rules.seas import crossing
from rules.seas.cargo import comes_in
from rules.seas.odds import voyage_odds
from rules.seas.voyage import End, sail, sailable

_FORM = "Course"


def _read_route(request: Request, setup: ActionKind, typed: str) -> tuple[int, ...]:
    return tuple(zone.id for zone in zones.listed(request, typed))


def _next_zones(request: Request, voyage: "Voyage") -> dict[str, str]:
    """The route with each zone that could come next, and without its last."""
    chart = {zone.id: zone for zone in things.of_family(request, Zone)}
    route = [chart[zone_id] for zone_id in voyage.route if zone_id in chart]
    names = [zone.name for zone in route]
    ahead = sorted(
        (zone for zone in chart.values() if not route or zones.leads_to(route[-1], zone)),
        key=lambda zone: natural(zone.name),
    )
    choices = {", ".join([*names, zone.name]): f"{zone.name} · {zone.about}" for zone in ahead}
    if route:
        choices = {", ".join(names[:-1]): tr("Take back {zone}", zone=names[-1]), **choices}
    return choices


def _read_port(request: Request, setup: ActionKind, typed: str) -> str | None:
    return proper_name(typed) if typed else None


class Voyage(ActionKind):
    """One crossing for each zone. `after` is the fleet's last voyage when this one was opened."""

    TRADE_FOLLOWS = True
    TAG = "seas.sail"
    TITLE = "Voyage"
    SETTINGS = (ZEROES, STRAGGLERS)
    OPTIONS = {
        "fleet": options.thing(
            "Fleet", "Which fleet. Default: the only one, or picked from a menu", Fleet
        ),
        "route": Option(
            "Route",
            Prompt(
                "The zones, in order, with commas between. Default: picked from a menu",
                prompts.list_of(prompts.name_of(Zone)),
            ),
            _read_route,
            lambda world, route: ", ".join(world.things[zone_id].name for zone_id in route),
            required=True,
            form=_FORM,
            term=False,
            picks=Picks(_next_zones, prompt=marked("Add a zone to the route")),
        ),
        "destination": Option(
            "Destination",
            Prompt("The port that it makes for. Default: the last zone's name"),
            _read_port,
            form=_FORM,
            term=False,
        ),
    }

    fleet: Id | None = None
    route: tuple[Id, ...] = ()
    destination: str | None = None
    after: Id | None = None

    def things(self) -> Iterable[int | None]:
        return (self.fleet, *self.route)

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        return setup.renewed(request) if "fleet" in typed else setup

    def renewed(self, request: Request) -> Self:
        if not self.fleet:
            return self
        fleet = World.load(request, self.things()).get(Fleet, self.fleet)
        return self.updated(after=fleet.voyage)

    def subject(self, world: World) -> str:
        fleet, last = world.things[self.fleet or 0], world.things[self.route[-1]]
        return tr("{fleet} to {port}", fleet=fleet.name, port=self.destination or last.name)

    def remarks(self, world: World) -> Iterator[Line]:
        fleet = world.get(Fleet, self.fleet, even_gone=True)
        port = fleet.port
        away = [
            name for name, ship in fleet.in_order.items() if not ship.lost_in and ship.port != port
        ]
        if away and fleet.voyage == self.after:
            yield Line(
                text=tr("Not sailing, being in another port: {names}", names=listing(away)),
                gap=True,
            )

    def preview(self, world: World) -> Report:
        fleet, ready, route = self._plan(world)
        odds = voyage_odds(ready, route, crossing_rulings(world.rulings), world.simulator())
        course = self._course(world, fleet, route)
        loss = card.cargo_odds(course.holds, ready, route, crossing_rulings(world.rulings))
        return card.preview(course, ready, route, odds, list(loss))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        fleet, ready, route = self._plan(world)
        course = self._course(world, fleet, route)
        voyage = sail(ready, route, crossing_rulings(world.rulings), dice)
        ships = {}
        for passage in voyage.passages:
            arrived = passage.end in {End.ARRIVED, End.LATE}
            day = None
            if course.day is not None and not passage.lost_in:
                day = comes_in(voyage, passage, course.day)
            ships[passage.ship.name] = fleet.ships[passage.ship.name].updated(
                port=course.destination if arrived else course.origin,
                delay=passage.delay,
                day=day,
                lost_in=passage.lost_in and passage.lost_in.name,
            )
        sailed = fleet.with_ships(ships).updated(voyage=world.number)
        lost = any(passage.lost_in for passage in voyage.passages)
        return Resolution(
            card.result(course, voyage), [sailed], Offers(verbs=(fate.fates.id,) if lost else ())
        )

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Button]:
        if action.state is State.CONFIRMED and fate.fates.id in action.offers.verbs:
            yield fate.fates.button(tr("Roll the fates"), action.number)

    def again(self, world: World) -> Self | None:
        """The same voyage once more, if the fleet is afloat and has not arrived."""
        fleet = world.get(Fleet, self.fleet, even_gone=True)
        afloat = any(not ship.lost_in for ship in fleet.ships.values())
        there = fleet.port == (self.destination or world.things[self.route[-1]].name)
        return self.updated(after=world.number) if afloat and not there else None

    def permit(self, request: Request) -> None:
        if fleets.is_secret(request, self.after):
            fleet = World.load(request, [self.fleet]).get(Fleet, self.fleet, even_gone=True)
            raise MustBeSecret(
                tr(
                    "{fleet}'s last voyage, #{after}, is secret, and this one betrays it.",
                    fleet=fleets.known(request, fleet).name,
                    after=self.after,
                )
            )

    def _course(self, world: World, fleet: Fleet, route: list[crossing.Zone]) -> card.Course:
        officers = {name: ship.captain or fleet.admiral for name, ship in fleet.ships.items()}
        officers[""] = fleet.admiral
        names = {ship: officer.name(world.things) for ship, officer in officers.items()}
        day = fleet.sails_on(world.campaign.purse) if any(zone.days for zone in route) else None
        return card.Course(
            fleet.name, fleet.port, self.destination or route[-1].name, names, fleet.holds, day
        )

    def _plan(self, world: World) -> tuple[Fleet, crossing.Fleet, list[crossing.Zone]]:
        fleet = world.get(Fleet, self.fleet)
        if fleet.voyage != self.after:
            raise Refusal(
                tr(
                    "{fleet} has been moved by another voyage since this card was opened. "
                    "Cancel this one, and open a new one.",
                    fleet=fleet.name,
                )
            )
        sailable(len(self.route))
        route = [world.get(Zone, zone_id) for zone_id in self.route]
        zones.require_borders(route)
        return fleet, fleet.ready(world.things), [zone.rated for zone in route]
