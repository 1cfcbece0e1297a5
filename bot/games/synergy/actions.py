"""A Synergy Group's action, and one character's check."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Self

from bot.core import stats
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.option import Option
from bot.core.actions.roster import left_out
from bot.core.actions.solo import Solo
from bot.core.actions.wording import against
from bot.core.actions.world import World
from bot.core.game_checks import GameCheck
from bot.core.prompts import Prompt, stat_of
from bot.games.synergy import cards
from bot.games.synergy.model import BANDS, QA_ON, RANKS, Group, Membership, SynergySheet
from bot.model.base import Id, Number
from bot.model.report import Line, Report
from bot.model.rulings import Rulings
from bot.store.request import Request
from rules import check as any_check
from rules.check import Asked, Usage
from rules.dice import Dice
from rules.formula import Formula, Term, value_of
from rules.language import marked, tr
from rules.notation.expression import Pool
from rules.numbers import LARGEST
from rules.synergy import action as rules
from rules.synergy.check import D100, SkillCheck
from rules.synergy.odds import success_odds
from rules.synergy.ranks import UNTRAINED

_FORM = "Numbers"


def _read_skill(request: Request, setup: ActionKind, typed: str) -> str | None:
    return stats.known(request, SynergySheet).find(typed) if typed else None


def _skill(about: str) -> Option:
    prompt, picks = Prompt(about, stat_of(SynergySheet)), options.stat_picks(SynergySheet)
    return Option(marked("Skill"), prompt, _read_skill, form=_FORM, picks=picks)


def _member(sheet: SynergySheet, skill: str, membership: Membership) -> rules.Member:
    el, bok = (value_of(skill, levels) or 0 for levels in (sheet.stats, sheet.bok))
    return rules.Member(
        sheet.label, sheet.rank_in(skill), el, bok, membership.assist, membership.qa
    )


class Act(ActionKind):
    """A group tries its own skill, or another."""

    TAG = "synergy.act"
    TITLE = "Synergy action"
    SETTINGS = (RANKS, BANDS, QA_ON)
    OPTIONS = {
        "group": options.thing(
            "Group", "Which group. Default: the only one, or picked from a menu", Group
        ),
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
        yield from super().missing(world)
        name = world.get(Group, self.group).name if self.group else tr("The group")
        if self.group and len(self._sheets(world)) < 2:
            yield tr(
                "{group} needs two members. /synergy show posts its buttons to join.", group=name
            )
        if self.dl is None:
            yield tr(
                "{group} needs a difficulty from the GM. Set it in the Numbers form, under Manage.",
                group=name,
            )

    def subject(self, world: World) -> str:
        return against(self.skill or world.get(Group, self.group, even_gone=True).skill, self.dl)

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
            ids[levels.member.name]: group.members[ids[levels.member.name]].updated(
                assist=min(levels.assist, LARGEST), qa=levels.qa
            )
            for levels in result.levels
        }
        return Resolution(
            cards.result(group.name, result, world.squads), [group.with_members(changed)]
        )

    def again(self, world: World) -> Self:
        return self

    def _sheets(self, world: World) -> list[SynergySheet]:
        members = world.get(Group, self.group).refers()
        sheets = (world.get(SynergySheet, member, even_gone=True) for member in members)
        return [sheet for sheet in sheets if not sheet.out]

    def _action(self, world: World) -> rules.Action:
        group, rulings = world.get(Group, self.group), world.rulings
        skill = self.skill or group.skill
        members = tuple(
            _member(sheet, skill, group.members[sheet.id]) for sheet in self._sheets(world)
        )
        return rules.Action(
            members, skill, self.dl or 0, rulings[RANKS], rulings[BANDS], rulings[QA_ON]
        )


def _check(sheet: SynergySheet, asked: Asked, rulings: Rulings) -> any_check.Check:
    """A check of an expertise level. Its target is the difficulty level."""
    rank = next((sheet.rank_in(skill) or UNTRAINED for skill in asked.formula.stats), "")
    level = asked.formula.add_up(sheet.stats)
    check = SkillCheck(level, asked.target or 0, rulings[BANDS], rank)
    return check.with_bonus(asked, sheet.numbers)


CHECK = GameCheck(SynergySheet, _check, Usage(Pool.of(1, D100), needs_target=True), [BANDS])


class Check(Solo):
    """One character's roll."""

    TAG = "synergy.check"
    CHECK = CHECK
    OPTIONS = {
        "character": options.roller(_FORM, SynergySheet),
        "skill": replace(_skill("The skill to check"), required=True, term=False),
        "dl": replace(
            options.number("Difficulty", "The GM's difficulty level", _FORM), required=True
        ),
    }

    skill: str = ""
    dl: Number = 0

    def asked(self, world: World) -> Asked:
        return Asked(Formula((Term(1, self.skill),)), self.dl)
