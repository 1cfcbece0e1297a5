"""/roll: any dice, at once."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from pydantic import Field

from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Option, Resolution, World
from bot.core.prompts import Prompt
from bot.model.report import Line, Report
from bot.store.request import Request
from rules.dice import Dice, RandomDice
from rules.errors import Refusal
from rules.formula import LONGEST
from rules.language import tr
from rules.numbers import written

MOST_TIMES = 50
_FORM = "Dice"


def _read(request: Request, setup: ActionKind, typed: str) -> str:
    if len(dice := " ".join(typed.split())) > LONGEST:
        raise Refusal(tr("Dice may have {most} characters at most. Shorten them.", most=LONGEST))
    return dice


class FreeRoll(ActionKind):
    """Dice, with any label after them."""

    TAG = "roll"
    TITLE = "Roll"
    COMMON = ("secret",)
    AT_ONCE = True
    OPTIONS = {
        "dice": Option(
            "Dice",
            Prompt("Like: 2d6+3, or 4d6kh3 for the rum"),
            _read,
            required=True,
            form=_FORM,
            term=False,
        ),
        "times": replace(
            options.number("Times", "How many times. Default: 1", _FORM, 1, MOST_TIMES), term=False
        ),
    }

    dice: str = Field(default="", max_length=LONGEST)
    times: int | None = Field(default=None, ge=1, le=MOST_TIMES)

    def things(self) -> Iterable[int]:
        return ()

    def preview(self, world: World) -> Report:
        self.resolve(world, RandomDice(world.simulator()))
        return Report(headline=self.dice)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        from bot.features.rolls import notation

        label, rolls = notation.rolled(self.dice, self.times or 1, dice)
        totals = ", ".join(written(total) for total, _ in rolls)
        lines = tuple(Line(text=working) for _, working in rolls)
        return Resolution(Report(headline=f"{totals[:300]} {label}".strip(), lines=lines))

    def again(self, world: World) -> Self:
        return self
