"""The Roll menu under a sheet, and the last tap of a turn order's Act…."""

from collections.abc import Sequence

from bot.core import dice, game_checks, lookup, sheet_page
from bot.core.actions import opening
from bot.core.actions.opening import Opening
from bot.core.actions.roster import require_roller
from bot.core.controls import Controls
from bot.core.verbs import ACT_ROLL
from bot.features.rolls import attacking
from bot.features.rolls.actions import FreeRoll
from bot.features.rolls.attack import Attack, one_attack
from bot.model.action import Action
from bot.model.party import Seat
from bot.model.reply import Menu, ShowCard, picked, say
from bot.model.sheet import Sheet
from bot.store import actions, things
from bot.store.request import Request
from rules.language import term, tr

CONTROLS = Controls()
_EDGES = {1: " adv", 0: "", -1: " dis"}
_LOOKED_BACK = 20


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


@CONTROLS.button(ACT_ROLL)
def act(request: Request, sheet_id: int, macro: int, edge: int, since: int, at: int) -> ShowCard:
    """Roll a macro at one target, or with 0 at none."""
    return act_at(request, [at] if at else [], sheet_id, macro, edge, since)


@CONTROLS.menu(ACT_ROLL)
def act_at(
    request: Request, values: Sequence[int], sheet_id: int, macro: int, edge: int, since: int
) -> ShowCard:
    """Roll a macro at some targets, unless its panel, from before action `since`, has done so."""
    sheet = lookup.by_id(request, Sheet, sheet_id)
    require_roller(request, sheet)
    name = picked([macro], dice.macros(request, sheet))
    typed = f'"{name}"{_EDGES[edge]}'
    action = _made_since(request, since, typed, sheet)
    if not action and values:
        at = tuple(Seat(sheet=lookup.by_id(request, Sheet, target).id) for target in values)
        rolls = one_attack(dice.read(request, typed, sheet, stored=True))
        attack = Attack(dice=typed, character=sheet.id, at=at, rolls=rolls, label=name)
        action = attacking.open_with(request, attack, Opening())
    elif not action:
        setup = FreeRoll(dice=typed, character=sheet.id).renewed(request)
        rolls = tuple(roll.updated(label=roll.label or name) for roll in setup.rolls)
        action = opening.open_with(request, setup.updated(rolls=rolls), Opening())
    return ShowCard(action.number, say(tr("Rolled, in #{number}.", number=action.number)))


def _made_since(request: Request, since: int, typed: str, sheet: Sheet) -> Action | None:
    """The roll that a first press has made, so that a second makes no other."""
    for action in actions.latest(request, min(actions.tally(request)[0] - since, _LOOKED_BACK)):
        is_same = (action.setup.get("dice"), action.setup.get("character")) == (typed, sheet.id)
        if is_same and action.opened.user == request.caller.user:
            return action
    return None


def _rollable(request: Request, sheet: Sheet) -> list[str]:
    game = game_checks.of(type(sheet), things.rulings(request))
    stats = list(sheet.entries())
    if game and game.file:
        stats = game.file.rollable(stats)
    if game and game.usage.needs_target:
        stats = []
    return list(dict.fromkeys([*dice.macros(request, sheet), *stats]))
