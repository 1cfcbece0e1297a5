"""One member's part in a call: what they roll, their chance, and how it fell."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bot.cards.phrases import dots, rolls
from bot.features.calls.model import OwnRoll
from bot.model.own_check import OwnCheck
from bot.model.sheet import Sheet
from rules.calls import Bands, Outcome, Target
from rules.dice import Chance, Dice, EarlierDice, Unrolled
from rules.formula import value_of
from rules.language import tr
from rules.notation import wording
from rules.notation.expression import Node, stats_in
from rules.notation.odds import WORK, Exact, Odds, TooCostly, Ways, simulated
from rules.notation.rolling import Budget, roll

_MOST_DICE = 100
"""For each member, so that 500 of them are still quick."""


class MemberRoll(NamedTuple):
    """How one member's roll fell, with its wording."""

    outcome: Outcome
    told: str
    dice: str
    working: str = ""
    critical: bool = False
    band: str = ""


@dataclass(frozen=True)
class Part:
    """A member, with either their game's own `check` or the `node` that they roll.

    Attributes:
        is_check: Its dice are those of the setting `dice`.
        aim: Their target in words, if it is their own.
    """

    sheet: Sheet
    own: OwnRoll | None
    check: OwnCheck | None = None
    node: Node | None = None
    target: Target | None = None
    bands: Bands | None = None
    is_check: bool = False
    aim: str = ""

    def roll(self, dice: Dice | None) -> MemberRoll | None:
        """Work out the member's roll from their own dice and then `dice`. None if dice run out."""
        earlier = EarlierDice(self.own.faces or () if self.own else (), dice)
        try:
            return self._checked(self.check, earlier) if self.check else self._rolled(earlier)
        except Unrolled:
            return None

    def _checked(self, check: OwnCheck, dice: Dice) -> MemberRoll:
        checked = check.roll(dice)
        return MemberRoll(
            Outcome(checked.succeeded),
            checked.outcome,
            checked.rolled,
            checked.working,
            checked.critical,
        )

    def _rolled(self, dice: Dice) -> MemberRoll:
        assert self.node
        result = roll(
            self.node,
            dice,
            self.sheet.numbers,
            self.sheet.label,
            Budget(_MOST_DICE, 3 * _MOST_DICE),
        )
        outcome = Outcome.of(result.total, self.target)
        natural = wording.natural(result, check=bool(self.is_check or self.target or self.bands))
        told = dots(verdict(outcome, self.bands), natural and tr("natural {face}", face=natural))
        return MemberRoll(
            outcome,
            told,
            dots(rolls([wording.working(result)]), *wording.remarks(result)),
            band=self.bands.of(result.total) if self.bands else "",
        )


def verdict(outcome: Outcome, bands: Bands | None) -> str:
    """A success, a failure or a band, if it is any of them."""
    if outcome.succeeded is not None:
        return tr("Success") if outcome.succeeded else tr("Failure")
    return bands.of(outcome.total) if bands and outcome.total is not None else ""


class Prospects:
    """Each member's odds, within one budget. Members who are alike are worked out once."""

    def __init__(self, parts: Sequence[Part], chance: Chance) -> None:
        self.exact = Exact(WORK + 200 * len(parts))
        self.simulated = False
        self.fell = [
            part.roll(None) if part.own and part.own.faces is not None else None for part in parts
        ]
        self.totals: list[Ways | None] = []
        self.chances: list[Fraction | None] = []
        known: dict[object, tuple[Ways | None, Fraction | None]] = {}
        reads = cache(stats_in)
        for part, fell in zip(parts, self.fell, strict=True):
            if fell:
                total, won = fell.outcome.total, fell.outcome.succeeded
                judged = part.check or part.target
                found: tuple[Ways | None, Fraction | None] = (
                    None if total is None else {total: 1},
                    Fraction(bool(won)) if judged else None,
                )
            elif part.check:
                found = None, part.check.chance()
            elif part.node:
                key = (
                    part.node,
                    part.target,
                    *(value_of(it, part.sheet.numbers) for it in reads(part.node)),
                )
                found = known[key] = known.get(key) or self._odds(part, chance, len(known))
            self.totals.append(found[0])
            self.chances.append(found[1])

    def _odds(self, part: Part, chance: Chance, sorts: int) -> tuple[Ways | None, Fraction | None]:
        assert part.node
        totals: Odds | None
        try:
            totals = self.exact.totals(part.node, part.sheet.numbers)
        except TooCostly:
            self.simulated = True
            totals = (
                simulated(part.node, part.sheet.numbers, chance, WORK // 2) if sorts < 8 else None
            )
        if not totals:
            return None, None
        return totals.ways, totals.chance(part.target.holds) if part.target else None
