"""The rounds of a battle, and of a contest with `first_to`.

The first round's card holds a whole setup, and confirming it makes the `Series`. A later card
stores only what was changed on it, and reads the rest from the series. Confirming it writes those
changes and the round's outcome into the series, as effects that the journal can take back.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Self, cast

from pydantic import Field, JsonValue

from bot.core import journal
from bot.core.actions import confirming, opening, replay
from bot.core.actions.kind import Resolution
from bot.core.actions.opening import Opening
from bot.core.actions.rounds import InRounds
from bot.core.actions.world import World
from bot.games.zebra import recap, round_changes
from bot.games.zebra.model import OUTSIDE_THE_RULES, ZebraSheet
from bot.games.zebra.round_changes import Changes, LaterRound, Unplayed
from bot.games.zebra.series import Opposition, Series
from bot.model.action import Action, Location, Offers, State
from bot.model.base import Id
from bot.model.effects import applied, inverses
from bot.store import actions, entries, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import marked, tr

MOST_UNDER_WAY = 100

_UNPLAYED = "unplayed"
_OUT_OF_TURN = marked(
    "This is not the round that comes next. Cancel this card: /pending lists the others."
)


class Round(InRounds):
    """One round, whole: what it starts from, with the changes that its card has.

    Attributes:
        series: The id of its series. A first round has none until it has been played.
        start: The series before this round, if it is a later one.
    """

    SHEET = ZebraSheet
    UNREAD = OUTSIDE_THE_RULES

    series: Id | None = None
    round: int = Field(default=1, ge=1)
    start: Series | None = Field(default=None, exclude=True)

    @classmethod
    @abstractmethod
    def state_in(cls, series: Series) -> Opposition | None:
        """The part of a series that this kind plays on."""

    @classmethod
    def portable(cls, changes: Changes) -> Changes:
        """Those of a card's changes that hold however the rounds before it went."""
        return changes

    def to_be_played(self) -> Self:
        """The setup as it is opened again after an undo."""
        return self

    @classmethod
    def of(cls, request: Request, action: Action) -> Self:
        _unplayed_after(action)  # An import learns here whether they can be read.
        if round_of(action) == 1:
            return cls.model_validate(_own_setup(action))
        stored = LaterRound.model_validate(_own_setup(action))
        return cls._read(stored, _start_of(request, action, stored.series))

    def stored(self, *, checked: bool = False) -> str:
        if not self.start:
            return super().stored(checked=checked)
        later = LaterRound(
            series=self.start.id, round=self.round, follows=self.start.last, changes=self._changes()
        )
        return later.stored(checked=checked)

    def arranged(self, world: World) -> Self:
        """Put the members in the order in which they will be read back."""
        if not self.start:
            return self
        return round_changes.applied(self._unchanged(self.start, self.round), self._changes())

    def stage(self) -> str:
        return tr("round {number}", number=self.round)

    def renewed(self, request: Request) -> Self:
        return self.updated(series=None, round=1, start=None)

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
        if self.series:
            series = world.get(Series, self.series, even_gone=True)
            played = 0 if series.gone else series.played
            if played != self.round - 1 or (played and series.over):
                yield tr(_OUT_OF_TURN)

    def played(self, world: World, *, over: bool) -> Series:
        """The series with this round counted. A first round that is played anew brings it back."""
        series = Series(name=f"#{world.number}")
        if self.series:
            series = world.get(Series, self.series, even_gone=True)
        return series.updated(gone=False, played=self.round, last=world.number, over=over)

    def after_confirming(self, request: Request, action: Action, done: Resolution) -> None:
        """Open the next round. It takes over whatever this one has left without a card."""
        series = next((thing for thing in done.changed if isinstance(thing, Series)), None)
        if not series:
            return
        if series.gone:  # It was replayed with the numbers as they were, but round 1 is undone.
            raise Refusal(tr(_OUT_OF_TURN))
        action = actions.put(request, action.updated(setup=action.setup | {"series": series.id}))
        corrected = actions.get(request, action.correction.of) if action.correction else None
        waiting = _withdraw(request, series.id, self.round, corrected)
        found = self._left_over(request, action, corrected, waiting) if corrected else ()
        left_over = [kept for changes in found if (kept := dict(self.portable(changes)))]
        if series.over:
            if left_over:
                unplayed = Unplayed(changes=tuple(left_over)).model_dump(mode="json")
                actions.put(request, action.updated(setup=action.setup | {_UNPLAYED: unplayed}))
            return
        setup = self._unchanged(series, self.round + 1)
        for changes in left_over:
            setup = round_changes.applied(setup, changes)
        _open_after(request, action, setup.to_be_played(), corrected)

    @classmethod
    def reopen(cls, request: Request, undone: Sequence[Action], corrected: Action | None) -> None:
        """The earliest round opens again, with the moves and the members of the later ones."""
        by_series: dict[int, list[Action]] = {}
        for action in undone:
            recap.shorten(request, action)
            if (series := _series_of(action)) and not (
                corrected and _series_of(corrected) == series
            ):
                by_series.setdefault(series, []).append(action)
        for series, (first, *later) in by_series.items():
            waiting = _withdraw(request, series, round_of(first) + 1, first)
            setup = cls.of(request, first.updated(state=State.OPEN, correction=None))
            left_over = list(_unplayed_after(first))
            for action in (*later, *waiting):
                left_over += (_changes_of(action), *_unplayed_after(action))
            for changes in left_over:
                setup = round_changes.applied(setup, cls.portable(changes))
            _open_after(request, first, setup.to_be_played(), first)

    @classmethod
    def _unchanged(cls, start: Series, number: int) -> Self:
        state = dict(cls.state_in(start) or ())
        return cls().updated(**state, series=start.id, round=number, start=start)

    @classmethod
    def _read(cls, stored: LaterRound, start: Series) -> Self:
        changes = stored.changes if stored.follows == start.last else cls.portable(stored.changes)
        return round_changes.applied(cls._unchanged(start, stored.round), changes)

    def _changes(self) -> Changes:
        assert self.start
        return round_changes.between(self._unchanged(self.start, self.round), self)

    def _left_over(
        self, request: Request, correction: Action, corrected: Action, waiting: Sequence[Action]
    ) -> Iterator[Changes]:
        """The changes of the later rounds that a correction has undone, and of the open one."""
        assert correction.correction
        for entry_id in correction.correction.undoes:
            entry = request.unit.entries.get(entry_id)
            undone = actions.get(request, entry.play.action) if entry and entry.play else None
            if undone and _series_of(undone) == self.series:
                if undone.number != corrected.number:
                    yield _changes_of(undone)
                yield from _unplayed_after(undone)
        for card in waiting:
            if round_of(card) == self.round:
                # It stood in for the round that has been replayed, and so has its changes too.
                yield round_changes.between(self._beside(corrected), self._beside(card))
            else:
                yield _changes_of(card)

    def _beside(self, other: Action) -> Self:
        """Another card for this same round."""
        if self.start:
            return self._read(LaterRound.model_validate(_own_setup(other)), self.start)
        return self.model_validate(_own_setup(other))


