"""Any check, told: its outcome's sign and mood, its dice, and the odds of its ladder."""

from collections.abc import Mapping
from fractions import Fraction

from bot.cards import phrases, signs
from bot.cards.phrases import dots, percent, rolls
from bot.model.report import Line, Tone
from rules.check import Outcome, Rolled, Sign
from rules.language import tr

_SIGNS = {
    Sign.CRITICAL_SUCCESS: signs.TRIUMPH,
    Sign.SUCCESS: signs.SUCCESS,
    Sign.MIXED: signs.EVEN,
    Sign.FAILURE: signs.FAILURE,
    Sign.CRITICAL_FAILURE: signs.DISASTER,
}


def sign(outcome: Outcome) -> str:
    """The sign that stands beside an outcome."""
    return _SIGNS[outcome.sign]


def tone(outcome: Outcome) -> Tone:
    """The mood of an outcome."""
    if outcome.undecided:
        return Tone.PLAIN
    return Tone.GOOD if outcome.succeeded else Tone.BAD


def dice(rolled: Rolled) -> str:
    """The faces, and what they were held against: `🎲 15 against 13`."""
    faces = rolls([rolled.dice])
    if not rolled.against:
        return faces
    return tr("{dice} against {target}", dice=faces, target=rolled.against)


def natural(rolled: Rolled) -> str:
    """`natural 20`, or nothing."""
    return tr("natural {face}", face=rolled.natural) if rolled.natural else ""


def working(rolled: Rolled) -> str:
    """The small print that gives the roller's stats away."""
    return dots(rolled.score and phrases.working(rolled.score), *rolled.working)


def odds(outcomes: Mapping[Outcome, Fraction]) -> list[Line]:
    """A bar for each outcome of a ladder, from the worst up, as totals go."""
    return [
        Line(text=_chance(outcome, chance), sign=signs.bar(chance))
        for outcome, chance in reversed(list(outcomes.items()))
    ]


def odds_in_brief(outcomes: Mapping[Outcome, Fraction]) -> str:
    """The same on one line: `28% miss · 44% weak hit · 28% strong hit`."""
    return dots(*(line.text for line in odds(outcomes)))


def _chance(outcome: Outcome, chance: Fraction) -> str:
    return f"{percent(chance)} {outcome.worded()}"
