"""The one error that bad input raises."""

from collections.abc import Sequence

from rules.language import tr, tr_n


class Refusal(ValueError):
    """Something cannot be done. The message is plain text: what was wrong, and how to fix it."""


class Lacking(Refusal):
    """The character called `name` is without a stat that a roll cannot do without."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


def quote(typed: str) -> str:
    """Repeat what someone typed, cut short enough for a message."""
    typed = " ".join(typed.split())
    return tr("“{text}”", text=typed if len(typed) <= 70 else f"{typed[:69]}…")


def listing(items: Sequence[str], joint: str = "and", most: int = 10) -> str:
    """Write `a, b and c`, counting whatever comes after the first `most`."""
    if len(items) > most:
        items = [*items[:most], tr_n("{n} more", "{n} more", len(items) - most)]
    if len(items) <= 1:
        return "".join(items)
    some, last = ", ".join(items[:-1]), items[-1]
    if joint == "and":
        return tr("{some} and {last}", some=some, last=last)
    if joint == "or":
        return tr("{some} or {last}", some=some, last=last)
    return f"{some} {joint} {last}"
