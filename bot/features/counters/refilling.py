"""Taking counters back to their maximum, after asking which: full Stress is no rest.

A game file says what a rest does to each of its counters, so those need no asking.
"""

from collections.abc import Collection, Sequence

from bot.core import counter_meanings, holders, journal
from bot.core.actions.gift import Hands
from bot.core.controls import Controls
from bot.core.edits import unchanged
from bot.core.holders import Holders
from bot.core.ledger import Ledger
from bot.features.counters import changing
from bot.model.party import Party
from bot.model.purse import MOST_COUNTERS
from bot.model.reply import MOST_CHOICES, Control, Message, checksum, say
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import things, unapplied
from bot.store.request import Request
from rules.errors import listing
from rules.gamefile.stats import Counter, Rest
from rules.language import term, tr
from rules.names import fold

CONTROLS = Controls()


class RefillChoice(Thing):
    """The counters that its owner last chose to refill."""

    TAG = "refill-choice"
    FAMILY = "choice of counters to refill"
    MOST = 10**6

    names: tuple[str, ...] = ()


class Waiting(unapplied.Unapplied):
    """The holders to refill, and the counters that a menu offered. Those `ruled` a rest changes."""

    PURPOSE = "refill"

    holders: tuple[Hands, ...]
    offered: tuple[str, ...]
    ruled: tuple[str, ...] = ()


def refill(request: Request, named: Sequence[Holders], typed: Sequence[str]) -> Message:
    """Refill the counters that were named, or else offer those that are not full."""
    holders.permit(request, named)
    named = _with_members(request, named)
    if not typed:
        return _menu(request, named)
    names = [counter_meanings.name(request, each, named, may_be_new=False) for each in typed]
    return _refilled(request, named, names)


@CONTROLS.menu("refill")
def picked(request: Request, values: Sequence[int], ticket: int) -> Message:
    """Refill the counters that were picked, and remember them."""
    waiting = unapplied.get(request, Waiting, ticket)
    names = [name for name in waiting.offered if checksum(name) in values]
    _remember(request, waiting.offered, names)
    return _go_on(request, waiting, ticket, names)


@CONTROLS.button("refill-again")
def as_before(request: Request, ticket: int) -> Message:
    """Refill those that were ticked. A menu sends nothing unless its ticks are changed."""
    waiting = unapplied.get(request, Waiting, ticket)
    return _go_on(request, waiting, ticket, _ticked(request, waiting))


def _with_members(request: Request, named: Sequence[Holders]) -> list[Holders]:
    """The holders, and whichever members of a party among them the caller may change."""
    found = (holders.thing(request, group) for group in named)
    members = (
        holders.of(sheet)
        for party in found
        if isinstance(party, Party)
        for sheet in holders.members_of(request, party)
        if request.gm or sheet.owner == request.caller.user
    )
    return holders.each_once([*named, *members])


def _ledger(request: Request, named: Sequence[Holders]) -> Ledger:
    return Ledger(things.by_ids(request, {group.thing for group in named}))


def _menu(request: Request, named: Sequence[Holders]) -> Message:
    ledger = _ledger(request, named)
    spelt: dict[str, str] = {}
    lacking: dict[str, list[Holders]] = {}
    by_rule: dict[str, bool] = {}
    for group in named:
        for name in _would_change(request, ledger, group):
            counter = _in_the_file(request, ledger, group, name)
            if not counter or counter.rest:
                shown = spelt.setdefault(fold(name), name)
                lacking.setdefault(shown, []).append(group)
                by_rule[shown] = by_rule.get(shown, True) and bool(counter)
    if not lacking:
        return _nothing_to_do(request, ledger, named)
    if all(by_rule.values()):
        return _refilled(request, named, lacking, resting=True)
    offered = tuple(sorted(lacking, key=lambda name: not by_rule[name]))[:MOST_CHOICES]
    ruled = tuple(name for name in offered if by_rule[name])
    waiting = Waiting(holders=tuple(map(Hands.of, named)), offered=offered, ruled=ruled)
    ticked = _ticked(request, waiting)
    ticket = unapplied.put(request, waiting)
    controls: list[Control] = [
        picked.menu(
            tr("Refill…"),
            (ticket,),
            [(checksum(name), term(name)) for name in offered],
            several=True,
            ticked=list(map(checksum, ticked)),
        )
    ]
    if ticked:
        label = tr("Refill {names}", names=listing([term(name) for name in ticked], most=4))
        controls.append(as_before.button(label, ticket, style="primary"))
    lines = [_standing(request, ledger, lacking[name], name) for name in offered]
    closing = []
    if len(lacking) > len(offered):
        closing.append(Line(small=tr("There are more. Name them under names.")))
    return Message(lines, tr("Which shall go back to their maximum?"), closing, controls)


