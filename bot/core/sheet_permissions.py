"""Who may read a sheet, and who may change it."""

from typing import TypeVar

from bot.core import lookup
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.language import tr

S = TypeVar("S", bound=Sheet)


def readable(request: Request, sheet: S) -> S:
    """The sheet, if the caller may read it."""
    if sheet.private:
        request.require_gm(
            tr("Only a GM may read the sheet of an NPC such as {name}.", name=sheet.name)
        )
    return sheet


def squad_or_one(request: Request, typed: str | None) -> list[Sheet]:
    """The sheets that the caller means to change: one, or a squad whose name is nobody's own."""
    squad = []
    if typed and request.gm and not lookup.exactly(request, Sheet, typed):
        squad = lookup.fellows(request, typed)
    return squad or [editable(request, typed)]


def editable(request: Request, typed: str | None) -> Sheet:
    """A sheet that the caller may change."""
    sheet = lookup.character(request, Sheet, typed)
    permit(request, sheet, sheet)
    return sheet


def permit(request: Request, old: Sheet, new: Sheet) -> None:
    """Refuse a change that is not the caller's to make."""
    if old.owner != request.caller.user:
        request.require_gm(
            tr("Only a GM may change {name}, who is not your character.", name=old.name)
        )
    if reserved := old.needs_gm(new):
        request.require_gm(reserved)
