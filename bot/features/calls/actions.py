"""A call, and the latecomers to a turn order."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, Self, cast

from bot.core import dice as typed_dice
from bot.core import lookup, members
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Option, Resolution, World
from bot.core.actions.roster import member_list, require_roller
from bot.core.dice import DICE, Expression
from bot.core.prompts import Prompt
from bot.features.calls import cards, turns
from bot.features.calls.model import TurnOrder
from bot.features.calls.own_dice import OwnDice
from bot.features.calls.rolls import MemberRoll, Part, Prospects
from bot.model.action import Action, State
from bot.model.base import Id
from bot.model.registry import REGISTRY
from bot.model.reply import Button, Control
from bot.model.report import Line, Report
from bot.model.rulings import Setting
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.calls import Bands, Rule, Target
from rules.dice import Dice, RandomDice, TypedDice
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, term, tr
from rules.notation import expression
from rules.notation.expression import Comparison, Edge, pools, stats_in
from rules.notation.rolling import roll
from rules.numbers import signed, within

_FORM = marked("Roll")
_TARGET = re.compile(r"\s*([<>]=?|)\s*(.*)", re.DOTALL)


def _as_typed(request: Request, setup: ActionKind, typed: str) -> str | None:
    if len(typed) > 400:
        raise Refusal(tr("That is too long. Shorten it."))
    return " ".join(typed.replace("≥", ">=").replace("≤", "<=").split()) or None


class Call(OwnDice):
    """Each member makes the same roll with their own sheet.

    Attributes:
        read: What `roll` was read as.
        goal: What `target` was read as: its sign, if one was typed, and its formula.
    """

    TAG = "call"
    TITLE = "Call"
    SHEET = Sheet
    OPTIONS = {
        "roll": Option(
            "Roll",
            Prompt("Like: Perception, or 1d20 + Stealth", typed_dice.complete),
            _as_typed,
            required=True,
            form=_FORM,
        ),
        "members": member_list(
            "Members", "Who rolls, like: Ann, @Bo, Goblin x4. Default: everyone", Sheet
        ),
        "target": Option(
            "Target",
            Prompt("Like: 15, or <= Spot Hidden, or the game's Difficulty. Default: none"),
            _as_typed,
            form=_FORM,
        ),
        "bands": Option(
            "Bands",
            Prompt("Like: 6- miss, 7-9 weak hit, 10+ strong hit. Default: none"),
            _as_typed,
            form=_FORM,
        ),
        "rule": replace(
            options.word(
                "Rule",
                "How the group does; order makes a turn order. Default: each",
                _FORM,
                tuple(Rule),
            ),
            term=False,
        ),
    }

    roll: str = ""
    read: Expression = Expression.model_construct(text="0")  # Checking it would load the parser.
    target: str | None = None
    goal: tuple[Literal["", "<", "<=", ">", ">="], Expression] | None = None
    bands: str | None = None
    rule: Rule | None = None

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        if typed.keys() & {"roll", "target"}:
            setup = setup._read(request)
        if self.own and setup.read.updated(label="") != self.read.updated(label=""):
            request.ask_first(tr("Some have already rolled, and another roll discards their dice."))
            return setup.updated(own={})
        return setup

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        if typed.get("members"):
            return super().completed(request, typed)
        everyone = members.seats(request, Sheet, "everyone")
        return self.updated(members=tuple(seat.updated(by_gm=False) for seat in everyone))

    def renewed(self, request: Request) -> Self:
        return self.afresh()._read(request)

    def again(self, world: World) -> Self | None:
        again = super().again(world)
        return again and again.afresh()

    def permit(self, request: Request) -> None:
        if not request.gm and self.world(request, 0).npcs:
            request.require_gm(tr("Only a GM may call a roll of an NPC."))
        super().permit(request)

    def stats_used(self) -> Iterable[str]:
        return [*stats_in(self.read.node), *(stats_in(self.goal[1].node) if self.goal else ())]

    def settings(self, world: World) -> Iterable[Setting[Any]]:
        if pools(self.read.node):
            return ()
        checks = (REGISTRY.checks.get(world.things[it].TAG) for it in self.seated)
        return {
            it.name: it for check in checks for it in (check.SETTINGS if check else [DICE])
        }.values()

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        if action.state is State.OPEN and not action.corrects:
            yield Button(term("Roll"), "call-roll", (action.number,), "primary")
            yield Button(tr("Roll with…"), "call-with", (action.number,))
        if not action.secret:
            yield from (
                replace(it, style="secondary")
                for it in super().buttons(action)
                if isinstance(it, Button)
            )

    def missing(self, world: World) -> Iterator[str]:
        if not (parts := self.parts(world)):
            yield from super().missing(world)
        unjudged = self._rule.counts_successes and not all(it.check or it.target for it in parts)
        if unjudged or (not self.goal and any(it.check and it.check.NEEDS_TARGET for it in parts)):
            yield tr("This needs a target. Set one in the Roll form, under Manage.")

    def preview(self, world: World) -> Report:
        if not (parts := self.parts(world)):
            return Report()
        parts[0].roll(RandomDice(world.simulator()))
        prospects = Prospects(parts, world.simulator())
        report = cards.preview(parts, prospects, self._terms(), world.squads)
        seated = {part.sheet.owner for part in parts}
        typing = [newcomer.name for newcomer in self.awaited if newcomer.user not in seated]
        return report.updated(lines=(*report.lines, *map(cards.newcomer, typing)))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        parts = self.parts(world)
        fell = [cast("MemberRoll", part.roll(dice)) for part in parts]
        report = cards.result(parts, fell, self._terms(), world.squads)
        if self._rule is not Rule.ORDER:
            return Resolution(report)
        totals = {
            part.sheet.id: it.outcome.total or 0 for part, it in zip(parts, fell, strict=True)
        }
        return self._ordered(world, report, totals)

    def after_confirming(self, request: Request, action: Action, done: Resolution) -> None:
        for order in done.changed:
            if isinstance(order, TurnOrder) and action.corrects and order.action == action.number:
                turns.take_over(request, order, action.corrects)

    def parts(self, world: World) -> list[Part]:
        """What each member who can take part rolls."""
        terms, found = self._terms(), []
        for seat, sheet in self.taking_part(world):
            own = self.own.get(sheet.id)
            read = self.read.updated(edge=_edge(self.read.edge, own.edge if own else None))
            if seat.formula:
                formula = Formula.of(seat.formula)
                dice = [it for it in expression.terms(read.node) if pools(it[1])]
                read = read.updated(
                    text=str(
                        expression.of_terms(dice + expression.terms(expression.of_formula(formula)))
                    )
                )
            if check := read.own_check(sheet):
                made = check(
                    sheet,
                    expression.as_formula(read.node),
                    self._difficulty(sheet),
                    own.bonus if own else 0,
                    world.rulings,
                )
                found.append(Part(sheet, own, made))
                continue
            node = read.ready(world.rulings, always=True)
            if own and own.bonus:
                node = expression.plus(node, expression.of_formula(Formula.of(signed(own.bonus))))
            alone = terms.rule is not Rule.TOTAL
            target = self._target(sheet.numbers) if alone else None
            found.append(Part(sheet, own, None, node, target, terms.bands if alone else None))
        return found

    @property
    def _rule(self) -> Rule:
        return self.rule or Rule.EACH

    def _ordered(self, world: World, report: Report, totals: Mapping[int, int]) -> Resolution:
        name = tr("Turn order #{number}", number=world.number)
        order = TurnOrder(name=name, action=world.number)
        return Resolution(report, [order.joined(totals)])

    def _read(self, request: Request) -> Self:
        """Parse the call's roll and target. A comparison in the roll is its target."""
        read, *more = typed_dice.read(request, self.roll, None)
        if more:
            raise Refusal(tr("A call is of one roll. Leave out the semicolons."))
        goal = None
        if self.target and (typed := _TARGET.fullmatch(self.target)):
            [formula, *more] = typed_dice.read(request, typed[2], None)
            goal = typed[1], formula
        if isinstance(node := read.node, Comparison):
            if goal or node.sign[0] not in "<>":
                raise Refusal(
                    tr("Give one target, such as 15 or <= 12: in the roll, or as target.")
                )
            read, goal = (
                read.updated(text=str(node.left)),
                (node.sign, Expression(text=str(node.right))),
            )
        if goal and (more or goal[1].label or goal[1].edge or pools(goal[1].node)):
            raise Refusal(tr("A target is a number or a stat, such as 15 or <= Spot Hidden."))
        return self.updated(read=read, goal=goal)

    def _terms(self) -> cards.Terms:
        rule, bands = self._rule, Bands.parse(self.bands) if self.bands else None
        if bands and self.goal:
            raise Refusal(tr("Bands take the place of a target. Give one or the other."))
        if bands and rule.counts_successes:
            raise Refusal(
                tr("With bands there is no success to count. Use each, best, worst or total.")
            )
        if rule is Rule.ORDER and (bands or self.goal):
            raise Refusal(tr("A turn order has no target or bands. Leave them out."))
        if rule is Rule.TOTAL and self.goal and stats_in(self.goal[1].node):
            raise Refusal(tr("A sum is held against a number, and not against anyone's stat."))
        return cards.Terms(rule, self._target({}) if rule is Rule.TOTAL else None, bands)

    def _target(self, stats: Mapping[str, int]) -> Target | None:
        if not self.goal:
            return None
        return Target(self.goal[0] or ">=", roll(self.goal[1].node, TypedDice(()), stats).value)

    def _difficulty(self, sheet: Sheet) -> int | None:
        """The target of a game's own check."""
        if self.bands or self._rule.needs_totals or (self.goal and self.goal[0]):
            raise Refusal(
                tr(
                    "{name} would make the check of {game}, which has no total to compare, add or "
                    "put in order. Type the dice too, as in 1d20 + Nerve.",
                    name=sheet.name,
                    game=tr(sheet.GAME),
                )
            )
        target = self._target(sheet.numbers)
        return within(int(target.number), tr("The target")) if target else None


