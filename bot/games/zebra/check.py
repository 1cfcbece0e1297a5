"""One character's check, and the options of any task."""

from dataclasses import replace

from bot.core.actions import options
from bot.core.actions.solo import Solo
from bot.core.actions.world import World
from bot.core.game_checks import GameCheck
from bot.games.zebra.check_cards import earned
from bot.games.zebra.model import ZebraSheet
from bot.model.base import FormulaText, Frozen, Number
from bot.model.rulings import Rulings
from rules import check as any_check
from rules.check import Asked, Rolled, Usage
from rules.formula import Formula
from rules.notation.expression import Pool
from rules.zebra.check import D20, MasteryCheck, Outcome
from rules.zebra.group import Member
from rules.zebra.mastery import EVEN, against
from rules.zebra.task import TASK_ROLL, Task, Way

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


def _check(sheet: ZebraSheet, asked: Asked, rulings: Rulings) -> any_check.Check:
    """A check with any carried modifier. Its target is the Difficulty."""
    mastery = Member(sheet.name, sheet.stats, asked.formula, sheet.modifier).mastery()
    final = against(mastery, EVEN if asked.target is None else asked.target)
    return MasteryCheck(final, TASK_ROLL).with_bonus(asked, sheet.numbers)


CHECK = GameCheck(ZebraSheet, _check, Usage(Pool.of(1, D20)))


class Check(TaskNumbers, Solo):
    """One roll, with any carried modifier."""

    TAG = "zebra.check"
    CHECK = CHECK
    OPTIONS = {
        "character": options.roller(FORM, ZebraSheet),
        "mastery": replace(MASTERY, required=True, term=False),
        "difficulty": replace(DIFFICULTY, term=False),
        "bonus": replace(BONUS, term=False),
        "fame_multiplier": replace(FAME, gm_only=True),
    }

    def asked(self, world: World) -> Asked:
        return Asked(Formula.of(self.mastery or "0"), self.difficulty, self.bonus or 0)

    def rewarded(self, sheet: ZebraSheet, rolled: Rolled) -> tuple[ZebraSheet, str]:
        fame = self.task(Way.INDIVIDUAL).fame(Outcome(rolled.outcome.name))
        return sheet.updated(fame=sheet.fame + fame), earned(fame)
