"""A game's own check command."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from bot.cards import checks, signs
from bot.cards.phrases import dots, to_succeed, working
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.roster import require_roller
from bot.core.actions.world import World
from bot.core.game_checks import GameCheck
from bot.model.base import Id
from bot.model.report import Line, Report
from bot.model.rulings import Setting
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.check import Asked, Check, Rolled
from rules.dice import Dice
from rules.language import tr
from rules.notation.odds import Exact
from rules.notation.rolling import Budget
from rules.scored import ScoreCheck


class Solo(ActionKind):
    """One character's check, which their player may roll without a GM.

    A game gives its `CHECK`, options in its own words, and `asked`, which reads them.
    """

    TITLE = "Check"
    AT_ONCE = True
    COMMON = ("task", "rolled", "secret")
    CHECK: ClassVar[GameCheck]

    character: Id | None = None

    @abstractmethod
    def asked(self, world: World) -> Asked:
        """What its options ask of the check."""

    def rewarded(self, sheet: Any, rolled: Rolled) -> tuple[Sheet, str]:  # noqa: ANN401
        """The sheet after the roll, and in words whatever that has earned."""
        return sheet, ""

    def things(self) -> Iterable[int | None]:
        return (self.character,)

    def settings(self, world: World) -> Iterable[Setting[Any]]:
        return self.CHECK.settings

    def permit(self, request: Request) -> None:
        require_roller(
            request, World.load(request, self.things()).get(Sheet, self.character, even_gone=True)
        )

    def remarks(self, world: World) -> Iterator[Line]:
        sheet = world.get(Sheet, self.character, even_gone=True)
        if sheet.out:
            yield Line(
                text=tr(
                    "⚠️ {name} is {out}. The GM decides whether this counts.",
                    name=sheet.name,
                    out=sheet.out,
                )
            )

    def preview(self, world: World) -> Report:
        sheet, check = self._check(world)
        assert isinstance(check, ScoreCheck)  # No option puts dice on top of it.
        chance = check.odds(Exact()).success
        line = Line(
            sheet.name, check.aim(), working(check.score), of=sheet.name, sign=signs.bar(chance)
        )
        return Report(headline=to_succeed(chance), lines=(line,))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        sheet, check = self._check(world)
        rolled = check.roll(dice, sheet.label, Budget())
        after, earned = self.rewarded(sheet, rolled)
        line = Line(
            sheet.name,
            dots(checks.dice(rolled), *rolled.remarks, *rolled.tags, earned),
            checks.working(rolled),
            of=sheet.name,
            sign=checks.sign(rolled.outcome),
        )
        headline = tr("{label}: {value}", label=sheet.name, value=rolled.outcome.worded())
        report = Report(headline=headline, lines=(line,), tone=checks.tone(rolled.outcome))
        return Resolution(report, [after] if after != sheet else [])

    def _check(self, world: World) -> tuple[Sheet, Check]:
        sheet = world.get(self.CHECK.system, self.character)
        return sheet, self.CHECK.make(sheet, self.asked(world), world.rulings)
