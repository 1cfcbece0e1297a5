"""Finding the name that someone meant, without ever guessing."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.errors import Refusal, listing, quote

# Apostrophes, dashes, and the letters whose accent Unicode does not separate from them.
_PLAIN = str.maketrans("’‘ʼ´`‐‑–—øłđı", "'''''----oldi")
_IGNORED = re.compile(r"[\s\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """Reduce a name to what must match: not its case, spacing, accents or kind of apostrophe."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN)))


class Names:
    """The names that may be typed for one sort of thing.

    Args:
        noun: What they name, such as "stat".
        names: The names. Of two that fold alike, the first is kept.
        aliases: Other ways to type a name, each with the name that it stands for.
        unlisted: Names that match only when typed in full, and are never suggested.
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
    ) -> None:
        self._noun = noun
        self._hint = hint
        self._listed = {fold(alias): name for alias, name in (aliases or {}).items()}
        for name in names:
            self._listed.setdefault(fold(name), name)
        self._unlisted = {fold(name): name for name in unlisted}

    def exact(self, typed: str) -> str | None:
        """The name that was typed in full, if any."""
        key = fold(typed)
        return self._listed.get(key) or self._unlisted.get(key)

    def beginning(self, typed: str) -> list[str]:
        """The names that begin with what was typed."""
        start = fold(typed)
        return sorted({name for key, name in self._listed.items() if key.startswith(start)})

    def containing(self, typed: str) -> list[str]:
        """The names that hold what was typed, those that begin with it first."""
        part = fold(typed)
        hits = sorted((not key.startswith(part), key) for key in self._listed if part in key)
        return list(dict.fromkeys(self._listed[key] for _, key in hits))

    def nearest(self, typed: str) -> list[str]:
        """Up to three names worth suggesting, the best first."""
        from rapidfuzz import fuzz, process

        hits = process.extract(
            fold(typed), list(self._listed), scorer=fuzz.WRatio, limit=3, score_cutoff=65
        )
        return list(dict.fromkeys(self._listed[key] for key, _, _ in hits))

    def misspelt(self, typed: str) -> list[str]:
        """The names that a slip of the finger would turn into what was typed."""
        from rapidfuzz.distance import OSA

        slip = fold(typed)
        slips = 1 if len(slip) < 8 else 2
        return sorted(
            {
                name
                for key, name in self._listed.items()
                if key[:1] == slip[:1] and OSA.distance(key, slip) <= slips
            }
        )

    def find(self, typed: str) -> str:
        """The name that was typed in full, or the only one that begins so."""
        if not fold(typed):
            raise Refusal(f"Type the name of a {self._noun}.")
        if name := self.exact(typed):
            return name
        begun = self.beginning(typed)
        if len(begun) == 1:
            return begun[0]
        if begun:
            raise Refusal(f"Does {quote(typed)} mean {listing(begun, 'or')}? Type more of it.")
        near = self.nearest(typed)
        advice = self._hint
        if near:
            otherwise = advice and f"If not, {advice[0].lower()}{advice[1:]}"
            advice = f"Did you mean {listing(near, 'or')}? {otherwise}"
        raise Refusal(f"There is no {self._noun} called {quote(typed)}. {advice}".strip())
