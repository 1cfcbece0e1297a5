"""The four group actions, which are one procedure with parts left out.

| action      | `lead` | `familiarity` | `task`                        |
|-------------|--------|---------------|-------------------------------|
| Cumulated   |        |               | cumulated                     |
| Lead        | given  |               | either way, or None for later |
| Coordinated |        | given         | either way, or None for later |
| Strategic   | given  | given         | either way, or None for later |
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from rules.dice import THE_GROUP, Dice, Label
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, marked_term, tr
from rules.numbers import within
from rules.sums import Sum
from rules.zebra.check import Check, Faces, check, decided
from rules.zebra.mastery import EVEN, against, mastery
from rules.zebra.table import CoordinationTable
from rules.zebra.task import TASK_ROLL, Task, Way, attempt

LEADING = Formula.of("Nerve + Command")
COORDINATING = Formula.of("Cleverness − Nerve + 10")
MOST_FAMILIAR = 5
LEAD_ROLL = Label(marked("lead roll"), "lead roll")
COORDINATION_ROLL = Label(marked("coordination roll"), "coordination roll")


def fit_to_lead(formula: Formula) -> Formula:
    """Return a leader's formula if it still adds Nerve or Command."""
    if not set(LEADING.terms) & set(formula.terms):
        raise Refusal(
            tr(
                "A leader's formula must add Nerve or Command, and {formula} does not. Put "
                "one of them in, as in Nerve + Sailing.",
                formula=formula.worded(),
            )
        )
    return formula


@dataclass(frozen=True, slots=True)
class Lead:
    """The leader, with the GM's Coordination Difficulty. To be a member too, they are listed."""

    name: str
    stats: Mapping[str, int]
    formula: Formula = LEADING
    difficulty: int = EVEN

    def mastery(self) -> Sum:
        own = mastery(fit_to_lead(self.formula), self.name, self.stats)
        return against(own, self.difficulty, marked_term("Coordination Difficulty"))


@dataclass(frozen=True, slots=True)
class Member:
    """One of the group: their formula for the task, and any modifier carried from before."""

    name: str
    stats: Mapping[str, int]
    formula: Formula | None = None
    carried: int = 0

    def coordination(self, familiarity: int, formula: Formula | None = None) -> Sum:
        """The Mastery of their coordination roll. A `formula` stands in for Cleverness − Nerve."""
        within(familiarity, tr("Familiarity"), -MOST_FAMILIAR, MOST_FAMILIAR)
        formula = Formula((*formula.terms, COORDINATING.terms[-1])) if formula else COORDINATING
        return mastery(formula, self.name, self.stats).plus(marked_term("familiarity"), familiarity)

    def mastery(self, modifier: int | None = None) -> Sum:
        """Their Mastery at the task: with a new modifier, or else with the one they carry."""
        if self.formula is None:
            raise Refusal(
                tr("{name} has no Mastery for the task. Give a formula for it.", name=self.name)
            )
        own = mastery(self.formula, self.name, self.stats)
        if modifier is None:
            return own.plus(marked_term("carried"), self.carried)
        return own.plus(marked_term("modifier"), modifier)


@dataclass(frozen=True, slots=True)
class GroupAction:
    """Everything that is known before the dice are rolled. Members are in card order."""

    members: tuple[Member, ...]
    task: Task | None = None
    lead: Lead | None = None
    familiarity: int | None = None
    table: CoordinationTable = field(default_factory=CoordinationTable)
    coordination: Formula | None = None

    def __post_init__(self) -> None:
        if not self.members:
            raise Refusal(tr("A group action needs at least one member."))
        if self.task is None and not self.gives_modifiers:
            raise Refusal(tr("A group action needs a task, a leader or coordination rolls."))

    @property
    def gives_modifiers(self) -> bool:
        """Whether it rolls for new modifiers, which replace any that the members carry."""
        return self.lead is not None or self.familiarity is not None


@dataclass(frozen=True, slots=True)
class TableRoll:
    """A leader's or a coordination roll, and the modifier that the table gives for it."""

    name: str
    check: Check
    modifier: int


def read_on(table: CoordinationTable, name: str, at: Sum, faces: Faces) -> TableRoll | None:
    """The modifier that some dice give, if they are enough to decide it."""
    rolled = decided(at, faces)
    return TableRoll(name, rolled, table.modifier(at.total, rolled.outcome)) if rolled else None


@dataclass(frozen=True, slots=True)
class MemberResult:
    """How it went for one member.

    Attributes:
        name: The member's name.
        coordination: Their own coordination roll, if the action has them.
        modifier: The modifier that they had for this action.
        mastery: Their Mastery at the task with that modifier, unless it is left for later.
        check: Their own roll, if the task was done individually.
        fame: What they earned.
        carries: The modifier that they carry away, if any.
    """

    name: str
    coordination: TableRoll | None
    modifier: int
    mastery: Sum | None
    check: Check | None
    fame: Fraction
    carries: int | None


@dataclass(frozen=True, slots=True)
class GroupResult:
    """How it went. `check` is the one roll of a cumulated task."""

    lead: TableRoll | None
    members: tuple[MemberResult, ...]
    check: Check | None


def resolve(action: GroupAction, dice: Dice) -> GroupResult:
    """Roll the leader's die, then the coordination rolls, then the task."""

    def roll_on_table(name: str, at: Sum, what: str) -> TableRoll:
        rolled = check(at, dice, name, what)
        return TableRoll(name, rolled, action.table.modifier(at.total, rolled.outcome))

    members, task, familiarity = action.members, action.task, action.familiarity
    leader = action.lead
    lead = roll_on_table(leader.name, leader.mastery(), LEAD_ROLL) if leader else None
    coordination = [
        None
        if familiarity is None
        else roll_on_table(
            member.name, member.coordination(familiarity, action.coordination), COORDINATION_ROLL
        )
        for member in members
    ]
    fresh = [
        sum(roll.modifier for roll in (lead, own) if roll) if action.gives_modifiers else None
        for own in coordination
    ]
    masteries = [
        member.mastery(modifier) if task else None
        for member, modifier in zip(members, fresh, strict=True)
    ]

    together, share = None, Fraction(0)
    if task and task.way is Way.CUMULATED:
        group_mastery = task.together([each for each in masteries if each])
        together = check(group_mastery, dice, THE_GROUP, TASK_ROLL)
        share = task.fame(together.outcome, shared_by=len(members))

    results = []
    for member, own, new, at in zip(members, coordination, fresh, masteries, strict=True):
        alone = attempt(task, member.name, at, dice) if task and at and not together else None
        modifier = member.carried if new is None else new
        # A cumulated task uses up the modifiers that were rolled for it.
        used_up = together is not None and new is not None
        results.append(
            MemberResult(
                name=member.name,
                coordination=own,
                modifier=modifier,
                mastery=at,
                check=alone.check if alone else None,
                fame=alone.fame if alone else share,
                carries=None if used_up else modifier,
            )
        )
    return GroupResult(lead, tuple(results), together)
