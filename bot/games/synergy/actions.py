"""A Synergy Group's action, and one character's check."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Self

from bot.cards.phrases import against, working
from bot.core import stats
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Option, Resolution, World
from bot.core.actions.roster import Solo, left_out
from bot.core.prompts import Prompt, stat_of
from bot.games.synergy import cards
from bot.games.synergy.model import BANDS, QA_ON, RANKS, Group, Membership, SynergySheet
from bot.model import own_check
from bot.model.base import Id, Number
from bot.model.own_check import Checked
from bot.model.report import Line, Report
from bot.store.request import Request
from rules.dice import PLAIN_ROLL, Dice
from rules.formula import value_of
from rules.language import marked, marked_term, tr
from rules.numbers import LARGEST
from rules.sums import Sum
from rules.synergy import action as rules
from rules.synergy.check import Table, table
from rules.synergy.odds import success_odds

_FORM = "Numbers"


def _read_skill(request: Request, setup: ActionKind, typed: str) -> str | None:
    return stats.known(request, SynergySheet).find(typed) if typed else None


def _skill(about: str) -> Option:
    return Option(marked("Skill"), Prompt(about, stat_of(SynergySheet)), _read_skill, form=_FORM)


def _member(sheet: SynergySheet, skill: str, levels: Membership) -> rules.Member:
    el, bok = (value_of(skill, each) or 0 for each in (sheet.stats, sheet.bok))
    return rules.Member(sheet.label, sheet.rank_in(skill), el, bok, levels.assist, levels.qa)


class Act(ActionKind):
    """A group tries its own skill, or another."""

    TAG = "synergy.act"
    TITLE = "Synergy action"
    SETTINGS = (RANKS, BANDS, QA_ON)
    OPTIONS = {
        "group": options.thing("Group", "Which group", Group),
        "dl": options.number(
            "Difficulty", "The GM's difficulty level. No default: the card waits for one", _FORM
        ),
        "skill": _skill("What it tries. Default: the skill that it was formed for"),
    }

    group: Id | None = None
    dl: Number | None = None
    skill: str | None = None

    def things(self) -> Iterable[int | None]:
        return (self.group,)

    def missing(self, world: World) -> Iterator[str]:
        group = world.get(Group, self.group)
        if len(self._sheets(world)) < 2:
            yield tr(
                "{group} needs two members. /synergy show posts its buttons to join.",
                group=group.name,
            )
        if self.dl is None:
            yield tr(
                "{group} needs a difficulty from the GM. Set it in the Numbers form, under Manage.",
                group=group.name,
            )

    def remarks(self, world: World) -> Iterable[Line]:
        return left_out(world, world.get(Group, self.group, even_gone=True).refers())

    def preview(self, world: World) -> Report:
        if len(self._sheets(world)) < 2:
            return Report()
        lineup, ready = rules.line_up(self._action(world)), self.dl is not None
        odds = success_odds(lineup, world.simulator()) if ready else None
        return cards.preview(
            world.get(Group, self.group).name, lineup, odds, world.squads, ready=ready
        )

    def resolve(self, world: World, dice: Dice) -> Resolution:
        group = world.get(Group, self.group)
        result = rules.resolve(self._action(world), dice)
        ids = {sheet.name: sheet.id for sheet in self._sheets(world)}
        changed = {
            ids[it.member.name]: group.members[ids[it.member.name]].updated(
                assist=min(it.assist, LARGEST), qa=it.qa
            )
            for it in result.levels
        }
        return Resolution(
            cards.result(group.name, result, world.squads), [group.with_members(changed)]
        )

    def again(self, world: World) -> Self:
        return self

    def _sheets(self, world: World) -> list[SynergySheet]:
        members = world.get(Group, self.group).refers()
        return [
            it for each in members if not (it := world.get(SynergySheet, each, even_gone=True)).out
        ]

    def _action(self, world: World) -> rules.Action:
        group, rulings = world.get(Group, self.group), world.rulings
        skill = self.skill or group.skill
        members = tuple(_member(it, skill, group.members[it.id]) for it in self._sheets(world))
        return rules.Action(
            members, skill, self.dl or 0, rulings[RANKS], rulings[BANDS], rulings[QA_ON]
        )


class Check(Solo):
    """One character's roll."""

    TAG = "synergy.check"
    TITLE = "Check"
    SETTINGS = (BANDS,)
    OPTIONS = {
        "character": options.roller(_FORM, SynergySheet),
        "skill": replace(_skill("The skill to check"), required=True, term=False),
        "dl": replace(
            options.number("Difficulty", "The GM's difficulty level", _FORM), required=True
        ),
    }

    skill: str = ""
    dl: Number = 0

    def preview(self, world: World) -> Report:
        member, own = self._table(world)
        return cards.check_preview(member.name, self.skill, own)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        member, own = self._table(world)
        return Resolution(
            cards.check_result(member, self.skill, own.roll(dice, member.name, PLAIN_ROLL))
        )

    def _table(self, world: World) -> tuple[rules.Member, Table]:
        member = _member(world.get(SynergySheet, self.character), self.skill, Membership(place=0))
        return member, table(member.el, self.dl, world.rulings[BANDS])


class OwnCheck(own_check.OwnCheck):
    """A d100 under the table of an expertise level. Its target is the difficulty level."""

    SETTINGS = [BANDS]
    NEEDS_TARGET = True

    def chance(self) -> Fraction:
        return self._table.success_odds()

    def roll(self, dice: Dice) -> Checked:
        check = self._table.roll(dice, self.sheet.label, PLAIN_ROLL)
        rolled = against([check.roll], check.target)
        return Checked(
            tr(check.outcome),
            check.outcome.succeeded,
            rolled,
            working(self._level),
            cards.critical(check),
        )

    @property
    def _level(self) -> Sum:
        return self.formula.add_up(self.sheet.stats).plus(marked_term("bonus"), self.bonus)

    @property
    def _table(self) -> Table:
        return table(self._level.total, self.target or 0, self.rulings[BANDS])
