"""The one set of signs and bars that every game's cards use.

A sign always stands beside a word or a number, so the plain style can leave most of them out.
"""

import re

from rules.language import marked, tr
from rules.odds import Probability

SUCCESS, EVEN, FAILURE = "🟢", "🟡", "🔴"
TRIUMPH, DISASTER = "🌟", "💥"
MEMBER, LEADER, WAITING, TURN = "🔹", "👑", "⏳", "👉"
STRIKE, UNHURT, HURT, DOWN, FLED = "⚔️", "🛡️", "🩸", "☠️", "🏃"
SHIP, LATE, BACK, LOST, CARGO = "⛵", "🐌", "↩️", "🌊", "📦"
DIE = "🎲"
_FULL, _EMPTY = "▰", "▱"
_LONGEST_ROW = 9

_IN_WORDS = {
    DIE: marked("rolls"),
    "⚠️": marked("Warning:"),
    "✏️": marked("Changed:"),
    "✅": marked("tick"),
    "❌": marked("cross"),
    "◀": "",
    "▶": "",
}
_IN_TEXT = re.compile(rf"({'|'.join(_IN_WORDS)}|[{_FULL}{_EMPTY}]+)(\s?)")


def outcome(succeeded: bool | None, critical: bool = False) -> str:
    """The sign of a success or a failure, or with None of neither."""
    if succeeded is None:
        return EVEN
    if critical:
        return TRIUMPH if succeeded else DISASTER
    return SUCCESS if succeeded else FAILURE


def tally(won: int, of: int) -> str:
    """The sign of a squad, of whom so many succeeded."""
    return EVEN if 0 < won < of else outcome(won > 0)


def bar(share: Probability, cells: int = 5) -> str:
    """A bar for a share from 0 to 1. It is empty only at 0, and full only at 1."""
    fewest = 1 if share > 0 else 0
    most = cells - 1 if share < 1 else cells
    full = min(max(round(share * cells), fewest), most)
    return _FULL * full + _EMPTY * (cells - full)


def row(sign: str, count: int) -> str:
    """One sign for each of a few things."""
    return sign * min(count, _LONGEST_ROW)


def in_words(text: str) -> str:
    """A text with words for the signs in it, and without its bars."""

    def worded(found: re.Match[str]) -> str:
        word = tr(_IN_WORDS.get(found[1], ""))
        return f"{word} " if word and found[2] else word

    return _IN_TEXT.sub(worded, text).strip()
