"""Reading a time zone as people name it: `Europe/Paris`, `New York`, `UTC+2` or `CST`."""

import re
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from bot.core.unclear import Unclear
from bot.model.rulings import Setting
from rules.errors import Refusal, quote
from rules.language import marked, tr
from rules.names import Names, fold

_UTC = ZoneInfo("UTC")
_MOST_OFFERED = 8

# Whoever says EST means New York's clocks in summer too, so each of these stands for places.
_ABBREVIATIONS = {
    ("utc", "gmt", "ut", "z", "zulu"): ("UTC",),
    ("bst",): ("Europe/London", "Asia/Dhaka"),
    ("wet", "west"): ("Europe/Lisbon",),
    ("cet", "cest", "met", "mez", "mesz"): ("Europe/Paris",),
    ("eet", "eest"): ("Europe/Athens",),
    ("msk",): ("Europe/Moscow",),
    ("ist",): ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    ("india",): ("Asia/Kolkata",),
    ("nst", "ndt"): ("America/St_Johns",),
    ("ast",): ("America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"),
    ("adt", "atlantic"): ("America/Halifax",),
    ("est",): ("America/New_York", "America/Panama"),
    ("edt", "et", "eastern"): ("America/New_York",),
    ("cst",): ("America/Chicago", "America/Mexico_City", "Asia/Shanghai", "America/Havana"),
    ("cdt", "ct", "central"): ("America/Chicago",),
    ("mst",): ("America/Denver", "America/Phoenix"),
    ("mdt", "mt", "mountain"): ("America/Denver",),
    ("pst",): ("America/Los_Angeles", "Asia/Manila"),
    ("pdt", "pt", "pacific"): ("America/Los_Angeles",),
    ("akst", "akdt"): ("America/Anchorage",),
    ("hst",): ("Pacific/Honolulu",),
    ("brt",): ("America/Sao_Paulo",),
    ("art",): ("America/Argentina/Buenos_Aires",),
    ("wat",): ("Africa/Lagos",),
    ("cat",): ("Africa/Maputo",),
    ("eat",): ("Africa/Nairobi",),
    ("sast",): ("Africa/Johannesburg",),
    ("pkt",): ("Asia/Karachi",),
    ("sgt",): ("Asia/Singapore",),
    ("hkt",): ("Asia/Hong_Kong",),
    ("jst",): ("Asia/Tokyo",),
    ("kst",): ("Asia/Seoul",),
    ("awst",): ("Australia/Perth",),
    ("acst",): ("Australia/Adelaide", "Australia/Darwin"),
    ("acdt",): ("Australia/Adelaide",),
    ("aest",): ("Australia/Sydney", "Australia/Brisbane"),
    ("aedt",): ("Australia/Sydney",),
    ("nzst", "nzdt"): ("Pacific/Auckland",),
}
_OFFSET = re.compile(
    r"\(?(?P<etc>etc/)?(?:utc|gmt)?(?P<sign>[+-])(?P<hours>\d\d?)(?P<rest>[:.,h]?\d{0,2})\)?"
)
_MINUTES = {
    **dict.fromkeys(("", "h", "00", ":00", "h00", ".0", ".00"), 0),
    **dict.fromkeys(("30", ":30", "h30", ".30", ".5", ",5"), 30),
    **dict.fromkeys(("45", ":45", "h45", ".45", ".75", ",75"), 45),
}
_DIRECTIONS = {"north", "south", "east", "west"}
_NOT_PLACES = re.compile(r"Etc/|GMT|Factory|localtime|posixrules")


def read(typed: str) -> tzinfo:
    """The zone that a GM means. A name is never completed or corrected unasked."""
    zones = named(typed)
    if len(zones) == 1:
        return zones[0]
    names = _names()
    if not zones and (name := names.exact(typed)):
        return ZoneInfo(name)
    if not zones and len(fold(typed)) >= 3:
        zones = [ZoneInfo(name) for name in names.beginning(typed) or names.misspelt(typed)]
    if not 0 < len(zones) <= _MOST_OFFERED:
        raise _unknown(typed)
    question = tr("Which time zone is {typed}? If none of these, type a city.", typed=quote(typed))
    raise Unclear(question, {str(zone): zone for zone in zones})


def named(typed: str) -> list[tzinfo]:
    """The zones that an offset or an abbreviation may stand for. Anything else has none."""
    text = fold(typed).replace("−", "-")
    if offset := _OFFSET.fullmatch(text):
        return _at_offset(offset)
    for abbreviations, places in _ABBREVIATIONS.items():
        if text.removeprefix("etc/") in abbreviations:
            return [ZoneInfo(place) for place in places]
    return []


def offset_name(offset: timedelta) -> str:
    """An offset as people write it, such as UTC+2 or UTC-3:30."""
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    name = f"UTC{'-' if offset < timedelta() else '+'}{hours}"
    return f"{name}:{minutes}" if minutes else name


def _at_offset(written: re.Match[str]) -> list[tzinfo]:
    hours, rest = written["hours"], written["rest"]
    if len(rest) == 1 and rest.isdecimal():
        hours, rest = hours[0], hours[1] + rest  # +530
    if rest not in _MINUTES:
        return []
    ahead = timedelta(hours=int(hours), minutes=_MINUTES[rest])
    if not ahead:
        return [_UTC]
    offsets = [-ahead if written["sign"] == "-" else ahead]
    if written["etc"]:
        # The tz database's Etc/GMT+2 is two hours behind UTC, which few who type it know.
        offsets.append(-offsets[0])
    real = (offset for offset in offsets if timedelta(hours=-12) <= offset <= timedelta(hours=14))
    return [timezone(offset, offset_name(offset)) for offset in real]


@cache
def _places() -> list[str]:
    """The tz database's names. Of several that end in one city, the usual one is last."""
    places = (name for name in available_timezones() if not _NOT_PLACES.match(name))
    return sorted(places, key=lambda name: (name.count("/") != 1, name), reverse=True)


def _names() -> Names:
    cities = {name.rpartition("/")[2].replace("_", " "): name for name in _places()}
    # Whoever types East does not mean Brazil/East.
    cities = {city: name for city, name in cities.items() if city.lower() not in _DIRECTIONS}
    return Names(tr("time zone"), _places(), aliases=cities)


def _unknown(typed: str) -> Refusal:
    why = tr("There is no {noun} called {name}.", noun=tr("time zone"), name=quote(typed))
    hint = tr("Type a zone, its city or an offset, such as Europe/Paris, New York or UTC+2.")
    return Refusal(f"{why} {hint}")


@lru_cache(maxsize=64)
def _stored(name: str) -> tzinfo:
    """A stored name is the tz database's wherever that has it, as it has Etc/GMT+2 and EST."""
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name)
    try:
        return read(name)
    except Unclear:
        raise _unknown(name) from None


TIMEZONE: Setting[tzinfo] = Setting(
    "timezone",
    marked("The time zone of deadlines, such as Europe/Paris or UTC+2"),
    _UTC,
    _stored,
    worded=str,
)
