"""One check, told."""

from collections.abc import Iterable
from fractions import Fraction

from bot.cards import signs
from bot.cards.phrases import against, dots, span, to_succeed, working
from bot.model.report import Line, Report, Tone
from rules.language import tr
from rules.numbers import mixed
from rules.sums import Sum
from rules.zebra.check import Check, Outcome
from rules.zebra.task import Attempt


def rolled(check: Check) -> str:
    """`🎲15 against 13`, or `🎲20 then 2 against 22`."""
    first, *second = check.faces
    faces = tr("{first} then {second}", first=first, second=second[0]) if second else first
    return against([faces], check.mastery.total)


def sign(check: Check) -> str:
    """The sign of its outcome."""
    return signs.outcome(check.succeeded, critical(check))


def critical(check: Check) -> bool:
    """Whether it is a Critical Success or a Critical Failure."""
    return check.outcome in {Outcome.CRITICAL_SUCCESS, Outcome.CRITICAL_FAILURE}


def explained(what: str, check: Check, who: str = "") -> Line:
    """A check with its whole sum."""
    told = tr("{roll}: {dice}, {outcome}", roll=what, dice=rolled(check), outcome=tr(check.outcome))
    return Line(text=told, small=working(check.mastery), of=who)


def carried(*masteries: Sum | None) -> str:
    """Any carried modifier that is in these Masteries."""
    steps = (step for each in masteries if each for step in each.steps)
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


def preview(name: str, mastery: Sum, chance: Fraction) -> Report:
    """A check that is yet to be rolled."""
    told = dots(at_mastery([mastery.total]), carried(mastery))
    line = Line(name, told, working(mastery), of=name, sign=signs.bar(chance))
    return Report(headline=to_succeed(chance), lines=(line,))


def result(name: str, attempt: Attempt) -> Report:
    """A check as it fell."""
    check = attempt.check
    told = dots(rolled(check), carried(check.mastery), earned(attempt.fame))
    line = Line(name, told, working(check.mastery), of=name, sign=sign(check))
    return Report(
        headline=f"{name}: {tr(check.outcome)}", lines=(line,), tone=tone(check.succeeded)
    )
