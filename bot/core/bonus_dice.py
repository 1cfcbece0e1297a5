"""A game's own check with dice on top, as in `Nerve + 1d4`."""

from dataclasses import dataclass
from fractions import Fraction

from bot.cards.phrases import dots
from bot.model.own_check import Checked, OwnCheck
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import tr
from rules.notation import wording
from rules.notation.expression import Node
from rules.notation.odds import Exact, TooCostly, Ways
from rules.notation.rolling import Budget, roll

MOST_TOTALS = 30
"""The chance of the check is worked out for each total of the dice, and for each member."""
_WORK = 400
_MOST_DICE = 100


@dataclass(frozen=True)
class WithDice(OwnCheck):
    """The dice are rolled first, and are then the check's bonus, which helps in every game."""

    check: type[OwnCheck]
    dice: Node

    def chance(self) -> Fraction:
        ways = self._ways()
        weighed = (count * self._with(int(total)).chance() for total, count in ways.items())
        return sum(weighed, Fraction()) / sum(ways.values())

    def roll(self, dice: Dice) -> Checked:
        self._ways()  # Dice that have no odds are refused before they are rolled.
        budget = Budget(_MOST_DICE, 3 * _MOST_DICE)
        extra = roll(self.dice, dice, self.sheet.numbers, self.sheet.label, budget)
        checked = self._with(extra.total).roll(dice)
        return checked._replace(working=dots(checked.working, wording.working(extra)))

    def _with(self, extra: int) -> OwnCheck:
        return self.check(self.sheet, self.formula, self.target, self.bonus + extra, self.rulings)

    def _ways(self) -> Ways:
        try:
            ways = Exact(_WORK).totals(self.dice, self.sheet.numbers).ways
        except TooCostly:
            ways = {}
        if not 0 < len(ways) <= MOST_TOTALS:
            raise Refusal(
                tr(
                    "A game's own check takes only a few plain dice on top, such as 1d4 or 2d6. "
                    "Roll others first, and add their total."
                )
            )
        return ways
