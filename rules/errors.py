"""The one error that bad input raises."""

from collections.abc import Sequence


class Refusal(ValueError):
    """Something cannot be done. The message is plain text: what was wrong, and how to fix it."""


def quote(typed: str) -> str:
    """Repeat what someone typed, cut short enough for a message."""
    typed = " ".join(typed.split())
    return f"“{typed}”" if len(typed) <= 70 else f"“{typed[:69]}…”"


def listing(items: Sequence[str], joint: str = "and", most: int = 10) -> str:
    """Write `a, b and c`, counting whatever comes after the first `most`."""
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    if len(items) <= 1:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joint} {items[-1]}"