def under_way(request: Request, kind: type[Round]) -> list[Action]:
    """The open rounds of one kind."""
    return [action for action in actions.all_open(request) if action.kind == kind.TAG]


def round_of(action: Action) -> int:
    """Which round an action is."""
    return cast("int", action.setup.get("round", 1))


def _series_of(action: Action) -> int | None:
    return cast("int | None", action.setup.get("series"))


def _changes_of(action: Action) -> Changes:
    return cast("Changes", action.setup.get("changes", {}))


def _unplayed_after(action: Action) -> Sequence[Changes]:
    return Unplayed.model_validate(action.setup.get(_UNPLAYED, {})).changes


def _own_setup(action: Action) -> dict[str, JsonValue]:
    return {name: value for name, value in action.setup.items() if name != _UNPLAYED}


def _start_of(request: Request, action: Action, key: int) -> Series:
    """The series that a later round starts from, or that it started from when it was played."""
    series = things.by_ids(request, [key]).get(key)
    if not isinstance(series, Series):  # An import has not come to it yet.
        return Series(id=key, name="", gone=True)
    if action.state is State.OPEN and action.correction:
        undone = (effect for entry in replay.standing(request, action) for effect in entry.effects)
        steps = inverses([effect for effect in undone if effect.thing == key])
        series = replay.as_it_was(request, action).get(key) or applied(series, steps)
    elif action.state is not State.OPEN and (entry := entries.of_action(request, action.number)):
        series = journal.before(request, entry, [key])[key]
    return cast("Series", series)


def _withdraw(request: Request, series: int, number: int, undone: Action | None) -> list[Action]:
    """Cancel a series' cards from a round on, and give those that were waiting to be played.

    One that has been cancelled since the `undone` round, but could be resumed, is among them.
    """
    cards = [
        card
        for card in actions.watching(request, [series])
        if _series_of(card) == series and round_of(card) >= number
    ]
    for card in cards:
        confirming.withdraw(request, card.updated(offers=Offers()))
    latest = opening.latest_card(request, undone) if undone else None
    if latest and latest.state is State.CANCELLED and latest.offers.resume:
        cards.insert(0, actions.put(request, latest.revised(offers=Offers())))
    return [card for card in cards if not card.correction]


def _open_after(request: Request, last: Action, setup: Round, undone: Action | None) -> None:
    """Open a round in the last one's channel and scene, whoever confirmed or undid that."""
    opened = opening.open_with(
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
    followed = {last.number, opening.latest_card(request, undone or last).number}
    for number in followed:
        actions.put(request, actions.get(request, number).updated(followed_by=opened.number))
