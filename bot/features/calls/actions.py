"""A call, and the latecomers to a turn order."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from bot.cards.phrases import dots
from bot.core import checks, lookup, members, questions
from bot.core import dice as typed_dice
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.option import Option
from bot.core.actions.own_dice import OwnDice, takes_rolls
from bot.core.actions.roster import member_list, require_roller
from bot.core.actions.world import World
from bot.core.checks import NO_CHOICE, Aim, Choice
from bot.core.dice import Expression
from bot.core.prompts import Prompt
from bot.features.calls import cards, reading, turns
from bot.features.calls.model import TurnOrder
from bot.features.calls.parts import Part, Prospects, Terms
from bot.features.calls.verbs import CALL_NEW, CALL_WITH
from bot.model.action import Action
from bot.model.base import Id
from bot.model.party import Seat
from bot.model.reply import Control
from bot.model.report import Line, Report
from bot.model.rulings import Setting
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.calls import Rule
from rules.dice import Dice, RandomDice, TypedDice
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, tr
from rules.notation import expression, wording
from rules.notation.expression import pools, stats_in
from rules.notation.rolling import roll
from rules.scales import BARE, Bands, Scale, Target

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
        goal: What `target` was read as, unless that is a game's `named_target`.
        chosen: What members have rolled with.
    """

    TAG = "call"
    TITLE = "Call"
    SHEET = Sheet
    FINISHES_ITSELF = True
    SHEET_FORM = CALL_NEW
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
    named_target: str = ""
    bands: str | None = None
    rule: Rule | None = None
    chosen: dict[Id, Choice] = Field(default_factory=dict)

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
            return setup.updated(own={}, chosen={})
        return setup

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        if typed.get("members"):
            return super().completed(request, typed)
        everyone = members.seats(request, Sheet, "everyone")
        return self.updated(members=tuple(seat.updated(by_gm=False) for seat in everyone))

    def afresh(self) -> Self:
        return super().afresh().updated(chosen={})

    def renewed(self, request: Request) -> Self:
        return super().renewed(request)._read(request)

    def choosing(self, sheet: Sheet, choice: Choice) -> Self:
        """With what a member is about to roll with. One who has rolled keeps what they had."""
        if sheet.id in self.own or choice == NO_CHOICE:
            return self
        return self.updated(chosen=self.chosen | {sheet.id: choice})

    def permit(self, request: Request) -> None:
        if not request.gm and World.load(request, self.things()).npcs:
            request.require_gm(tr("Only a GM may call a roll of an NPC."))
        super().permit(request)

    def stats_used(self) -> Iterable[str]:
        return [*stats_in(self.read.node), *self._stats_of_goal]

    def settings(self, world: World) -> Iterable[Setting[Any]]:
        rolls = dict.fromkeys(
            (type(sheet), seat.formula) for seat, sheet in self.taking_part(world)
        )
        return {
            setting.name: setting
            for system, formula in rolls
            for setting in checks.settings(_with_formula(self.read, formula), system, world.rulings)
        }.values()

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        buttons = list(super().buttons(action))
        if takes_rolls(action):
            buttons.insert(1, CALL_WITH.button(tr("Roll with…"), action.number))
        return iter(buttons)

    def missing(self, world: World) -> Iterator[str]:
        if not (parts := self._parts(world)):
            yield from super().missing(world)
        elif self._lacks_target(world, parts):
            yield tr("This needs a target. Set one in the Roll form, under Manage.")

    def preview(self, world: World) -> Report:
        if not (parts := self._parts(world)):
            return Report()
        parts[0].roll(RandomDice(world.simulator()))  # What cannot be rolled is refused now.
        prospects = Prospects.of(parts, self.standing(), world.simulator())
        report = cards.preview(prospects, self._terms(parts), world.squads)
        seated = {part.sheet.owner for part in parts}
        typing = [newcomer.name for newcomer in self.awaited if newcomer.user not in seated]
        return report.updated(lines=(*report.lines, *map(cards.newcomer, typing)))

    def roll_member(self, world: World, sheet: Sheet, dice: Dice) -> None:
        seat = next(seat for seat in self.members if seat.sheet == sheet.id)
        self._part(world, self._scale(), seat, sheet).roll(dice)

    def play(self, world: World, dice: Dice) -> Resolution:
        parts = self._parts(world)
        rolls = [part.roll(dice) for part in parts]
        report = cards.result(parts, rolls, self._terms(parts), world.squads)
        if self._rule is not Rule.ORDER:
            return Resolution(report)
        totals = {
            part.sheet.id: int(rolled.total or 0) for part, rolled in zip(parts, rolls, strict=True)
        }
        return self._ordered(world, report, totals)

    def after_confirming(self, request: Request, action: Action, done: Resolution) -> None:
        for order in done.changed:
            if isinstance(order, TurnOrder) and action.correction and order.action == action.number:
                turns.take_over(request, order, action.correction.of)

    @property
    def _rule(self) -> Rule:
        return self.rule or Rule.EACH

    @property
    def _has_target(self) -> bool:
        return bool(self.goal or self.named_target)

    @property
    def _stats_of_goal(self) -> list[str]:
        return stats_in(self.goal.formula.node) if self.goal else []

    def _parts(self, world: World) -> list[Part]:
        """What each member who can take part rolls."""
        scale = self._scale()
        return [self._part(world, scale, seat, sheet) for seat, sheet in self.taking_part(world)]

    def _part(self, world: World, scale: Scale | None, seat: Seat, sheet: Sheet) -> Part:
        aim, told = self._aim(sheet, scale)
        choice = self.chosen.get(sheet.id, NO_CHOICE)
        read = _with_formula(self.read, seat.formula)
        check = checks.called(read, sheet, world.rulings, aim, choice)
        return Part(sheet, check, choice, told, has_dice=self.own.get(sheet.id) is not None)

    def _lacks_target(self, world: World, parts: list[Part]) -> bool:
        if self._has_target:
            return False
        judged = {part.judged for part in parts}
        # A bare total is no success to count, and neither better nor worse than one.
        if self._rule.counts_successes and False in judged:
            return True
        if self._rule.picks_one and judged == {True, False}:
            return True
        games = (
            checks.game_of(_with_formula(self.read, seat.formula), type(sheet), world.rulings)
            for seat, sheet in self.taking_part(world)
        )
        return True in judged and any(game and game.usage.needs_target for game in games)

    def _ordered(self, world: World, report: Report, totals: Mapping[int, int]) -> Resolution:
        name = tr("Turn order #{number}", number=world.number)
        order = TurnOrder(name=name, action=world.number)
        return Resolution(report, [order.joined(totals)])

    def _read(self, request: Request) -> Self:
        named = reading.named_target(request, self.target)
        target = None if named else self.target
        read, goal = reading.roll_and_goal(request, self.meant or self.roll, target)
        if named and goal:
            raise reading.two_targets()
        return self.updated(read=read, goal=goal, named_target=named)

    def _scale(self) -> Scale | None:
        """What each member's total is read on, if that is not their target."""
        rule, bands = self._rule, Bands.parse(self.bands) if self.bands else None
        if bands and self._has_target:
            raise Refusal(tr("Bands take the place of a target. Give one or the other."))
        if bands and rule.counts_successes:
            raise Refusal(
                tr("With bands there is no success to count. Use each, best, worst or total.")
            )
        if rule is Rule.ORDER and (bands or self._has_target):
            raise Refusal(tr("A turn order has no target or bands. Leave them out."))
        if rule is Rule.TOTAL and (self._stats_of_goal or self.named_target):
            raise Refusal(tr("A sum is held against a number, and not against anyone's stat."))
        return BARE if rule.needs_totals else bands

    def _terms(self, parts: list[Part]) -> Terms:
        if self.goal and self._rule is Rule.TOTAL:
            usual = "<=" if all(part.check.low_is_good for part in parts) else ">="
            number = roll(self.goal.formula.node, TypedDice(())).value
            return Terms(self._rule, Target(self.goal.sign or usual, number))
        return Terms(self._rule, Bands.parse(self.bands) if self.bands else BARE)

    def _aim(self, sheet: Sheet, scale: Scale | None) -> tuple[Aim, str]:
        """What a member is held against, and that in words if it rests on their own stats."""
        if not self.goal:
            return Aim(self.named_target or None, scale=scale), ""
        sign, formula = self.goal
        result = roll(formula.node, TypedDice(()), sheet.numbers)
        aim = Aim(result.value, sign, scale)
        if not self._stats_of_goal:
            return aim, ""
        number = wording.amount(result.value)
        told = tr("target: {target}", target=wording.wanted(sign, number) if sign else number)
        return aim, dots(told, *wording.remarks(result))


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
        if not request.gm:
            for sheet in self.seated:
                require_roller(request, lookup.by_id(request, Sheet, sheet))

    def players(self, world: World) -> Iterable[int]:
        return filter(None, (world.things[sheet].owner for sheet in self.seated))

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
    dice = [(sign, part) for sign, part in expression.terms(read.node) if pools(part)]
    own = expression.terms(expression.of_formula(Formula.of(formula)))
    return read.updated(text=str(expression.of_terms(dice + own)))
