"""Making and changing sheets, and who may."""

from collections.abc import Sequence
from typing import TypeVar

from bot.core import journal, sheet_permissions
from bot.core.journal import Saved
from bot.core.stats import StatReader
from bot.model.registry import REGISTRY
from bot.model.sheet import Sheet
from bot.model.thing import proper_name
from bot.store import things
from bot.store.request import Scope
from rules.errors import Refusal

S = TypeVar("S", bound=Sheet)


async def system_of(scope: Scope, tag: str | None) -> type[Sheet]:
    """The game that was asked for, or else the campaign's."""
    system = REGISTRY.settings["system"]
    return REGISTRY.systems[system.parse(tag) if tag else (await things.rulings(scope))[system]]


def blank(scope: Scope, system: type[Sheet], name: str, owner: int | None) -> Sheet:
    """An empty sheet, not yet saved."""
    if owner != scope.caller.user:
        scope.require_gm("make an NPC, or a sheet for someone else")
    return system(name=proper_name(name), owner=owner)


async def create(scope: Scope, empty: Sheet, stats: str, notes: str = "") -> Sheet:
    """Fill in a blank sheet and save it. It becomes its owner's active character."""
    sheet = (await StatReader.of(scope, type(empty))).read(empty, stats, blanks=True)
    sheet_permissions.permit(scope, empty, sheet)
    [sheet] = (await journal.edit(scope, "New sheet", [sheet.but(notes=notes)])).things
    if sheet.owner:
        await things.use(scope, sheet)
    return sheet


async def save(scope: Scope, title: str, old: Sheet, new: Sheet) -> Saved[Sheet]:
    """Store a change to a sheet. Counted copies of an NPC follow its stats."""
    sheet_permissions.permit(scope, old, new)
    return await journal.edit(scope, title, await with_copies(scope, [new]))


async def with_copies(scope: Scope, sheets: Sequence[Sheet]) -> list[Sheet]:
    """These sheets, and the counted copies of any NPCs among them, brought into step."""
    npcs = {sheet.id: sheet for sheet in sheets if sheet.private}
    copies = [
        copy.with_stats_of(npcs[copy.copy_of])
        for copy in (await things.in_scene(scope) if npcs else ())
        if isinstance(copy, Sheet) and copy.copy_of in npcs and copy.id not in npcs
    ]
    return [*sheets, *copies]


async def set_stats(scope: Scope, listed: Sequence[Sheet], typed: str) -> Saved[Sheet]:
    """Change some stats, and leave the rest."""
    reader = await StatReader.of(scope, type(listed[0]))
    changed = reader.set_each(listed, typed)
    for old, new in zip(listed, changed, strict=True):
        sheet_permissions.permit(scope, old, new)
    return await journal.edit(scope, "Stats set", await with_copies(scope, changed))


async def rewrite(scope: Scope, sheet: Sheet, name: str, stats: str, notes: str) -> Saved[Sheet]:
    """Replace the name, all the stats and the notes."""
    emptied = sheet.with_stats_of(type(sheet)(name=sheet.name))
    new = (await StatReader.of(scope, type(sheet))).read(emptied, stats, blanks=True)
    return await save(scope, "Sheet edited", sheet, new.but(name=proper_name(name), notes=notes))


async def give(scope: Scope, sheet: Sheet, player: int | None) -> Sheet:
    """Hand a sheet to a player, or make it an NPC. A stand-in becomes a lasting character."""
    scope.require_gm("give a sheet away")
    given = sheet.but(owner=player, secret=False, squad=None, copy_of=None)
    return (await journal.edit(scope, "Sheet given", [given])).things[0]


async def use(scope: Scope, sheet: Sheet) -> None:
    """Make a character the caller's active one."""
    if sheet.owner != scope.caller.user:
        raise Refusal(f"{sheet.name} is not your character. A GM can change that with /sheet give.")
    await things.use(scope, sheet)
