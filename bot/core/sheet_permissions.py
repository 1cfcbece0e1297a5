"""Who may read a sheet, and who may change it."""

from typing import TypeVar

from bot.core import lookup
from bot.model.sheet import Sheet
from bot.store.request import Scope

S = TypeVar("S", bound=Sheet)


def readable(scope: Scope, sheet: S) -> S:
    """The sheet, if the caller may read it."""
    if sheet.private:
        scope.require_gm(f"read the sheet of an NPC such as {sheet.name}")
    return sheet


async def squad_or_one(scope: Scope, typed: str | None) -> list[Sheet]:
    """The sheets that the caller means to change: one, or a squad whose name is nobody's own."""
    named = not typed or await lookup.exactly(scope, Sheet, typed)
    squad = await lookup.fellows(scope, typed) if typed and scope.gm and not named else []
    return squad or [await editable(scope, typed)]


async def editable(scope: Scope, typed: str | None) -> Sheet:
    """A sheet that the caller may change."""
    sheet = await lookup.character(scope, Sheet, typed)
    permit(scope, sheet, sheet)
    return sheet


def permit(scope: Scope, old: Sheet, new: Sheet) -> None:
    """Refuse a change that is not the caller's to make."""
    if old.owner != scope.caller.user:
        scope.require_gm(f"change {old.name}, who is not your character")
    if reserved := old.needs_gm(new):
        scope.require_gm(reserved)
