"""Charting zones, and reading routes."""

import re
from collections.abc import Sequence
from itertools import chain, islice, pairwise

from bot.core import lookup
from bot.games.seas.model import Zone
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr


def listed(request: Request, typed: str) -> list[Zone]:
    """The zones in a list, in order."""
    # No name has a comma, but one may have an arrow.
    whole = _parts(typed, r"[,\n]")
    exact = lookup.exactly(request, Zone, *whole)
    parted = ([entry] if entry in exact else _parts(entry, "→|->| > ") for entry in whole)
    entries = list(islice(chain.from_iterable(parted), Zone.MOST + 1))
    for entry in entries:
        exact[entry] = exact.get(entry) or lookup.find(request, Zone, entry)
    return [exact[entry] for entry in entries]


def bordering(request: Request, zone: Zone, neighbours: Sequence[Zone]) -> list[Zone]:
    """The zone with just these borders, and each other zone that gains or loses one."""
    wanted = {neighbour.id for neighbour in neighbours}
    if zone.id in wanted:
        raise Refusal(tr("{zone} cannot border itself. Leave it out of the list.", zone=zone.name))
    others = things.by_ids(request, wanted ^ set(zone.borders)).values()
    return [
        zone.updated(borders=tuple(sorted(wanted))),
        *(
            other.updated(borders=tuple(sorted(set(other.borders) ^ {zone.id})))
            for other in others
            if isinstance(other, Zone)
        ),
    ]


def leads_to(here: Zone, there: Zone) -> bool:
    """Whether two zones are one, or border, or neither has any borders charted."""
    return here.id == there.id or there.id in here.borders or not (here.borders or there.borders)


def require_borders(route: Sequence[Zone]) -> None:
    """Refuse a step between zones that do not border."""
    for here, there in pairwise(route):
        if not leads_to(here, there):
            raise Refusal(
                tr(
                    "{here} does not border {there}. /seas routes finds a way, and a GM "
                    "charts borders with /zone set.",
                    here=here.name,
                    there=there.name,
                )
            )


def _parts(typed: str, separator: str) -> list[str]:
    return [part.strip() for part in re.split(separator, typed) if part.strip()][: Zone.MOST + 1]
