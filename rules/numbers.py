"""Reading and writing the whole numbers that people type."""

import re

from rules.errors import Refusal, quote

LARGEST = 10_000
"""No typed number may be further than this from zero."""

_WHOLE = re.compile(r"\s*([-+−–]?)\s*0*(\d{1,18})\s*")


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
            f"{what} must be from {written(low)} to {written(high)}, not {written(number)}."
        )
    return number


def whole(typed: str, what: str, low: int = -LARGEST, high: int = LARGEST) -> int:
    """Read a whole number, which may have a plus sign or any kind of minus sign."""
    found = _WHOLE.fullmatch(typed)
    if not found:
        raise Refusal(
            f"{what} must be a whole number from {written(low)} to {written(high)}, "
            f"not {quote(typed)}."
        )
    size = int(found[2])
    return within(size if found[1] in {"", "+"} else -size, what, low, high)
