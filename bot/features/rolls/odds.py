"""/odds."""

import random
from dataclasses import replace
from functools import partial

from bot.core import dice, lookup, sheet_permissions
from bot.core.controls import Controls, show_to_all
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
from rules.notation.expression import Comparison, stats_in

CONTROLS = Controls()


class Shown(unapplied.Unapplied):
    """Odds that wait for their Show to all button."""

    PURPOSE = "odds"

    message: Message


def told(request: Request, typed: str, character: str | None) -> Message:
    """The odds of one roll."""
    sheet = next(iter(things.owned(request, Sheet, request.caller.user)), None)
    if character:
        sheet = sheet_permissions.readable(request, lookup.character(request, Sheet, character))
    roll, *more = dice.read(request, typed, sheet)
    if more:
        raise Refusal(tr("Odds are for one roll at a time. Leave out the semicolons."))
    if stats_in(roll.node) and not sheet:
        lookup.active(request, Sheet, request.caller.user, "character")
    whose = sheet.name if sheet and stats_in(roll.node) else ""
    message = Message(
        _lines(roll, sheet, things.rulings(request)), tr("Odds of {dice}", dice=typed), footer=whose
    )
    if sheet and sheet.private:
        return message
    ticket = unapplied.put(request, Shown(message=message))
    return replace(message, controls=[show_to_all("odds", ticket)])


@CONTROLS.button("odds-all")
def to_all(request: Request, ticket: int) -> Message:
    """Post the odds for the whole channel."""
    return replace(unapplied.get(request, Shown, ticket).message, public=True)


def _lines(roll: dice.Expression, sheet: Sheet | None, rulings: Rulings) -> list[Line]:
    if check := own_check(roll, sheet, rulings):
        return cards.odds(None, check.chance())
    node, stats = roll.ready(rulings), sheet.numbers if sheet else {}
    of = partial(notation.odds, stats=stats, chance=random.Random(0))  # noqa: S311
    if isinstance(node, Comparison):
        totals, verdicts = of(node.left, work=notation.WORK // 2), of(node, work=notation.WORK // 2)
        if totals and verdicts:
            return cards.odds(
                replace(totals, runs=totals.runs or verdicts.runs), verdicts.chance(bool)
            )
    elif totals := of(node):
        return cards.odds(totals, None)
    raise Refusal(tr("Those dice are too many to work out their odds. /roll still rolls them."))
