"""Stand-ins: NPCs that are counted, or given stats in a list, and last for one scene.

A stand-in is a sheet like any other. It keeps its id from scene to scene, so a saved party or
action that names it calls the same one back.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from bot.core import journal, lists, lookup, stand_in_counters
from bot.core.lists import Reading
from bot.model.naming import proper_name
from bot.model.party import MOST_MEMBERS, Lineup
from bot.model.sheet import Sheet
from bot.model.thing import NEW, Snapshot, Thing, restored
from bot.store import sight, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.names import spelling

S = TypeVar("S", bound=Sheet)

_NUMBER_FIRST = re.compile(r"([1-9]\d*) ([^\W\d_].*)")


class Gear(NamedTuple):
    """How a game reads a word in a stand-in's brackets, such as a weapon, into a sheet's fields."""

    game: type[Sheet]
    read: Callable[[Request, str], Mapping[str, object] | None]


def squad(
    request: Request,
    system: type[S],
    reading: Reading,
    taken: Collection[str],
    *,
    whole: bool = True,
) -> list[S]:
    """The stand-ins that an entry calls for, not yet saved. Numbers in `taken` are passed over.

    Brackets after the name of a squad, with no count, are for the `whole` of it.
    """
    model = _model(request, system, reading)
    base = model.squad or model.name
    names = [model.name if spelling(model.name) == spelling(reading.name) else base]
    if reading.count is not None:
        names = lists.counted(reading, base, {*taken, *_unseen(request)}, MOST_MEMBERS)
    elif whole and model.squad and spelling(base) == spelling(reading.name):
        names = [each.name for each in lookup.fellows(request, base)] or names

    source = model.copy_of if model.squad else model.id
    found = _called(request, [(name, model.updated(squad=base, copy_of=source)) for name in names])
    if reading.bracket is None:
        return found
    fields, stats = gear(request, system, reading.bracket)
    if stats or not fields:
        found = stand_in_counters.with_bracket(request, system, found, stats)
    return [sheet.updated(copy_of=None, **fields) for sheet in found]


def gear(request: Request, system: type[Sheet], bracket: str) -> tuple[dict[str, object], str]:
    """What a stand-in's brackets give besides stats, and the stats."""
    read = next((gear.read for gear in request.registry.every(Gear) if gear.game is system), None)
    words = [word for word in re.split("[,;]", bracket) if word.strip()]
    found = {word: read(request, word.strip()) if read else None for word in words}
    fields = {name: value for each in found.values() for name, value in (each or {}).items()}
    return fields, ",".join(word for word in words if not found[word])


def kept(sheets: Iterable[Thing]) -> tuple[Snapshot, ...]:
    """What a party or a saved action keeps of the stand-ins among some things."""
    return tuple(
        Snapshot.of(sheet.after_scene())
        for sheet in sheets
        if isinstance(sheet, Sheet) and sheet.squad
    )


def as_saved(request: Request, lineup: Lineup) -> dict[int, Sheet]:
    """The sheets of a party or a saved action by id, its stand-ins with the stats that it kept.

    Those of another scene give way to their namesakes in this one.
    """
    today = things.by_ids(request, lineup.refers())
    then = restored(request.registry, lineup.stand_ins)
    found = {each: sheet for each, sheet in today.items() if isinstance(sheet, Sheet)}
    sources = things.by_ids(
        request, {old.copy_of for old in then.values() if isinstance(old, Sheet) and old.copy_of}
    )
    for each, sheet in found.items():
        # A player's use of a party changes nobody who is already in the scene.
        if (
            sheet.squad
            and isinstance(old := then.get(each), type(sheet))
            and (request.gm or sheet.gone)
        ):
            source = sources.get(old.copy_of or NEW)
            model = source if isinstance(source, type(sheet)) else old
            fresh = (
                sheet.after_scene().updated(purse=stand_in_counters.issued(request, old))
                if sheet.gone
                else sheet
            )
            found[each] = fresh.with_stats_of(model).updated(copy_of=old.copy_of)
    away = {each: sheet for each, sheet in found.items() if not things.in_sight(request, sheet)}
    here = _called(request, [(sheet.name, sheet) for sheet in away.values()]) if away else []
    for (each, model), sheet in zip(away.items(), here, strict=True):
        found[each] = sheet.with_stats_of(model) if request.gm else sheet
    return found


