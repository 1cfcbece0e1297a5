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
from bot.features.rolls import cards
from bot.model.action import TOTAL, Action, State
from bot.model.base import Id
from bot.model.own_check import OwnCheck
from bot.model.purse import LARGEST_COUNT
from bot.model.reply import Button
from bot.model.report import Report
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from bot.store import actions, stat_counts, things
from bot.store.request import Request
from rules.dice import Dice, RandomDice
from rules.errors import Refusal
from rules.language import marked, tr
from rules.names import fold
from rules.notation import wording
from rules.notation.expression import as_formula, pools, stats_in
from rules.notation.parsing import parse
from rules.notation.rolling import THE_ROLLER, Budget, Result, roll

MOST_TIMES = 50
_WORK_OF_A_LINE = 6
_FORM = marked("Dice")


def _read_character(request: Request, setup: ActionKind, typed: str) -> int | None:
    if typed:
        return members.one(request, Sheet, typed).id
    return next((it.id for it in things.owned(request, Sheet, request.caller.user)), None)


def _complete(request: Request, typed: str) -> list[str]:
    """The caller's last rolls, and then their macros and stats. Enter keeps what was typed."""
    mine = (it for it in actions.latest(request, 30) if it.opened.user == request.caller.user)
    last = [
        str(it.setup["dice"])
        for it in mine
        if it.kind == FreeRoll.TAG and (request.gm or not it.secret)
    ]
    last = list(dict.fromkeys(it for it in last if fold(typed) in fold(it)))[:5]
    return [typed, *last, *typed_dice.complete(request, typed)]


class FreeRoll(ActionKind):
    """One roll or several. The first release stored no `rolls`, but only the `dice` as typed."""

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
    rolls: tuple[Expression, ...] = ()
    applies: bool = False

    def things(self) -> Iterable[int | None]:
        return (self.character,)

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        return setup.renewed(request) if typed.keys() - {"times"} else setup

    def renewed(self, request: Request) -> Self:
        rolls = typed_dice.read(request, self.dice, self._sheet(self.world(request, 0)))
        return self.updated(
            rolls=rolls, applies=bool(stat_counts.used(request, Sheet, counters=True))
        )

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        reads = any(stats_in(it.node) for it in self.rolls)
        if reads and not self.character:
            lookup.active(request, Sheet, request.caller.user, "character")
        return self if reads or typed.get("character") else self.updated(character=None)

    def permit(self, request: Request) -> None:
        if sheet := self._sheet(self.world(request, 0)):
            require_roller(request, sheet)

    def settings(self, world: World) -> Iterator[Setting[Any]]:
        for each in (it for it in self.rolls if stats_in(it.node) and not pools(it.node)):
            check = each.own_check(self._sheet(world))
            yield from check.SETTINGS if check else [DICE]

    def preview(self, world: World) -> Report:
        self.resolve(world, RandomDice(world.simulator()))
        return Report(headline=self.dice)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        sheet, budget = self._sheet(world), Budget()
        rolls = self.rolls or [
            Expression(text=str(it.node), label=it.label) for it in parse(self.dice)
        ]
        # The first release's dice were the roller's, and Correct must find them under that key.
        stats, who = (sheet.numbers, sheet.label) if sheet else ({}, THE_ROLLER)
        fell: list[cards.Fell] = []
        ready = [(it, own_check(it, sheet, world.rulings), it.ready(world.rulings)) for it in rolls]
        for each, check, node in ready * (self.times or 1):
            budget.spend(_WORK_OF_A_LINE)
            if check:
                budget.spend(50, dice=2)
                fell.append((each.label or wording.typed(each.node), check.roll(dice)))
            else:
                fell.append((each.label, roll(node, dice, stats, who, budget)))
        offers = [
            f"{TOTAL}{it.total} {label[:40]}".strip()
            for label, it in (fell if self.applies else ())
            if isinstance(it, Result) and it.succeeded is None and 0 < it.total <= LARGEST_COUNT
        ]
        return Resolution(cards.result(fell, sheet), offers=offers[-6:])

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Button]:
        if action.state is State.CONFIRMED and any(it.startswith(TOTAL) for it in action.offers):
            yield Button(tr("Apply to…"), "apply", (action.number,))

    def again(self, world: World) -> Self:
        return self

    def _sheet(self, world: World) -> Sheet | None:
        return world.get(Sheet, self.character) if self.character else None


def own_check(roll: Expression, sheet: Sheet | None, rulings: Rulings) -> OwnCheck | None:
    """The game's own check that a roll stands for, if any, at its usual difficulty."""
    if not (check := roll.own_check(sheet)):
        return None
    if sheet and check.NEEDS_TARGET:
        raise Refusal(
            tr(
                "A check in {game} needs a difficulty. Use the game's own check command, or /call.",
                game=tr(sheet.GAME),
            )
        )
    return check(sheet, as_formula(roll.node), None, 0, rulings)
