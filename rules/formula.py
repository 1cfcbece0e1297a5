"""Formulas: stats and whole numbers joined by plus and minus, such as `Nerve + Command − 2`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.errors import Refusal, quote
from rules.language import marked, term, tr
from rules.names import Names, fold
from rules.numbers import whole
from rules.sums import Step, Sum

LONGEST = 200
"""The most characters in a typed formula."""

_SIGN = re.compile(r"([-+−–])")
_NUMBER = marked("A number in a formula")


@dataclass(frozen=True, slots=True)
class Term:
    """A stat's name or a whole number, added (`sign` 1) or taken away (`sign` −1)."""

    sign: int
    of: str | int


@dataclass(frozen=True)
class Formula:
    """A formula whose stats have their full names."""

    terms: tuple[Term, ...]

    @classmethod
    def parse(
        cls, typed: str, stats: Names, unknown: Callable[[str], str] | None = None
    ) -> "Formula":
        """Read what someone typed. A hyphen is a minus only where it is no part of a name.

        A word that begins no stat's name is refused, unless `unknown` gives a name for it.
        """
        if len(typed) > LONGEST:
            raise Refusal(
                tr("A formula may have {most} characters at most. Shorten it.", most=LONGEST)
            )
        # Signs and the words between them take turns: ["+", "Nerve ", "-", " 2"].
        pieces = _SIGN.split(typed)
        pieces = pieces[1:] if len(pieces) > 1 and not pieces[0].strip() else ["+", *pieces]
        terms = []
        while pieces:
            if not _could_be_a_term(pieces[1], stats):
                raise Refusal(
                    tr(
                        "I cannot read the formula {typed}. Join stats and whole numbers with + "
                        "and -, such as Strength + Climbing - 2.",
                        typed=quote(typed),
                    )
                )
            of, used = _first_term(pieces[1:], stats, unknown or stats.find)
            terms.append(Term(1 if pieces[0] == "+" else -1, of))
            pieces = pieces[1 + used :]
        return cls(tuple(terms))

    @classmethod
    @lru_cache(maxsize=256)
    def of(cls, text: str) -> "Formula":
        """Read a formula as `str` writes it: full names, with ` + ` or ` − ` between them."""
        found = re.findall(r"([+−]?) ?([^+−]+?)(?: (?=[+−])|$)", text)
        terms = []
        for sign, word in found:
            of = whole(word, tr(_NUMBER)) if word.isdecimal() else word
            terms.append(Term(-1 if sign == "−" else 1, of))
        return cls(tuple(terms))

    def __str__(self) -> str:
        return self._written(str)

    def worded(self) -> str:
        """The formula as text, with the game's stats in the language that is spoken."""
        return self._written(term)

    def _written(self, name: Callable[[str], str]) -> str:
        words = []
        for part in self.terms:
            words.append("+" if part.sign > 0 else "−")
            words.append(name(part.of) if isinstance(part.of, str) else str(part.of))
        return " ".join(words).removeprefix("+ ")

    @cached_property
    def stats(self) -> tuple[str, ...]:
        """The stats that it names, in order, with any repeats."""
        return tuple(term.of for term in self.terms if isinstance(term.of, str))

    def add_up(self, stats: Mapping[str, int], times: int = 1) -> Sum:
        """Put a sheet's numbers in, each counting `times` times. A stat that it lacks is 0."""
        steps = []
        for part in self.terms:
            if isinstance(part.of, int):
                steps.append(Step("", part.of, part.sign))
            else:
                value = value_of(part.of, stats)
                steps.append(Step(part.of, value or 0, part.sign * times, absent=value is None))
        return Sum(tuple(steps))


def value_of(stat: str, stats: Mapping[str, int]) -> int | None:
    """A sheet's number for a stat, however the sheet capitalises or accents it."""
    if stat in stats:
        return stats[stat]
    return next((value for name, value in stats.items() if fold(name) == fold(stat)), None)


def _could_be_a_term(piece: str, stats: Names) -> bool:
    """Other signs make it no formula, though a name may have brackets: `Fighting (Brawl)`."""
    if not fold(piece) or re.search(r"[*/×=,]", piece):
        return False
    return not re.search(r"[()]", piece) or bool(stats.exact(piece) or stats.beginning(piece))


def _first_term(
    pieces: list[str], stats: Names, unknown: Callable[[str], str]
) -> tuple[str | int, int]:
    """The stat or number at the start of `pieces`, and how many pieces it takes up."""
    reach = 1
    while pieces[reach : reach + 1] == ["-"] and fold(pieces[reach + 1]):
        reach += 2
    runs = [("".join(pieces[:used]), used) for used in range(reach, 0, -2)]
    for run, used in runs:
        if name := stats.exact(run):
            return name, used
    if pieces[0].strip().isdecimal():
        return whole(pieces[0], tr(_NUMBER)), 1
    run, used = next(((run, used) for run, used in runs if stats.beginning(run)), runs[-1])
    return stats.find(run) if stats.beginning(run) else unknown(run), used
