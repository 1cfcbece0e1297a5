"""The rule `help`: who leads, and the team that the members make by the campaign's file."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import checks, game_checks
from bot.core.checks import NO_AIM, Aim, Choice
from bot.core.dice import Expression
from bot.core.targets import Wanted
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from rules.calls import Rule
from rules.check import Asked
from rules.dice import Dice, Roll
from rules.errors import Refusal, listing
from rules.gamefile.checks import score_of
from rules.gamefile.game import Game
from rules.gamefile.helping import Helper, Played, Team, team_of
from rules.language import term, tr
from rules.notation.rolling import WORK, Budget

_DICE_FOR_EACH = 200


class Member(NamedTuple):
    """A leader or a helper, and what they would roll."""

    sheet: Sheet
    roll: Expression
    choice: Choice


class Teamwork(NamedTuple):
    """A leader and helpers. The team has a seat for each helper, in the same order.

    Attributes:
        aim: The leader's target in words, if it is their own.
    """

    team: Team
    leader: Member
    helpers: Sequence[Member]
    aim: str

    @classmethod
    def of(
        cls,
        leader: Member,
        helpers: Sequence[Member],
        rulings: Rulings,
        standing: Sequence[Roll],
        wanted: Wanted,
    ) -> "Teamwork":
        offers = [
            Helper(
                helper.sheet.label,
                _asked(helper, rulings, NO_AIM),
                helper.sheet.numbers,
                helper.sheet.purse.maxima,
            )
            for helper in helpers
        ]
        aim, told = wanted.aim(leader.sheet, rulings)
        asked = _asked(leader, rulings, aim)
        team = team_of(game_with_help(rulings), asked, leader.sheet.numbers, offers, standing)
        return cls(team, leader, helpers, told)

    @property
    def npc(self) -> str | None:
        """The name of an NPC who takes part, if any does."""
        sheets = (member.sheet for member in (self.leader, *self.helpers))
        return next((sheet.name for sheet in sheets if sheet.private), None)

    def budget(self) -> Budget:
        dice = _DICE_FOR_EACH * (len(self.helpers) + 1)
        return Budget(dice, WORK + 3 * dice)

    def play(self, dice: Dice) -> Played:
        return self.team.play(dice, self.leader.sheet.label, self.budget())


def game_with_help(rulings: Rulings) -> Game:
    """The campaign's game. If that has no rule for helping, the refusal lists those that work."""
    game = rulings.game
    if game and game.help:
        return game
    working = [
        term(rule)
        for rule in Rule
        if rule is not Rule.HELP and (not game or game.has_total or not rule.needs_totals)
    ]
    if game:
        why = tr("{game} has no rule for helping.", game=game.name)
    else:
        why = tr("Helping follows a game's file, and this campaign has none: see /campaign game.")
    how = tr("These rules work, with or without a leader: {rules}.", rules=listing(working))
    raise Refusal(f"{why} {how}")


def highest(members: Sequence[Member], rulings: Rulings) -> Member:
    """Whoever has the highest score, and of those the first."""
    game = game_with_help(rulings)

    def score(member: Member) -> int:
        return score_of(game, _asked(member, rulings, NO_AIM).formula, member.sheet.numbers)

    return max(members, key=score)


def _asked(member: Member, rulings: Rulings, aim: Aim) -> Asked:
    sheet, name = member.sheet, game_with_help(rulings).name
    game = game_checks.of(type(sheet), rulings)
    if not (game and game.file):
        raise Refusal(
            tr(
                "{name} is a character of {other}, and cannot lead or help in {game}.",
                name=sheet.name,
                other=tr(sheet.GAME),
                game=name,
            )
        )
    if not checks.game_of(member.roll, type(sheet), rulings, aim, called=True):
        raise Refusal(
            tr(
                "Helpers add to the check of {game}. Type its roll as a stat or a number, with no "
                "dice, and its target with no sign.",
                game=name,
            )
        )
    return checks.asked(game, member.roll, sheet, aim, member.choice)
