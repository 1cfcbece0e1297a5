"""Reading a day and a time of day: `Friday 6pm`, `ce soir 8h`, `3 January` or `01/02 18:00`.

Each part is taken out of the text as it is understood, and any word that is left over spoils the
whole. Where a part can be meant in two ways, both are given.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import TypeVar

from bot.core.time_words import DAYS_AHEAD, HOURS, MONTHS, PARTS, WEEKDAYS, Part, Words, meanings
from rules.language import ENGLISH, spoken

_Meaning = TypeVar("_Meaning")

_END_OF_DAY = timedelta(hours=23, minutes=59)
_DAWN = 5
"""Until this hour, a night belongs to the day before."""


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_ISO_DATE = _words(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_SHORT_DATE = _words(r"(\d\d?)(?:/|[-.](?=\d\d?[-.]\d{4}))(\d\d?)(?:[-/.](\d{4}|\d\d))?")
_ORDINAL = _words(r"(?:(?:the|le)\s)?(\d\d?)(?:st|nd|rd|th|er)|(?:the|le)\s(\d\d?)")
_NUMBER = _words(r"(\d\d?)")
_YEAR = _words(r"\d{4}")
_IN_DAYS = _words(r"(?:in|dans)\s(\d{1,3})\s(?:days?|jours?)")
_AFTER_TOMORROW = _words(r"day\safter\stomorrow|apres-demain")
_NEXT_WEEK = _words(r"next\sweek|semaine\sprochaine")
_NEXT = _words(r"next|prochain")
_THIS = _words(r"this|coming|ce|cet|cette")
_IN_THE = _words(r"in\sthe")
_FILLERS = {"at", "on", "by", "the", "of", "a", "le", "la", "du", "de", "pour", "d'ici"}

_TWELVE_HOUR = _words(r"(\d\d?)(?:[:.h](\d\d))?\s?([ap])\.?m\.?")
_WITH_COLON = _words(r"(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?")
_WITH_H = _words(r"(\d\d?)\s?(?:h|heures?)(\d\d|\s\d\d$)?")
_AT_HOUR = _words(r"(?:at|a)\s(\d\d?)(?:\so'clock)?|(\d\d?)\so'clock")


class _Phrase:
    """The text that has not been understood yet."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"(?<=\d)t(?=\d\d:)|,|(?<=[a-z]{3})\.|\bl'", " ", text)
        text = re.sub(r"\bapres (?=midi|demain)", "apres-", text)
        self.words = re.sub(r"\b12 (?=noon|midnight)", "", text).split()

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        text = " ".join(self.words)
        if found := pattern.search(text):
            self.words = (text[: found.start()] + text[found.end() :]).split()
        return found

    def take_word(self, words: Words[_Meaning], *, whole: bool = False) -> _Meaning | None:
        """Take one of these words. Unless it must be `whole`, three letters may be enough."""
        for word in self.words:
            if len(word) >= 3 and len(found := meanings(word, words, whole=whole)) == 1:
                self.words.remove(word)
                return found[0]
        return None


def readings(text: str, now: datetime) -> list[datetime]:
    """Each moment that the text may mean, on the clocks of `now`. One may be past."""
    try:
        return _readings(_Phrase(text), now)
    except (ValueError, OverflowError):
        return []


def _readings(phrase: _Phrase, now: datetime) -> list[datetime]:
    today = now.date()
    iso = phrase.take(_ISO_DATE)
    part = phrase.take_word(PARTS, whole=True)
    clocks = _clocks(phrase, part, either_half=spoken() is ENGLISH and not iso)
    days = [date(*map(int, iso.groups()))] if iso else _days(phrase, today)
    if part and not clocks and (hour := phrase.take(_NUMBER)):
        clocks = [_in_part(_clock(hour[1]), part)]
    choices = _with_weekday(phrase, today, days, timed=bool(clocks))
    if not choices and part:
        # At one in the morning, `tonight 2:00` is an hour away.
        choices = [[today - timedelta(1), today]]
    elif not choices and clocks:
        choices = [[today, today + timedelta(1)]]

    phrase.take(_IN_THE)
    vague = part in {Part.MORNING, Part.AFTERNOON} and not clocks
    if vague or not _FILLERS.issuperset(phrase.words):
        return []
    return [_first(choice, clock, now) for choice in choices for clock in clocks or [_END_OF_DAY]]


def _first(days: list[date], clock: timedelta, now: datetime) -> datetime:
    """A time on the first of these days where it is still to come, or else on the last."""
    moments = [datetime.combine(day, time(), now.tzinfo) + clock for day in days]
    coming = (at for at in moments if at.replace(fold=1).timestamp() > now.timestamp())
    return next(coming, moments[-1])


