"""Counters, as bars and numbers."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from bot.cards import signs
from bot.cards.phrases import dots
from bot.model.purse import Purse
from bot.model.report import Line
from rules.language import term, tr, tr_n
from rules.numbers import mixed


def amount(value: int) -> str:
    """A counter's value with its thousands marked: `1,200` or `−3`."""
    return tr("{number:,}", number=value).replace("-", "−")


def exact(value: Fraction) -> str:
    """The same, for what may have a fraction, as Fame may."""
    return mixed(value) if value % 1 else amount(int(value))


def difference(by: Fraction) -> str:
    """A change with its sign, or nothing for none."""
    if not by:
        return ""
    return f"+{exact(by)}" if by > 0 else exact(by)


def gauge(value: int, most: int) -> str:
    """A value and any maximum: `▰▰▰▱▱ 12/20`."""
    return f"{signs.bar(value / most)} {value}/{most}" if most else amount(value)


def one(purse: Purse, name: str, *, hidden: bool = False) -> str:
    """One counter. If `hidden`, just unhurt, hurt or down, given a maximum."""
    value, most = purse.values[name], purse.maxima.get(name, 0)
    if not hidden:
        return gauge(value, most)
    if not most:
        return ""
    if value == most:
        return tr("unhurt")
    return tr("hurt") if value else tr("down")


def in_brief(purse: Purse, *, hidden: bool = False, most: int = 3) -> str:
    """The first few counters in one line, those with a maximum first."""
    return dots(*islice(_named(purse, hidden=hidden), most))


def fitted(purse: Purse, room: int, *, hidden: bool = False) -> str:
    """As many counters as fit in so many characters, but at least one, and a count of the rest."""
    shown: list[str] = []
    for text in _named(purse, hidden=hidden):
        room -= len(text) + len(" · ")
        if shown and room < 0:
            break
        shown.append(text)
    more = len(purse.maxima if hidden else purse.values) - len(shown)
    return dots(*shown, more and tr_n("{n} more", "{n} more", more))


def changes(was: Purse, now: Purse) -> str:
    """The counters that differ, as they now stand: `Gold 70 · −30`."""
    before, after = was.written(), now.written()
    return ", ".join(
        dots(
            f"{term(name)} {one(now, name)}" if name in after else f"{term(name)}: {tr('removed')}",
            difference(Fraction(now.amount(name) - was.amount(name))),
        )
        for name in {**before, **after}
        if before.get(name) != after.get(name)
    )


def _named(purse: Purse, *, hidden: bool) -> Iterator[str]:
    names = islice(purse.in_order(), len(purse.maxima) if hidden else None)
    return (f"{term(name)} {one(purse, name, hidden=hidden)}" for name in names)


def lines(purse: Purse) -> Iterator[Line]:
    """Every counter."""
    return (Line(term(name), one(purse, name)) for name in purse.foremost)
