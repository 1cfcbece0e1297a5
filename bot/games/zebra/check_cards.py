"""One check, told."""

from collections.abc import Iterable
from fractions import Fraction

from bot.cards import checks
from bot.cards.phrases import span, working
from bot.model.report import Line, Tone
from rules.language import tr
from rules.numbers import mixed
from rules.sums import Sum
from rules.zebra.check import RUNGS, Check


def rolled(check: Check) -> str:
    """`🎲15 against 13`, or `🎲20 then 2 against 22`."""
    return checks.dice(check.as_rolled())


def sign(check: Check) -> str:
    """The sign of its outcome."""
    return checks.sign(RUNGS[check.outcome])


def explained(what: str, check: Check, who: str = "") -> Line:
    """A check with its whole sum."""
    told = tr("{roll}: {dice}, {outcome}", roll=what, dice=rolled(check), outcome=tr(check.outcome))
    return Line(text=told, small=working(check.mastery), of=who)


def carried(*masteries: Sum | None) -> str:
    """Any carried modifier that is in these Masteries."""
    steps = (step for mastery in masteries if mastery for step in mastery.steps)
    found = [step.value * step.factor for step in steps if step.name == "carried"]
    return tr("{modifier} carried", modifier=span(found, sign=True)) if found else ""


def at_mastery(masteries: Iterable[int]) -> str:
    """`Mastery 12`, or `Mastery 9 to 12`."""
    return tr("Mastery {mastery}", mastery=span(masteries))


def earned(fame: Fraction) -> str:
    """`2½ Fame`, or nothing for none."""
    return tr("{fame}\N{NO-BREAK SPACE}Fame", fame=mixed(fame)) if fame else ""


def tone(succeeded: bool) -> Tone:
    """The mood of a success or a failure."""
    return Tone.GOOD if succeeded else Tone.BAD
