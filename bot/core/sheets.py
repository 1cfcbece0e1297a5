"""Making and changing sheets, and who may."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from bot.core import journal, sheet_permissions
from bot.core.journal import Saved
from bot.core.stats import StatReader
from bot.model.layout import Layout
from bot.model.naming import proper_name
from bot.model.registry import Registry
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

S = TypeVar("S", bound=Sheet)


def games(registry: Registry) -> Mapping[str, type[Sheet]]:
    """Each game's sheet, by its tag."""
    return registry.types(Sheet)


def system_of(request: Request, tag: str | None) -> type[Sheet]:
    """The game that was asked for, or else the campaign's."""
    system = request.registry.named(Setting)["system"]
    return games(request.registry)[system.parse(tag) if tag else things.rulings(request)[system]]


def campaign_layout(request: Request) -> Layout:
    """What a sheet of the campaign's game has."""
    return system_of(request, None).layout(things.rulings(request))


def empty_sheet(request: Request, system: type[Sheet], name: str, owner: int | None) -> Sheet:
    """An empty sheet, not yet saved."""
    if owner != request.caller.user:
        request.require_gm(tr("Only a GM may make an NPC, or a sheet for someone else."))
    return system(name=proper_name(name), owner=owner)


def create(request: Request, empty: Sheet, stats: str, notes: str = "") -> Sheet:
    """Fill in a blank sheet and save it. It becomes its owner's active character."""
    sheet = StatReader.of(request, type(empty)).read(empty, stats, blanks=True)
    sheet = sheet.started(things.rulings(request))
    sheet_permissions.permit(request, empty, sheet)
    [sheet] = journal.edit(request, tr("New sheet"), [sheet.updated(notes=notes)]).things
    if sheet.owner:
        request.unit.used.append(sheet)
    return sheet


def save(request: Request, title: str, old: Sheet, new: Sheet) -> Saved[Sheet]:
    """Store a change to a sheet. Counted copies of an NPC follow its stats."""
    sheet_permissions.permit(request, old, new)
    return journal.edit(request, title, with_copies(request, [new]))


def with_copies(request: Request, sheets: Sequence[Sheet]) -> list[Sheet]:
    """These sheets, and the counted copies of any NPCs among them, brought into step."""
    npcs = {sheet.id: sheet for sheet in sheets if sheet.private}
    copies = [
        _in_step(copy, npcs[copy.copy_of], things.rulings(request))
        for copy in (things.in_any_scene(request) if npcs else ())
        if isinstance(copy, Sheet) and copy.copy_of in npcs and copy.id not in npcs
    ]
    return [*sheets, *copies]


def _in_step(copy: Sheet, npc: Sheet, rulings: Rulings) -> Sheet:
    """A copy with its NPC's stats. One that has become the NPC's counter becomes the copy's too."""
    for stat, value in copy.stats.items():
        if npc.purse.spelt(stat) and copy.may_count(stat):
            most = npc.purse.maximum(stat)
            copy = copy.with_counter(stat, f"{most}/{most}" if most else str(value), rulings)
    return copy.with_stats_of(npc).without_counted_stats(rulings)


def set_stats(request: Request, listed: Sequence[Sheet], typed: str) -> Saved[Sheet]:
    """Change some stats, and leave the rest."""
    reader = StatReader.of(request, type(listed[0]))
    changed = reader.set_each(listed, typed)
    for old, new in zip(listed, changed, strict=True):
        sheet_permissions.permit(request, old, new)
    return journal.edit(request, tr("Stats set"), with_copies(request, changed))


def rewrite(request: Request, sheet: Sheet, name: str, stats: str, notes: str) -> Saved[Sheet]:
    """Replace the name, all the stats and the notes."""
    emptied = sheet.with_stats_of(type(sheet)(name=sheet.name))
    reader = StatReader.of(request, type(sheet))
    new = reader.set(emptied, reader.pairs(sheet, stats, blanks=True))
    return save(
        request, tr("Sheet edited"), sheet, new.updated(name=proper_name(name), notes=notes)
    )


def give(request: Request, sheet: Sheet, player: int | None) -> Sheet:
    """Hand a sheet to a player, or make it an NPC. A stand-in becomes a lasting character."""
    request.require_gm(tr("Only a GM may give a sheet away."))
    given = sheet.lasting().updated(owner=player, secret=False)
    return journal.edit(request, tr("Sheet given"), [given]).things[0]


def use(request: Request, sheet: Sheet) -> None:
    """Make a character the caller's active one."""
    if sheet.owner != request.caller.user:
        raise Refusal(
            tr(
                "{name} is not your character. A GM can change that with /sheet give.",
                name=sheet.name,
            )
        )
    request.unit.used.append(sheet)


def by_code(request: Request, code: int) -> type[Sheet]:
    """The game that a form stands for."""
    return next(sheet for sheet in games(request.registry).values() if code == sheet.CODE)
