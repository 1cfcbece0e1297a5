"""Rolling a macro or a stat that was picked, and the last tap of a turn order's Act…."""

from collections.abc import Sequence

from bot.core import dice, lookup, pickers
from bot.core.actions import opening
from bot.core.actions.opening import Opening
from bot.core.actions.roster import require_roller
from bot.core.controls import Controls
from bot.core.verbs import ACT_ROLL
from bot.features.rolls import attacking, first_attack
from bot.features.rolls.actions import FreeRoll
from bot.features.rolls.attack import Attack, one_attack
from bot.model.action import Action
from bot.model.party import Seat
from bot.model.reply import Reply, ShowCard, picked, say
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.language import term, tr

CONTROLS = Controls()
_EDGES = {1: " adv", 0: "", -1: " dis"}


@CONTROLS.button(ACT_ROLL)
def act(request: Request, sheet_id: int, macro: int, edge: int, since: int, at: int) -> Reply:
    """Roll a macro at one target, or with 0 at none."""
    return act_at(request, [at] if at else [], sheet_id, macro, edge, since)


@CONTROLS.menu(ACT_ROLL)
def act_at(
    request: Request, values: Sequence[int], sheet_id: int, macro: int, edge: int, since: int
) -> Reply:
    """Roll a macro at some targets, unless its panel, from before action `since`, has done so."""
    sheet = lookup.by_id(request, Sheet, sheet_id)
    require_roller(request, sheet)
    name = picked([macro], dice.macros(request, sheet))
    typed = typed_as(name, edge)
    action = made_since(request, since, typed, sheet)
    if not action and values:
        at = tuple(Seat(sheet=lookup.by_id(request, Sheet, target).id) for target in values)
        rolls = one_attack(dice.read(request, typed, sheet, stored=True))
        attack = Attack(dice=typed, character=sheet.id, at=at, rolls=rolls, label=name)
        if form := first_attack.form_if_needed(request, attack, Opening()):
            return form
        action = attacking.open_with(request, attack, Opening())
    elif not action:
        action = roll_named(request, sheet, name, edge)
    return ShowCard(action.number, say(tr("Rolled, in #{number}.", number=action.number)))


def typed_as(name: str, edge: int) -> str:
    """A macro or a stat as it would be typed, in quotes so that it is read as nothing else."""
    return f'"{name}"{_EDGES[edge]}'


def roll_named(
    request: Request, sheet: Sheet | None, name: str, edge: int, target: str = ""
) -> Action:
    """Roll a macro or a stat, under its name."""
    setup = FreeRoll(dice=typed_as(name, edge), character=sheet.id if sheet else None)
    setup = setup.with_options(request, {"target": target})
    rolls = tuple(roll.updated(label=roll.label or term(name)) for roll in setup.rolls)
    return opening.open_with(request, setup.updated(rolls=rolls), Opening())


def made_since(request: Request, since: int, typed: str, sheet: Sheet | None) -> Action | None:
    """The roll that a first press has made, so that a second makes no other."""

    def is_same(action: Action) -> bool:
        roller = sheet.id if sheet else None
        return (action.setup.get("dice"), action.setup.get("character")) == (typed, roller)

    return pickers.just_made(request, since, is_same)
