"""A call, and the latecomers to a turn order."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Self, cast

from bot.cards.phrases import dots
from bot.core import dice as typed_dice
from bot.core import lookup, members, questions
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Option, Resolution, World
from bot.core.actions.roster import member_list, require_roller
from bot.core.dice import DICE, Expression
from bot.core.prompts import Prompt
from bot.features.calls import cards, reading, turns
from bot.features.calls.model import OwnRoll, TurnOrder
from bot.features.calls.own_dice import OwnDice
from bot.features.calls.rolls import MemberRoll, Part, Prospects
from bot.features.calls.verbs import CALL_ROLL, CALL_WITH
from bot.model.action import Action, State
from bot.model.base import Id
from bot.model.party import Seat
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
from rules.notation import expression, wording
from rules.notation.expression import Edge, Node, Number, pools, stats_in
from rules.notation.rolling import roll
from rules.numbers import within

_FORM = marked("Roll")


def _as_typed(request: Request, setup: ActionKind, typed: str) -> str | None:
    if len(typed) > 400:
        raise Refusal(tr("That is too long. Shorten it."))
    return " ".join(typed.replace("≥", ">=").replace("≤", "<=").split()) or None


class Call(OwnDice):
    """Each member makes the same roll with their own sheet.

    Attributes:
        meant: `roll` with the answers to any questions written in, if that differs.
        read: What `roll` was read as.
        goal: What `target` was read as.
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
    meant: str = ""
    read: Expression = Expression.model_construct(text="0")  # Checking it would load the parser.
    target: str | None = None
    goal: reading.Goal | None = None
    bands: str | None = None
    rule: Rule | None = None

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        if "roll" in typed:
            meant = typed_dice.settled(request, setup.roll, None, call=True)
            setup = setup.updated(meant="" if meant == setup.roll else meant)
        if typed.keys() & {"roll", "target"}:
            setup = setup._read(request)
        if self.own and setup.read.updated(label="") != self.read.updated(label=""):
            warning = tr("Some have already rolled, and another roll discards their dice.")
            questions.ask(request, warning, {"discard": tr("Go ahead")})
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
        if not self.read.is_check:
            return ()
        checks = (world.get(Sheet, it, even_gone=True).CHECK for it in self.seated)
        return {
            it.name: it for check in checks for it in (check.SETTINGS if check else [DICE])
        }.values()

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        if action.state is State.OPEN and not action.correction:
            yield CALL_ROLL.button(term("Roll"), action.number, style="primary")
            yield CALL_WITH.button(tr("Roll with…"), action.number)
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
            if isinstance(order, TurnOrder) and action.correction and order.action == action.number:
                turns.take_over(request, order, action.correction.of)

    def parts(self, world: World) -> list[Part]:
        """What each member who can take part rolls."""
        terms = self._terms()
        return [self._part(world, terms, *member) for member in self.taking_part(world)]

    def _part(self, world: World, terms: cards.Terms, seat: Seat, sheet: Sheet) -> Part:
        own = self.own.get(sheet.id)
        chosen = own or OwnRoll()
        read = _with_formula(self.read, seat.formula)
        read = read.updated(edge=_edge(read.edge, chosen.edge))
        if check := read.own_check(sheet):
            read = read.plus(chosen.extra.node) if chosen.extra else read
            made = read.made(check, sheet, self._difficulty(sheet), chosen.bonus, world.rulings)
            return Part(sheet, own, made, aim=self._aim(sheet))

        under = self.goal is not None and self.goal[0].startswith("<")
        node = _helped(read.ready(world.rulings, always=True, under=under), chosen, under=under)
        part = Part(sheet, own, node=node, is_check=read.is_check)
        if terms.rule is Rule.TOTAL:
            return part
        target = self._target(sheet.numbers)
        return replace(part, target=target, bands=terms.bands, aim=self._aim(sheet))

    @property
    def _rule(self) -> Rule:
        return self.rule or Rule.EACH

    def _ordered(self, world: World, report: Report, totals: Mapping[int, int]) -> Resolution:
        name = tr("Turn order #{number}", number=world.number)
        order = TurnOrder(name=name, action=world.number)
        return Resolution(report, [order.joined(totals)])

    def _read(self, request: Request) -> Self:
        read, goal = reading.roll_and_goal(request, self.meant or self.roll, self.target)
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

    def _aim(self, sheet: Sheet) -> str:
        """A member's target in words, if it rests on their own stats."""
        if not (self.goal and stats_in(self.goal[1].node)):
            return ""
        sign, formula = self.goal
        result = roll(formula.node, TypedDice(()), sheet.numbers)
        number = wording.amount(result.value)
        told = tr("target: {target}", target=wording.wanted(sign, number) if sign else number)
        return dots(told, *wording.remarks(result))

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


def _with_formula(read: Expression, formula: str | None) -> Expression:
    """A call's roll, with a member's own formula in place of all but the dice."""
    if not formula:
        return read
    dice = [(sign, each) for sign, each in expression.terms(read.node) if pools(each)]
    own = expression.terms(expression.of_formula(Formula.of(formula)))
    return read.updated(text=str(expression.of_terms(dice + own)))


def _helped(node: Node, own: OwnRoll, *, under: bool) -> Node:
    """A roll with a player's bonus. A bonus helps, so it comes off a total that must stay under."""
    bonus = expression.terms(own.extra.node) if own.extra else []
    if own.bonus:
        bonus.append(("+" if own.bonus > 0 else "-", Number(str(abs(own.bonus)))))
    if under:
        bonus = [("-" if sign == "+" else "+", each) for sign, each in bonus]
    return expression.of_terms(expression.terms(node) + bonus) if bonus else node


def _edge(called: Edge | None, own: Edge | None) -> Edge | None:
    """Combine the call's advantage or disadvantage with a player's. Opposites cancel."""
    return None if called and own and called is not own else called or own
