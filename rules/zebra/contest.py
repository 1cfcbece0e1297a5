"""A contest: two sides strive for one thing, and nobody is hurt."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rules.dice import Dice, Label
from rules.language import marked, marked_term
from rules.sums import Step, Sum
from rules.zebra.check import WAYS, Check, Outcome, check, outcome_ways
from rules.zebra.group import Member
from rules.zebra.mastery import opposed

CONTEST_ROLL = Label(marked("contest roll"), "contest roll")
_SIDES = (
    Label(marked("the first side"), "the first side"),
    Label(marked("the second side"), "the second side"),
)
_RANKS = {Outcome.CRITICAL_SUCCESS: 2, Outcome.NORMAL_SUCCESS: 1}


@dataclass(frozen=True, slots=True)
class Contest:
    """Both sides' checks."""

    checks: tuple[Check, Check]

    @property
    def winner(self) -> int | None:
        """Which side wins, 0 or 1, unless it is even."""
        return _winner(*(rolled.outcome for rolled in self.checks))


def masteries(
    one: Sequence[Member], other: Sequence[Member], *, direct: bool = False
) -> tuple[Sum, Sum]:
    """A side of several adds its Masteries up, and makes the contest a direct one."""
    own, theirs = (
        Sum((Step(marked_term("Masteries"), sum(member.mastery().total for member in side)),))
        if side[1:]
        else side[0].mastery()
        for side in (one, other)
    )
    return opposed(own, theirs) if direct or one[1:] or other[1:] else (own, theirs)


def contest(at: tuple[Sum, Sum], dice: Dice) -> Contest:
    """Roll for the first side, and then for the second."""
    first, second = (
        check(mastery, dice, side, CONTEST_ROLL) for mastery, side in zip(at, _SIDES, strict=True)
    )
    return Contest((first, second))


def odds(at: tuple[Sum, Sum]) -> dict[int | None, Fraction]:
    """The exact chance that each side wins, and under None that it is even."""
    found = dict.fromkeys((0, 1, None), Fraction())
    for (mine, ways), (theirs, more) in product(
        *(outcome_ways(mastery.total).items() for mastery in at)
    ):
        found[_winner(mine, theirs)] += Fraction(ways * more, WAYS**2)
    return found


def champion(wins: tuple[int, int], first_to: int) -> int | None:
    """The side that has won it all, if either has: it leads, and with enough rounds."""
    ours, theirs = wins
    return int(theirs > ours) if ours != theirs and max(wins) >= first_to else None


def _winner(one: Outcome, other: Outcome) -> int | None:
    first, second = _RANKS.get(one, 0), _RANKS.get(other, 0)
    return None if first == second else int(second > first)
