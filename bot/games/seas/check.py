"""One officer's test of skill."""

from fractions import Fraction

from bot.cards.phrases import against, working
from bot.model import own_check
from bot.model.own_check import Checked
from rules.dice import PLAIN_ROLL, Dice
from rules.language import marked_term, tr
from rules.seas.crossing import D10, Pool, effective
from rules.sums import Sum


class OwnCheck(own_check.OwnCheck):
    """One d10, which is a Success from 1 up to the skill. The game has no target."""

    def chance(self) -> Fraction:
        return Fraction(effective(self._skill.total), D10.sides)

    def roll(self, dice: Dice) -> Checked:
        pool = Pool(dice.pool(D10, 1, self.sheet.label, PLAIN_ROLL), self._skill.total)
        outcome = tr("Success") if pool.successes else tr("Failure")
        return Checked(
            outcome, bool(pool.successes), against(pool.faces, pool.skill), working(self._skill)
        )

    @property
    def _skill(self) -> Sum:
        return self.formula.add_up(self.sheet.stats).plus(marked_term("bonus"), self.bonus)
