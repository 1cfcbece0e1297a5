"""A roll, and the odds of one."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.cards import checks, signs
from bot.cards.phrases import dots, percent, span
from bot.model.report import Line, Report, Tone
from bot.model.sheet import Sheet
from rules.check import Chances, Rolled, judges
from rules.language import marked, tr
from rules.notation import wording
from rules.notation.odds import Odds

_MOST_BARS = 16


class Fell(NamedTuple):
    """A roll's label, and how it fell."""

    label: str
    rolled: Rolled


def result(fell: Sequence[Fell], sheet: Sheet | None, own_target: str = "") -> Report:
    """The totals first, and then each die. `own_target` is one that rests on the sheet."""
    name, hidden = (sheet.name, sheet.private) if sheet else ("", False)
    rows = [_row(rolled) for _, rolled in fell]
    lines = [
        replace(row, text=label, small=dots(row.text, row.small), of=name)
        if hidden
        else replace(row, text=dots(label, row.text), of=name)
        for (label, _), row in zip(fell, rows, strict=True)
    ]
    if len(fell) > 1:
        headline = ", ".join(row.lead for row in rows)[:200]
        lines = [Line(name), *lines] if name else lines
    else:
        lead, label = rows[0].lead[:200], fell[0].label
        # A label reads well after a number, as in 7 damage, but would run into a tag.
        headline = dots(lead, label) if fell[0].rolled.tags else f"{lead} {label}".strip()
        lines = [replace(lines[0], lead=name, text="" if hidden else rows[0].text)]
    if own_target:
        lines.append(Line(small=own_target, of=name))
    tone, *others = {checks.tone(rolled.outcome) for _, rolled in fell}
    return Report(
        headline=headline,
        lines=tuple(lines),
        tone=Tone.PLAIN if others else tone,
        hides_dice=hidden,
    )


def _row(rolled: Rolled) -> Line:
    outcome = rolled.outcome.worded()
    total = "" if rolled.total is None else wording.amount(rolled.total)
    lead = (
        tr("{label}: {value}", label=outcome, value=total)
        if outcome and total
        else outcome or total
    )
    sign = checks.sign(rolled.outcome) if outcome else ""
    if rolled.natural and not sign:
        sign = signs.TRIUMPH if rolled.natural > 1 else signs.DISASTER
    small = dots(checks.natural(rolled), *rolled.remarks, checks.working(rolled))
    return Line(dots(lead, *rolled.tags), checks.dice(rolled), small, sign=sign)


def odds(chances: Chances, *, chart: bool = True) -> list[Line]:
    """Any chance of success and any average, and then bars for the outcomes and for the totals."""
    lines, runs, totals = [], chances.runs, chances.totals
    judged = judges(tuple(chances.outcomes))
    if judged:
        text = marked("About {chance} to succeed") if runs else marked("{chance} to succeed")
        lines.append(Line(text=tr(text, chance=percent(chances.success))))
    if totals:
        text = marked("About {mean:,.1f} on average") if runs else marked("{mean:,.1f} on average")
        lines.append(Line(text=tr(text, mean=float(totals.mean))))
    if judged and chart:
        lines += checks.odds(chances.outcomes)
    elif judged:
        lines.append(Line(small=checks.odds_in_brief(chances.outcomes)))
    if totals and chart:
        first, *others = _chart(totals)
        lines += [replace(first, gap=judged), *others]
    if runs:
        lines.append(Line(small=tr("simulated {runs:,} times", runs=runs), gap=True))
    return [replace(lines[0], big=chart), *lines[1:]]


def _chart(totals: Odds) -> Iterator[Line]:
    """A bar for each total, or for each range of totals if there are too many."""
    values, whole = sorted(map(int, totals.ways)), sum(totals.ways.values())
    low, high, step = values[0], values[-1], 1
    if len(values) > _MOST_BARS + 4:
        sums = list(accumulate(totals.ways[value] for value in values))
        low, high = (values[bisect_left(sums, whole * share // 1000)] for share in (2, 998))
        step = -((low - high - 1) // _MOST_BARS)

    def place(value: int) -> int:
        return (min(max(value, low), high) - low) // step

    bars = [list(bar) for _, bar in groupby(values, place)]
    ways = [sum(totals.ways[value] for value in bar) for bar in bars]
    for bar, count in zip(bars, ways, strict=True):
        sign = signs.bar(Fraction(count, max(ways)), 8)
        yield Line(span(bar)[:80], percent(Fraction(count, whole)), sign=sign)
