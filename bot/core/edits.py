"""The answers to edits by hand."""

from typing import Any

from bot.core import journal
from bot.core.journal import Saved
from bot.model.reply import Message, say
from bot.model.report import Line
from bot.model.thing import Thing
from bot.store.request import Request
from rules.errors import listing

UNCHANGED = say("Nothing changed: it was already so.")


def told(saved: Saved[Any], *, public: bool = False) -> Message:
    """What an edit changed."""
    return Message(saved.changes, public=public) if saved.changes else UNCHANGED


def removed(request: Request, thing: Thing, *also: Thing) -> Message:
    """Delete a thing, `also` changing others, and say how to get it back."""
    saved = journal.edit(
        request, f"{thing.FAMILY.capitalize()} deleted", [thing.updated(gone=True), *also]
    )
    verb = "are" if any(it.gone for it in also) else "is"
    return Message(
        [
            Line(
                listing([it.name for it in (thing, *also) if it is thing or it.gone], most=3),
                f"{verb} deleted. A GM can take that back with",
                code=f"/undo action:{saved.label}",
            )
        ]
    )
