"""The task itself: done by each alone or by all as one, and the Fame that it earns."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.dice import Dice, Label
from rules.language import marked, marked_term, tr
from rules.numbers import LARGEST, within
from rules.sums import Step, Sum
from rules.zebra.check import Check, Outcome, check
from rules.zebra.mastery import EVEN, against

TASK_ROLL = Label(marked("task roll"), "task roll")

FAME = {
    Outcome.CRITICAL_SUCCESS: 4,
    Outcome.NORMAL_SUCCESS: 2,
    Outcome.NORMAL_FAILURE: 1,
    Outcome.CRITICAL_FAILURE: 3,
}


class Way(StrEnum):
    """How a group does its task."""

    INDIVIDUAL = "individual"
    CUMULATED = "cumulated"


@dataclass(frozen=True, slots=True)
class Task:
    """The GM's numbers for a task. `bonus` is for tools and the like."""

    way: Way = Way.INDIVIDUAL
    difficulty: int = EVEN
    bonus: int = 0
    fame_multiplier: int = 0

    def __post_init__(self) -> None:
        within(self.fame_multiplier, tr("The Fame multiplier"), 0, LARGEST)

    def alone(self, mastery: Sum) -> Sum:
        """The final Mastery of one character, whose modifier is already in `mastery`."""
        return against(mastery, self.difficulty).plus(marked_term("bonus"), self.bonus)

    def together(self, masteries: Sequence[Sum]) -> Sum:
        """The Group Mastery."""
        return self.alone(
            Sum((Step(marked_term("Masteries"), sum(each.total for each in masteries)),))
        )

    def fame(self, outcome: Outcome, shared_by: int = 1) -> Fraction:
        """Each character's Fame from one roll."""
        return Fraction(FAME[outcome] * self.fame_multiplier, shared_by)


@dataclass(frozen=True, slots=True)
class Attempt:
    """One character's roll at a task, and the Fame that it earned."""

    check: Check
    fame: Fraction


def attempt(task: Task, name: str, mastery: Sum, dice: Dice) -> Attempt:
    """Roll for one character, whose modifier is already in `mastery`."""
    rolled = check(task.alone(mastery), dice, name, TASK_ROLL)
    return Attempt(rolled, task.fame(rolled.outcome))
