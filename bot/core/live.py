"""Live messages: posting one, and keeping all of them current."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from bot.model.action import Location
from bot.model.live import LiveMessage
from bot.model.registry import REGISTRY
from bot.model.reply import Message, ShowCard
from bot.model.report import Line, Tone
from bot.model.rulings import RULINGS_ID
from bot.model.thing import Thing
from bot.store import live, things
from bot.store.request import Request
from rules.language import tr


class LiveKind(NamedTuple):
    """A stored tag, and the function that draws its thing as a player may see it."""

    tag: str
    draw: Callable[[Request, Any], Message]

    def show(self, request: Request, subject: Thing, note: Message | None = None) -> ShowCard:
        """Answer with the live message that was pressed, or else post a new one."""
        every, caller = live.every(request), request.caller
        new = LiveMessage(
            number=max((it.number for it in every), default=0) + 1,
            kind=self.tag,
            subject=subject.id,
            place=Location(caller.channel, caller.pressed),
        )
        found = next((it for it in every if it.place.message == (caller.pressed or 0)), new)
        _redraw(request, found)
        return ShowCard(found.number, note, here=caller.pressed is None, live=True)


def follow(request: Request) -> None:
    """Redraw every live message that shows a thing which this request has changed."""
    for each in live.every(request) if request.unit.changed else ():
        if not request.unit.changed.keys().isdisjoint(each.watching):
            _redraw(request, each)


def _redraw(request: Request, old: LiveMessage) -> None:
    watching = things.with_references(request, [old.subject, RULINGS_ID])
    subject, public = watching[old.subject], replace(request, caller=request.caller.anonymous())
    if subject.gone:
        message = Message([Line(text=tr("This has been deleted."))], subject.name, tone=Tone.VOID)
    else:
        message = REGISTRY.live[old.kind].draw(public, subject)
    new = old.updated(
        message=message, watching=tuple(watching), voice=things.rulings(request).voice
    )
    if new.stored() != old.stored():
        request.unit.live[old.number] = new.updated(revision=old.revision + 1)
