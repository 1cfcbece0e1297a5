"""Counters that a table keeps in two columns, such as `Current HP` and `Max HP`."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.files.tables import Column
from rules.names import fold

_MAXIMUM = r"max(?:imum|imums|imal|imaux|i)?"
_CURRENT = r"current|curr?|now|remaining|actuel(?:le)?s?|restante?s?"
_HIT_POINTS = {"hp", "hitpoints", "health", "pv", "pdv", "pointsdevie"}
"""Words for one counter, which a table may mix: `Hit Points` beside `Max HP`."""


class Half(NamedTuple):
    """What one column holds of a counter."""

    counter: str
    is_maximum: bool


def half(heading: str) -> Half | None:
    """What a heading says that it holds, if it says so. `Max` alone names no counter."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[_.()]", " ", heading).strip()
    if fold(words) in {"maxhp", "hpmax"}:
        return Half("HP", is_maximum=True)
    for mark, is_maximum in ((_MAXIMUM, True), (_CURRENT, False)):
        for pattern in (rf"(?:{mark})(?:[ -]+(.+))?", rf"(.+?)[ -]+(?:{mark})"):
            if found := re.fullmatch(pattern, words, re.IGNORECASE):
                return Half(" ".join((found[1] or "").split()), is_maximum)
    return None


def halves(
    headings: Iterable[tuple[Column, str]],
    *,
    is_stat: Callable[[str], bool],
    is_counter: Callable[[str], bool],
) -> dict[str, Half]:
    """The columns that hold part of a counter, by key.

    Args:
        headings: Each column, with its heading bare of any mark.
        is_stat: Whether a name is one of a game's stats, and so is never a counter.
        is_counter: Whether a name is a counter's, even with no second column to show it.
    """
    by_counter: dict[str, dict[str, tuple[str, Half | None]]] = {}
    previous = ""
    for column, heading in headings:
        said = half(heading)
        name = previous = (said.counter or previous) if said else heading
        same = "hp" if fold(name) in _HIT_POINTS else fold(name)
        by_counter.setdefault(same, {})[column.key] = name, said

    found: dict[str, Half] = {}
    for columns in by_counter.values():
        plain = [key for key, (_, said) in columns.items() if not said]
        maxima = [key for key, (_, said) in columns.items() if said and said.is_maximum]
        current = [key for key, (_, said) in columns.items() if said and not said.is_maximum]
        if not (maxima or current):
            continue
        # Beside `Current HP`, a plain `HP` is the maximum; beside `Max HP`, it is the value.
        value = (current or plain)[:1]
        maximum = [key for key in maxima + plain if key not in value][:1]
        name, _ = columns[(value + maximum)[0]]
        if name and not is_stat(name) and ((value and maximum) or current or is_counter(name)):
            found |= {key: Half(name, key in maximum) for key in value + maximum}
    return found
