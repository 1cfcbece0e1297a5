"""What an attack is rolled as, and what it must reach: by the campaign's file, or with none."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.core import checks, game_checks
from bot.core.checks import NO_AIM, NO_CHOICE
from bot.core.dice import Expression
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from rules import attack
from rules.attack import Against
from rules.check import Check
from rules.gamefile import typed
from rules.gamefile.checks import check_of
from rules.names import fold
from rules.notation import expression
from rules.notation.expression import Comparison, Node, Pool
from rules.plain import dice_check
from rules.scales import Target

_ARMOUR = ("ac", "ca", "armorclass", "armourclass", "classedarmure")


class Aimed(NamedTuple):
    """An attack roll that lacks only its defence, and any dice that take the game's die's place."""

    against: Against
    own_die: Pool | None = None


def defence(target: Sheet, rulings: Rulings) -> int | None:
    """The number that an attack must reach, if the sheet has it. A game may refuse attacks."""
    if rulings.game:
        return rulings.game.defence(target.numbers)
    numbers = {fold(name): value for name, value in target.numbers.items()}
    return next((numbers[name] for name in _ARMOUR if name in numbers), None)


def aimed(roll: Expression, sheet: Sheet | None, rulings: Rulings) -> Aimed:
    """The file's check if the roll stands for it, and otherwise plain dice."""
    if isinstance(roll.node, Comparison):
        raise checks.two_targets()
    game = game_checks.without_sheet(rulings)
    if not (game and game.file):
        return Aimed(_plain(roll, sheet, rulings))
    file, usual = game.file, game.file.dice
    node: Node = roll.node
    own_die = None
    if usual and not (roll.edge or roll.is_check) and (own_die := attack.own_die(node, usual)):
        node = expression.swapped(node, own_die, usual)
    if not (roll.is_check or typed.rolls_its_dice(file, node, aimed=True)):
        return Aimed(_plain(roll, sheet, rulings))
    asked = checks.asked(game, roll.updated(text=str(node)), sheet, NO_AIM, NO_CHOICE)
    numbers = sheet.numbers if sheet else {}

    @cache
    def against(number: int) -> Check:
        return check_of(file, replace(asked, target=number), numbers, attack=True)

    return Aimed(against, own_die)


def _plain(roll: Expression, sheet: Sheet | None, rulings: Rulings) -> Against:
    node = roll.ready(rulings, always=True)
    numbers = checks.numbers(node, sheet, rulings)
    return lambda number: dice_check(node, numbers, Target(">=", number))