def beside(request: Request, sheets: Sequence[Sheet], taken: Collection[str]) -> list[Sheet]:
    """A party's sheets, where a numbered stand-in who is `taken` gives way to a new one."""
    unseen = _unseen(request)
    passed = {*taken, *unseen, *(spelling(sheet.name) for sheet in sheets)}
    clashing: dict[str, list[int]] = {}
    for place, sheet in enumerate(sheets):
        name = spelling(sheet.name)
        if sheet.squad and sheet.numbered and (name in taken or name in unseen):
            clashing.setdefault(sheet.squad, []).append(place)
    found = list(sheets)
    for base, places in clashing.items():
        names = lists.counted(Reading(base, len(places)), base, passed, MOST_MEMBERS)
        others = _called(
            request, [(name, sheets[place]) for name, place in zip(names, places, strict=True)]
        )
        for place, other in zip(places, others, strict=True):
            like = sheets[place]
            found[place] = (
                other.with_stats_of(like).updated(copy_of=like.copy_of) if request.gm else other
            )
    return found


def bring_on(request: Request, sheets: Sequence[S]) -> list[S]:
    """Save the stand-ins among these sheets, calling back any whose scene has ended."""

    def on_stage(sheet: S) -> S:
        if not sheet.squad:
            return sheet
        sheet = sheet.without_counted_stats(things.rulings(request))
        return sheet.updated(gone=False, secret=request.secret and (sheet.secret or sheet.gone))

    saved = journal.edit(request, tr("Stand-ins"), [on_stage(each) for each in sheets]).things
    request.unit.brought_on.update(sheet.id for sheet in saved if sheet.squad)
    return saved


def hint(request: Request, system: type[Sheet]) -> str:
    """For a GM who has named nobody: how to make a stand-in, if the game has an example."""
    if not (request.gm and system.EXAMPLE):
        return ""
    return tr("A stand-in needs only stats in brackets: Guard ({stats}).", stats=tr(system.EXAMPLE))


def _unseen(request: Request) -> set[str]:
    """The names of the stand-ins whom a player does not know of, which their count passes over."""
    in_scene = [] if request.gm else things.in_scene(request)
    return {spelling(each.name) for each in in_scene if not sight.knows(request, each)}


def _called(request: Request, wanted: Sequence[tuple[str, S]]) -> list[S]:
    """For each name and model, the stand-in who is in the scene, or else a new one like it."""
    names = [name for name, _ in wanted]
    dismissed = things.named(request, Sheet, names, gone=True)
    present = things.named(request, Sheet, names)
    found = []
    for name, model in wanted:
        system, was = type(model), dismissed.get(spelling(name))
        if there := present.get(spelling(name)):
            if not there.squad:
                raise Refusal(
                    tr(
                        "{name} has a sheet of their own. Give the stand-ins another name.",
                        name=name,
                    )
                )
            found.append(lookup.of_game(there, system))
        else:
            again = was.id if was and was.squad and isinstance(was, system) else NEW
            fresh = system(
                id=again,
                name=name,
                squad=model.squad,
                purse=stand_in_counters.issued(request, model),
                scene=things.scene(request),
                secret=True,
            )
            found.append(fresh.with_stats_of(model).updated(copy_of=model.copy_of))
    return found


def _begun(request: Request, system: type[Sheet], name: str) -> Sheet:
    try:
        return lookup.find(request, Sheet, name)
    except Refusal as unknown:
        if not (way := hint(request, system)):
            raise
        raise Refusal(f"{unknown} {way}") from None


def _model(request: Request, system: type[S], reading: Reading) -> S:
    """The sheet whose stats new stand-ins start from."""
    name = reading.name
    named = lookup.exactly(request, Sheet, name).get(name)
    named = named or next(iter(lookup.fellows(request, name)), None)
    if reading.bracket is None:
        named = named or _begun(request, system, name)
    else:
        request.require_gm(tr("Only a GM may bring in a stand-in with stats."))
        if named and spelling(name) not in {spelling(named.name), spelling(named.squad or "")}:
            named = None
    if not named and (plural := _NUMBER_FIRST.fullmatch(name)):
        raise Refusal(
            tr(
                "For {plural} of them, type the count last: {other} x{plural}.",
                plural=plural[1],
                other=plural[2],
            )
        )
    if named and named.owner:
        raise Refusal(
            tr(
                "{name} is a player's character, so takes no count or stats in a list.",
                name=named.name,
            )
        )
    return lookup.of_game(named, system) if named else system(name=proper_name(name))
