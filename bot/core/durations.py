"""Reading a length of time: `2 days`, `1d 12h`, `1h30`, `in an hour` or `next month`."""

import re
from calendar import monthrange
from datetime import datetime, timedelta

from bot.core.time_words import UNITS, meanings

_PART = re.compile(r"(?:(\d{1,6}(?:[.,]\d\d?)?) ?|(?:an?|one|une?) )([^\W\d]+)")
_JOINT = re.compile(r"(?:^(?:in|dans|d'ici) )?[ ,]*(?:(?:and|et) )?")
_NEXT = re.compile(r"next (\w+)|(?:l[ae] )?(\w+) prochaine?")
_BARE_MINUTES = re.compile(r"(\d ?(?:h|heures?) ?[0-5]\d)$")


def end(text: str, now: datetime) -> int | None:
    """When a duration that starts now ends, in seconds since 1970. None if it is no duration.

    A month ends at the same time of day. All else is time that passes, whatever the clocks do.
    """
    amounts = _amounts(text)
    if not amounts:
        return None
    months = amounts.pop("months", 0.0)
    if months > 12 or not months.is_integer():
        return None
    start = _months_later(now, int(months))
    return int(start.timestamp() + timedelta(**amounts).total_seconds())


def _amounts(text: str) -> dict[str, float]:
    """How many there are of each unit. It is empty unless all of the text is understood."""
    if coming := _NEXT.fullmatch(text):
        unit = _unit(coming[1] or coming[2])
        whole_word = len(coming[1] or coming[2]) > 3  # `next Mon` is a Monday.
        return {unit: 1.0} if unit in {"weeks", "months"} and whole_word else {}
    text = _BARE_MINUTES.sub(r"\1min", text)
    if not all(_JOINT.fullmatch(between) for between in _PART.split(text)[::3]):
        return {}
    amounts = {}
    for number, word in _PART.findall(text):
        unit = _unit(word)
        if not unit or unit in amounts:
            return {}
        amounts[unit] = float(number.replace(",", ".") or 1)
    return amounts


def _unit(word: str) -> str:
    """The unit that begins so. `m` is minutes, and `s` is seconds rather than semaines."""
    units = meanings(word, UNITS)
    return units[0] if units and word != "s" else ""


def _months_later(now: datetime, months: int) -> datetime:
    years, month = divmod(now.month - 1 + months, 12)
    _, last = monthrange(now.year + years, month + 1)
    return now.replace(year=now.year + years, month=month + 1, day=min(now.day, last))
