"""The call of those who roll into a turn order that is under way."""

from collections.abc import Iterable, Mapping

from bot.core import lookup
from bot.core.actions.kind import Resolution
from bot.core.actions.roster import require_roller
from bot.core.actions.world import World
from bot.features.calls import cards
from bot.features.calls.actions import Call
from bot.features.calls.model import TurnOrder
from bot.model.base import Id
from bot.model.report import Line, Report
from bot.model.sheet import Sheet
from bot.store.request import Request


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
