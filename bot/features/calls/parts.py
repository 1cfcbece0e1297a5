"""What a call holds its members to, each member's part in it, and their odds."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.checks import Choice
from bot.model.sheet import Sheet
from rules.calls import Rule
from rules.check import UNJUDGED, Chances, Check, Rolled, judges
from rules.dice import Chance, Dice, Unrolled
from rules.notation.odds import WORK, Exact, TooCostly
from rules.notation.rolling import Budget
from rules.scales import BARE, Scale

_MOST_DICE = 100
"""For each member, so that 500 of them are still quick."""
_WORK_FOR_EACH = 200
_MOST_SIMULATED = 8


class Part(NamedTuple):
    """A member, and the check that they make.

    Attributes:
        aim: Their target in words, if it is their own.
        has_dice: They have rolled for themselves.
    """

    sheet: Sheet
    check: Check
    choice: Choice
    aim: str
    has_dice: bool

    @property
    def judged(self) -> bool:
        """Whether they can succeed or fail."""
        return judges(self.check.ladder)

    def roll(self, dice: Dice) -> Rolled:
        return self.check.roll(dice, self.sheet.label, Budget(_MOST_DICE, 3 * _MOST_DICE))


class Terms(NamedTuple):
    """What the group is held to. `scale` is what its total is read on, if it has one."""

    rule: Rule
    scale: Scale

    def hides_total(self, part: Part) -> bool:
        """Whether players are not to learn a member's total: an NPC's, if anything reads it."""
        return part.sheet.private and (self.scale != BARE or part.check.ladder != (UNJUDGED,))


class Prospect(NamedTuple):
    """A member of an open call: their roll if it is known, and their odds if those are."""

    part: Part
    rolled: Rolled | None
    chances: Chances | None


class Prospects(NamedTuple):
    """Every member's odds, and what is left of the budget that they shared."""

    members: list[Prospect]
    exact: Exact

    @classmethod
    def of(cls, parts: Sequence[Part], standing: Dice, chance: Chance) -> "Prospects":
        """Work the odds out. Those of members who are alike are worked out once."""
        exact = Exact(max(part.check.WORK for part in parts) + _WORK_FOR_EACH * len(parts))
        known: dict[Check, Chances | None] = {}
        members = []
        for part in parts:
            check = part.check
            if rolled := _so_far(part, standing):
                members.append(Prospect(part, rolled, Chances.counted(check.ladder, [(rolled, 1)])))
                continue
            if check not in known:
                try:
                    known[check] = check.odds(exact)
                except TooCostly:
                    affordable = len(known) < _MOST_SIMULATED
                    known[check] = check.simulated(chance, WORK // 2) if affordable else None
            members.append(Prospect(part, None, known[check]))
        return cls(members, exact)


def _so_far(part: Part, standing: Dice) -> Rolled | None:
    """A member's roll, unless they have not rolled, or a change has left them a die short."""
    try:
        return part.roll(standing) if part.has_dice else None
    except Unrolled:
        return None
