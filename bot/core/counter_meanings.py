"""Which counter a typed name means, and whose. Where that is in doubt, it asks."""

from collections.abc import Sequence

from bot.cards.phrases import roll_call
from bot.core import holders, questions
from bot.core.holders import Holders
from bot.core.stats import StatReader
from bot.model.party import Party
from bot.model.sheet import Sheet
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import term, tr
from rules.names import Names


def name(request: Request, typed: str, among: Sequence[Holders], *, may_be_new: bool) -> str:
    """The counter that is meant. It reads these holders, so the caller must be allowed to."""
    reader = StatReader(request, known(request, among), things.rulings(request))
    return reader.counter(typed, may_be_new=may_be_new)


def sheets_among(request: Request, among: Sequence[Holders]) -> list[Sheet]:
    """Those holders who are characters, and the members of those that are parties."""
    found = [holders.thing(request, group) for group in among]
    parties = [thing for thing in found if isinstance(thing, Party)]
    members = [sheet for party in parties for sheet in _readable_members(request, party)]
    return [thing for thing in (*found, *members) if isinstance(thing, Sheet)]


def known(request: Request, among: Sequence[Holders]) -> Names:
    """The counters of these holders and, if typed in full, their stats and others' counters."""
    sheets = sheets_among(request, among)
    own = dict.fromkeys(
        counter
        for group in (*among, *map(holders.of, sheets))
        for purse in holders.purses(request, group)
        for counter in purse.values
    )
    own |= dict.fromkeys(tally for sheet in sheets for tally in sheet.TALLIES)
    stats = dict.fromkeys(stat for sheet in sheets for stat in sheet.stats)
    aliases = {term(counter): counter for counter in own}
    for game in {sheet.TAG: sheet for sheet in sheets}.values():
        aliases |= {alias: counter for alias, counter in game.ALIASES.items() if counter in own}
    elsewhere = stat_counts.used(request, Sheet, counters=True)
    return Names(tr("counter"), own, aliases=aliases, unlisted=[*elsewhere, *stats])


def whose(request: Request, named: Sequence[Holders], counter: str) -> list[Holders]:
    """The holders, with a party's members in its place if the counter is one of theirs."""
    return holders.each_once(
        meant for group in named for meant in party_or_members(request, group, counter)
    )


def party_or_members(request: Request, group: Holders, counter: str) -> list[Holders]:
    """Fame is always the members'. Hit points may be. Anything else is the party's own."""
    party = holders.thing(request, group)
    if not isinstance(party, Party):
        return [group]
    members = holders.members_of(request, party)
    if famed := [sheet for sheet in members if counter in sheet.TALLIES]:
        return list(map(holders.of, famed))
    having = [
        sheet
        for sheet in _readable_members(request, party)
        if sheet.purse.maximum(counter) or sheet.stat_called(counter)
    ]
    if party.purse.spelt(counter) or not having:
        return [group]
    why = tr(
        "{party} has no {counter} of its own, but its members have. Whose is meant?",
        party=party.name,
        counter=term(counter),
    )
    choices = {"members": tr("Each member's"), "party": tr("The party's own")}
    if questions.ask(request, why, choices) == "party":
        return [group]
    return list(map(holders.of, having))


def from_stat(
    request: Request, named: Sequence[Holders], counter: str, *, has_maximum: bool = False
) -> bool | None:
    """Offer to make a counter of a stat of that name, and say whether it is to have a maximum.

    That is None if nobody has such a stat. Where a maximum was typed, it `has_maximum` anyway.
    """
    found = (holders.thing(request, group) for group in named)
    values = {
        sheet.name: (sheet, sheet.stats[stat])
        for sheet in found
        if isinstance(sheet, Sheet) and (stat := sheet.stat_called(counter))
    }
    for sheet, _ in values.values():
        if not sheet.may_count(counter):
            raise Refusal(
                tr(
                    "{game} reads {stat} as a stat, so it cannot be a counter. /sheet set "
                    "changes it.",
                    game=tr(sheet.GAME),
                    stat=term(counter),
                )
            )
    if not values:
        return None
    squads = {sheet.name: sheet.squad for sheet, _ in values.values() if sheet.squad}
    why = tr(
        "{stat} is a stat of {names}, and only a counter goes up and down. Shall I make it one?",
        stat=term(counter),
        names=roll_call(list(values), squads),
    )
    highest = max(value for _, value in values.values())
    if has_maximum or highest < 1:
        choices = {"plain": tr("Make it a counter")}
    else:
        choices = {
            "maximum": tr("A counter with a maximum, like {value}/{value}", value=highest),
            "plain": tr("A counter with no maximum"),
        }
    return questions.ask(request, why, choices) == "maximum"


def _readable_members(request: Request, party: Party) -> list[Sheet]:
    return [sheet for sheet in holders.members_of(request, party) if request.gm or sheet.owner]
