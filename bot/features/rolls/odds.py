"""/odds."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.cards import text
from bot.core import dice, lookup, sheet_permissions, targets
from bot.core.controls import Controls
from bot.features.rolls import cards, making
from bot.model.reply import Message
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things, unapplied
from bot.store.request import Request
from rules.check import Check, chances
from rules.errors import Refusal
from rules.language import tr
from rules.notation import wording

CONTROLS = Controls()
_MOST_CHARTS = 3
_LONGEST_NAME = 60


class Shown(unapplied.Unapplied):
    """Odds that wait for their Show to all button."""

    PURPOSE = "odds"

    message: Message


def told(request: Request, typed: str, character: str | None, target: str | None = None) -> Message:
    """The odds of each roll."""
    sheet = next(iter(things.owned(request, Sheet, request.caller.user)), None)
    if character:
        sheet = sheet_permissions.readable(request, lookup.character(request, Sheet, character))
    rolls = dice.read(request, typed, sheet)
    target = targets.tidied(target or "")
    wanted, rulings = targets.read(request, target, sheet), things.rulings(request)
    reads_stats = making.names_stats(rolls, wanted)
    if reads_stats and not sheet:
        lookup.active(request, Sheet, request.caller.user, "character")
    if target:
        typed = tr("{dice} against {target}", dice=typed, target=target)
    reads_sheet = reads_stats or making.may_follow_file(rolls, rulings)
    message = Message(
        _each(rolls, making.each(rolls, wanted, sheet, rulings)),
        tr("Odds of {dice}", dice=typed),
        footer=sheet.name if sheet and reads_sheet else "",
    )
    if sheet and sheet.private:
        return message
    ticket = unapplied.put(request, Shown(message=message))
    return replace(message, controls=[to_all.button(tr("Show to all"), ticket)])


@CONTROLS.button("odds-all")
def to_all(request: Request, ticket: int) -> Message:
    """Post the odds for the whole channel."""
    return replace(unapplied.get(request, Shown, ticket).message, public=True)


def _each(rolls: Sequence[dice.Expression], made: Iterable[Check]) -> list[Line]:
    """The odds of the rolls, which share one budget. Each of several stands under its name."""
    found = [_lines(check, len(rolls)) for check in made]
    too_many = tr("Those dice are too many to work out their odds. /roll still rolls them.")
    if not any(found):
        raise Refusal(too_many)
    if len(rolls) == 1:
        return found[0]
    lines: list[Line] = []
    for roll, own in zip(rolls, found, strict=True):
        name = roll.label or wording.typed(roll.node)
        lines.append(Line(text.cut(name, _LONGEST_NAME), gap=bool(lines)))
        lines += own or [Line(text=too_many)]
    return lines


def _lines(check: Check, sharing: int) -> list[Line]:
    """The odds of one of so many rolls, or nothing if they would take more than its share."""
    found = chances(check, random.Random(0), check.WORK // sharing)  # noqa: S311
    return cards.odds(found, chart=sharing <= _MOST_CHARTS) if found else []
