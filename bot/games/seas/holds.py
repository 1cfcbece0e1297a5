"""Ships and fleets as holders of counters, which are their cargo."""

from bot.core import lookup
from bot.core.holders import Finder, Holder, Holders
from bot.games.seas import fleets
from bot.games.seas.model import Fleet
from bot.model.thing import Thing
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.language import tr
from rules.names import Names, fold


def _find(request: Request, typed: str) -> Holders | None:
    """A fleet's ships in port, or one ship."""
    if fleet := lookup.exactly(request, Fleet, typed).get(typed):
        ships = fleets.known(request, fleet).in_port
        if not ships:
            raise Refusal(
                tr("{name} has no ship afloat. Add one with /fleet add.", name=fleet.name)
            )
        return Holders(fleet.name, [Holder(fleet.id, ship) for ship in ships], spread=True)
    found = [
        (fleet, name)
        for fleet in things.of_family(request, Fleet)
        for name in fleet.ships
        if fold(typed) in {fold(name), fold(label(fleet, name))}
    ]
    if not found:
        return None
    if len(found) > 1:
        labels = listing([label(fleet, name) for fleet, name in found], "or")
        raise Refusal(
            tr("Does {typed} mean {names}? Type more of it.", typed=quote(typed), names=labels)
        )
    [(fleet, name)] = found
    if fleets.known(request, fleet).ships[name].lost_in:
        raise Refusal(
            tr(
                "{name} is Lost, and its cargo with it, until /fleet ship brings it home.",
                name=name,
            )
        )
    return Holders(name, [Holder(fleet.id, name)])


def label(fleet: Fleet, ship: str) -> str:
    """A ship's name where two fleets have one of that name."""
    return tr("{ship} of {fleet}", ship=ship, fleet=fleet.name)


def _complete(request: Request, typed: str) -> list[str]:
    known = things.of_family(request, Fleet) if request.gm else []
    names = (name for fleet in known for name in (fleet.name, *fleet.in_port))
    return Names("", names).containing(typed)


def _hides(request: Request, thing: Thing) -> bool:
    return isinstance(thing, Fleet) and fleets.is_secret(request, thing.voyage)


HOLDS = Finder(_find, _complete, _hides)