def _clocks(phrase: _Phrase, part: Part | None, *, either_half: bool) -> list[timedelta]:
    """The times of day that may be meant, each counted from the day's start.

    With `either_half`, `6:00` may be in the morning or the evening. `06:00` and `6h` never are.
    """
    if found := phrase.take(_TWELVE_HOUR):
        hour = int(found[1])
        if not 1 <= hour <= 12:
            raise ValueError(found[0])
        clock = _clock(hour % 12 + (12 if found[3] == "p" else 0), found[2])
        if part and _in_part(clock, part).seconds != clock.seconds:
            raise ValueError(found[0])  # `tonight 8am`
        return [_in_part(clock, part)]
    if found := phrase.take(_WITH_H):
        return [_in_part(_clock(found[1], found[2]), part)]
    if found := phrase.take(_WITH_COLON):
        digits, minutes = found[1], found[2]
    elif named := phrase.take_word(HOURS, whole=True):
        return [min(timedelta(hours=named), _END_OF_DAY)]
    elif found := phrase.take(_AT_HOUR):
        digits, minutes = found[1] or found[2], None
    else:
        return []
    clock = _clock(digits, minutes)
    if either_half and not part and int(digits) < 12 and not digits.startswith("0"):
        return [clock, clock + timedelta(hours=12)]
    return [_in_part(clock, part)]


def _clock(hour: int | str, minutes: str | None = None) -> timedelta:
    checked = time(int(hour), int(minutes or 0))
    return timedelta(hours=checked.hour, minutes=checked.minute)


def _in_part(clock: timedelta, part: Part | None) -> timedelta:
    """The time that a clock shows in a part of the day: at night, 8 is 20:00 and 1 is tomorrow."""
    hour = clock // timedelta(hours=1)
    if part is Part.MORNING and hour >= 12:
        raise ValueError(hour)
    if part is Part.NIGHT and hour < _DAWN:
        return clock + timedelta(days=1)
    if (part is Part.NIGHT and hour <= 12) or (part is Part.AFTERNOON and hour < 12):
        return clock + timedelta(hours=12)
    return clock


def _days(phrase: _Phrase, today: date) -> list[date]:
    """The days that a date, or a word such as `tomorrow`, may mean, if there is one."""
    if found := phrase.take(_SHORT_DATE):
        return _short_dates(found, today)
    if found := phrase.take(_IN_DAYS):
        return [today + timedelta(int(found[1]))]
    if phrase.take(_AFTER_TOMORROW):
        return [today + timedelta(2)]
    if (ahead := phrase.take_word(DAYS_AHEAD)) is not None:
        return [today + timedelta(ahead)]
    ordinal = phrase.take(_ORDINAL)
    # With no number, `mar` is a Tuesday in French. With no month, a bare number may be an hour.
    numbered = ordinal or any(_NUMBER.fullmatch(word) for word in phrase.words)
    month = phrase.take_word(MONTHS) if numbered else None
    number = ordinal or (phrase.take(_NUMBER) if month else None)
    if not number:
        return []
    year = phrase.take(_YEAR) if month else None
    return [_date(today, int(number[1] or number[2]), month, int(year[0]) if year else None)]


def _short_dates(written: re.Match[str], today: date) -> list[date]:
    """`01/02` has its day first, though in English it may have its month first."""
    first, second = int(written[1]), int(written[2])
    year = int(written[3]) if written[3] else None
    if year is not None and year < 100:
        year += 2000
    orders = [(first, second), (second, first)] if spoken() is ENGLISH else [(first, second)]
    days = []
    for day, month in orders:
        with suppress(ValueError):
            days.append(_date(today, day, month, year))
    if not days:
        raise ValueError(written[0])
    return days


def _date(today: date, day: int, month: int | None, year: int | None) -> date:
    """The first such date from today on."""
    if month is not None and year is not None:
        return date(year, month, day)
    for ahead in range(366):
        candidate = today + timedelta(ahead)
        if candidate.day == day and month in {None, candidate.month}:
            return candidate
    raise ValueError(day)


def _with_weekday(
    phrase: _Phrase, today: date, days: list[date], *, timed: bool
) -> list[list[date]]:
    """For each reading, the days to try in turn. A weekday beside a date must agree with it."""
    weekday = phrase.take_word(WEEKDAYS)
    this = phrase.take(_THIS)
    if days:
        agreeing = [[day] for day in days if weekday in {None, day.weekday()}]
        if not agreeing:
            raise ValueError(weekday)
        return agreeing
    week = timedelta(7)
    if phrase.take(_NEXT_WEEK):
        return [[today + week]] if weekday is None else _in_next_week(today, weekday)
    if weekday is None:
        return []
    coming = today + timedelta((weekday - today.weekday()) % 7)
    if phrase.take(_NEXT):
        # On a Tuesday, next Friday is in three days to some people, and in ten to others.
        return [[coming + week if coming == today else coming], *_in_next_week(today, weekday)]
    if this or coming != today:
        return [[coming]]
    return [[today, today + week]] if timed else [[today], [today + week]]


def _in_next_week(today: date, weekday: int) -> list[list[date]]:
    """That day of next week, for those whose weeks start on Monday and on Sunday."""
    starts = (0, 6) if spoken() is ENGLISH else (0,)
    return [
        [today + timedelta(7 - (today.weekday() - start) % 7 + (weekday - start) % 7)]
        for start in starts
    ]
