"""One check, told."""

from fractions import Fraction

from bot.cards.phrases import dots, percent, working
from bot.model.report import Line, Report, Tone
from rules.numbers import mixed, written
from rules.sums import Sum
from rules.zebra.check import Check
from rules.zebra.task import Attempt


def rolled(check: Check) -> str:
    """`15 against 13`, or `20 then 2 against 22`."""
    return f"{' then '.join(map(str, check.faces))} against {written(check.mastery.total)}"


def explained(what: str, check: Check, who: str = "") -> Line:
    """A check with its whole sum."""
    return Line(
        text=f"{what}: {rolled(check)}, {check.outcome}", small=working(check.mastery), of=who
    )


def earned(fame: Fraction, each: str = "") -> str:
    """`2½ Fame`, or nothing for none."""
    return f"{mixed(fame)}\N{NO-BREAK SPACE}Fame {each}".strip() if fame else ""


def tone(succeeded: bool) -> Tone:
    """The mood of a success or a failure."""
    return Tone.GOOD if succeeded else Tone.BAD


def preview(name: str, mastery: Sum, chance: Fraction) -> Report:
    """A check that is yet to be rolled."""
    line = Line(name, f"Mastery {written(mastery.total)}", working(mastery), of=name)
    return Report(headline=f"{percent(chance)} to succeed", lines=(line,))


def result(name: str, attempt: Attempt) -> Report:
    """A check as it fell."""
    check = attempt.check
    line = Line(
        text=dots(f"Rolls {rolled(check)}", earned(attempt.fame)),
        small=working(check.mastery),
        of=name,
    )
    return Report(headline=f"{name}: {check.outcome}", lines=(line,), tone=tone(check.succeeded))
