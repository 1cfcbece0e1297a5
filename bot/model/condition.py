"""Conditions: a name on a sheet, such as Prone, perhaps for some rounds."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from bot.model.base import Frozen, Id
from bot.model.naming import proper_stat
from bot.model.scene import SHARED
from rules.language import tr, tr_n
from rules.names import fold

MOST_CONDITIONS = 50
MOST_ROUNDS = 1000


class Turn(Frozen):
    """The bearer's turn in one round of one turn order."""

    order: Id
    round: int


class Condition(Frozen):
    """One condition. A turn counts against it only if it was there when that turn began.

    Turns are not journalled, so one that has run out stays on its sheet, unseen, until its scene
    ends. Back can then bring it back, unless its giving has been undone meanwhile.

    Attributes:
        rounds: How many it was given for. With 0 it lasts until it is taken off.
        scene: The scene with which it ends, if it has rounds.
        spent: The turns that have counted.
        running: The turn under way, if that will count.
        given_in: The turn in which it was given, which does not count even if it is played again.
    """

    rounds: int = Field(default=0, ge=0, le=MOST_ROUNDS)
    scene: Id = SHARED
    spent: tuple[Turn, ...] = ()
    running: Turn | None = None
    given_in: Turn | None = None

    @property
    def left(self) -> int:
        return max(self.rounds - len(self.spent), 0)

    @property
    def holds(self) -> bool:
        return not self.rounds or self.left > 0

    @property
    def duration(self) -> str:
        """The rounds that are left, in words."""
        return tr_n("{n} round", "{n} rounds", self.left) if self.rounds else ""

    def as_given(self) -> Self:
        return type(self)(rounds=self.rounds, scene=self.scene)

    def begun(self, turn: Turn) -> Self:
        """At the start of its bearer's turn."""
        counts = self.left and turn != self.given_in and turn not in self.spent
        return self.updated(running=turn) if counts else self

    def ended(self, turn: Turn) -> Self:
        """At the end of its bearer's turn."""
        if self.running == turn:
            return self.updated(spent=(*self.spent, turn), running=None)
        return self.not_begun(turn)

    def not_begun(self, turn: Turn) -> Self:
        """When Back takes the turn from its bearer."""
        if self.running == turn:
            return self.updated(running=None)
        return self.updated(given_in=turn) if self.left and turn not in self.spent else self

    def not_ended(self, turn: Turn) -> Self:
        """When Back returns the turn to its bearer."""
        if turn not in self.spent:
            return self
        return self.updated(spent=tuple(each for each in self.spent if each != turn), running=turn)


def _named_properly(conditions: dict[str, Condition]) -> dict[str, Condition]:
    repeated = len(set(map(fold, conditions))) < len(conditions)
    if repeated or any(proper_stat(name) != name for name in conditions):
        raise ValueError(tr("Each condition needs a name of its own, like a stat's."))
    return conditions


Conditions = Annotated[
    dict[str, Condition], Field(max_length=MOST_CONDITIONS), AfterValidator(_named_properly)
]


def holding(conditions: Mapping[str, Condition]) -> dict[str, Condition]:
    """Those that have not run out."""
    return {name: condition for name, condition in conditions.items() if condition.holds}


def spelt(conditions: Mapping[str, Condition], name: str) -> str | None:
    """A condition's name as its bearer has it."""
    return next((own for own in conditions if fold(own) == fold(name)), None)


def facts(conditions: Mapping[str, Condition]) -> dict[str, str]:
    """Conditions, as a change to them is told."""
    return {
        tr("condition {name}", name=name): condition.duration or tr("until taken off")
        for name, condition in holding(conditions).items()
    }
