"""/roll: any dice, at once."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from bot.core import dice as typed_dice
from bot.core import lookup, members
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Option, Resolution, World
from bot.core.actions.roster import require_roller
from bot.core.dice import DICE, Expression
from bot.core.prompts import Prompt
from bot.core.verbs import APPLY
from bot.features.rolls import cards
from bot.model.action import Action, Offers, State, Total
from bot.model.base import Id
from bot.model.own_check import OwnCheck
from bot.model.purse import LARGEST_COUNT
from bot.model.reply import Button
from bot.model.report import Report
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from bot.store import actions, things
from bot.store.request import Request
from rules.dice import Dice, RandomDice
from rules.errors import Refusal
from rules.language import marked, tr
from rules.names import fold
from rules.notation import parsing, wording
from rules.notation.expression import stats_in
from rules.notation.rolling import THE_ROLLER, Budget, Result, roll

MOST_TIMES = 50
_WORK_OF_A_LINE = 6
_WORK_OF_A_CHECK = 50
_FORM = marked("Dice")


def _read_character(request: Request, setup: ActionKind, typed: str) -> int | None:
    if typed:
        return members.one(request, Sheet, typed).id
    return next((it.id for it in things.owned(request, Sheet, request.caller.user)), None)


def _complete(request: Request, typed: str) -> list[str]:
    """The caller's last rolls, and then their macros and stats. Enter keeps what was typed."""
    mine = (it for it in actions.latest(request, 30) if it.opened.user == request.caller.user)
    last = [
        str(it.setup.get("settled") or it.setup["dice"])
        for it in mine
        if it.kind == FreeRoll.TAG and (request.gm or not it.secret)
    ]
    last = list(dict.fromkeys(it for it in last if fold(typed) in fold(it)))[:5]
    return [typed, *last, *typed_dice.complete(request, typed)]


class FreeRoll(ActionKind):
    """One roll or several. The first release stored no `rolls`, but only the `dice` as typed.

    Attributes:
        settled: The dice with the answers to any questions written in, if that changed them.
        applies: Whether any sheet had a counter. Older rolls store it, and nothing reads it.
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
    }

    dice: str = Field(default="", max_length=typed_dice.LONGEST)
    times: int | None = Field(default=None, ge=1, le=MOST_TIMES)
    character: Id | None = None
    settled: str = Field(default="", max_length=parsing.LONGEST)
    rolls: tuple[Expression, ...] = ()
    applies: bool = False

    def things(self) -> Iterable[int | None]:
        return (self.character,)

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        if "dice" in typed:
            text = typed_dice.settled(request, setup.dice, setup._sheet(setup.world(request, 0)))
            setup = setup.updated(settled="" if text == setup.dice else text)
        return setup.renewed(request) if typed.keys() - {"times"} else setup

    def renewed(self, request: Request) -> Self:
        sheet = self._sheet(self.world(request, 0))
        rolls = typed_dice.read(request, self.settled or self.dice, sheet, stored=True)
        return self.updated(rolls=rolls)

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        reads = any(stats_in(it.node) for it in self.rolls)
        if reads and not self.character:
            lookup.active(request, Sheet, request.caller.user, "character")
        return self if reads or typed.get("character") else self.updated(character=None)

    def permit(self, request: Request) -> None:
        if sheet := self._sheet(self.world(request, 0)):
            require_roller(request, sheet)

    def settings(self, world: World) -> Iterator[Setting[Any]]:
        for each in filter(_is_check, self.rolls):
            check = each.own_check(self._sheet(world))
            yield from check.SETTINGS if check else [DICE]

    def preview(self, world: World) -> Report:
        self.resolve(world, RandomDice(world.simulator()))
        return Report(headline=self.dice)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        sheet, budget = self._sheet(world), Budget()
        rolls = self.rolls or [
            Expression(text=str(it.node), label=it.label) for it in parsing.parse(self.dice)
        ]
        # The first release's dice were the roller's, and Correct must find them under that key.
        stats, who = (sheet.numbers, sheet.label) if sheet else ({}, THE_ROLLER)
        fell: list[cards.Fell] = []
        ready = [
            (
                each,
                own_check(each, sheet, world.rulings),
                each.ready(world.rulings),
                _is_check(each),
            )
            for each in rolls
        ]
        for each, check, node, is_check in ready * (self.times or 1):
            budget.spend(_WORK_OF_A_LINE)
            if check:
                budget.spend(_WORK_OF_A_CHECK * (4 if each.on_check else 1), dice=2)
                fell.append(cards.Fell(each.label or wording.typed(each.node), check.roll(dice)))
            else:
                fell.append(cards.Fell(each.label, roll(node, dice, stats, who, budget), is_check))
        totals = [
            Total(amount=each.result.total, label=each.label[:40].strip())
            for each in fell
            if isinstance(each.result, Result) and _can_be_applied(each.result)
        ]
        return Resolution(cards.result(fell, sheet), offers=Offers(totals=tuple(totals[-6:])))

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Button]:
        if action.state is State.CONFIRMED and action.offers.totals:
            yield APPLY.button(tr("Apply to…"), action.number)

    def again(self, world: World) -> Self:
        return self

    def _sheet(self, world: World) -> Sheet | None:
        return world.get(Sheet, self.character) if self.character else None


def _is_check(roll: Expression) -> bool:
    return roll.is_check and bool(stats_in(roll.node))


def _can_be_applied(result: Result) -> bool:
    """Whoever has counters makes no difference, or the button would tell players of NPCs."""
    return result.succeeded is None and 0 < result.total <= LARGEST_COUNT


def own_check(roll: Expression, sheet: Sheet | None, rulings: Rulings) -> OwnCheck | None:
    """The game's own check that a roll stands for, if any, at its usual difficulty."""
    if not (sheet and (check := roll.own_check(sheet))):
        return None
    if check.NEEDS_TARGET:
        raise Refusal(
            tr(
                "A check in {game} needs a difficulty. Use the game's own check command, or /call.",
                game=tr(sheet.GAME),
            )
        )
    return roll.made(check, sheet, None, 0, rulings)
