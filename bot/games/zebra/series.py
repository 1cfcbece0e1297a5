"""Actions that follow one another: the rounds of a battle, and of a contest with `first_to`."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field

from bot.core.actions import confirming, opening
from bot.core.actions.kind import ActionKind, Resolution, World, setup_of
from bot.core.actions.opening import Opening
from bot.core.actions.roster import Roster
from bot.games.zebra.model import ZebraSheet
from bot.model.action import Action, Location, Offers
from bot.model.base import Id
from bot.model.thing import Thing
from bot.store import actions
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

MOST_UNDER_WAY = 100


class Series(Thing):
    """A battle or a contest. Each round changes `played`, so none is undone before a later one."""

    TAG = "zebra.series"
    FAMILY = "series of rounds"
    MOST = 10**6

    played: Id = 1


class Round(Roster):
    """One round. The first makes the `series`, and confirming any opens the next."""

    SHEET = ZebraSheet

    series: Id | None = None
    round: int = Field(default=1, ge=1)

    def stage(self) -> str:
        return tr("round {number}", number=self.round)

    def renewed(self, request: Request) -> Self:
        return self.updated(series=None, round=1)

    def permit(self, request: Request) -> None:
        if not self.series and len(under_way(request, type(self))) >= MOST_UNDER_WAY:
            raise Refusal(
                tr(
                    "A campaign may have {most} of these under way at most. End one first.",
                    most=MOST_UNDER_WAY,
                )
            )

    def out_of_turn(self, world: World) -> Iterator[str]:
        """What is missing if another card has played this round, or the one before is undone."""
        series = self.series and world.get(Series, self.series, even_gone=True)
        if series and (series.gone or series.played != self.round - 1):
            yield tr(
                "This is not the round that comes next. Cancel this card: /pending lists the "
                "others."
            )

    def played(self, world: World) -> Series:
        """The series, once this round is over."""
        if self.series:
            return world.get(Series, self.series).updated(played=self.round)
        return Series(name=f"#{world.number}")

    def after_confirming(self, request: Request, action: Action, done: Resolution) -> None:
        series = next((it.id for it in done.changed if isinstance(it, Series)), None)
        self._withdraw(request, series, self.round)
        if done.sequel:
            sequel = _open_after(
                request, action, done.sequel.updated(series=series, round=self.round + 1)
            )
            actions.put(request, action.updated(followed_by=sequel.number))

    def after_undoing(self, request: Request, action: Action, *, corrected: bool) -> None:
        """The next round is cancelled, and this one opens again unless an earlier one will."""
        if not action.followed_by and not self.series:
            return
        if action.followed_by and isinstance(
            sequel := setup_of(request, actions.get(request, action.followed_by)), Round
        ):
            self._withdraw(request, sequel.series, sequel.round)
        if not (corrected or any(self.out_of_turn(self.world(request, action.number)))):
            _open_after(request, action, self)

    def _withdraw(self, request: Request, series: int | None, number: int) -> None:
        for action in actions.watching(request, [series] if series else []):
            if action.setup.get("round") == number and action.setup.get("series") == series:
                confirming.withdraw(request, action.updated(offers=Offers()))


def under_way(request: Request, kind: type[Round]) -> list[Action]:
    """The open rounds of one kind."""
    return [it for it in actions.all_open(request) if it.kind == kind.TAG]


def _open_after(request: Request, last: Action, setup: ActionKind) -> Action:
    """Open the next round in the last one's channel and scene, whoever confirmed that."""
    return opening.open_with(
        request,
        setup,
        Opening(last.task, secret=last.secret),
        lenient=True,
        gm_set=last.gm_set,
        scene=last.scene,
        room=last.room,
        by_player=False,
        offers=Offers(resume=True),
        place=Location(last.place.channel or request.caller.channel),
    )