class Latecomers(Call):
    """Those who roll into a turn order that is under way."""

    TAG = "call.late"
    TITLE = "Into the turn order"
    AT_ONCE = True
    SAVED = False
    OPTIONS = {"members": Call.OPTIONS["members"]}

    order: Id | None = None

    def things(self) -> Iterable[int | None]:
        return (*self.seated, self.order)

    def permit(self, request: Request) -> None:
        for sheet in (lookup.by_id(request, Sheet, it) for it in self.seated if not request.gm):
            require_roller(request, sheet)

    def players(self, world: World) -> Iterable[int]:
        return filter(None, (world.things[it].owner for it in self.seated))

    def again(self, world: World) -> None:
        return None

    def _ordered(self, world: World, report: Report, totals: Mapping[int, int]) -> Resolution:
        order = world.get(TurnOrder, self.order).joined(totals)
        first, *others = cards.places(order, world.things, totals)
        told = tuple(Line(text=place) for place in others)
        report = report.updated(
            headline=first, lines=report.lines + told, details=report.details + told
        )
        return Resolution(report, [order])


def _edge(called: Edge | None, own: Edge | None) -> Edge | None:
    """Combine the call's advantage or disadvantage with a player's. Opposites cancel."""
    return None if called and own and called is not own else called or own
