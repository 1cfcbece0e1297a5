"""An exchange of blows, in which both sides can be hurt, and a melee of many."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from rules.dice import Dice, Label
from rules.errors import Refusal
from rules.formula import Formula, value_of
from rules.language import marked, marked_term, tr
from rules.sums import Sum
from rules.zebra.check import WAYS, Check, Outcome, check, outcome_ways
from rules.zebra.mastery import mastery, opposed
from rules.zebra.weapons import BARE_HANDS, Weapon
from rules.zebra.wounds import Blow, Skulls

_THEIRS = tuple(reversed(Outcome))
DAMAGE = {
    mine: dict(zip(_THEIRS, levels, strict=True))
    for mine, levels in {
        # Against a Critical Failure, a Normal Failure, a Normal Success, a Critical Success.
        Outcome.CRITICAL_FAILURE: (0, 0, 0, 0),
        Outcome.NORMAL_FAILURE: (1, 0, 0, 0),
        Outcome.NORMAL_SUCCESS: (2, 1, 1, 1),
        Outcome.CRITICAL_SUCCESS: (4, 3, 2, 2),
    }.items()
}
"""The level dealt bare-handed, by my outcome and then theirs."""

FIGHT_ROLL = Label(marked("fight roll"), "fight roll")

STRONG = 7
"""Strength above this crosses one more Skull."""


@dataclass(frozen=True)
class Fighter:
    """One side of an exchange."""

    name: str
    stats: Mapping[str, int]
    formula: Formula
    skulls: Skulls
    weapon: Weapon = BARE_HANDS
    carried: int = 0

    @cached_property
    def strong(self) -> bool:
        """Whether their Strength crosses one more Skull with this weapon."""
        return self.weapon.hand and (value_of("Strength", self.stats) or 0) > STRONG

    def mastery(self) -> Sum:
        return self._mastery

    @cached_property
    def _mastery(self) -> Sum:
        return mastery(self.formula, self.name, self.stats).plus(
            marked_term("carried"), self.carried
        )

    def blow(self, mine: Outcome, theirs: Outcome) -> Blow | None:
        """What they deal. No weapon turns a miss into damage."""
        level = DAMAGE[mine][theirs]
        return (
            Blow(level + self.weapon.level, 1 + self.weapon.skulls + self.strong) if level else None
        )


@dataclass(frozen=True, slots=True)
class Side:
    """How an exchange went for one fighter. `skulls` are their own, afterwards."""

    fighter: Fighter
    check: Check
    dealt: Blow | None
    taken: Blow | None
    skulls: Skulls


@dataclass(frozen=True, slots=True)
class Risk:
    """One fighter's final Mastery, and the exact chance of each blow that they may take."""

    fighter: Fighter
    mastery: Sum
    blows: Mapping[Blow, Fraction]

    @property
    def hurt(self) -> Fraction:
        return sum(self.blows.values(), Fraction())

    @property
    def left_as_dead(self) -> Fraction:
        felling = (
            chance
            for blow, chance in self.blows.items()
            if self.fighter.skulls.struck(blow).left_as_dead
        )
        return sum(felling, Fraction())


def exchange(
    one: Fighter, other: Fighter, dice: Dice, *, direct: bool = False
) -> tuple[Side, Side]:
    """Roll for the first side and then the second. Their blows land together."""
    at_one, at_other = _masteries(one, other, direct=direct)
    first = check(at_one, dice, one.name, FIGHT_ROLL)
    second = check(at_other, dice, other.name, FIGHT_ROLL)
    dealt, taken = (
        one.blow(first.outcome, second.outcome),
        other.blow(second.outcome, first.outcome),
    )
    return (
        Side(one, first, dealt, taken, one.skulls.struck(taken)),
        Side(other, second, taken, dealt, other.skulls.struck(dealt)),
    )


def risks(one: Fighter, other: Fighter, *, direct: bool = False) -> tuple[Risk, Risk]:
    """The odds of an exchange, for each side."""
    at_one, at_other = _masteries(one, other, direct=direct)
    return _risk(one, at_one, other, at_other), _risk(other, at_other, one, at_one)


def pair_off(
    side: Sequence[Fighter], against: Sequence[Fighter]
) -> tuple[list[tuple[Fighter, Fighter]], list[Fighter]]:
    """A melee's pairs, in order, and those left over, who wait."""
    pairs = list(zip(side, against, strict=False))
    return pairs, [*side[len(pairs) :], *against[len(pairs) :]]


def _masteries(one: Fighter, other: Fighter, *, direct: bool) -> tuple[Sum, Sum]:
    if one.name == other.name:
        raise Refusal(tr("{name} cannot fight themself. Name another opponent.", name=one.name))
    own, theirs = one.mastery(), other.mastery()
    return opposed(own, theirs) if direct else (own, theirs)


def _risk(victim: Fighter, at_victim: Sum, striker: Fighter, at_striker: Sum) -> Risk:
    blows: dict[Blow, int] = defaultdict(int)
    for theirs, their_ways in outcome_ways(at_victim.total).items():
        for mine, my_ways in outcome_ways(at_striker.total).items():
            if my_ways and their_ways and (blow := striker.blow(mine, theirs)):
                blows[blow] += my_ways * their_ways
    return Risk(victim, at_victim, {blow: Fraction(ways, WAYS**2) for blow, ways in blows.items()})
