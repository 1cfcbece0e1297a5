"""Counters and conditions: the one way by which every command, button and card changes them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from bot.cards import conditions, counters
from bot.cards.phrases import dots
from bot.core import checks, holders
from bot.core.holders import Holder, Holders
from bot.model.condition import MOST_CONDITIONS, Condition, holding, spelt
from bot.model.purse import LARGEST_COUNT, Purse
from bot.model.report import Line
from bot.model.rulings import Rulings
from bot.model.secret_counters import SecretCounters
from bot.model.sheet import Sheet, without
from bot.model.thing import Thing
from rules import shares
from rules.errors import Refusal
from rules.language import term, tr, tr_n
from rules.names import fold
from rules.notation.expression import Node, stats_in
from rules.numbers import LARGEST, mixed


class Row(NamedTuple):
    """A line of the answer, and the thing that it tells of."""

    thing: int
    line: Line


class NoRoom(Refusal):
    """A holder cannot take what it is given."""

    def __init__(self, why: str, taker: Holders) -> None:
        super().__init__(why)
        self.taker = taker


class Ledger:
    """Changes to some things' counters. It reads and stores nothing, and asks nobody's rights."""

    def __init__(self, things: Mapping[int, Thing]) -> None:
        self._before: dict[int, Thing] = {}
        self._things: dict[int, Thing] = {}
        # Kept apart, so that a fleet is put together once, and not again for each of its ships.
        self._purses: dict[int, dict[str, Purse]] = {}
        self.rows: list[Row] = []
        self.was_set: list[str] = []
        self.stopped: list[tuple[int, str]] = []
        self.handed_over: list[tuple[int, str]] = []
        self.include(things.values())

    def include(self, things: Iterable[Thing]) -> None:
        """Take in more things. Any that it has already stay as they have become."""
        for thing in things:
            if thing.id not in self._things:
                self._before[thing.id] = self._things[thing.id] = thing
                self._purses[thing.id] = thing.purses()

    def changed(self) -> list[Thing]:
        """The things that are no longer as they were."""
        now = (thing.with_purses(self._purses[key]) for key, thing in self._things.items())
        return [thing for thing in now if thing != self._before[thing.id]]

    def thing(self, group: Holders) -> Thing:
        """The thing that some holders are, or are parts of."""
        return self._things[group.thing]

    def purse(self, holder: Holder) -> Purse:
        return self._purses[holder.thing][holder.part]

    def has(self, group: Holders, name: str) -> bool:
        """Whether there is a counter of that name, even at 0."""
        return any(self.purse(holder).spelt(name) for holder in group.each)

    def held(self, group: Holders, name: str) -> Fraction:
        """How much there is of a counter, or of a tally such as Fame."""
        thing = self.thing(group)
        if field := thing.TALLIES.get(name):
            return Fraction(getattr(thing, field))
        return Fraction(sum(self.purse(holder).amount(name) for holder in group.each))

    def numbers(self, group: Holders) -> dict[str, int]:
        """What an amount may read of a holder: its counters, and a sheet's stats."""
        thing, counted = self.thing(group), Counter[str]()
        for holder in group.each:
            counted.update(self.purse(holder).values)
        if isinstance(thing, SecretCounters) and (owner := self._things.get(thing.of)):
            return self.numbers(holders.of(owner)) | counted
        return {**(thing.stats if isinstance(thing, Sheet) else {}), **counted}

    def worths(self, group: Holders, node: Node, rulings: Rulings) -> Mapping[str, int]:
        """The same, with a stat at what it counts as in a roll: a Constitution of 14 may be 2."""
        thing = self.thing(group)
        if not (rulings.game and stats_in(node)):
            return self.numbers(group)
        if isinstance(thing, SecretCounters) and (owner := self._things.get(thing.of)):
            secret = self.purse(group.each[0]).values
            return {**self.worths(holders.of(owner), node, rulings), **secret}
        if isinstance(thing, Sheet):
            return checks.numbers(node, thing.updated(purse=self.purse(group.each[0])), rulings)
        return self.numbers(group)

    def make_counter(self, group: Holders, name: str, rulings: Rulings, *, maximum: bool) -> None:
        """Turn a sheet's stat into a counter of the same value, which may be its `maximum` too."""
        sheet = self.thing(group)
        if isinstance(sheet, Sheet) and (stat := sheet.stat_called(name)):
            value = sheet.stats[stat]
            typed = f"{value}/{value}" if maximum and value > 0 else str(value)
            sheet = sheet.with_purses(self._purses[sheet.id]).with_counter(stat, typed, rulings)
            self._things[sheet.id], self._purses[sheet.id] = sheet, sheet.purses()

    def add(self, group: Holders, name: str, amount: Fraction, note: str = "") -> Fraction:
        """Add to a counter or take from it, and return by how much its limits cut that short."""
        was = self.held(group, name)
        if name in self.thing(group).TALLIES:
            self._set_tally(group, name, was + amount)
        else:
            purses = [self.purse(holder) for holder in group.each]
            held = [purse.amount(name) for purse in purses]
            if amount < 0:
                parts = [-part for part in shares.gathered(-_whole(amount), held)]
            else:
                room = [_most(purse, name) - purse.amount(name) for purse in purses]
                parts = shares.gathered(_whole(amount), room)
            for holder, value, part in zip(group.each, held, parts, strict=True):
                self._set_counter(holder, name, value + part)
        cut = self._tell(group, name, was, was + amount, note)
        if cut:
            self.stopped.append((group.thing, name))
        return cut

    def set(
        self, group: Holders, name: str, value: Fraction, maximum: int | None, note: str = ""
    ) -> None:
        """Set a counter, and any `maximum`, of which 0 takes it off. Ships share both."""
        self.was_set.append(fold(name))
        was, count = self.held(group, name), len(group.each)
        if name in self.thing(group).TALLIES:
            self._set_tally(group, name, value)
        elif maximum and maximum < count:
            raise Refusal(
                tr(
                    "A maximum of {most} cannot be spread over {count} ships. Name the ships "
                    "that are to have it.",
                    most=maximum,
                    count=count,
                )
            )
        else:
            if maximum is not None:
                for holder, most in zip(group.each, shares.spread(maximum, count), strict=True):
                    self._set_counter(holder, name, 0, most)
            room = [_most(self.purse(holder), name) for holder in group.each]
            for holder, part in zip(group.each, shares.gathered(_whole(value), room), strict=True):
                self._set_counter(holder, name, part)
        self._tell(group, name, was, value, note)

    def remove(self, group: Holders, name: str) -> None:
        """Take a counter or a condition away altogether. A tally goes to 0."""
        self._take_off(group, name)
        if name in self.thing(group).TALLIES:
            self.set(group, name, Fraction(), None)
        elif self.has(group, name):
            lost = counters.difference(-self.held(group, name))
            for holder in group.each:
                self._purses[holder.thing][holder.part] = self.purse(holder).without(name)
            self.rows.append(
                Row(group.thing, Line(group.name, dots(f"{name}: {tr('removed')}", lost)))
            )

    def give_condition(
        self, group: Holders, name: str, condition: Condition, note: str = ""
    ) -> None:
        """Put a condition on a character. If they have it already, its rounds start anew."""
        sheet = self.thing(group)
        if not isinstance(sheet, Sheet):
            raise Refusal(
                tr(
                    "Only a character can have a condition, and {holder} is none. To make {name} "
                    "a counter, give it a number.",
                    holder=group.name,
                    name=name,
                )
            )
        name = spelt(sheet.conditions, name) or name
        borne = sheet.conditions | {name: condition}
        if len(borne) > MOST_CONDITIONS:
            borne = holding(borne)
        if len(borne) > MOST_CONDITIONS:
            raise Refusal(
                tr(
                    "A character may have {most} conditions at most. Take some off first.",
                    most=MOST_CONDITIONS,
                )
            )
        self._things[sheet.id] = sheet.updated(conditions=borne)
        self.rows.append(Row(sheet.id, Line(group.name, conditions.one(name, condition), note)))

    def lacks(self, group: Holders) -> list[str]:
        """The counters that are below their maximum."""
        purses = [self.purse(holder) for holder in group.each]
        short = (name for purse in purses for name in purse.maxima if not purse.is_full(name))
        return list(dict.fromkeys(short))

    def refill(self, group: Holders, name: str) -> None:
        """Take a counter to its maximum."""
        was = self.held(group, name)
        for holder in group.each:
            if most := self.purse(holder).maximum(name):
                self._set_counter(holder, name, most)
        self._tell(group, name, was, self.held(group, name))

    def require(self, source: Holders, name: str, size: Fraction) -> None:
        """Refuse to hand over nothing, more than there is, or part of a coin."""
        held = self.held(source, name)
        if held > 0 and size <= 0:
            raise Refusal(
                tr("That comes to 0 {counter}, so nothing was moved.", counter=term(name))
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
        if name not in self.thing(source).TALLIES:
            _whole(size)

    def move(
        self, source: Holders, to: Sequence[tuple[Holders, Fraction]], name: str, size: Fraction
    ) -> None:
        """Give an amount to some holders by their shares. What cannot be shared stays."""
        weights = [share for _, share in to]
        if name in self.thing(source).TALLIES:
            parts = [size * weight / sum(weights) for weight in weights]
        else:
            parts = [Fraction(part) for part in shares.split(_whole(size), weights)[0]]
        self.add(source, name, -sum(parts, Fraction()))
        for (taker, _), part in zip(to, parts, strict=True):
            if self._has_as_stat(taker, name) or self.add(taker, name, part):
                why = tr(
                    "{holder} has no room for that much {counter}, so nothing was moved.",
                    holder=taker.name,
                    counter=term(name),
                )
                raise NoRoom(why, taker)
        if left := size - sum(parts):
            told = tr_n("{n} is left over", "{n} are left over", int(left))
            self.rows.append(Row(source.thing, Line(small=f"{term(name)}: {told}")))

    def hand_over(self, source: Holders, to: Holders, name: str) -> None:
        """Move a whole counter, maximum and all, between a holder and its secret counters."""
        [giver], [taker] = source.each, to.each
        purse = self.purse(giver)
        name = purse.spelt(name) or name
        self._set_counter(taker, name, purse.amount(name), purse.maximum(name))
        self._purses[giver.thing][giver.part] = purse.without(name)
        self.handed_over += [(giver.thing, name), (taker.thing, name)]

    def tell(self, group: Holders, name: str) -> None:
        """Add a row on a counter as it stands."""
        if self.has(group, name):
            self._tell(group, name, self.held(group, name), self.held(group, name))

    def shown(self, group: Holders, name: str) -> str:
        """A counter as it stands. A fleet's is that of all its ships together."""
        if name in self.thing(group).TALLIES:
            return mixed(self.held(group, name))
        maxima = [self.purse(holder).maximum(name) for holder in group.each]
        return counters.gauge(int(self.held(group, name)), sum(maxima) if all(maxima) else 0)

    def _take_off(self, group: Holders, name: str) -> None:
        sheet = self.thing(group)
        if isinstance(sheet, Sheet) and (own := sheet.bears(name)):
            self._things[sheet.id] = sheet.updated(conditions=without(sheet.conditions, own))
            self.rows.append(Row(sheet.id, Line(group.name, conditions.taken_off(own))))

    def _has_as_stat(self, group: Holders, name: str) -> bool:
        thing = self.thing(group)
        return isinstance(thing, Sheet) and bool(thing.stat_called(name))

    def _set_tally(self, group: Holders, name: str, value: Fraction) -> None:
        thing, within = self.thing(group), min(max(value, Fraction()), Fraction(LARGEST))
        self._things[thing.id] = thing.updated(**{thing.TALLIES[name]: within})

    def _set_counter(
        self, holder: Holder, name: str, value: int, maximum: int | None = None
    ) -> None:
        self._purses[holder.thing][holder.part] = self.purse(holder).holding(name, value, maximum)

    def _tell(
        self, group: Holders, name: str, was: Fraction, wanted: Fraction, note: str = ""
    ) -> Fraction:
        now = self.held(group, name)
        cut = abs(wanted - now)
        text = dots(f"{term(name)} {self.shown(group, name)}", counters.difference(now - was))
        small = dots(note, cut and tr("cut short by {amount}", amount=mixed(cut)))
        self.rows.append(Row(group.thing, Line(group.name, text, small)))
        return cut


def for_the_gm(row: Row, name: str) -> Line:
    """A row on an NPC, as small print that players are not shown."""
    line = row.line
    return replace(line, lead="", text="", small=dots(line.lead, line.text, line.small), of=name)


def _most(purse: Purse, name: str) -> int:
    return purse.maximum(name) or LARGEST_COUNT


def _whole(value: Fraction) -> int:
    if value.denominator != 1:
        raise Refusal(
            tr("A counter is a whole number, which {number} is not.", number=mixed(value))
        )
    return int(value)
