"""Characteristics, Skills, and the Masteries made of them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.errors import Lacking, Refusal, listing
from rules.formula import Formula, Term, value_of
from rules.language import marked_term, term, tr
from rules.names import fold
from rules.sums import Step, Sum

CHARACTERISTICS = (
    "Strength",
    "Nimbleness",
    "Nerve",
    "Cleverness",
    "Perception",
    "Dexterity",
    "Constitution",
    "Look",
    "Power",
)
ALIASES = {"Got a Nerve!": "Nerve", "Aplomb": "Nerve"}
FRENCH = {
    "Force": "Strength",
    "Agilité": "Nimbleness",
    "Astuce": "Cleverness",
    "Dextérité": "Dexterity",
    "Allure": "Look",
    "Pouvoir": "Power",
    "Commandement": "Command",
}
"""The game is French. Aplomb is among the aliases, and the others are spelt alike."""
_IN_ENGLISH = {fold(word): stat for word, stat in FRENCH.items()}
SKILLS = ("Command",)
"""The Skills that the rules themselves name. A sheet may have any other."""

EVEN = 10
"""The Difficulty that changes nothing."""


def limits(stat: str) -> tuple[int, int]:
    """The lowest and highest value of a Characteristic or a Skill."""
    return (1, 10) if stat in CHARACTERISTICS else (0, 10)


@lru_cache(maxsize=256)
def _french_among(named: tuple[str, ...]) -> Mapping[str, str]:
    return {stat: _IN_ENGLISH[fold(stat)] for stat in named if fold(stat) in _IN_ENGLISH}


def _as_meant(formula: Formula, stats: Mapping[str, int]) -> Formula:
    """A formula with French names read as the game's stats, unless the sheet has such a Skill."""
    french = _french_among(formula.stats)
    meant = french and {
        stat: english for stat, english in french.items() if value_of(stat, stats) is None
    }
    if not meant:
        return formula
    terms = (
        Term(part.sign, meant.get(part.of, part.of) if isinstance(part.of, str) else part.of)
        for part in formula.terms
    )
    return Formula(tuple(terms))


def lacking(formula: Formula, stats: Mapping[str, int]) -> list[str]:
    """The Characteristics that a formula needs and a sheet does not have."""
    return _absent(_as_meant(formula, stats).add_up(stats))


def _absent(total: Sum) -> list[str]:
    absent = [step.name for step in total.steps if step.absent and step.name in CHARACTERISTICS]
    return absent and list(dict.fromkeys(absent))


def mastery(formula: Formula, name: str, stats: Mapping[str, int]) -> Sum:
    """Work out a character's Mastery. A lone Characteristic counts twice; a missing Skill is 0."""
    formula = _as_meant(formula, stats)
    named = formula.stats
    total = formula.add_up(stats, times=2 if len(named) == 1 and named[0] in CHARACTERISTICS else 1)
    if absent := _absent(total):
        raise lacks(name, absent)
    return total


def lacks(name: str, stats: Iterable[str]) -> Refusal:
    """The refusal of a character who is without some Characteristics."""
    names = listing([term(stat) for stat in stats], "or")
    return Lacking(
        tr("{name} has no {names}. Add that to the sheet first.", name=name, names=names), name
    )


def opposed(own: Sum, theirs: Sum) -> tuple[Sum, Sum]:
    """The Masteries of a direct opposition: each side's own + 10 − the other's."""
    one, other = (
        Sum((*mine.steps, Step("", EVEN), Step(marked_term("opponent"), yours.total, -1)))
        for mine, yours in ((own, theirs), (theirs, own))
    )
    return one, other


def against(base: Sum, difficulty: int, name: str = marked_term("Difficulty")) -> Sum:
    """Add 10 and take away the Difficulty."""
    if difficulty == EVEN:
        return base
    return Sum((*base.steps, Step("", EVEN), Step(name, difficulty, -1)))
