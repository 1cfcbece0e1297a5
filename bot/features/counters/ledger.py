"""Changing counters: the one way by which every command and button does so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from bot.cards import counters
from bot.cards.phrases import dots
from bot.core import holders, journal
from bot.core.edits import unchanged
from bot.core.holders import Holder, Holders
from bot.core.stats import StatReader
from bot.features.counters.amounts import Amount, unreadable
from bot.model.purse import Purse
from bot.model.reply import Message
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import stat_counts, things
from bot.store.request import Request
from rules import shares
from rules.errors import Refusal
from rules.language import term, tr, tr_n
from rules.names import Names, fold
from rules.numbers import LARGEST, mixed


class Ledger:
    """The changes of one request, which are stored together or not at all."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._purses: dict[Holder, Purse] = {}
        self._tallies: dict[int, dict[str, Fraction]] = defaultdict(dict)
        self._lines: list[tuple[Thing, Line]] = []
        self._rolled: list[str] = []

    def name(self, typed: str, among: Iterable[Holders]) -> str:
        """The counter that is meant: one that these holders have, or one that is new to them."""
        each = [holder for it in among for holder in it.each]
        own = [name for it in each for name in (*self._purse(it).values, *self._thing(it).TALLIES)]
        used = stat_counts.used(self._request, Sheet, counters=True)
        aliases = {term(it): it for it in own}
        aliases |= next((it.ALIASES for it in map(self._thing, each) if isinstance(it, Sheet)), {})
        known = Names(
            tr("counter"),
            own,
            aliases={key: it for key, it in aliases.items() if it in own},
            unlisted=used,
        )
        return StatReader(self._request, known, things.rulings(self._request)).name(typed)

    def change(self, named: Sequence[Holders], amount: Amount) -> None:
        """Add to a counter, take from it, set it or remove it."""
        if amount.bare:
            raise unreadable(amount.name)
        name = self._named(amount, named)
        for group in named:
            self._permit(group)
            if amount.size is None:
                for holder in group.each:
                    self._remove(holder, name)
                continue
            with self._told_as_one(group, name):
                for holder, part in self._parts(group, name, amount.size, taking=amount.sign < 0):
                    value = self._amount(holder, name) + amount.sign * part if amount.sign else part
                    self._set(holder, name, value, amount.maximum)

    def move(self, source: Holders, to: Sequence[tuple[Holders, Fraction]], amount: Amount) -> None:
        """Give an amount to some holders by their shares. What cannot be shared stays."""
        self._permit(source)
        name = self._named(amount, [source])
        held = self._held(source, name)
        size = held if amount.bare else amount.size
        if amount.sign < 0 or amount.maximum is not None or size is None:
            raise Refusal(
                tr(
                    "Type what to hand over without a sign, like: Gold 30. A name alone means "
                    "all of it."
                )
            )
        if not 0 < size <= held:
            raise Refusal(
                tr(
                    "{holder} has {held} {counter}, so nothing was moved.",
                    holder=source.name,
                    held=mixed(held),
                    counter=term(name),
                )
            )
        weights = [share for _, share in to]
        parts = [size * it / sum(weights) for it in weights]
        if name not in self._thing(source.each[0]).TALLIES:
            parts = list(map(Fraction, shares.split(self._whole(size), weights)[0]))
        with self._told_as_one(source, name):
            for holder, part in self._parts(source, name, sum(parts, Fraction()), taking=True):
                self._set(holder, name, self._amount(holder, name) - part)
        for (group, _), given in zip(to, parts, strict=True):
            self._receive(group, name, given)
        if left := size - sum(parts):
            told = tr_n("{n} is left over", "{n} are left over", int(left))
            self._lines.append((self._thing(source.each[0]), Line(small=f"{term(name)}: {told}")))

    def refill(self, named: Sequence[Holders], only: Sequence[str]) -> None:
        """Take counters back to their maximum: all that have one, or `only` these."""
        names = {fold(self.name(it, named)) for it in only}
        for group in named:
            self._permit(group)
            for holder in group.each:
                for name, most in self._purse(holder).maxima.items():
                    if fold(name) in names or not names:
                        self._set(holder, name, Fraction(most))

    def saved(self, title: str) -> Message:
        """Store the changes, and tell the table unless any is of an NPC's."""
        request, changed = self._request, dict[int, dict[str, Purse]]()
        for holder, purse in self._purses.items():
            changed.setdefault(holder.thing, {})[holder.part] = purse
        found = things.by_ids(request, {*changed, *self._tallies})
        edited = [
            it.with_purses(changed.get(key, {})).updated(**self._tallies[key])
            for key, it in found.items()
        ]
        hidden = {key for key, it in found.items() if holders.hidden(request, it)}
        secret = any(not found[key].private for key in hidden)
        title = dots(title, *self._rolled)[:300]
        if not journal.edit(request.with_secrecy(secret), title, edited, adds=True).changes:
            return Message(
                [
                    *unchanged().lines,
                    *(
                        Line(small=line.small)
                        for _, line in self._lines[:1]
                        if request.gm or not hidden
                    ),
                ]
            )
        lines = [line for thing, line in self._lines if request.gm or thing.id not in hidden]
        return Message(
            lines,
            title,
            public=not hidden,
            overflow=tr("/counter show has all."),
            footer=tr("by {name}", name=request.caller.name),
        )

    def _receive(self, group: Holders, name: str, given: Fraction) -> None:
        with self._told_as_one(group, name):
            for holder, part in self._parts(group, name, given, taking=False):
                if self._set(holder, name, self._amount(holder, name) + part):
                    raise Refusal(
                        tr(
                            "{holder} has no room for that much {counter}, so nothing was moved.",
                            holder=group.name,
                            counter=term(name),
                        )
                    )

    @contextmanager
    def _told_as_one(self, group: Holders, name: str) -> Iterator[None]:
        """Give a fleet one line, in place of one for each ship."""
        if not group.spread:
            yield
            return
        first, was = len(self._lines), self._held(group, name)
        yield
        now, ships = self._held(group, name), self._lines[first:]
        told = dots(f"{name} {counters.amount(int(now))}", _difference(was, now))
        small = dots(*(f"{it.lead}: {it.small}" for _, it in ships if it.small))
        self._lines[first:] = [(self._thing(group.each[0]), Line(group.name, told, small))]

    def _held(self, group: Holders, name: str) -> Fraction:
        return sum((self._amount(holder, name) for holder in group.each), Fraction())

    def _thing(self, holder: Holder) -> Thing:
        return things.by_ids(self._request, [holder.thing])[holder.thing]

    def _purse(self, holder: Holder) -> Purse:
        return self._purses.get(holder) or self._thing(holder).purses()[holder.part]

    def _amount(self, holder: Holder, name: str) -> Fraction:
        thing = self._thing(holder)
        if field := thing.TALLIES.get(name):
            return Fraction(self._tallies[thing.id].get(field, getattr(thing, field)))
        return Fraction(self._purse(holder).amount(name))

    def _named(self, amount: Amount, among: Sequence[Holders]) -> str:
        name = self.name(amount.name, among)
        self._rolled += [f"{term(name)} {amount.rolled}"] * bool(amount.rolled)
        return name

    def _permit(self, group: Holders) -> None:
        holders.permit(self._request, self._thing(group.each[0]))

    def _whole(self, value: Fraction) -> int:
        if value.denominator != 1:
            raise Refusal(
                tr("A counter is a whole number, which {number} is not.", number=mixed(value))
            )
        return int(value)

    def _parts(
        self, group: Holders, name: str, size: Fraction, *, taking: bool
    ) -> Iterator[tuple[Holder, Fraction]]:
        if not group.spread:
            return ((holder, size) for holder in group.each)
        held = [int(self._amount(holder, name)) for holder in group.each]
        parts = (
            shares.gathered(self._whole(size), held)
            if taking
            else shares.spread(self._whole(size), len(held))
        )
        return zip(group.each, map(Fraction, parts), strict=True)

    def _remove(self, holder: Holder, name: str) -> None:
        thing = self._thing(holder)
        if name in thing.TALLIES:
            self._set(holder, name, Fraction())
        elif self._purse(holder).spelt(name):
            self._purses[holder] = self._purse(holder).without(name)
            self._lines.append(
                (thing, Line(holder.part or thing.shown_name, f"{name}: {tr('removed')}"))
            )

    def _set(
        self, holder: Holder, name: str, value: Fraction, maximum: int | None = None
    ) -> Fraction:
        """Set a counter, and return by how much its limits cut the change short."""
        thing, was = self._thing(holder), self._amount(holder, name)
        who = holder.part or thing.shown_name
        if field := thing.TALLIES.get(name):
            self._request.require_gm(tr("Only a GM may change {counter}.", counter=term(name)))
            now = self._tallies[thing.id][field] = min(max(value, Fraction()), Fraction(LARGEST))
            shown = mixed(now)
        else:
            purse = self._purse(holder).holding(name, self._whole(value), maximum)
            now, shown = (
                Fraction(purse.amount(name)),
                counters.one(purse, purse.spelt(name) or name),
            )
            if now < 0 and now < was:
                self._request.require_gm(
                    tr(
                        "{holder} has {held} {counter}, and only a GM may take that below 0.",
                        holder=who,
                        held=mixed(was),
                        counter=name,
                    )
                )
            self._purses[holder] = purse
        cut = abs(value - now)
        small = tr("cut short by {amount}", amount=mixed(cut)) if cut else ""
        told = dots(f"{term(name)} {shown}", _difference(was, now))
        self._lines.append((thing, Line(who, told, small)))
        return cut


def _difference(was: Fraction, now: Fraction) -> str:
    by = now - was
    return f"{'+' * (by > 0)}{mixed(by) if by % 1 else counters.amount(int(by))}" if by else ""
