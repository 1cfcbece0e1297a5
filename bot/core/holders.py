"""Whoever or whatever holds counters, and finding one from what was typed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core import lists, lookup, members, prompts
from bot.core.prompts import Complete
from bot.model.party import Party
from bot.model.purse import Purse
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import sight, things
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

    @property
    def thing(self) -> int:
        """The id of the thing that they are, or are parts of."""
        return self.each[0].thing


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
    unknown = (entry for entry in dict.fromkeys(entries) if entry not in sheets)
    others = {entry: other_than_a_sheet(request, entry) for entry in unknown}
    rest = ", ".join(entry for entry in entries if not others.get(entry))
    listed = members.existing(request, Sheet, rest) if rest else []
    return each_once([*filter(None, others.values()), *map(of, listed)])


def other_than_a_sheet(request: Request, typed: str) -> Holders | None:
    """The campaign, a party, or what a game adds, such as a ship."""
    if fold(typed) in {CAMPAIGN, fold(term(CAMPAIGN))}:
        return of(things.campaign_sheet(request))
    if party := lookup.exactly(request, Party, typed).get(typed):
        return of(party)
    for finder in request.registry.every(Finder):
        if found := finder.find(request, typed):
            return found
    return None


def each_once(named: Iterable[Holders]) -> list[Holders]:
    """Holders without repeats."""
    return list({tuple(group.each): group for group in named}.values())


def thing(request: Request, group: Holders) -> Thing:
    """The thing that some holders are, or are parts of."""
    return things.by_ids(request, [group.thing])[group.thing]


def purses(request: Request, group: Holders) -> list[Purse]:
    """The counters of each."""
    every = thing(request, group).purses()
    return [every[holder.part] for holder in group.each]


def members_of(request: Request, party: Party) -> list[Sheet]:
    """Those of a party who are here now, and whom the caller knows of."""
    found = things.by_ids(request, party.refers()).values()
    seated = (
        sheet
        for sheet in found
        if isinstance(sheet, Sheet) and not sheet.gone and things.in_sight(request, sheet)
    )
    everyone = lookup.everyone(request, Sheet) if party.everyone else []
    known = (sheet for sheet in (*everyone, *seated) if sight.knows(request, sheet))
    return list({sheet.id: sheet for sheet in known}.values())


def players_of(request: Request, holder: Thing) -> set[int]:
    """The players whose counters these are: a character's own, or those who are in a party."""
    sheets = members_of(request, holder) if isinstance(holder, Party) else [holder]
    return {sheet.owner for sheet in sheets if isinstance(sheet, Sheet) and sheet.owner}


def of(holder: Thing) -> Holders:
    """A thing as the holder of its own counters."""
    return Holders(holder.shown_name, [Holder(holder.id)])


def complete(request: Request, typed: str) -> list[str]:
    """Complete the name of any holder."""
    more = (
        name
        for finder in request.registry.every(Finder)
        for name in finder.complete(request, typed)
    )
    return [
        *Names("", [term(CAMPAIGN)]).containing(typed),
        *prompts.name_of(Party, Sheet)(request, typed),
        *more,
    ]


def hidden(request: Request, holder: Thing) -> bool:
    """Whether players may not read a thing's counters."""
    return holder.private or any(
        finder.hides(request, holder) for finder in request.registry.every(Finder)
    )


def untold(request: Request, holder: Thing) -> bool:
    """Whether the table is not told of a change to its counters, as for a party of unmet NPCs."""
    anyone = replace(request, caller=request.caller.anonymous())
    return hidden(request, holder) or not sight.knows(anyone, holder)


def permit(request: Request, named: Iterable[Holders]) -> None:
    """Refuse a player any counters but those of their characters and their parties."""
    if request.gm:
        return
    for group in named:
        holder = thing(request, group)
        if request.caller.user not in players_of(request, holder):
            request.require_gm(
                tr(
                    "Only a GM may change the counters of {name}, which are not yours.",
                    name=holder.shown_name,
                )
            )
