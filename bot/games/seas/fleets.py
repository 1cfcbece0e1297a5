"""Reading officers and ships as they are typed, and who may know of a fleet."""

import re
from itertools import count

from bot.core import journal, lists, lookup
from bot.games.seas.model import MOST_SHIPS, Fleet, Officer, Ship
from bot.model.naming import proper_name
from bot.model.sheet import Sheet
from bot.store import actions
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import term, tr
from rules.names import Names, fold, spelling
from rules.numbers import whole


def is_secret(request: Request, number: int | None) -> bool:
    """Whether an action has yet to be revealed."""
    return number is not None and actions.get(request, number).secret


def known(request: Request, fleet: Fleet) -> Fleet:
    """The fleet, unless a secret voyage hides it."""
    if is_secret(request, fleet.voyage):
        request.require_gm(tr("Only a GM may know of {fleet} for now.", fleet=fleet.name))
    return fleet


def save(request: Request, title: str, fleet: Fleet) -> journal.Saved[Fleet]:
    """Store an edit, which is secret while a secret voyage hides the fleet."""
    return journal.edit(request.with_secrecy(is_secret(request, fleet.voyage)), title, [fleet])


def find(request: Request, typed: str | None) -> Fleet:
    """The fleet that was named, or the only one."""
    return known(request, lookup.named_or_only(request, Fleet, typed))


def fates(request: Request, fleet: Fleet) -> dict[str, str]:
    """The fates that the caller may know, by ship."""
    found = {}
    for name, ship in fleet.ships.items():
        if ship.fate and not is_secret(request, ship.fate.action):
            found[name] = term(ship.fate.told)
        elif ship.fate and request.gm:
            found[name] = tr("{fate} (secret)", fate=term(ship.fate.told))
    return found


def officer(request: Request, typed: str) -> Officer:
    """A plain skill, or a character who has Seamanship."""
    if re.fullmatch(r"[-+−–]?[\d.]+", typed.strip()):
        return Officer(skill=whole(typed, tr("A skill"), low=0))
    sheet = lookup.character(request, Sheet, typed)
    found = Officer(sheet=sheet.id)
    found.seamanship({sheet.id: sheet})
    return found


def with_ships(request: Request, fleet: Fleet, typed: str) -> Fleet:
    """The fleet with `Gull, Petrel (Ann), Cog x12 (4)` added at its rear, in its port."""
    ships = dict(fleet.ships)
    taken = {spelling(name) for name in ships}
    places = count(max((ship.place for ship in ships.values()), default=0) + 1)
    for reading in (lists.readings(entry, formulas=False)[-1] for entry in lists.entries(typed)):
        captain = officer(request, reading.bracket) if reading.bracket else None
        names = [proper_name(reading.name)]
        if reading.count is not None:
            names = lists.counted(reading, names[0], taken, MOST_SHIPS)
        for name in names:
            if spelling(name) in taken:
                raise Refusal(
                    tr(
                        "{fleet} already has a ship called {name}. Choose another name.",
                        fleet=fleet.name,
                        name=name,
                    )
                )
            taken.add(spelling(name))
            ships[name] = Ship(place=next(places), captain=captain, port=fleet.port)
        fleet.updated(ships=ships).within_limit()
    if ships == fleet.ships:
        raise Refusal(tr("List at least one ship, like: Gull, Petrel (Ann), Cog x12 (4)."))
    fleet = fleet.updated(ships=ships)
    fleet.require_captains()
    return fleet


def ship_names(fleet: Fleet) -> Names:
    """The names of a fleet's ships."""
    return Names(
        tr("ship"), fleet.ships, hint=tr("/fleet show lists those of {fleet}.", fleet=fleet.name)
    )


def listed(fleet: Fleet, typed: str) -> list[str]:
    """The ships that a list names. The name of a count means all of them."""
    names, found = ship_names(fleet), []
    for entry in lists.entries(typed) or [""]:
        counted = [
            name for name in fleet.in_order if fold(re.sub(r" \d+$", "", name)) == fold(entry)
        ]
        found += counted if counted and not names.exact(entry) else [names.find(entry)]
    return list(dict.fromkeys(found))
