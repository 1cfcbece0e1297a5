"""The Roll menu under a sheet."""

from collections.abc import Sequence

from bot.core import dice, game_checks, lookup, sheet_page
from bot.core.actions import opening
from bot.core.actions.opening import Opening
from bot.core.controls import Controls
from bot.features.rolls.actions import FreeRoll
from bot.model.reply import Menu, ShowCard, picked
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.language import term, tr

CONTROLS = Controls()


def on_sheet(request: Request, sheet: Sheet) -> list[Menu]:
    """A menu of its macros and its stats."""
    return [roll_picked.menu_of_names(tr("Roll…"), (sheet.id,), _rollable(request, sheet))]


@CONTROLS.menu("roll-menu")
def roll_picked(request: Request, values: Sequence[int], sheet_id: int) -> ShowCard:
    """Roll what was picked, and draw the sheet again so that it can be picked once more."""
    sheet = lookup.by_id(request, Sheet, sheet_id)
    setup = FreeRoll(dice=f'"{picked(values, _rollable(request, sheet))}"', character=sheet.id)
    setup.permit(request)
    setup = setup.renewed(request)
    name = term(setup.dice.strip('"'))
    rolls = tuple(roll.updated(label=roll.label or name) for roll in setup.rolls)
    action = opening.open_with(request, setup.updated(rolls=rolls), Opening())
    return ShowCard(action.number, sheet_page.show(request, sheet.id))


def _rollable(request: Request, sheet: Sheet) -> list[str]:
    game = game_checks.of(type(sheet), things.rulings(request))
    stats = list(sheet.entries())
    if game and game.file:
        stats = game.file.rollable(stats)
    if game and game.usage.needs_target:
        stats = []
    return list(dict.fromkeys([*dice.macros(request, sheet), *stats]))
