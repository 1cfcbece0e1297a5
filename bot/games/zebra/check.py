"""One character's check, and the options of any task."""

from dataclasses import replace
from fractions import Fraction

from bot.cards.phrases import dots, working
from bot.core.actions import options
from bot.core.actions.kind import Resolution, World
from bot.core.actions.roster import Solo
from bot.games.zebra import check_cards as card
from bot.games.zebra.model import ZebraSheet
from bot.model import own_check
from bot.model.base import FormulaText, Frozen, Number
from bot.model.own_check import Checked
from bot.model.report import Report
from rules.dice import Dice
from rules.formula import Formula
from rules.language import tr
from rules.sums import Sum
from rules.zebra.check import success_odds
from rules.zebra.group import Member
from rules.zebra.mastery import EVEN
from rules.zebra.task import Task, Way, attempt

FORM = "Task"
MASTERY = options.formula(
    "Mastery",
    "The formula to roll against, like: Strength, or Dexterity + Gunnery",
    FORM,
    ZebraSheet,
)
DIFFICULTY = options.number("Difficulty", "The GM's Difficulty. Default: 10", FORM)
BONUS = options.number("Bonus", "Added for tools and the like. Default: 0", FORM)
FAME = options.number(
    "Fame multiplier", "The GM's multiplier for the deed. Default: 0", FORM, low=0
)


class TaskNumbers(Frozen):
    """The numbers of a task, where they have been given."""

    mastery: FormulaText | None = None
    difficulty: Number | None = None
    bonus: Number | None = None
    fame_multiplier: Number | None = None

    def task(self, way: Way) -> Task:
        difficulty = EVEN if self.difficulty is None else self.difficulty
        return Task(way, difficulty, self.bonus or 0, self.fame_multiplier or 0)


class Check(TaskNumbers, Solo):
    """One roll, with any carried modifier."""

    TAG = "zebra.check"
    TITLE = "Check"
    OPTIONS = {
        "character": options.roller(FORM, ZebraSheet),
        "mastery": replace(MASTERY, required=True, term=False),
        "difficulty": replace(DIFFICULTY, term=False),
        "bonus": replace(BONUS, term=False),
        "fame_multiplier": replace(FAME, gm_only=True),
    }

    def preview(self, world: World) -> Report:
        sheet, mastery = self._mastery(world)
        final = self.task(Way.INDIVIDUAL).alone(mastery)
        return card.preview(sheet.name, final, success_odds(final.total))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        sheet, mastery = self._mastery(world)
        result = attempt(self.task(Way.INDIVIDUAL), sheet.label, mastery, dice)
        return Resolution(
            card.result(sheet.name, result), [sheet.updated(fame=sheet.fame + result.fame)]
        )

    def _mastery(self, world: World) -> tuple[ZebraSheet, Sum]:
        sheet = world.get(ZebraSheet, self.character)
        formula = Formula.of(self.mastery) if self.mastery else None
        return sheet, Member(sheet.name, sheet.stats, formula, sheet.modifier).mastery()


class OwnCheck(own_check.OwnCheck):
    """A check with any carried modifier. Its target is the Difficulty."""

    sheet: ZebraSheet

    def chance(self) -> Fraction:
        return success_odds(self._task.alone(self._mastery).total)

    def roll(self, dice: Dice) -> Checked:
        check = attempt(self._task, self.sheet.label, self._mastery, dice).check
        rolled = dots(card.rolled(check), card.carried(check.mastery))
        return Checked(
            tr(check.outcome), check.succeeded, rolled, working(check.mastery), card.critical(check)
        )

    @property
    def _task(self) -> Task:
        return TaskNumbers(difficulty=self.target, bonus=self.bonus).task(Way.INDIVIDUAL)

    @property
    def _mastery(self) -> Sum:
        return Member(
            self.sheet.name, self.sheet.stats, self.formula, self.sheet.modifier
        ).mastery()
