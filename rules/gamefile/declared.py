"""Reading a file's `[stats]` and `[counters]`, and finding the names that its other keys use."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from rules.errors import Refusal, listing, quote
from rules.gamefile.changes import Change, read_changes
from rules.gamefile.document import Table, text_of
from rules.gamefile.stats import OF_SHEET, Counter, Rest, Stat
from rules.gamefile.steps import Planner, name_key
from rules.gamefile.syntax import Name, parse
from rules.gamefile.values import Value
from rules.language import tr
from rules.names import Names, fits_in_a_formula, fold
from rules.numbers import whole

MOST_STATS = 300
MOST_COUNTERS = 100
MOST_OTHER_NAMES = 10
LONGEST_NAME = 64
LONGEST_CHAIN = 10
"""Through how many other stats a stat's worth may come."""

_RANGE = re.compile(r"([-+−–]?\d+) ?(?:to|à|\.\.|[-–—]) ?([-+−–]?\d+)", re.IGNORECASE)


def shown_name(text: str) -> str:
    """A name that cards can show."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not fold(name) or len(name) > LONGEST_NAME:
        raise Refusal(tr("Write a name of 1 to {most} characters.", most=LONGEST_NAME))
    if not name.isprintable():
        raise Refusal(
            tr("This name holds an invisible character, as some emoji do. Type it again without.")
        )
    return name


def typed_name(text: str) -> str:
    """A name that can be told apart in a formula."""
    name = shown_name(text)
    if not fits_in_a_formula(name):
        raise Refusal(
            tr(
                "{name} cannot be typed in a roll. Begin with a letter, and leave out signs, and "
                "any number at the end.",
                name=quote(name),
            )
        )
    return name


def repeated(name: str) -> str:
    """The advice on a name that two things have."""
    return tr("The name {name} is taken. Choose another.", name=quote(name))


class Declared:
    """The stats and counters of a file."""

    def __init__(self, file: Table) -> None:
        self._names: dict[str, str] = {}
        stats, counters = file.table("stats", "[stats]"), file.table("counters", "[counters]")
        file.limit("stats", len(stats.entries), MOST_STATS)
        file.limit("counters", len(counters.entries), MOST_COUNTERS)
        stat_tables = self._entries(stats, MOST_STATS, '{ default = "0" }')
        counter_tables = self._entries(counters, MOST_COUNTERS, '{ start = "0/9" }')
        self.counters = tuple(_counter(name, table) for name, table in counter_tables.items())
        named = [Stat(name, self._also(name, table)) for name, table in stat_tables.items()]
        self._stat_names = set(stat_tables)
        self._near = Names("", self._names.values())
        self.stats = tuple(self._stat(stat, stat_tables[stat.name]) for stat in named)
        self._check_chains(stats)

    def key_of(self, name: Name, given: Collection[str], lines: Collection[str] = ()) -> str:
        """The key of one of the `given` values, or of a stat or a counter.

        A sheet may have stats that the file does not list. Such a name has a capital or quotes,
        and is no slip for another, so that a misspelling never reads as 0.
        """
        key = name_key(name.written)
        if key in given and not name.quoted:
            return key
        if key in self._names:
            return OF_SHEET + self._names[key]
        if key in map(name_key, lines) and not name.quoted:
            raise Refusal(
                tr(
                    "The line {name} is not worked out yet. Only later lines, outcomes, tags and "
                    "gives can read it.",
                    name=quote(name.written),
                )
            )
        near = [*Names("", [*given, *lines]).misspelt(key), *self._near.misspelt(key)]
        if name.quoted or (name.written[0].isupper() and not near):
            return OF_SHEET + typed_name(name.written.replace("_", " "))
        raise _unknown(name.written, near)

    def value(self, text: str, given: Collection[str] = (), lines: Collection[str] = ()) -> Value:
        """An expression of a sheet's numbers, or just the name of one."""
        if (key := name_key(text)) in self._names and key not in given:
            return Planner(partial(self.key_of, given=given)).value(Name(text, quoted=True))
        return Planner(partial(self.key_of, given=given, lines=lines)).value(parse(text))

    def counter(self, text: str) -> str:
        """The name of a counter, which the file need not list."""
        name = self._names.get(name_key(text))
        if name in self._stat_names:
            raise Refusal(
                tr("{name} is a stat, and this needs a counter. Move it to [counters].", name=name)
            )
        near = Names("", (counter.name for counter in self.counters)).misspelt(text)
        if near and not name:
            raise _unknown(text, near)
        return name or typed_name(text)

    def changes(self, text: str) -> tuple[Change, ...]:
        """Changes to a sheet's counters."""
        changes = read_changes(text)
        return tuple(replace(change, counter=self.counter(change.counter)) for change in changes)

    def _entries(self, table: Table, most: int, example: str) -> dict[str, Table]:
        found = {}
        for key in list(table.entries)[: 2 * most]:
            entry = table.table(key, example)
            with table.at(key):
                name = typed_name(key)
                found[self._claimed(name, name)] = entry
        return found

    def _claimed(self, name: str, owner: str) -> str:
        if name_key(name) in self._names:
            raise Refusal(repeated(name))
        self._names[name_key(name)] = owner
        return name

    def _also(self, name: str, table: Table) -> tuple[str, ...]:
        given = table.entries.get("also", [])
        others = given.split(",") if isinstance(given, str) else given
        others = others if isinstance(others, list) else [others]
        table.limit("also", len(others), MOST_OTHER_NAMES)
        found = []
        for other in others[:MOST_OTHER_NAMES]:
            with table.at("also"):
                if name_key(text_of(other)) != name_key(name):
                    found.append(self._claimed(typed_name(text_of(other)), name))
        return tuple(found)

    def _stat(self, stat: Stat, table: Table) -> Stat:
        table.allow("also", "range", "default", "counts")
        low, high = table.read("range", _range) or (stat.low, stat.high)
        default = table.read("default", self.value)
        counts = table.read("counts", partial(self.value, given=["value"]))
        return replace(stat, low=low, high=high, default=default, counts=counts)

    def _check_chains(self, table: Table) -> None:
        waiting = {stat.name: {*stat.defaults_to, *stat.counts_with} for stat in self.stats}
        for _ in range(LONGEST_CHAIN + 1):
            waiting = {name: needs for name, needs in waiting.items() if needs & waiting.keys()}
        for name in waiting:
            advice = tr(
                "Its default or counts leads round in a circle, or through more than {most} "
                "stats. In counts, write value for the stat's own number.",
                most=LONGEST_CHAIN,
            )
            table.fault(name, advice)


def _unknown(name: str, near: list[str]) -> Refusal:
    why = tr("Nothing called {name} can be read here.", name=quote(name))
    guess = tr("Did you mean {names}?", names=listing(near, "or")) if near else ""
    how = tr("If it is on the sheets, list it under [stats] or [counters].")
    return Refusal(" ".join(filter(None, (why, guess, how))))


def _range(text: str) -> tuple[int, int]:
    if found := _RANGE.fullmatch(text):
        low, high = (whole(end, tr("A number in a formula")) for end in found.groups())
        if low <= high:
            return low, high
    raise Refusal(tr('Write the lowest value and then the highest, such as "0 to 5".'))


def _counter(name: str, table: Table) -> Counter:
    table.allow("start", "rest")
    start, maximum = table.read("start", _start) or (None, None)
    rest = table.word("rest", list(Rest))
    return Counter(name, start, maximum, Rest(rest) if rest else None)


def _start(text: str) -> tuple[int, int | None]:
    value, slash, most = text.partition("/")
    if not slash:
        return whole(value, tr("An amount")), None
    maximum = whole(most, tr("A maximum"), 1)
    return whole(value, tr("An amount"), 0, maximum), maximum
