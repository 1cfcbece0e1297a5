"""Reading a time as people say it: `2 days`, `tomorrow 18:00`, `Friday 6pm` or `3 January`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from bot.model.rulings import Setting
from rules.errors import Refusal, quote
from rules.language import marked, marked_term, term, tr
from rules.names import Names, fold

LONGEST = 365 * 86_400

# Each word in English, by which a catalogue knows it, and in French, which every campaign reads.
_UNITS = {
    (marked_term("minutes"), "mins"): 60,
    (marked_term("hours"), "hrs", "heures"): 3600,
    (marked_term("days"), "jours"): 86_400,
    (marked_term("weeks"), "semaines"): 604_800,
}
_AHEAD = {
    (marked_term("today"), "aujourd'hui"): 0,
    (marked_term("tonight"), "soir"): 0,
    (marked_term("tomorrow"), "demain"): 1,
}
_HOURS = {
    (marked_term("noon"), "midi"): time(12),
    (marked_term("midnight"), "minuit"): time(23, 59),
}
_WEEKDAYS = [
    (marked_term("monday"), "lundi"),
    (marked_term("tuesday"), "mardi"),
    (marked_term("wednesday"), "mercredi"),
    (marked_term("thursday"), "jeudi"),
    (marked_term("friday"), "vendredi"),
    (marked_term("saturday"), "samedi"),
    (marked_term("sunday"), "dimanche"),
]
_MONTHS = [
    (marked_term("january"), "janvier"),
    (marked_term("february"), "février"),
    (marked_term("march"), "mars"),
    (marked_term("april"), "avril"),
    (marked_term("may"), "mai"),
    (marked_term("june"), "juin"),
    (marked_term("july"), "juillet"),
    (marked_term("august"), "août"),
    (marked_term("september"), "septembre"),
    (marked_term("october"), "octobre"),
    (marked_term("november"), "novembre"),
    (marked_term("december"), "décembre"),
]
_FILLERS = {"at", "on", "by", "this", "next", "the", "of", "a", "le", "ce", "prochain"}
_PART = re.compile(r"(\d{1,6}(?:\.\d{1,3})?|an? |une? ) *([^\W\d]+)(?:[ ,]*(?:and|et) |[ ,]*)")
_CLOCK = re.compile(r"\b(\d\d?)(?:(?:[:.h](\d\d))? ?([ap])\.?m\b\.?|[:h](\d\d)\b| ?h\b)")


@lru_cache(maxsize=64)
def _zone(typed: str) -> ZoneInfo:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(typed)
    zones = sorted(available_timezones(), key=lambda it: (it.count("/") != 1, it))
    cities = {it.rpartition("/")[2].replace("_", " "): it for it in reversed(zones)}
    hint = tr("Type a zone or its city, such as Europe/Paris or New York.")
    return ZoneInfo(Names(tr("time zone"), zones, aliases=cities, hint=hint).find(typed))


TIMEZONE = Setting(
    "timezone", marked("The time zone of deadlines, such as Europe/Paris"), ZoneInfo("UTC"), _zone
)


def read(typed: str, now: int, zone: ZoneInfo) -> int:
    """The moment that is meant, in seconds since 1970."""
    text = " ".join(typed.lower().split())
    at = now + _duration(text)
    with suppress(ValueError, OverflowError):
        at = at if at > now else int(_moment(text, datetime.fromtimestamp(now, zone)).timestamp())
    if not 60 <= at - now <= LONGEST:
        raise Refusal(
            tr(
                "I cannot wait {time}. Type from 1 minute to 365 days ahead, such as 2 days, "
                "1d 12h, tomorrow 18:00 or Friday 6pm; or none.",
                time=quote(typed),
            )
        )
    return at


def _begins(word: str, names: Sequence[str], least: int = 3) -> bool:
    return len(word) >= least and any(
        fold(it).startswith(fold(word)) for it in (*names, term(names[0]))
    )


def _duration(text: str) -> int:
    """The seconds in `1d 12h` or `an hour and 30 minutes`, or 0 if it is no such thing."""
    text, seconds = re.sub(r"^(in|dans) ", "", text), 0.0
    while (part := _PART.match(text)) and (
        unit := next(
            (
                size
                for names, size in _UNITS.items()
                if _begins(part[2], names, 1) and part[2] != "s"
            ),
            0,
        )
    ):
        seconds += unit * (float(part[1]) if part[1][0].isdigit() else 1)
        text = text[part.end() :]
    return 0 if text else int(seconds)


def _moment(text: str, now: datetime) -> datetime:
    """The first such moment after now. A day with no time means its end."""
    clock = None
    if found := _CLOCK.search(text):
        hour = int(found[1])
        if found[3] and not 1 <= hour <= 12:
            raise ValueError(text)
        hour = hour % 12 + 12 * (found[3] == "p") if found[3] else hour
        clock, text = time(hour, int(found[2] or found[4] or 0)), text.replace(found[0], " ", 1)
    words = [it for it in text.replace(",", " ").split() if fold(it) not in _FILLERS]
    for names, hours in _HOURS.items():
        if not clock and (said := [it for it in words if _begins(it, names, 4)]):
            clock, words = hours, [it for it in words if it not in said]
    if not (clock or words):
        raise ValueError(text)
    moments = (
        datetime.combine(day, clock or time(23, 59), now.tzinfo) for day in _days(words, now.date())
    )
    return next((it for it in moments if it.timestamp() > now.timestamp()), now)


def _days(words: Sequence[str], today: date) -> Iterator[date]:
    """The days within a year that fit all of these words."""
    if len(words) == 1 and words[0].isdecimal():
        return  # A bare number could be hours, days or a date.
    for ahead in range(0 if words[4:] else 367):
        day = today + timedelta(ahead)
        names = [
            _WEEKDAYS[day.weekday()],
            _MONTHS[day.month - 1],
            *(it for it, n in _AHEAD.items() if n == ahead),
        ]
        numbers = {str(day), str(day.day), f"{day.day:02}", str(day.year)}
        if all(
            re.sub(r"(?<=\d)(st|nd|rd|th|er)$", "", it) in numbers
            or any(_begins(it, each) for each in names)
            for it in words
        ):
            yield day
