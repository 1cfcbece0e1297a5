"""Conditions, in words."""

from collections.abc import Iterator, Mapping

from bot.cards.phrases import dots
from bot.model.condition import Condition, holding
from bot.model.report import Line
from rules.language import tr, tr_n

_IN_A_ROW = 4


def one(name: str, condition: Condition) -> str:
    """A condition as it would be typed: `Blessed 2 rounds`."""
    return f"{name} {condition.duration}".strip()


def taken_off(name: str) -> str:
    """That a condition is no more."""
    return tr("no longer {condition}", condition=name)


def in_brief(conditions: Mapping[str, Condition]) -> str:
    """The first few, for a row of a turn order: `Prone · Blessed 2`."""
    named = [f"{name} {each.left or ''}".strip() for name, each in holding(conditions).items()]
    more = len(named[_IN_A_ROW:])
    return dots(*named[:_IN_A_ROW], more and tr_n("{n} more", "{n} more", more))


def lines(conditions: Mapping[str, Condition]) -> Iterator[Line]:
    """All of them, for a sheet."""
    if named := [one(name, each) for name, each in holding(conditions).items()]:
        yield Line(tr("Conditions:"), dots(*named))


def changes(was: Mapping[str, Condition], now: Mapping[str, Condition]) -> str:
    """Those that differ, as they now stand."""
    before, after = holding(was), holding(now)
    return ", ".join(
        one(name, after[name]) if name in after else taken_off(name)
        for name in before | after
        if before.get(name) != after.get(name)
    )
