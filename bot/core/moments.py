"""When a deadline is. A time is read as its writer means it, or not at all.

`durations` and `dates` give every reading of the text. One is taken, several are asked about, and
none is refused.
"""

import re
from datetime import datetime, tzinfo

from bot.core import dates, durations, timezones
from bot.core.time_words import MONTHS, WEEKDAYS, name_of
from bot.core.unclear import Unclear
from rules.errors import Refusal, quote
from rules.language import spoken, tr
from rules.names import fold

SHORTEST, LONGEST = 60, 365 * 86_400
_MOST_LETTERS = 100

_DISCORD_TIME = re.compile(r"<t:(\d{1,11})(?::[a-z])?>")
_LIKE_A_CLOCK = re.compile(r"(?P<hour>\d\d?) ?(?P<unit>h|heures?) ?(?P<minutes>\d\d)?")
# A bare offset counts only in ISO 8601, since `9:00-11:00` is a span.
_OWN_ZONE = re.compile(r"(.*\dt[\d:.]+)(z|[+-][\d:]+)|(.+) \(?([a-z]+(?:[+-][\d:]+)?)\)?")


def read(typed: str, now: int, zone: tzinfo) -> int:
    """The moment that is meant, in seconds since 1970."""
    text = " ".join(fold(word) for word in typed.split()).removesuffix(".")
    found = _readings(text, datetime.fromtimestamp(now, zone)) if len(text) <= _MOST_LETTERS else {}
    in_reach = {label: at for label, at in found.items() if SHORTEST <= at - now <= LONGEST}
    if not in_reach:
        raise Refusal(
            tr(
                "I cannot wait {time}. Type from 1 minute to 365 days ahead, such as 2 days, "
                "1d 12h, tomorrow 18:00 or Friday 6pm; or none.",
                time=quote(typed),
            )
        )
    if len(set(in_reach.values())) > 1:
        question = tr("When is {time}? These are in {zone}.", time=quote(typed), zone=str(zone))
        raise Unclear(question, in_reach)
    return next(iter(in_reach.values()))


def worded(at: int, zone: tzinfo) -> str:
    """A moment on a zone's clocks. A time that they show twice has its offset too."""
    local = datetime.fromtimestamp(at, zone)
    text = tr(
        "{weekday} {day} {month} {year}, {clock}",
        weekday=name_of(local.weekday(), WEEKDAYS),
        day=local.day,
        month=name_of(local.month, MONTHS),
        year=local.year,
        clock=f"{local:%H:%M}",
    )
    offset = local.utcoffset()
    if offset is not None and offset != local.replace(fold=1 - local.fold).utcoffset():
        return f"{text} {timezones.offset_name(offset)}"
    return text


def _readings(text: str, now: datetime) -> dict[str, int]:
    """Each moment that may be meant, by a label that stays the same while a GM chooses."""
    if pasted := _DISCORD_TIME.fullmatch(text):
        return {text: int(pasted[1])}
    readings = {}
    if (end := durations.end(text, now)) is not None:
        readings[tr("In {duration}", duration=text)] = end
        if not _may_be_a_clock(text):
            return readings
    assert now.tzinfo
    text, zones = _apart_from_zone(text)
    for zone in zones or [now.tzinfo]:
        for local in dates.readings(text, now.astimezone(zone)):
            if abs(local.year - now.year) <= 1:
                readings |= {worded(at, now.tzinfo): at for at in _instants(local)}
    return dict(sorted(readings.items(), key=lambda reading: reading[1]))


def _may_be_a_clock(duration: str) -> bool:
    """Whether a duration is also a time of day, as `1h30` is in French and `18h30` is anywhere."""
    found = _LIKE_A_CLOCK.fullmatch(duration)
    if not found:
        return False
    french = spoken().code == "fr" or found["unit"] != "h"
    padded = found["hour"].startswith("0")
    return french or padded or bool(found["minutes"] and int(found["hour"]) > 12)


def _apart_from_zone(text: str) -> tuple[str, list[tzinfo]]:
    """The text without any zone that ends it, as in `6pm EST`, and the zones that may be."""
    if found := _OWN_ZONE.fullmatch(text):
        rest, name = filter(None, found.groups())
        if zones := timezones.named(name):
            return rest, zones
    return text, []


def _instants(local: datetime) -> set[int]:
    """When the clocks show a time: once, or twice on the night that they go back."""
    first, second = (int(local.replace(fold=which).timestamp()) for which in (0, 1))
    if first > second:
        raise Refusal(
            tr(
                "The clocks go forward that night, and skip {clock}. Type another time.",
                clock=f"{local:%H:%M}",
            )
        )
    return {first, second}
