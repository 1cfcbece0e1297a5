"""One officer's test of skill."""

from bot.core.game_checks import GameCheck
from bot.games.seas.model import SeasSheet
from bot.model.rulings import Rulings
from rules.check import Asked, Check, Usage
from rules.dice import Die
from rules.notation.expression import Pool
from rules.seas.check import SkillCheck


def _check(sheet: SeasSheet, asked: Asked, rulings: Rulings) -> Check:
    """The game has no target, so one that a call sets for other games' sheets changes nothing."""
    return SkillCheck(asked.formula.add_up(sheet.stats)).with_bonus(asked, sheet.numbers)


CHECK = GameCheck(SeasSheet, _check, Usage(Pool.of(1, Die(10))))
