"""Finding the name that someone meant, without ever guessing."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.errors import Refusal, listing, quote
from rules.language import tr

_MARKS = str.maketrans("’‘ʼ´`‐‑–—", "'''''----")
# The letters whose accent Unicode does not separate from them.
_STRUCK = str.maketrans("øłđı", "oldi")
_UNSEEN = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_SPECIALITY = re.compile(r"(?<=\w) ?\((?!counter\)|cargo\))[^\W\d_]([^()]*)\)")
"""The brackets of `Fighting (Brawl)`. The two words left out mark a spreadsheet's columns."""
_LIKE_A_FORMULA = re.compile(
    r'[+−–*/×()=:;,"“”]| -|- |-$'
    r"|-\d+(?: |$)| \d+$"  # a value
    r"| \d+ (?![^\W\d_])"  # a number that no word follows, as one does in Level 1 slots
)
_ACCENTS = re.compile(r"[\u0300-\u036f]")


@lru_cache(maxsize=8192)
def spelling(name: str) -> str:
    """What tells two names apart: their letters and accents, but not case, spacing or marks."""
    return _UNSEEN.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_MARKS)))


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name's spelling without its accents, which people may leave off when they look for it."""
    return _ACCENTS.sub("", spelling(name)).translate(_STRUCK)


def meant(typed: str, names: Iterable[str]) -> str | None:
    """The name that is spelt as typed, or else the only one that differs just in its accents."""
    alike = [name for name in names if fold(name) == fold(typed)]
    spelt = [name for name in alike if spelling(name) == spelling(typed)]
    if spelt:
        return spelt[0]
    return alike[0] if len(alike) == 1 else None


def fits_in_a_formula(name: str) -> bool:
    """Whether a stat of this name could be told apart from the signs and numbers around it."""
    return name[0].isalpha() and not _LIKE_A_FORMULA.search(_SPECIALITY.sub(r" x\1", name))


def natural(name: str) -> list[str | int]:
    """A key that sorts Sailor 2 before Sailor 10."""
    pieces = re.split(r"(\d{1,18})", fold(name))
    return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]


class Names:
    """The names that may be typed for one sort of thing.

    Args:
        noun: What they name, such as "stat".
        names: The names. Of two that are spelt alike, the first is kept.
        aliases: Other ways to type a name, each with the name that it stands for.
        unlisted: Names that match only when typed in full, and are never suggested.
        synonyms: Aliases that match only when typed in full, and give way to any other name.
        hint: What to do when no name is the one that was meant.
    """

    def __init__(
        self,
        noun: str,
        names: Iterable[str],
        *,
        aliases: Mapping[str, str] | None = None,
        unlisted: Iterable[str] = (),
        hint: str = "",
        synonyms: Mapping[str, str] | None = None,
    ) -> None:
        self._noun = noun
        self.hint = hint
        self._aliases = dict(aliases or {})
        self._listed: dict[str, list[str]] = {}
        for name in (*self._aliases, *names):
            self._listed.setdefault(fold(name), []).append(name)
        self._unlisted = {fold(word): name for word, name in (synonyms or {}).items()}
        self._unlisted |= {fold(name): name for name in unlisted}

    def exact(self, typed: str) -> str | None:
        """The name that was typed in full, if any."""
        if alike := self._listed.get(fold(typed)):
            name = meant(typed, dict.fromkeys(alike))
            return name and self._aliases.get(name, name)
        return self._unlisted.get(fold(typed))

    def every(self) -> list[str]:
        """All the names, listed or not."""
        return list(dict.fromkeys([*self._names(self._listed), *self._unlisted.values()]))

    def beginning(self, typed: str) -> list[str]:
        """The names that begin with what was typed. A number is matched whole."""
        start = fold(typed)
        keys = (key for key in self._listed if key.startswith(start))
        if start[-1:].isdecimal():
            keys = (key for key in keys if not key[len(start) :][:1].isdecimal())
        return sorted(self._names(keys), key=natural)

    def containing(self, typed: str) -> list[str]:
        """The names that hold what was typed, those that begin with it first."""
        part = fold(typed)
        hits = [key for key in self._listed if part in key]
        return self._names(sorted(hits, key=lambda key: (not key.startswith(part), natural(key))))

    def nearest(self, typed: str) -> list[str]:
        """Up to three names worth suggesting, the best first."""
        from rapidfuzz import fuzz, process

        hits = process.extract(
            fold(typed), list(self._listed), scorer=fuzz.WRatio, limit=3, score_cutoff=65
        )
        return self._names(key for key, _, _ in hits)[:3]

    def misspelt(self, typed: str) -> list[str]:
        """The names that a slip of the finger would turn into what was typed."""
        from rapidfuzz.distance import OSA

        slip = fold(typed)
        slips = 1 if len(slip) < 8 else 2
        near = (
            key for key in self._listed if key[:1] == slip[:1] and OSA.distance(key, slip) <= slips
        )
        return sorted(self._names(near))

    def find(self, typed: str) -> str:
        """The name that was typed in full, or the only one that begins so."""
        if not fold(typed):
            raise Refusal(tr("Type the name of a {_noun}.", _noun=self._noun))
        if name := self.exact(typed):
            return name
        begun = self.beginning(typed)
        if len(begun) == 1:
            return begun[0]
        if begun:
            raise Refusal(
                tr(
                    "Does {typed} mean {names}? Type more of it.",
                    typed=quote(typed),
                    names=listing(begun, "or"),
                )
            )
        raise self.unknown(typed)

    def unknown(self, typed: str) -> Refusal:
        """The refusal of a name that is not there, with any that are near it."""
        near = self.nearest(typed)
        why = tr("There is no {noun} called {name}.", noun=self._noun, name=quote(typed))
        guess = tr("Did you mean {names}?", names=listing(near, "or")) if near else ""
        return Refusal(" ".join(filter(None, (why, guess, self.hint))))

    def _names(self, keys: Iterable[str]) -> list[str]:
        found: dict[str, str] = {}
        for typed in (spelt for key in keys for spelt in self._listed[key]):
            name = self._aliases.get(typed, typed)
            found.setdefault(spelling(name), name)
        return list(found.values())
