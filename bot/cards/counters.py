"""Counters, as bars and numbers."""

from collections.abc import Iterator

from bot.cards import signs
from bot.cards.phrases import dots
from bot.model.purse import Purse
from bot.model.report import Line
from rules.language import tr


def amount(value: int) -> str:
    """A counter's value with its thousands marked: `1,200` or `−3`."""
    return tr("{number:,}", number=value).replace("-", "−")


def one(purse: Purse, name: str, *, hidden: bool = False) -> str:
    """One counter: `▰▰▰▱▱ 12/20`. If `hidden`, just unhurt, hurt or down, given a maximum."""
    value, most = purse.values[name], purse.maxima.get(name)
    if not most:
        return "" if hidden else amount(value)
    if hidden:
        return tr("unhurt") if value == most else tr("hurt") if value else tr("down")
    return f"{signs.bar(value / most)} {value}/{most}"


def in_brief(purse: Purse, *, hidden: bool = False, most: int = 3) -> str:
    """The first few counters in one line, those with a maximum first."""
    told = ((name, one(purse, name, hidden=hidden)) for name in purse.foremost)
    return dots(*[f"{name} {text}" for name, text in told if text][:most])


def lines(purse: Purse) -> Iterator[Line]:
    """Every counter."""
    return (Line(name, one(purse, name)) for name in purse.foremost)
