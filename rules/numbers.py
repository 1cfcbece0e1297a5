"""Reading and writing the numbers that people type."""

import re
from fractions import Fraction

from rules.errors import Refusal, quote
from rules.language import tr

LARGEST = 10_000
"""No typed number may be further than this from zero."""

_WHOLE = re.compile(r"\s*([-+−–]?)\s*0*(\d{1,18})\s*")
_FRACTION = re.compile(r"(\d{1,5}(?:\.\d{1,4})?)?(?:(?:^| )(\d{1,9}/[1-9]\d{0,8}))?")
_GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}


def written(number: int) -> str:
    """Write a number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """Write a modifier: `+2`, `0` or `−1`."""
    return f"+{number}" if number > 0 else written(number)


def within(number: int, what: str, low: int = -LARGEST, high: int = LARGEST) -> int:
    """Return the number if it is in range."""
    if not low <= number <= high:
        raise Refusal(
            tr(
                "{what} must be from {low} to {high}, not {number}.",
                what=what,
                low=written(low),
                high=written(high),
                number=written(number),
            )
        )
    return number


def whole(typed: str, what: str, low: int = -LARGEST, high: int = LARGEST) -> int:
    """Read a whole number, which may have a plus sign or any kind of minus sign."""
    found = _WHOLE.fullmatch(typed)
    if not found:
        raise Refusal(
            tr(
                "{what} must be a whole number from {low} to {high}, not {typed}.",
                what=what,
                low=written(low),
                high=written(high),
                typed=quote(typed),
            )
        )
    size = int(found[2])
    return within(size if found[1] in {"", "+"} else -size, what, low, high)


def mixed(number: Fraction) -> str:
    """Write an exact fraction: `3`, `2½` or `1 2/5`."""
    if number.denominator == 1:
        return written(number.numerator)
    units, rest = divmod(abs(number), 1)
    part = _GLYPHS.get(str(rest), f" {rest}")
    sign = "−" if number < 0 else ""
    return sign + f"{units or ''}{part}".strip()


def fraction(typed: str, what: str) -> Fraction:
    """Read a number from 0 up, as `mixed` writes it or with a decimal point."""
    text = typed.removeprefix("+")
    for plain, glyph in _GLYPHS.items():
        text = text.replace(glyph, f" {plain}")
    found = _FRACTION.fullmatch(" ".join(text.split()))
    parts = [Fraction(part) for part in found.groups() if part] if found else []
    if not parts or sum(parts) > LARGEST:
        raise Refusal(
            tr(
                "{what} must be a number from 0 to {most}, such as 12 or 2.5, not {typed}.",
                what=what,
                most=LARGEST,
                typed=quote(typed),
            )
        )
    return sum(parts, Fraction())
