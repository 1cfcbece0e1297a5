"""Whoever or whatever holds counters, and finding one from what was typed."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bot.core import lists, lookup, members, prompts
from bot.core.prompts import Complete
from bot.model.party import Party
from bot.model.registry import REGISTRY
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import things
from bot.store.request import Request
from rules.language import marked_term, term, tr
from rules.names import Names, fold

CAMPAIGN = marked_term("campaign")


class Holder(NamedTuple):
    """A thing's own counters, or those of a `part` of it, such as a ship."""

    thing: int
    part: str = ""


class Holders(NamedTuple):
    """What one entry of a list names. An amount is `spread` over a fleet's ships."""

    name: str
    each: Sequence[Holder]
    spread: bool = False


class Finder(NamedTuple):
    """How a game adds holders of its own.

    Attributes:
        find: Gives what a name means, if anything.
        complete: Offers names.
        hides: Whether a thing is being kept from the players for now.
    """

    find: Callable[[Request, str], Holders | None]
    complete: Complete
    hides: Callable[[Request, Thing], bool]


def find(request: Request, typed: str | None) -> list[Holders]:
    """The holders in a list, each once: by default, the caller's active character."""
    entries = lists.entries(typed or "")
    if not entries:
        return [of(lookup.active(request, Sheet, request.caller.user, "on"))]
    members.within_limit(len(entries))
    sheets = lookup.exactly(request, Sheet, *entries)
    others = {it: _other(request, it) for it in dict.fromkeys(entries) if it not in sheets}
    rest = ", ".join(it for it in entries if not others.get(it))
    listed = members.existing(request, Sheet, rest) if rest else []
    found = [*filter(None, others.values()), *map(of, listed)]
    return list({tuple(it.each): it for it in found}.values())


def of(thing: Thing) -> Holders:
    """A thing as the holder of its own counters."""
    return Holders(thing.shown_name, [Holder(thing.id)])


def complete(request: Request, typed: str) -> list[str]:
    """Complete the name of any holder."""
    more = (name for it in _finders() for name in it.complete(request, typed))
    return [
        *Names("", [term(CAMPAIGN)]).containing(typed),
        *prompts.name_of(Party, Sheet)(request, typed),
        *more,
    ]


def hidden(request: Request, thing: Thing) -> bool:
    """Whether players may not read a thing's counters."""
    return thing.private or any(it.hides(request, thing) for it in _finders())


def permit(request: Request, thing: Thing) -> None:
    """Refuse a player any counters but those of their characters and their parties."""
    sheets = (
        things.by_ids(request, thing.refers()).values() if isinstance(thing, Party) else [thing]
    )
    if not any(
        isinstance(it, Sheet) and not it.gone and it.owner == request.caller.user for it in sheets
    ):
        request.require_gm(
            tr(
                "Only a GM may change the counters of {name}, which are not yours.",
                name=thing.shown_name,
            )
        )


def _finders() -> Iterator[Finder]:
    return (it.holders for it in REGISTRY.features if it.holders)


def _other(request: Request, typed: str) -> Holders | None:
    if fold(typed) in {CAMPAIGN, fold(term(CAMPAIGN))}:
        return of(things.rulings(request))
    if party := lookup.exactly(request, Party, typed).get(typed):
        return of(party)
    return next(filter(None, (it.find(request, typed) for it in _finders())), None)
