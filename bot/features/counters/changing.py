"""Adding to counters, taking from them and setting them, and telling whom that concerns."""

from collections.abc import Iterable, Sequence, Sized
from dataclasses import replace
from fractions import Fraction
from typing import cast

from bot.cards.phrases import dots
from bot.core import conditions, consequences, counter_meanings, holders, journal, losses, sheets
from bot.core.amounts import Amount
from bot.core.consequences import Landing
from bot.core.edits import unchanged
from bot.core.holders import Holders
from bot.core.ledger import Ledger, Row
from bot.features.counters import secrecy
from bot.model.party import Party
from bot.model.reply import Message
from bot.model.report import Line
from bot.model.secret_counters import SecretCounters
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import entries, things
from bot.store.request import Request
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.formula import value_of
from rules.language import term, tr
from rules.notation.rolling import Budget
from rules.numbers import mixed

_MOST_CHANGES = 2000


def change(
    request: Request,
    named: Sequence[Holders],
    wanted: Sequence[Amount],
    title: str,
    *,
    secret: bool | None = None,
) -> Message:
    """Change some counters of some holders, all together or not at all.

    `secret` hides the counters, or with False shows them to all. A name alone then does just that.
    """
    # Rights come first, so that no other refusal can tell of what is not the caller's.
    if secret:
        request.require_gm(tr("Only a GM may keep a counter secret."))
    holders.permit(request, named)
    within_reason(wanted, named)
    ledger, budget, rolled, made = Ledger({}), Budget(), [], 0
    dice, rulings = RandomDice(request.chance), things.rulings(request)
    among = [*named, *secrecy.beside(request, named)]
    for typed in wanted:
        amount = _as_meant(request, typed, among, secret=secret)
        meant = _whose(request, named, amount)
        permit(request, meant, amount.name)
        made += sum(len(group.each) for group in meant)
        _within_limit(made)
        ledger.include(holders.thing(request, group) for group in meant)
        if not amount.rounds:
            meant = secrecy.placed(request, ledger, meant, amount.name, secret=secret)
        if amount.bare:
            for group in meant:
                ledger.tell(group, amount.name)
            continue
        step = consequences.step_of(request, amount, meant, roller(request, named))
        landing = Landing(step, dice, (), rulings, budget, things.scene(request))
        _apply(request, ledger, meant, landing)
        if not all(isinstance(ledger.thing(group), SecretCounters) for group in meant):
            rolled.append(landing.shared)
        elif landing.shared:
            ledger.rows.append(Row(meant[0].thing, Line(small=landing.shared)))
    entry = entries.next_id(request)
    told = saved(request, ledger, dots(title, *rolled))
    secrecy.note_moves(request, entry, ledger)
    return told


def permit(request: Request, named: Sequence[Holders], name: str) -> None:
    """Refuse a player a counter that is not theirs to change, or a tally such as Fame."""
    if any(name in holders.thing(request, group).TALLIES for group in named):
        request.require_gm(tr("Only a GM may change {counter}.", counter=term(name)))
    holders.permit(request, named)


def roller(request: Request, named: Sequence[Holders]) -> Sheet | None:
    """The one character whose counters are changed, whose macros an amount may then name."""
    first = holders.thing(request, named[0]) if len(named) == 1 else None
    return first if isinstance(first, Sheet) else None


def within_reason(wanted: Sized, named: Iterable[Holders]) -> None:
    """Refuse too many changes at once."""
    _within_limit(len(wanted) * sum(len(group.each) for group in named))


def saved(request: Request, ledger: Ledger, title: str) -> Message:
    """Store a ledger's changes. The table hears of all but those that only GMs may read."""
    changed, title = _with_copies(request, ledger.changed()), title[:300]
    touched = things.by_ids(request, {row.thing for row in ledger.rows})
    hidden = {key for key, thing in touched.items() if holders.untold(request, thing)}
    # An entry hides an NPC's lines by itself, but not a secret fleet's or a GM's party's.
    secret = any(not touched[key].private for key in hidden)
    changes = journal.edit(
        request.with_secrecy(secret),
        title,
        changed,
        adds=True,
        sets=ledger.was_set,
        stopped=ledger.stopped,
    ).changes
    if not changed:
        why = [Line(small=row.line.small) for row in ledger.rows[:1]]
        return Message([*unchanged().lines, *why], footer=title)
    for_all = [row.line for row in ledger.rows if row.thing not in hidden]
    for_gms = [row.line for row in ledger.rows if row.thing in hidden]
    leads = {f"{touched[key].shown_name}:" for key in hidden}
    for line in losses.among(changes):
        (for_gms if line.lead in leads else for_all).append(line)
    message = Message(
        for_gms,
        title,
        overflow=tr("/counter show has all."),
        footer=tr("by {name}", name=request.caller.name),
    )
    return replace(message, lines=for_all, aside=for_gms, public=True) if for_all else message


def _with_copies(request: Request, changed: Sequence[Thing]) -> list[Thing]:
    """Changed things, and the copies of any NPC whose stat has become a counter."""
    before = things.by_ids(request, [thing.id for thing in changed])
    restated = [
        thing
        for thing in changed
        if isinstance(thing, Sheet)
        and thing.stats.keys() != cast("Sheet", before[thing.id]).stats.keys()
    ]
    copies = (sheet for sheet in sheets.with_copies(request, restated) if sheet.id not in before)
    return [*changed, *copies]


def _as_meant(
    request: Request, typed: Amount, among: Sequence[Holders], *, secret: bool | None
) -> Amount:
    """An amount under its full name. It stays `bare` if it names a counter to hide or to show."""
    if typed.bare and secret is not None and request.gm:
        purses = (purse for group in among for purse in holders.purses(request, group))
        if name := next(filter(None, (purse.spelt(typed.name) for purse in purses)), None):
            return typed._replace(name=name)
    amount = conditions.as_meant(request, typed, among)
    if secret and amount.rounds:
        raise Refusal(
            tr(
                "A condition cannot be secret. For a counter, give it a number, like: {name} 0/6.",
                name=amount.name,
            )
        )
    return amount


def _whose(request: Request, named: Sequence[Holders], amount: Amount) -> list[Holders]:
    """The holders that an amount is for. A party has no conditions, so its members are meant."""
    sheets = counter_meanings.sheets_among(request, named)
    takes_one_off = amount.value is None and any(sheet.bears(amount.name) for sheet in sheets)
    if not (amount.rounds or takes_one_off):
        return counter_meanings.whose(request, named, amount.name)
    others = (group for group in named if not isinstance(holders.thing(request, group), Party))
    return holders.each_once([*others, *map(holders.of, sheets)])


def _apply(request: Request, ledger: Ledger, meant: Sequence[Holders], landing: Landing) -> None:
    name = landing.step.name
    for group in meant:
        # What is still a stat may be about to become the counter.
        was = ledger.held(group, name) or Fraction(value_of(name, ledger.numbers(group)) or 0)
        landing.on(ledger, group)
        if ledger.held(group, name) < min(Fraction(), was):
            request.require_gm(
                tr(
                    "{holder} has {held} {counter}, and only a GM may take that below 0.",
                    holder=group.name,
                    held=mixed(was),
                    counter=name,
                )
            )


def _within_limit(changes: int) -> None:
    if changes > _MOST_CHANGES:
        raise Refusal(
            tr(
                "One command may change {most:,} counters at most. Do it in parts.",
                most=_MOST_CHANGES,
            )
        )
