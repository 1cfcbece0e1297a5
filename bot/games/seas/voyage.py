"""A fleet's voyage."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Self

from bot.core import prompts
from bot.core.actions import options
from bot.core.actions.kind import Cast, Draft, Option, Resolution
from bot.core.prompts import Ask
from bot.games.seas import fleets, zones
from bot.games.seas import voyage_cards as card
from bot.games.seas.model import STRAGGLERS, ZEROES, Fleet, Zone, crossing_rulings
from bot.model.base import Id
from bot.model.report import Line, Report
from bot.model.rulings import Setting
from bot.model.thing import proper_name
from bot.store.request import Scope
from rules.dice import Dice
from rules.errors import Refusal, listing
from rules.seas import crossing
from rules.seas.odds import voyage_odds
from rules.seas.voyage import End, sail, sailable

_FORM = "Course"


async def _read_route(scope: Scope, draft: Draft, typed: str) -> tuple[int, ...]:
    return tuple(zone.id for zone in await zones.listed(scope, typed))


async def _read_port(scope: Scope, draft: Draft, typed: str) -> str | None:
    return proper_name(typed) if typed else None


class Voyage(Draft):
    """One crossing for each zone. `after` is the fleet's last voyage when this one was opened."""

    TAG: ClassVar[str] = "seas.sail"
    TITLE: ClassVar[str] = "Voyage"
    SETTINGS: ClassVar[tuple[Setting[Any], ...]] = (ZEROES, STRAGGLERS)
    OPTIONS: ClassVar[Mapping[str, Option]] = {
        "fleet": options.thing("Fleet", "Which fleet", Fleet),
        "route": Option(
            "Route",
            Ask("The zones, in order, with commas between", prompts.list_of(prompts.name_of(Zone))),
            _read_route,
            lambda cast, route: ", ".join(cast.things[each].name for each in route),
            required=True,
            form=_FORM,
            term=False,
        ),
        "destination": Option(
            "Destination",
            Ask("The port that it makes for. Default: the last zone's name"),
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

    async def completed(self, scope: Scope, typed: Mapping[str, str]) -> Self:
        return await self.renewed(scope)

    async def renewed(self, scope: Scope) -> Self:
        fleet = (await self.cast(scope, 0)).get(Fleet, self.fleet)
        return self.but(after=fleet.voyage)

    def remarks(self, cast: Cast) -> Iterator[Line]:
        fleet = cast.get(Fleet, self.fleet, even_gone=True)
        port = fleet.port
        away = [name for name, it in fleet.in_order.items() if not it.lost_in and it.port != port]
        if away and fleet.voyage == self.after:
            yield Line(text=f"Not sailing, being in another port: {listing(away)}", gap=True)

    def preview(self, cast: Cast) -> Report:
        fleet, ready, route = self._plan(cast)
        odds = voyage_odds(ready, route, crossing_rulings(cast.rulings), cast.simulator())
        return card.preview(self._course(cast, fleet, route), ready, route, odds)

    def resolve(self, cast: Cast, dice: Dice) -> Resolution:
        fleet, ready, route = self._plan(cast)
        course = self._course(cast, fleet, route)
        voyage = sail(ready, route, crossing_rulings(cast.rulings), dice)
        ships = {
            it.ship.name: fleet.ships[it.ship.name].but(
                port=course.destination if it.end in {End.ARRIVED, End.LATE} else course.origin,
                delay=it.delay,
                lost_in=it.lost_in and it.lost_in.name,
            )
            for it in voyage.passages
        }
        return Resolution(
            card.result(course, voyage), [fleet.with_ships(ships).but(voyage=cast.number)]
        )

    def again(self, cast: Cast) -> Self | None:
        """A fleet that has turned back may try once more."""
        fleet = cast.get(Fleet, self.fleet, even_gone=True)
        afloat = any(not ship.lost_in for ship in fleet.ships.values())
        there = fleet.port == (self.destination or cast.things[self.route[-1]].name)
        return self.but(after=cast.number) if afloat and not there else None

    async def betrays(self, scope: Scope) -> str | None:
        fleet = (await self.cast(scope, 0)).get(Fleet, self.fleet, even_gone=True)
        if not await fleets.is_secret(scope, self.after):
            return None
        await fleets.known(scope, fleet)
        return f"{fleet.name}'s last voyage, #{self.after}, is secret, and this one betrays it."

    def _course(self, cast: Cast, fleet: Fleet, route: list[crossing.Zone]) -> card.Course:
        officers = {name: ship.captain or fleet.admiral for name, ship in fleet.ships.items()}
        names = {it: who.name(cast.things) for it, who in (officers | {"": fleet.admiral}).items()}
        return card.Course(fleet.name, fleet.port, self.destination or route[-1].name, names)

    def _plan(self, cast: Cast) -> tuple[Fleet, crossing.Fleet, list[crossing.Zone]]:
        fleet = cast.get(Fleet, self.fleet)
        if fleet.voyage != self.after:
            raise Refusal(
                f"{fleet.name} has been moved by another voyage since this card was opened. "
                "Cancel this one, and open a new one."
            )
        sailable(len(self.route))
        route = [cast.get(Zone, each) for each in self.route]
        zones.require_borders(route)
        return fleet, fleet.ready(cast.things), [zone.rated for zone in route]
