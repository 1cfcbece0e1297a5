"""/odds."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cards import text
from bot.core import dice, lookup, sheet_permissions
from bot.core.controls import Controls
from bot.features.rolls import cards
from bot.features.rolls.actions import own_check
from bot.model.reply import Message
from bot.model.report import Line
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.store import things, unapplied
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.notation import odds as notation
from rules.notation import wording
from rules.notation.expression import Comparison, stats_in

CONTROLS = Controls()
_MOST_CHARTS = 3
_LONGEST_NAME = 60


class Shown(unapplied.Unapplied):
    """Odds that wait for their Show to all button."""

    PURPOSE = "odds"

    message: Message


def told(request: Request, typed: str, character: str | None) -> Message:
    """The odds of each roll."""
    sheet = next(iter(things.owned(request, Sheet, request.caller.user)), None)
    if character:
        sheet = sheet_permissions.readable(request, lookup.character(request, Sheet, character))
    rolls = dice.read(request, typed, sheet)
    reads_stats = any(stats_in(roll.node) for roll in rolls)
    if reads_stats and not sheet:
        lookup.active(request, Sheet, request.caller.user, "character")
    message = Message(
        _each(rolls, sheet, things.rulings(request)),
        tr("Odds of {dice}", dice=typed),
        footer=sheet.name if sheet and reads_stats else "",
    )
    if sheet and sheet.private:
        return message
    ticket = unapplied.put(request, Shown(message=message))
    return replace(message, controls=[to_all.button(tr("Show to all"), ticket)])


@CONTROLS.button("odds-all")
def to_all(request: Request, ticket: int) -> Message:
    """Post the odds for the whole channel."""
    return replace(unapplied.get(request, Shown, ticket).message, public=True)


def _each(rolls: Sequence[dice.Expression], sheet: Sheet | None, rulings: Rulings) -> list[Line]:
    """The odds of the rolls, which share one budget. Each of several stands under its name."""
    work, chart = notation.WORK // len(rolls), len(rolls) <= _MOST_CHARTS
    found = [_lines(roll, sheet, rulings, work, chart=chart) for roll in rolls]
    too_many = tr("Those dice are too many to work out their odds. /roll still rolls them.")
    if not any(found):
        raise Refusal(too_many)
    if len(rolls) == 1:
        return found[0]
    lines: list[Line] = []
    for roll, its in zip(rolls, found, strict=True):
        name = roll.label or wording.typed(roll.node)
        lines.append(Line(text.cut(name, _LONGEST_NAME), gap=bool(lines)))
        lines += its or [Line(text=too_many)]
    return lines


def _lines(
    roll: dice.Expression, sheet: Sheet | None, rulings: Rulings, work: int, *, chart: bool
) -> list[Line]:
    """The odds of one roll, or nothing if they would take more work."""
    if check := own_check(roll, sheet, rulings):
        return cards.odds(None, check.chance(), chart=chart)
    node, stats = roll.ready(rulings), sheet.numbers if sheet else {}
    of = partial(notation.odds, stats=stats, chance=random.Random(0))  # noqa: S311
    if isinstance(node, Comparison):
        totals, verdicts = of(node.left, work=work // 2), of(node, work=work // 2)
        if totals and verdicts:
            totals = replace(totals, runs=totals.runs or verdicts.runs)
            return cards.odds(totals, verdicts.chance(bool), chart=chart)
    elif totals := of(node, work=work):
        return cards.odds(totals, None, chart=chart)
    return []
