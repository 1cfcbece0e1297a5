"""Live messages: posting one, and keeping all of them current."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from bot.core.actions import pings
from bot.model.action import Location, State, Stranded
from bot.model.live import LiveMessage
from bot.model.reply import Message, ShowCard
from bot.model.report import Line, Tone
from bot.model.rulings import RULINGS_ID
from bot.model.thing import Thing
from bot.store import actions, live, things
from bot.store.request import Request
from rules.language import tr

MOST = 100
"""How many a campaign keeps current. The oldest is let go to make room, and says so."""


class LiveKind(NamedTuple):
    """One sort of live message.

    Attributes:
        name: What it is called in the database.
        draw: Draws its thing as a player may see it.
        awaited: Gives the players whose turn it is.
        finished: Whether its thing is over, so that this drawing is the last.
        keep: Brings its things into step with all that a request has changed, before any drawing.
    """

    name: str
    draw: Callable[[Request, Any], Message]
    awaited: Callable[[Request, Any], Iterable[int]] = lambda request, subject: ()
    finished: Callable[[Any], bool] = lambda subject: False
    keep: Callable[[Request], None] = lambda request: None

    def show(self, request: Request, subject: Thing, note: Message | None = None) -> ShowCard:
        """Answer with the live message that was pressed, or else post a new one."""
        caller = request.caller
        same = (
            it for it in self._of(request, subject) if it.place.message == (caller.pressed or 0)
        )
        found = next(same, None) or self._new(
            request, subject, Location(caller.channel, caller.pressed)
        )
        _redraw(request, found)
        return ShowCard(found.number, note, here=caller.pressed is None, live=True)

    def on_card(self, request: Request, subject: Thing, number: int) -> ShowCard:
        """Make it what a finished action's card shows, and answer with that."""
        nowhere = Location(stranded=Stranded.GONE)
        found = next(self._of(request, subject), None) or self._new(request, subject, nowhere)
        _redraw(request, found.updated(action=number))
        return ShowCard(number)

    def _of(self, request: Request, subject: Thing) -> Iterator[LiveMessage]:
        found = live.watching(request, [subject.id])
        return (it for it in found if (it.kind, it.subject) == (self.name, subject.id))

    def _new(self, request: Request, subject: Thing, place: Location) -> LiveMessage:
        return LiveMessage(
            number=live.next_number(request), kind=self.name, subject=subject.id, place=place
        )


def follow(request: Request) -> None:
    """Redraw every live message that shows a thing which this request has changed.

    The newest goes first, since it is the one that people are looking at.
    """
    if request.unit.changed:
        for kind in request.registry.every(LiveKind):
            kind.keep(request)
        for shown in live.watching(request, request.unit.changed):
            _redraw(request, shown)
    if live.has_new(request):
        for shown in live.current(request)[MOST:]:
            _let_go(request, shown)


def _let_go(request: Request, old: LiveMessage) -> None:
    """Stop keeping a message current, and have it say so."""
    message = actions.get(request, old.action).board if old.action else old.message
    new = old.updated(watching=(), revision=old.revision + 1)
    if message:
        notice = Line(small=tr("This is no longer kept current, to make room for newer posts"))
        message = replace(message, closing=[*message.closing, notice], footer="")
        if old.action:
            _put_on_card(request, new, message, set())
        else:
            new = new.updated(message=message)
    request.unit.live[old.number] = new


def _redraw(request: Request, old: LiveMessage) -> None:
    watching = things.with_references(request, [old.subject, RULINGS_ID])
    subject, public = watching[old.subject], request.for_all()
    kind = request.registry.named(LiveKind)[old.kind]
    new = old.updated(watching=tuple(watching), voice=things.rulings(request).voice)
    if subject.gone:
        message = Message([Line(text=tr("This has been deleted."))], subject.name, tone=Tone.VOID)
    else:
        message = kind.draw(public, subject)
        new = new.updated(awaited=tuple(kind.awaited(request, subject)))
    if kind.finished(subject):
        new = new.updated(watching=())
    if old.action:
        _put_on_card(request, new, message, set(new.awaited) - set(old.awaited))
    else:
        new = new.updated(message=message)
    if new.stored() != old.stored():
        request.unit.live[old.number] = new.updated(revision=old.revision + 1)


def _put_on_card(request: Request, shown: LiveMessage, board: Message, called: set[int]) -> None:
    action = actions.get(request, shown.action or 0)
    new = action.updated(board=board, voice=shown.voice)
    if action.state is State.CONFIRMED and new.stored() != action.stored():
        new = new.revised()
        actions.put(request, new.updated(pings=pings.with_new(request, new, called)))
