"""Who takes part in a split, and with what share: `Ann: 2, everyone, Sailor x3`."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.cards.phrases import roll_call
from bot.core import holders, lists, lookup, members, questions
from bot.core.holders import Holder, Holders
from bot.model.naming import means_everyone
from bot.model.party import Party
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.numbers import fraction, mixed

_WITH_A_SHARE = re.compile(r"(.*?)\s*:([^:()]*)", re.DOTALL)
_Key = tuple[Holder, ...]


class _Entry(NamedTuple):
    """Those whom one entry names, and any share that was typed for them."""

    named: frozenset[_Key]
    share: Fraction | None


def read(request: Request, typed: str) -> list[tuple[Holders, Fraction]]:
    """Each taker once, with their share. The order of the entries changes no share."""
    parted = [_parted(request, entry) for entry in lists.entries(typed)]
    if not parted:
        raise _no_share()
    members.within_limit(len(parted))
    found: dict[int, list[Holders]] = {}
    seated: set[int] = set()
    # A count brings so many more than are named, wherever it stands in the list.
    for place in sorted(range(len(parted)), key=lambda place: _is_count(parted[place][0])):
        found[place] = _named(request, parted[place][0], seated)
        seated.update(group.thing for group in found[place])
        members.within_limit(len(seated))
    takers: dict[_Key, Holders] = {}
    entries: dict[_Entry, None] = {}
    for place, (_, share) in enumerate(parted):
        named = {tuple(group.each): group for group in found[place]}
        takers |= named
        entries[_Entry(frozenset(named), share)] = None
    if not takers:
        raise Refusal(tr("There is nobody to add."))
    alike: dict[tuple[_Entry, ...], list[_Key]] = {}
    for key in takers:
        alike.setdefault(tuple(entry for entry in entries if key in entry.named), []).append(key)
    shares: dict[_Key, Fraction] = {}
    for naming, keys in alike.items():
        shares |= dict.fromkeys(keys, _share(request, naming, [takers[key] for key in keys]))
    return [(group, shares[key]) for key, group in takers.items()]


def _parted(request: Request, entry: str) -> tuple[str, Fraction | None]:
    """An entry's names and its share. A name may itself hold a colon."""
    found = _WITH_A_SHARE.fullmatch(entry)
    if not found or any(lookup.exactly(request, family, entry) for family in (Sheet, Party)):
        return entry, None
    if not (share := fraction(found[2].strip(), tr("A share"))):
        raise _no_share()
    return found[1], share


def _is_count(entry: str) -> bool:
    return lists.readings(entry, formulas=False)[-1].count is not None


def _named(request: Request, entry: str, seated: Iterable[int]) -> list[Holders]:
    if not lookup.exactly(request, Sheet, entry):
        other = holders.other_than_a_sheet(request, entry)
        if other and not isinstance(holders.thing(request, other), Party):
            return [other]
    if request.gm:
        seats = members.seats(request, Sheet, entry, seated if _is_count(entry) else ())
        return [holders.of(request.unit.things[seat.sheet]) for seat in seats]
    # A player's split brings no stand-in on.
    sheets = members.existing(request, Sheet, entry) if entry else []
    return [holders.of(sheet) for sheet in sheets if not (sheet.out and means_everyone(entry))]


def _share(request: Request, naming: Sequence[_Entry], takers: Sequence[Holders]) -> Fraction:
    """The share of those whom these entries name: that of the entry which names the fewest."""
    closest = [entry for entry in naming if not any(each.named < entry.named for each in naming)]
    shares = {entry.share for entry in closest if entry.share}
    if not shares:
        # In `Ann, everyone: 2`, Ann may have been named to get 1, or for no reason.
        shares = {Fraction(1), *(entry.share for entry in naming if entry.share)}
    if len(shares) == 1:
        return shares.pop()
    why = tr(
        "That list can be read as giving {names} more than one share. Which is meant?",
        names=roll_call([group.name for group in takers], {}),
    )
    choices = {str(share): tr("share: {share}", share=mixed(share)) for share in sorted(shares)}
    return Fraction(questions.ask(request, why, choices))


def _no_share() -> Refusal:
    return Refusal(tr("List members, each with any share above 0, like: Ann: 2, Bo."))
