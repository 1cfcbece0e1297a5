"""BIND's group roll, team roll and check."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from bot.cards.phrases import working
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Resolution, World
from bot.core.actions.roster import WHO, Roster, Solo, member_list, present
from bot.games.bind import cards
from bot.games.bind.model import ROUNDING, TIE, BindSheet
from bot.model import own_check
from bot.model.base import FormulaText, Number
from bot.model.own_check import Checked
from bot.model.report import Report
from rules import bind
from rules.bind import Member, Target
from rules.dice import Dice, Label
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, marked_term, tr
from rules.sums import Sum

_FORM = "Numbers"
_SCORE = options.formula("Score", "A formula, like: Dexterity + Stealth", _FORM, BindSheet)
_NUMBERS = {
    "score": replace(_SCORE, required=True),
    "tn": replace(options.number("TN", "The Target Number. Default: 7", _FORM), term=False),
    "opponent_score": options.number(
        "Opponent's score", "For a resisted roll, whose TN is 7 + this. Default: none", _FORM
    ),
}
_TOGETHER = {"members": member_list("Members", WHO, BindSheet), **_NUMBERS}


class Roll(ActionKind):
    """The base of BIND's three kinds of roll: a score, and a number to beat."""

    SETTINGS = [TIE]

    score: FormulaText = "0"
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
        return Formula.of(self.score).stats

    def scored(self, world: World) -> list[Member]:
        listed = present(world, BindSheet, self.members, self.score)
        return [Member.of(it.label, formula, it.stats) for it, formula in listed if formula]


class GroupRoll(Together):
    """The weakest member decides."""

    TAG = "bind.group"
    TITLE = "Group roll"
    OPTIONS = _TOGETHER

    def preview(self, world: World) -> Report:
        members, target = self.scored(world), self.target(world)
        if not members:
            return Report()
        return cards.group_preview(members, bind.weakest(members), target, world.squads)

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

    def preview(self, world: World) -> Report:
        members, target = self.scored(world), self.target(world)
        if not members:
            return Report()
        team = bind.team(members, world.rulings[ROUNDING])
        return cards.team_preview(team, None if self.total_only else target, world.squads)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        team, target = bind.team(self.scored(world), world.rulings[ROUNDING]), self.target(world)
        check = (
            None
            if self.total_only
            else bind.check(team.score, target, dice, Label(marked("the team"), "the team"))
        )
        return Resolution(cards.team_result(team, check, world.squads))


class Check(Roll, Solo):
    """One character's roll."""

    TAG = "bind.check"
    TITLE = "Check"
    OPTIONS = {
        "character": options.roller(_FORM, BindSheet),
        **_NUMBERS,
        "score": replace(_SCORE, required=True, term=False),
    }

    def preview(self, world: World) -> Report:
        return cards.check_preview(self._member(world), self.target(world))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        member = self._member(world)
        check = bind.check(member.score.total, self.target(world), dice, member.name)
        return Resolution(cards.check_result(member, check))

    def _member(self, world: World) -> Member:
        sheet = world.get(BindSheet, self.character)
        return Member.of(sheet.label, Formula.of(self.score), sheet.stats)


class OwnCheck(own_check.OwnCheck):
    """2d6 and a score. Its target is the TN."""

    SETTINGS = [TIE]

    def chance(self) -> Fraction:
        return self._target.odds(self._score.total)[bind.Outcome.SUCCESS]

    def roll(self, dice: Dice) -> Checked:
        check = bind.check(self._score.total, self._target, dice, self.sheet.label)
        succeeded = (
            None if check.outcome is bind.Outcome.TIE else check.outcome is bind.Outcome.SUCCESS
        )
        return Checked(tr(check.outcome), succeeded, cards.rolled(check), working(self._score))

    @property
    def _target(self) -> Target:
        return Target(bind.USUAL_TN if self.target is None else self.target, self.rulings[TIE])

    @property
    def _score(self) -> Sum:
        return Member.of(self.sheet.name, self.formula, self.sheet.stats).score.plus(
            marked_term("bonus"), self.bonus
        )
