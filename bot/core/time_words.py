"""The words for times, in English, in French, and in the language that is spoken."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeVar

from rules.language import marked, marked_term, term, tr
from rules.names import fold

_Meaning = TypeVar("_Meaning")
Words = Mapping[tuple[str, ...], _Meaning]
"""Each meaning by its words. A catalogue knows it by the first."""


class Part(Enum):
    """A part of the day."""

    MORNING = auto()
    AFTERNOON = auto()
    NIGHT = auto()


UNITS: Words[str] = {
    (marked_term("minutes"), "mins", "mn"): "minutes",
    (marked_term("hours"), "hrs", "heures"): "hours",
    (marked_term("days"), "jours"): "days",
    (marked_term("weeks"), "wks", "semaines"): "weeks",
    (marked_term("months"), "mois"): "months",
}
DAYS_AHEAD: Words[int] = {
    (marked_term("today"), "aujourd'hui"): 0,
    (marked_term("tomorrow"), "demain"): 1,
}
PARTS: Words[Part] = {
    (marked_term("morning"), "matin"): Part.MORNING,
    (marked_term("afternoon"), "apres-midi"): Part.AFTERNOON,
    (marked_term("tonight"), "evening", "night", "soir", "nuit"): Part.NIGHT,
}
HOURS: Words[int] = {
    (marked_term("noon"), "midday", "midi"): 12,
    (marked_term("midnight"), "minuit"): 24,
}
WEEKDAYS: Words[int] = {
    (marked("Monday"), "lundi"): 0,
    (marked("Tuesday"), "mardi"): 1,
    (marked("Wednesday"), "mercredi"): 2,
    (marked("Thursday"), "jeudi"): 3,
    (marked("Friday"), "vendredi"): 4,
    (marked("Saturday"), "samedi"): 5,
    (marked("Sunday"), "dimanche"): 6,
}
MONTHS: Words[int] = {
    (marked("January"), "janvier"): 1,
    (marked("February"), "février"): 2,
    (marked("March"), "mars"): 3,
    (marked("April"), "avril"): 4,
    (marked("May"), "mai"): 5,
    (marked("June"), "juin"): 6,
    (marked("July"), "juillet"): 7,
    (marked("August"), "août"): 8,
    (marked("September"), "septembre"): 9,
    (marked("October"), "octobre"): 10,
    (marked("November"), "novembre"): 11,
    (marked("December"), "décembre"): 12,
}


def meanings(typed: str, words: Words[_Meaning], *, whole: bool = False) -> list[_Meaning]:
    """The meanings of the words that begin with what was typed, or are the `whole` of it."""
    found = []
    for names, meaning in words.items():
        spellings = map(fold, (*names, term(names[0]), tr(names[0])))
        if any(name == typed if whole else name.startswith(typed) for name in spellings):
            found.append(meaning)
    return found


def name_of(meaning: _Meaning, words: Words[_Meaning]) -> str:
    """A weekday or a month, in the language that is spoken."""
    return next(tr(names[0]) for names in words if words[names] == meaning)
