"""The answers to edits by hand."""

from typing import Any

from bot.cards import counters
from bot.core import holders, journal, losses
from bot.core.journal import Saved
from bot.model.reply import Message, say
from bot.model.report import Line
from bot.model.thing import Thing
from bot.store.request import Request
from rules.errors import listing
from rules.language import tr, tr_n


def unchanged() -> Message:
    """The answer to an edit that changed nothing."""
    return say(tr("Nothing changed: it was already so."))


def told(saved: Saved[Any], *, public: bool = False) -> Message:
    """What an edit changed."""
    return Message(saved.changes, public=public) if saved.changes else unchanged()


def removed(request: Request, thing: Thing, *also: Thing) -> Message:
    """Delete a thing, `also` changing others, and say how to get it back."""
    title = tr("Deleted: {kind}", kind=tr(thing.FAMILY))
    saved = journal.edit(request, title, [thing.updated(gone=True), *also])
    names = [changed.name for changed in (thing, *also) if changed is thing or changed.gone]
    told = tr_n(
        "{names} is deleted.", "{names} are deleted.", len(names), names=listing(names, most=3)
    )
    lines = [Line(text=told), *losses.among(saved.changes)]
    # Others may have had a stake in what it held.
    public = len(lines) > 1 and not (holders.untold(request, thing) or request.secret)
    if not also and (purse := thing.purses().get("")) and purse.maxima:
        went = counters.in_brief(purse.only(purse.maxima), most=len(purse.maxima))
        lines.append(Line(small=went))
    return Message([*lines, undo_hint(saved)], public=public)


def undo_hint(saved: Saved[Any]) -> Line:
    """How to take an edit back."""
    return Line(text=tr("A GM can take that back:"), code=f"/undo action:{saved.label}")
