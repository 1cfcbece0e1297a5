"""A roll's target: reading it as it was typed, and what it comes to for one sheet."""

import re
from typing import Literal, NamedTuple, cast

from bot.cards.phrases import dots
from bot.core import checks, dice, game_checks
from bot.core.checks import Aim
from bot.core.dice import Expression
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.dice import TypedDice
from rules.errors import Refusal
from rules.language import term, tr
from rules.names import fold
from rules.notation import wording
from rules.notation.expression import Comparison, pools, stats_in
from rules.notation.rolling import roll
from rules.scales import Scale

LONGEST = 400
_Sign = Literal["", "<", "<=", ">", ">="]
_TARGET = re.compile(r"\s*([<>]=?|)\s*(.*)", re.DOTALL)


class Goal(NamedTuple):
    """A target's sign, if one was typed, and its formula."""

    sign: _Sign
    formula: Expression


class Wanted(NamedTuple):
    """A target as it was read: a goal, a game's name for one, or neither."""

    goal: Goal | None = None
    named: str = ""

    @property
    def given(self) -> bool:
        return bool(self.goal or self.named)

    @property
    def stats(self) -> list[str]:
        return stats_in(self.goal.formula.node) if self.goal else []

    def aim(
        self, sheet: Sheet | None, rulings: Rulings, scale: Scale | None = None
    ) -> tuple[Aim, str]:
        """What a roller is held against, and that in words if it rests on their own stats."""
        if not self.goal:
            return Aim(self.named or None, scale=scale), ""
        sign, formula = self.goal
        result = roll(formula.node, TypedDice(()), checks.numbers(formula.node, sheet, rulings))
        aim = Aim(result.value, sign, scale)
        if not self.stats:
            return aim, ""
        number = wording.amount(result.value)
        told = tr("target: {target}", target=wording.wanted(sign, number) if sign else number)
        return aim, dots(told, *wording.remarks(result))


def tidied(typed: str) -> str | None:
    """What was typed for a roll or its target, as it is stored."""
    if len(typed) > LONGEST:
        raise Refusal(tr("That is too long. Shorten it."))
    return " ".join(typed.replace("≥", ">=").replace("≤", "<=").split()) or None


def read(request: Request, typed: str | None, sheet: Sheet | None = None) -> Wanted:
    """Read `15`, `<= Spot Hidden` or `Hard`."""
    if not typed or not (parts := _TARGET.fullmatch(typed)):
        return Wanted()
    rulings = things.rulings(request)
    if name := game_checks.target_called(rulings, typed):
        return Wanted(named=name)
    try:
        # There is nothing to ask: whatever has two readings has dice or a label, and is refused.
        formula, *more = dice.read(request, parts[2], sheet, stored=True)
    except Refusal:
        if parts[1] or not (rulings.game and rulings.game.targets):
            raise
        return Wanted(named=rulings.game.target_named(typed))
    if more:
        raise _no_formula()
    return Wanted(_goal(parts[1], formula))


def out_of(compared: Expression, wanted: Wanted) -> tuple[Expression, Wanted]:
    """Take a comparison's right side out of a roll, to be its target."""
    if not isinstance(node := compared.node, Comparison):
        return compared, wanted
    if wanted.given or node.sign[0] not in "<>":
        raise checks.two_targets()
    goal = _goal(node.sign, Expression(text=str(node.right)))
    return compared.updated(text=str(node.left)), Wanted(goal)


def complete(request: Request, typed: str) -> list[str]:
    """What was typed, and any names that the campaign's file has for targets."""
    game = things.rulings(request).game
    names = [term(name) for name in game.targets] if game else []
    return [name for name in names if fold(name).startswith(fold(typed))] or [typed]


def _goal(sign: str, formula: Expression) -> Goal:
    if formula.label or formula.edge or formula.on_check or pools(formula.node):
        raise _no_formula()
    return Goal(cast("_Sign", sign), formula)


def _no_formula() -> Refusal:
    return Refusal(tr("A target is a number or a stat, such as 15 or <= Spot Hidden."))
