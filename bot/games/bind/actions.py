"""BIND's group roll, team roll and check."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.roster import WHO, Roster, member_list, present
from bot.core.actions.solo import Solo
from bot.core.actions.wording import against
from bot.core.actions.world import World
from bot.core.game_checks import GameCheck
from bot.games.bind import cards
from bot.games.bind.model import ROUNDING, TIE, BindSheet
from bot.model.base import FormulaText, Number
from bot.model.report import Report
from bot.model.rulings import Rulings
from rules import bind
from rules import check as any_check
from rules.bind import Member, Target
from rules.check import Asked, Usage
from rules.dice import Dice, Label
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, tr
from rules.notation.expression import Pool

_FORM = "Numbers"
_THE_TEAM = Label(marked("the team"), "the team")
_SCORE = options.formula("Score", "A formula, like: Dexterity + Stealth", _FORM, BindSheet)
_NUMBERS = {
    "score": options.needed(_SCORE, "Like: Dexterity + Stealth. Default: picked from a menu"),
    "tn": replace(options.number("TN", "The Target Number. Default: 7", _FORM), term=False),
    "opponent_score": options.number(
        "Opponent's score", "For a resisted roll, whose TN is 7 + this. Default: none", _FORM
    ),
}
_TOGETHER = {"members": member_list("Members", WHO, BindSheet), **_NUMBERS}


class Roll(ActionKind):
    """The base of BIND's three kinds of roll: a score, and a number to beat."""

    SETTINGS = [TIE]

    score: FormulaText | None = "0"
    tn: Number | None = None
    opponent_score: Number | None = None

    def target(self, world: World) -> Target:
        if self.opponent_score is None:
            return Target(bind.USUAL_TN if self.tn is None else self.tn, world.rulings[TIE])
        if self.tn is not None:
            raise Refusal(
                tr("A resisted roll's TN is 7 + the opponent's score. Give only one of the two.")
            )
        return Target.resisted(self.opponent_score, world.rulings[TIE])


class Together(Roll, Roster):
    """A roll with members."""

    SHEET = BindSheet

    def stats_used(self) -> Iterable[str]:
        return Formula.of(self.score or "").stats

    def subject(self, world: World) -> str:
        return against(Formula.of(self.score or "").worded(), self._beaten())

    def _beaten(self) -> int | None:
        return self.tn if self.tn is not None else bind.USUAL_TN + (self.opponent_score or 0)

    def scored(self, world: World) -> list[Member]:
        listed = present(world, BindSheet, self.members, self.score)
        return [
            Member.of(sheet.label, formula, sheet.stats) for sheet, formula in listed if formula
        ]


class GroupRoll(Together):
    """The weakest member decides."""

    TAG = "bind.group"
    TITLE = "Group roll"
    OPTIONS = _TOGETHER

    def preview(self, world: World) -> Report:
        members, target = self.scored(world), self.target(world)
        if not members:
            return Report()
        return cards.group_preview(members, bind.weakest(members, target), world.squads)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        roll = bind.group_roll(self.scored(world), self.target(world), dice)
        return Resolution(cards.group_result(roll, world.squads))


class TeamRoll(Together):
    """Each helper adds less."""

    TAG = "bind.team"
    TITLE = "Team roll"
    SETTINGS = [TIE, ROUNDING]
    OPTIONS = {
        **_TOGETHER,
        "total_only": options.flag(
            "Total only", "Just add it up, as for a load: yes or no. Default: no", _FORM
        ),
    }

    total_only: bool = False

    def _beaten(self) -> int | None:
        return None if self.total_only else super()._beaten()

    def preview(self, world: World) -> Report:
        members, target = self.scored(world), self.target(world)
        if not members:
            return Report()
        team = bind.team(members, world.rulings[ROUNDING])
        return cards.team_preview(
            team, None if self.total_only else team.check(target), world.squads
        )

    def resolve(self, world: World, dice: Dice) -> Resolution:
        team, target = bind.team(self.scored(world), world.rulings[ROUNDING]), self.target(world)
        rolled = None if self.total_only else team.check(target).throw(dice, _THE_TEAM)
        return Resolution(cards.team_result(team, rolled, world.squads))


def _check(sheet: BindSheet, asked: Asked, rulings: Rulings) -> any_check.Check:
    """2d6 and a score. Its target is the TN."""
    score = Member.of(sheet.name, asked.formula, sheet.stats).score
    target = Target(bind.USUAL_TN if asked.target is None else asked.target, rulings[TIE])
    return bind.Check(score, target).with_bonus(asked, sheet.numbers)


CHECK = GameCheck(BindSheet, _check, Usage(Pool.of(2, bind.D6)), [TIE])


class Check(Roll, Solo):
    """One character's roll."""

    TAG = "bind.check"
    CHECK = CHECK
    OPTIONS = {
        "character": options.roller(_FORM, BindSheet),
        **_NUMBERS,
        "score": replace(_SCORE, required=True, term=False),
    }

    def asked(self, world: World) -> Asked:
        return Asked(Formula.of(self.score or "0"), self.target(world).tn)
