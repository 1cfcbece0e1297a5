"""/roll: any dice, at once."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from bot.core import checks, lookup, members, targets
from bot.core import dice as typed_dice
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.option import Option
from bot.core.actions.roster import require_roller
from bot.core.actions.world import World
from bot.core.dice import Expression
from bot.core.outcomes import Aftermath
from bot.core.prompts import Prompt
from bot.core.targets import Goal, Wanted
from bot.core.verbs import APPLY
from bot.features.rolls import cards, making
from bot.model.action import Action, Offers, State, Total
from bot.model.base import Id
from bot.model.purse import LARGEST_COUNT
from bot.model.reply import Button
from bot.model.report import Report
from bot.model.rulings import Setting
from bot.model.sheet import Sheet
from bot.store import actions, things
from bot.store.request import Request
from rules.check import UNJUDGED, Check, Rolled
from rules.dice import Dice, RandomDice
from rules.errors import listing
from rules.language import marked, tr
from rules.names import fold
from rules.notation import parsing, wording
from rules.notation.expression import stats_in
from rules.notation.rolling import THE_ROLLER, Budget
from rules.plain import Compared, PlainDice

MOST_TIMES = 50
_WORK_OF_A_LINE = 6
_FORM = marked("Dice")


def _read_character(request: Request, setup: ActionKind, typed: str) -> int | None:
    if typed:
        return members.one(request, Sheet, typed).id
    return next((sheet.id for sheet in things.owned(request, Sheet, request.caller.user)), None)


def _complete(request: Request, typed: str) -> list[str]:
    """The caller's last rolls, and then their macros and stats. Enter keeps what was typed."""
    mine = (
        action
        for action in actions.latest(request, 30)
        if action.opened.user == request.caller.user and action.kind == FreeRoll.TAG
    )
    rolled = (
        str(action.setup.get("settled") or action.setup["dice"])
        for action in mine
        if request.gm or not action.secret
    )
    last = list(dict.fromkeys(dice for dice in rolled if fold(typed) in fold(dice)))[:5]
    return [typed, *last, *typed_dice.complete(request, typed)]


class FreeRoll(ActionKind):
    """One roll or several.

    Attributes:
        settled: The dice with the answers to any questions written in, if that changed them.
        rolls: What the dice were read as.
        goal: What `target` was read as, unless that is a game's `named_target`.
    """

    TAG = "roll"
    TITLE = "Roll"
    COMMON = ("task", "rolled", "secret")
    AT_ONCE = True
    OPTIONS = {
        "dice": Option(
            "Dice",
            Prompt("Like: 2d6+3, or 1d20 + Stealth adv, or 4d6kh3 for the rum", _complete),
            lambda request, setup, typed: " ".join(typed.split()),
            required=True,
            form=_FORM,
            term=False,
        ),
        "times": replace(
            options.number("Times", "How many times. Default: 1", _FORM, 1, MOST_TIMES), term=False
        ),
        "character": replace(
            options.character(
                "Character", "Whose stats and macros. Default: your active character", _FORM, Sheet
            ),
            read=_read_character,
        ),
        "target": Option(
            "Target",
            Prompt(
                "Like: 15, or <= Spot Hidden, or the game's Difficulty. Default: none",
                targets.complete,
            ),
            lambda request, setup, typed: targets.tidied(typed),
            form=_FORM,
        ),
    }

    dice: str = Field(default="", max_length=typed_dice.LONGEST)
    times: int | None = Field(default=None, ge=1, le=MOST_TIMES)
    character: Id | None = None
    settled: str = Field(default="", max_length=parsing.LONGEST)
    rolls: tuple[Expression, ...] = ()
    target: str | None = None
    goal: Goal | None = None
    named_target: str = ""

    def things(self) -> Iterable[int | None]:
        return (self.character,)

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        if "dice" in typed:
            text = typed_dice.settled(
                request, setup.dice, setup._sheet(World.load(request, setup.things()))
            )
            setup = setup.updated(settled="" if text == setup.dice else text)
        return setup.renewed(request) if typed.keys() - {"times"} else setup

    def renewed(self, request: Request) -> Self:
        sheet = self._sheet(World.load(request, self.things()))
        rolls = typed_dice.read(request, self.settled or self.dice, sheet, stored=True)
        goal, named = targets.read(request, self.target, sheet)
        return self.updated(rolls=rolls, goal=goal, named_target=named)

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        reads = making.names_stats(self.rolls, self._wanted)
        if reads and not self.character:
            lookup.active(request, Sheet, request.caller.user, "character")
        if reads or typed.get("character"):
            return self
        of_file = making.may_follow_file(self.rolls, things.rulings(request))
        return self if of_file else self.updated(character=None)

    def permit(self, request: Request) -> None:
        if sheet := self._sheet(World.load(request, self.things())):
            require_roller(request, sheet)

    def settings(self, world: World) -> Iterator[Setting[Any]]:
        if sheet := self._sheet(world):
            for roll in self.rolls:
                if stats_in(roll.node):
                    yield from checks.settings(roll, type(sheet), world.rulings)

    def preview(self, world: World) -> Report:
        self.resolve(world, RandomDice(world.simulator()))
        return Report(headline=self.dice)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        sheet, budget = self._sheet(world), Budget()
        who = sheet.label if sheet else THE_ROLLER
        each = making.each(self.rolls, self._wanted, sheet, world.rulings)
        made = [(_label(roll, check), check) for roll, check in zip(self.rolls, each, strict=True)]
        fell: list[cards.Fell] = []
        for label, check in made * (self.times or 1):
            budget.spend(_WORK_OF_A_LINE)
            fell.append(cards.Fell(label, check.roll(dice, who, budget)))
        totals = [
            Total(amount=amount, label=label[:40].strip())
            for label, rolled in fell
            if (amount := _to_apply(rolled))
        ]
        aftermath = Aftermath(world, dice)
        for _, rolled in fell:
            aftermath.of_roll(sheet, rolled.outcome)
        _, own_target = self._wanted.aim(sheet, world.rulings)
        report = cards.result(fell, sheet, own_target)
        return aftermath.added_to(Resolution(report, offers=Offers(totals=tuple(totals[-6:]))))

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Button]:
        if action.state is State.CONFIRMED and action.offers.totals:
            yield APPLY.button(tr("Apply to…"), action.number)
            if names := listing(list(action.offers.sides.values()), most=3):
                told = tr("Applied to {names}", names=names)
                yield APPLY.button(told, action.number, -1, disabled=True)

    def again(self, world: World) -> Self:
        return self

    @property
    def _wanted(self) -> Wanted:
        return Wanted(self.goal, self.named_target)

    def _sheet(self, world: World) -> Sheet | None:
        return world.get(Sheet, self.character) if self.character else None


def _label(roll: Expression, check: Check) -> str:
    """Its own, or else the formula, which the dice of a game's check do not show."""
    shows_its_terms = isinstance(check, PlainDice | Compared) or not stats_in(roll.node)
    if not (roll.label or shows_its_terms):
        return wording.typed(roll.node)
    return roll.label


def _to_apply(rolled: Rolled) -> int:
    """The total that Apply to… offers, or 0.

    Whoever has counters makes no difference, or the button would tell players of NPCs.
    """
    total = int(rolled.total or 0)
    return total if rolled.outcome == UNJUDGED and 0 < total <= LARGEST_COUNT else 0
