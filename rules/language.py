"""The language that refusals and cards are worded in. It is English unless `speaking` says not.

Every text is a whole sentence with named blanks, and its English is its key in a catalogue.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from gettext import NullTranslations
from typing import ClassVar

TERM = "term"
"""The gettext context of the words that people also type: stats, weapons, ranks and choices."""


class Homonym(str):
    """A term that is spelt like another with a different meaning, and so is translated apart.

    A subclass names the meaning, in its own gettext context.
    """

    __slots__ = ()
    CONTEXT: ClassVar[str]


@dataclass(frozen=True)
class Language:
    """A catalogue, and the marks that its numbers have for a decimal point and for thousands."""

    code: str = "en"
    catalogue: NullTranslations = field(default_factory=NullTranslations, repr=False)
    point: str = "."
    thousands: str = ","


ENGLISH = Language()
_SPOKEN = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Word everything in this language, for the current task or thread alone."""
    token = _SPOKEN.set(language)
    try:
        yield
    finally:
        _SPOKEN.reset(token)


def spoken() -> Language:
    """The language that is in use."""
    return _SPOKEN.get()


def tr(text: str, /, **blanks: object) -> str:
    """Translate a text, and fill in its blanks."""
    language = _SPOKEN.get()
    return text and _filled(language.catalogue.gettext(text), blanks, language)


def tr_n(one: str, several: str, n: int, /, **blanks: object) -> str:
    """Translate a text that depends on a number, and fill in its blanks. The number is `n`."""
    language = _SPOKEN.get()
    return _filled(language.catalogue.ngettext(one, several, n), {"n": n, **blanks}, language)


def marked(text: str) -> str:
    """Mark a constant for the catalogue. Whoever shows it passes it to `tr`."""
    return text


def term(word: str) -> str:
    """Translate one of a game's own words. Any other, such as a player's own stat, stays."""
    return _SPOKEN.get().catalogue.pgettext(context_of(word), str(word))


def context_of(word: str) -> str:
    """The gettext context in which a term is translated."""
    return word.CONTEXT if isinstance(word, Homonym) else TERM


def marked_term(word: str) -> str:
    """Mark a constant that is shown through `term`."""
    return word


def _filled(text: str, blanks: dict[str, object], language: Language) -> str:
    if language is not ENGLISH:
        blanks = {
            name: _Number(value, language) if isinstance(value, int | float) else value
            for name, value in blanks.items()
        }
    return text.format_map(blanks) if blanks else text


@dataclass(frozen=True)
class _Number:
    value: float
    language: Language

    def __format__(self, spec: str) -> str:
        marks = {ord("."): self.language.point, ord(","): self.language.thousands}
        return format(self.value, spec).translate(marks)