def _in_the_file(request: Request, ledger: Ledger, group: Holders, name: str) -> Counter | None:
    """What the game's file says of a counter, if the holder is a sheet that follows one."""
    sheet = ledger.thing(group)
    game = sheet.followed(things.rulings(request)) if isinstance(sheet, Sheet) else None
    return game.counter(name) if game else None


def _empties(request: Request, ledger: Ledger, group: Holders, name: str) -> bool:
    counter = _in_the_file(request, ledger, group, name)
    return counter is not None and counter.rest is Rest.EMPTY


def _would_change(request: Request, ledger: Ledger, group: Holders) -> list[str]:
    """The counters that are below their maximum, or for those that a rest empties, not at 0."""
    held = ledger.purse(group.each[0]).values
    emptied = [name for name in held if _empties(request, ledger, group, name)]
    short = [name for name in ledger.lacks(group) if name not in emptied]
    return short + [name for name in emptied if held[name]]


def _nothing_to_do(request: Request, ledger: Ledger, named: Sequence[Holders]) -> Message:
    """Say so, and which counters the game has a rest leave alone."""
    left = dict.fromkeys(
        term(name) for group in named for name in _would_change(request, ledger, group)
    )
    if not left:
        return unchanged()
    return say(
        tr(
            "Nothing changed: in this game a rest leaves {names} alone. /counter change sets any "
            "counter.",
            names=listing(list(left)),
        )
    )


def _standing(request: Request, ledger: Ledger, groups: Sequence[Holders], name: str) -> Line:
    """Who has how much: `Ann 3/20 and Bo 12/20`."""
    held = listing([f"{group.name} {ledger.shown(group, name)}" for group in groups], most=6)
    empties = any(_empties(request, ledger, group, name) for group in groups)
    return Line(term(name), held, tr("A rest takes this to 0") if empties else "")


def _go_on(request: Request, waiting: Waiting, ticket: int, names: Collection[str]) -> Message:
    unapplied.drop(request, Waiting, ticket)
    found = things.by_ids(request, {hands.thing for hands in waiting.holders})
    present = (hands for hands in waiting.holders if not found[hands.thing].gone)
    named = [hands.of_thing(found[hands.thing]) for hands in present]
    holders.permit(request, named)
    return _refilled(request, named, names, resting=True)


def _refilled(
    request: Request, named: Sequence[Holders], names: Collection[str], *, resting: bool = False
) -> Message:
    """Counters that were not named but are `resting` stay, wherever the game leaves them alone."""
    ledger, wanted = _ledger(request, named), set(map(fold, names))
    changing.within_reason(wanted, named)
    for group in named:
        for name in _would_change(request, ledger, group):
            counter = _in_the_file(request, ledger, group, name)
            if fold(name) not in wanted or (resting and counter and not counter.rest):
                continue
            if counter and counter.rest is Rest.EMPTY:
                ledger.add(group, name, -ledger.held(group, name))
            else:
                ledger.refill(group, name)
    return changing.saved(request, ledger, tr("Refilled"))


def _choice(request: Request) -> RefillChoice | None:
    return next(iter(things.owned(request, RefillChoice, request.caller.user)), None)


def _ticked(request: Request, waiting: Waiting) -> list[str]:
    choice = _choice(request)
    chosen = set(map(fold, choice.names if choice else ()))
    return [name for name in waiting.offered if fold(name) in chosen or name in waiting.ruled]


def _remember(request: Request, offered: Sequence[str], names: Sequence[str]) -> None:
    """Keep a choice, and what was chosen before of counters that were full this time."""
    choice = _choice(request) or RefillChoice(
        name=str(things.next_id(request)), owner=request.caller.user, secret=True
    )
    shown = set(map(fold, offered))
    kept = [name for name in choice.names if fold(name) not in shown]
    chosen = tuple(sorted([*names, *kept][:MOST_COUNTERS]))
    journal.edit(request, tr("Counters to refill"), [choice.updated(names=chosen)])
