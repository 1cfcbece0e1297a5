"""A roll, and the odds of one."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.cards import signs
from bot.cards.phrases import dots, percent, rolls, span
from bot.model.own_check import Checked
from bot.model.report import Line, Report, Tone
from bot.model.sheet import Sheet
from rules.language import marked, tr
from rules.notation import wording
from rules.notation.odds import Odds
from rules.notation.rolling import Result
from rules.odds import Probability

_MOST_BARS = 16


class Fell(NamedTuple):
    """A roll's label, how it fell, and whether it is a stat added to the usual dice."""

    label: str
    result: Result | Checked
    is_check: bool = False


def result(fell: Sequence[Fell], sheet: Sheet | None) -> Report:
    """The totals first, and then each die."""
    name, hidden = (sheet.name, sheet.private) if sheet else ("", False)
    rows = [_row(each.result, is_check=each.is_check) for each in fell]
    lines = [
        replace(row, text=dots(each.label, row.text), of=name)
        for each, row in zip(fell, rows, strict=True)
    ]
    if hidden:
        lines = [
            replace(line, text=each.label, small=dots(row.text, row.small))
            for line, row, each in zip(lines, rows, fell, strict=True)
        ]
    if fell[1:]:
        headline = ", ".join(row.lead for row in rows)[:200]
        lines = [Line(name), *lines] if name else lines
    else:
        headline = f"{rows[0].lead[:200]} {fell[0].label}".strip()
        lines = [replace(lines[0], lead=name, text="" if hidden else rows[0].text)]
    verdicts = {each.result.succeeded for each in fell}
    tone = Tone.GOOD if verdicts == {True} else Tone.BAD if verdicts == {False} else Tone.PLAIN
    return Report(headline=headline, lines=tuple(lines), tone=tone, hides_dice=hidden)


def _row(fell: Result | Checked, *, is_check: bool) -> Line:
    if isinstance(fell, Checked):
        return Line(
            fell.outcome,
            fell.rolled,
            fell.working,
            sign=signs.outcome(fell.succeeded, fell.critical),
        )
    lead, sign, natural = wording.amount(fell.score), "", wording.natural(fell, check=is_check)
    if fell.succeeded is not None:
        verdict = marked("Success: {total}") if fell.succeeded else marked("Failure: {total}")
        lead, sign = tr(verdict, total=lead), signs.outcome(fell.succeeded)
    small = dots(natural and tr("natural {face}", face=natural), *wording.remarks(fell))
    sign = sign or (signs.outcome(natural > 1, critical=True) if natural else "")
    return Line(lead, rolls([wording.working(fell)]), small, sign=sign)


def odds(totals: Odds | None, success: Probability | None, *, chart: bool = True) -> list[Line]:
    """The chance of success if there is one, the average, and a bar chart of the totals."""
    lines, runs = [], totals.runs if totals else 0
    if success is not None:
        text = marked("About {chance} to succeed") if runs else marked("{chance} to succeed")
        lines.append(Line(text=tr(text, chance=percent(success))))
    if totals:
        text = marked("About {mean:,.1f} on average") if runs else marked("{mean:,.1f} on average")
        lines.append(Line(text=tr(text, mean=float(totals.mean))))
        if chart:
            lines += _chart(totals)
    if runs:
        lines.append(Line(small=tr("simulated {runs:,} times", runs=runs), gap=True))
    return [replace(lines[0], big=chart), *lines[1:]]


def _chart(totals: Odds) -> Iterator[Line]:
    """A bar for each total, or for each range of totals if there are too many."""
    values, whole = sorted(map(int, totals.ways)), sum(totals.ways.values())
    sums = list(accumulate(totals.ways[it] for it in values))
    low, high = values[0], values[-1]
    if len(values) > _MOST_BARS + 4:
        low, high = (values[bisect_left(sums, whole * share // 1000)] for share in (2, 998))
    step = 1 if len(values) <= _MOST_BARS + 4 else -((low - high - 1) // _MOST_BARS)
    bars = [
        list(it) for _, it in groupby(values, lambda it: (min(max(it, low), high) - low) // step)
    ]
    ways = [sum(totals.ways[it] for it in bar) for bar in bars]
    for bar, count in zip(bars, ways, strict=True):
        sign = signs.bar(Fraction(count, max(ways)), 8)
        yield Line(span(bar)[:80], percent(Fraction(count, whole)), sign=sign)
