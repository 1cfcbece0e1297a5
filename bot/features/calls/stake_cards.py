"""What is at stake on an open call, and what each member lost or gained on a finished one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.cards import signs
from bot.cards.phrases import dots
from bot.features.calls.landing import Fate, Landed
from bot.features.calls.stakes import Stakes
from bot.model.report import Line, Report
from rules.calls import Rule
from rules.errors import listing
from rules.language import term, tr, tr_n

_MOST_NAMED = 6


def at_stake(report: Report, stakes: Stakes, rule: Rule) -> Report:
    """An open card that begins with what a failure and a success bring."""
    failure = [step.worded() for step in stakes.failure]
    success = [step.worded() for step in stakes.success]
    if stakes.half:
        success.insert(0, term("half"))
    if rule is Rule.EACH:
        on_failure, on_success = tr("On a failure:"), tr("On a success:")
    else:
        on_failure, on_success = tr("For all, on a failure:"), tr("For all, on a success:")
    both = (
        Line(on_failure, ", ".join(failure), sign=signs.FAILURE),
        Line(on_success, ", ".join(success), sign=signs.SUCCESS),
    )
    lines = tuple(line for line in both if line.text)
    return report.updated(lines=(*lines, *report.lines), details=(*lines, *report.details))


def rows(landed: Landed, rolled: Sequence[Line] | None = None) -> list[Line]:
    """A row for each member, or for those of a squad who fared alike.

    `rolled` has each member's row without consequences. Its outcome becomes the small print.
    """
    plain = rolled or [Line(sign=signs.MEMBER)] * len(landed.fates)
    sizes = Counter(fate.sheet.squad for fate in landed.fates)
    alike: dict[tuple[object, ...], list[tuple[Fate, Line]]] = {}
    for fate, row in zip(landed.fates, plain, strict=True):
        key = (fate.sheet.squad or fate.sheet.id, row.text, row.small, _told(fate))
        alike.setdefault(key, []).append((fate, row))
    lines = []
    for group in alike.values():
        fate, row = group[0]
        names = [member.sheet.name for member, _ in group]
        label = listing(names)
        if len(names) > _MOST_NAMED or 1 < len(names) == sizes[fate.sheet.squad]:
            label = f"{fate.sheet.squad} ×{len(names)}"
        if told := _told(fate, len(names)):
            working = () if fate.sheet.private else fate.working
            lines.append(Line(label, told, dots(row.text, *working), sign=row.sign))
        elif row.text:
            lines.append(replace(row, lead=label))
    return lines


def result(report: Report, landed: Landed) -> Report:
    """A finished card with the damage, the dice that all shared, and everything under Details."""
    shared = [Line(small=dots(*landed.shared))] if landed.shared else []
    full = [
        Line(fate.sheet.name, told, dots(*fate.working), sign=signs.MEMBER, of=fate.sheet.name)
        for fate in landed.fates
        if (told := _told(fate))
    ]
    if full:
        full.insert(0, Line(tr("Consequences"), gap=True))
    headline = report.headline
    if landed.damage is not None:
        headline = dots(headline, tr_n("{n} damage", "{n} damage", landed.damage))
    return report.updated(
        headline=headline, lines=(*report.lines, *shared), details=(*report.details, *full, *shared)
    )


def _told(fate: Fate, members: int = 1) -> str:
    """What has come of a member, or of so many alike."""
    if fate.damage is None:
        return dots(*fate.told, _state(fate))
    takes = tr_n("takes {points}", "take {points}", members, points=fate.damage)
    purse, left = fate.sheet.purse, ""
    if not fate.sheet.private and (name := purse.spelt(fate.health)):
        # With no bar, so that the row fits one line of a phone.
        left = f"{term(name)} {purse.written()[name]}"
    return dots(takes, left, _state(fate), *fate.told)


def _state(fate: Fate) -> str:
    """Whether a member whose health was touched is down or, for an NPC, hurt."""
    purse = fate.sheet.purse
    if not (fate.health and purse.spelt(fate.health)):
        return ""
    if purse.amount(fate.health) <= 0:
        return tr("down")
    is_hurt = purse.amount(fate.health) < purse.maximum(fate.health)
    return tr("hurt") if fate.sheet.private and is_hurt else ""
