"""Stand-ins: NPCs that are counted, or given stats in a list, and last for one scene.

A stand-in is a sheet like any other. It keeps its id from scene to scene, so a saved party or
action that names it calls the same one back.
"""

import re
from collections.abc import Collection, Sequence
from typing import TypeVar

from bot.campaign import journal, lists, lookup, sheets
from bot.campaign.lists import Reading
from bot.campaign.stats import StatReader
from bot.model.party import MOST_MEMBERS
from bot.model.sheet import Sheet
from bot.model.thing import NEW, proper_name
from bot.store import things
from bot.store.scope import Scope
from rules.errors import Refusal
from rules.names import fold

S = TypeVar("S", bound=Sheet)

_NUMBER_FIRST = re.compile(r"([1-9]\d*) ([^\W\d_].*)")


async def squad(scope: Scope, system: type[S], reading: Reading, taken: Collection[str]) -> list[S]:
    """The stand-ins that an entry calls for, not yet saved. Numbers in `taken` are passed over."""
    model = await _model(scope, system, reading)
    base = model.squad or model.name
    names = [model.name]
    if reading.count is not None:
        # A player's count must not call, and so unveil, those who are in a secret action.
        unseen = [] if scope.gm else [it for it in await things.in_scene(scope) if it.secret]
        passed = {*taken, *(fold(each.name) for each in unseen)}
        names = lists.counted(reading, base, passed, MOST_MEMBERS)

    source = None if reading.bracket is not None else model.copy_of if model.squad else model.id
    known = await things.named(scope, Sheet, names, gone=True)
    known = {key: each for key, each in known.items() if each.squad and isinstance(each, system)}
    known |= await things.named(scope, Sheet, names)
    found = []
    for name in names:
        was = known.get(fold(name))
        if was and not was.squad:
            raise Refusal(f"{name} has a sheet of their own. Give the stand-ins another name.")
        if was and not was.gone:
            sheet = lookup.of_game(was, system)
            if reading.bracket is not None:
                sheet = sheet.with_stats_of(model).but(copy_of=None)
        else:
            fresh = system(id=was.id if was else NEW, name=name, squad=base, secret=True)
            sheet = fresh.with_stats_of(model).but(copy_of=source)
        found.append(sheet)
    return found


async def fellows(scope: Scope, name: str) -> list[Sheet]:
    """The stand-ins in the scene that share this name."""
    return [
        each
        for each in await things.in_scene(scope)
        if isinstance(each, Sheet) and each.squad and fold(each.squad) == fold(name)
        if scope.gm or not each.secret
    ]


async def bring_on(scope: Scope, cast: Sequence[S]) -> list[S]:
    """Save the stand-ins among these sheets, calling back any whose scene has ended."""
    sources = await things.by_ids(scope, [it.copy_of for it in cast if it.gone and it.copy_of])

    def on_stage(sheet: S) -> S:
        if not sheet.squad:
            return sheet
        source = sources.get(sheet.copy_of or NEW)
        if sheet.gone and isinstance(source, type(sheet)):
            sheet = sheet.with_stats_of(source)
        return sheet.but(gone=False, secret=scope.secret and (sheet.secret or sheet.gone))

    return (await journal.edit(scope, "Stand-ins", [on_stage(each) for each in cast])).things


async def keep_in_step(scope: Scope) -> None:
    """After an undo has changed NPCs' stats, change those of copies that were counted since."""
    npcs = [
        now
        for was in scope.changed.values()
        if isinstance(was, Sheet) and isinstance(now := scope.loaded[was.id], Sheet)
        if now.entries() != was.entries()
    ]
    await journal.edit(scope, "Stand-ins", await sheets.with_copies(scope, npcs))


async def _model(scope: Scope, system: type[S], reading: Reading) -> S:
    """The sheet whose stats the stand-ins get."""
    name = reading.name
    named = (await lookup.exactly(scope, Sheet, name)).get(fold(name))
    if reading.bracket is None:
        others = [named] if named else await fellows(scope, name)
        named = others[0] if others else await lookup.find(scope, Sheet, name)
    else:
        scope.require_gm("bring in a stand-in with stats")
    if not named and (plural := _NUMBER_FIRST.fullmatch(name)):
        raise Refusal(f"For {plural[1]} of them, type the count last: {plural[2]} x{plural[1]}.")
    if named and named.owner:
        raise Refusal(
            f"{named.name} is a player's character, so takes no count or stats in a list."
        )
    model = lookup.of_game(named, system) if named else system(name=proper_name(name))
    if reading.bracket is None:
        return model
    return (await StatReader.of(scope, system)).read(model, reading.bracket)
