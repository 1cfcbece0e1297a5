"""Muster's own words in every language, so that a file written in one imports in any other."""

from collections.abc import Callable, Iterable
from functools import cache

from bot.model import voice
from rules.language import Language, speaking, term, tr
from rules.names import fold


def languages() -> list[Language]:
    """English, and each language that has a catalogue."""
    return [voice.language(code) for code in voice.codes()]


def said_in(language: Language, text: str, translate: Callable[[str], str] = tr) -> str:
    """A text as a campaign in that language would be told it."""
    with speaking(language):
        return translate(text)


@cache
def keys(text: str) -> frozenset[str]:
    """A marked text in every language, folded."""
    return frozenset(fold(said_in(language, text)) for language in languages())


def originals(terms: Iterable[str], language: Language) -> dict[str, str]:
    """Each of a game's terms, under its folded word in a language."""
    return {fold(said_in(language, word, term)): word for word in terms}


def with_mark(name: str, mark: str) -> str:
    """A heading such as `Grain (cargo)`."""
    return f"{name} ({tr(mark)})"


def without_mark(heading: str, mark: str) -> str:
    """A heading without the mark that `with_mark` gave it, in whatever language."""
    name, bracket, rest = heading.replace("\uff08", "(").rpartition("(")
    is_marked = bracket and fold(rest) in {f"{key})" for key in keys(mark)}
    return name.strip() if is_marked else heading
