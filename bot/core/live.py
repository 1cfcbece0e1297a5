"""Live messages: posting one, and keeping all of them current."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.core.actions import pings
from bot.model.action import Location, State
from bot.model.live import Live, LiveCard, LiveMessage
from bot.model.reply import Control, Message, ShowCard
from bot.model.report import Line, Tone
from bot.model.rulings import RULINGS_ID
from bot.model.thing import Thing
from bot.store import actions, live, sight, things
from bot.store.request import Request
from rules.language import tr

MOST = 100
"""How many a campaign keeps current. The oldest is let go to make room, and says so."""


class Running(NamedTuple):
    """Something that goes on, on the card of a finished action.

    Attributes:
        subject: The thing that the card shows.
        state: Where it stands, for /pending.
        lines: What it says under Manage.
        controls: What the caller may do to it there.
    """

    action: int
    subject: Thing
    state: str
    lines: Sequence[Line]
    controls: Sequence[Control]


class LiveKind(NamedTuple):
    """One sort of live message.

    Attributes:
        name: What it is called in the database.
        draw: Draws its thing as a player may see it.
        awaited: Gives the players whose turn it is.
        finished: Whether its thing is over, so that this drawing is the last.
        keep: Brings its things into step with all that a request has changed, before any drawing.
        running: Gives those of its things that go on, on a card.
    """

    name: str
    draw: Callable[[Request, Any], Message]
    awaited: Callable[[Request, Any], Iterable[int]] = lambda request, subject: ()
    finished: Callable[[Any], bool] = lambda subject: False
    keep: Callable[[Request], None] = lambda request: None
    running: Callable[[Request], Iterable[Running]] = lambda request: ()

    def show(self, request: Request, subject: Thing, note: Message | None = None) -> ShowCard:
        """Answer with the live message that was pressed, or else post a new one."""
        caller = request.caller
        for post in self._of(request, subject):
            if isinstance(post, LiveMessage) and post.place.message == (caller.pressed or 0):
                break
        else:
            number, place = live.next_number(request), Location(caller.channel, caller.pressed)
            post = LiveMessage(number=number, kind=self.name, subject=subject.id, place=place)
        _redraw(request, post)
        return ShowCard(post.number, note, here=caller.pressed is None, live=True)

    def on_card(self, request: Request, subject: Thing, action: int) -> ShowCard:
        """Make it what a finished action's card shows, and answer with that."""
        post = next(self._of(request, subject), None) or LiveCard(
            number=live.next_number(request), kind=self.name, subject=subject.id, action=action
        )
        _redraw(request, post)
        return ShowCard(action)

    def redraw(self, request: Request, subject: Thing) -> None:
        """Draw its posts again, after a change to something that its thing does not refer to."""
        for post in self._of(request, subject):
            _redraw(request, post)

    def _of(self, request: Request, subject: Thing) -> Iterator[Live]:
        found = live.watching(request, [subject.id])
        return (post for post in found if (post.kind, post.subject) == (self.name, subject.id))


def running(request: Request) -> list[Running]:
    """What goes on, on the cards that the caller may read."""
    found = (each for kind in request.registry.every(LiveKind) for each in kind.running(request))
    return [each for each in found if sight.reads_card(request, actions.get(request, each.action))]


def take_up(request: Request, action: int) -> None:
    """Keep a card current again. Nothing follows one that was imported or let go."""
    for kind in request.registry.every(LiveKind):
        for each in kind.running(request):
            if each.action == action:
                kind.on_card(request, each.subject, action)


def follow(request: Request) -> None:
    """Redraw every live message that shows a thing which this request has changed.

    The newest goes first, since it is the one that people are looking at.
    """
    if request.unit.changed or request.unit.used:
        for kind in request.registry.every(LiveKind):
            kind.keep(request)
        for shown in live.watching(request, request.unit.changed):
            _redraw(request, shown)
    if live.has_new(request):
        for shown in live.current(request)[MOST:]:
            _let_go(request, shown)


def _let_go(request: Request, old: Live) -> None:
    """Stop keeping a post current, and have it say so."""
    new = old.updated(watching=(), revision=old.revision + 1)
    if message := _shown(request, old):
        notice = Line(small=tr("This is no longer kept current, to make room for newer posts"))
        new = _showing(
            request, new, replace(message, closing=[*message.closing, notice], footer="")
        )
    request.unit.live[old.number] = new


def _redraw(request: Request, old: Live) -> None:
    watching = things.with_references(request, [old.subject, RULINGS_ID])
    subject = watching[old.subject]
    kind = request.registry.named(LiveKind)[old.kind]
    new = old.updated(
        watching=() if kind.finished(subject) else tuple(watching),
        voice=things.rulings(request).voice,
    )
    if subject.gone:
        deleted = Line(text=tr("This has been deleted."))
        new = _showing(request, new, Message([deleted], subject.name, tone=Tone.VOID))
    else:
        message = kind.draw(request.for_all(), subject)
        new = _showing(request, new, message, tuple(kind.awaited(request, subject)))
    if new.stored() != old.stored():
        request.unit.live[old.number] = new.updated(revision=old.revision + 1)


def _shown(request: Request, post: Live) -> Message | None:
    if isinstance(post, LiveCard):
        return actions.get(request, post.action).board
    return post.message if isinstance(post, LiveMessage) else None


def _showing(
    request: Request, post: Live, message: Message, awaited: tuple[int, ...] | None = None
) -> Live:
    """Have a post show a message. A card pings the players who are newly `awaited`."""
    if not isinstance(post, LiveCard):
        return post.updated(message=message)
    awaited = post.awaited if awaited is None else awaited
    action = actions.get(request, post.action)
    new = action.updated(board=message, voice=post.voice)
    if action.state is State.CONFIRMED and new.stored() != action.stored():
        new, called = new.revised(), set(awaited) - set(post.awaited)
        actions.put(request, new.updated(pings=pings.with_new(request, new, called)))
    return post.updated(awaited=awaited)
