"""Changing things. Every change, by hand or by an action, is checked and journalled here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from bot.core.pacing import paced
from bot.model.effects import applied, by_thing, effects_of, in_words, inverses, misfit
from bot.model.entry import Entry, Play
from bot.model.report import Line
from bot.model.thing import NEW, Thing
from bot.store import entries, names, things
from bot.store.request import Scope
from rules.errors import Refusal, quote
from rules.names import spelling

T = TypeVar("T", bound=Thing)


class Saved(NamedTuple, Generic[T]):
    """Things as they were stored, ids included; what changed; and what to type to undo it."""

    things: list[T]
    changes: tuple[Line, ...] = ()
    label: str = ""


async def edit(scope: Scope, title: str, edited: Sequence[T]) -> Saved[T]:
    """Store a change made by hand. It is for GMs' eyes only if all of the things are."""
    old = await things.by_ids(scope, [thing.id for thing in edited if thing.id != NEW])
    secret = scope.secret or all(it.private or old.get(it.id, it).private for it in edited)
    return await _record(scope, title, edited, secret=secret)


async def play(
    scope: Scope,
    title: str,
    played: Play,
    cast: Mapping[int, Thing],
    changed: Sequence[Thing],
    *,
    secret: bool,
) -> None:
    """Store a confirmed action and its effects."""
    await _record(scope, title, changed, secret=secret, played=played, cast=cast.values())


async def before(scope: Scope, entry: Entry, ids: Collection[int]) -> dict[int, Thing]:
    """These things as they stood just before an entry was made."""
    found = await entries.touching(scope, ids, entry.id)
    since = [effect for it in found if it.id >= entry.id for effect in it.effects]
    fallen = (it for it in found if it.id < entry.id and it.stood_at(entry))
    steps = by_thing([*inverses(since), *(effect for it in fallen for effect in it.effects)])
    now = await things.by_ids(scope, ids)
    return {it: applied(thing, steps[it]) if it in steps else thing for it, thing in now.items()}


async def as_seen(scope: Scope, entry: Entry) -> Entry:
    """An entry as the caller may read it: for a player, without what it did to NPCs."""
    return entry if scope.gm else entry.hiding(await names.npcs(scope, entry.names))


async def in_the_way(scope: Scope, entry: Entry) -> list[Entry]:
    """The later entries that must be undone before this one can be, in order."""
    touched: set[int] = set()
    fallen = [entry]
    while fresh := {effect.thing for each in fallen for effect in each.effects} - touched:
        touched |= fresh
        fallen, now = [entry], await things.by_ids(scope, touched)
        for later in await entries.after(scope, entry.id, touched):
            now |= await things.by_ids(scope, later.names)
            if any(later.builds_on(each, now) for each in fallen):
                fallen.append(later)
    return fallen[1:]


async def take_back(scope: Scope, entry: Entry) -> None:
    """Undo an entry that nothing stands in the way of."""
    steps = by_thing(inverses(entry.effects))
    now = await things.by_ids(scope, steps)
    back = [applied(now[it], steps[it]) async for it in paced(steps)]
    await _check(scope, back, now)
    referred = await things.by_ids(scope, {it for each in back for it in each.refers()})
    for thing in back:
        families = {referred[it].FAMILY if it in referred else None for it in thing.refers()}
        if None in families or (thing.REFERS_TO and families - {thing.REFERS_TO}):
            raise misfit(thing)
    await _store(scope, back, now)
    last = await entries.next_id(scope) - 1
    await entries.mark(scope, entry.but(undone=scope.stamp, undone_after=last))
    scope.by_hand += () if entry.play else inverses(entry.effects)


async def within_limit(scope: Scope, family: type[Thing], added: int) -> None:
    """Refuse to add more of a family than there is room for."""
    if added and await things.count(scope, family) + added > family.MOST:
        raise Refusal(
            f"The limit is {family.MOST:,} of these in a "
            f"{'server' if family.PER_SERVER else 'campaign'}. Delete a {family.FAMILY} first."
        )


async def _record(
    scope: Scope,
    title: str,
    given: Sequence[T],
    *,
    secret: bool,
    played: Play | None = None,
    cast: Iterable[Thing] = (),
) -> Saved[T]:
    old = await things.with_references(scope, [each.id for each in given if each.id != NEW])
    ids = count(await things.next_id(scope) if any(each.id == NEW for each in given) else 0)
    saved = [each.but(id=next(ids)) if each.id == NEW else each async for each in paced(given, 200)]
    changed = [each for each in saved if each != old.get(each.id)]
    if not changed and not played:
        return Saved(saved)

    for thing in changed:
        if thing.id not in old or old[thing.id].name != thing.name:
            thing.require_free_word()
    await _check(scope, changed, old)
    referred = await things.by_ids(scope, {it for each in changed for it in each.refers()})
    around = old | referred | {each.id: each for each in changed}
    told = [(it, in_words(old.get(it.id), it, around)) async for it in paced(changed)]
    effects = [effects_of(old.get(it.id), it, played=bool(played)) async for it in paced(changed)]
    changes = tuple(
        Line(f"{it.name}:", words) for it, words in told if words and (secret or not it.secret)
    )
    entry = Entry(
        version=2,
        id=await entries.next_id(scope),
        title=title,
        by=scope.stamp,
        secret=secret,
        names={it.id: it.name for it in cast} | {it.id: it.name for it in changed},
        effects=tuple(effect for each in effects for effect in each),
        changes=changes,
        play=played,
    )
    await _store(scope, changed, old)
    await entries.add(scope, [entry])
    scope.by_hand += () if played else entry.effects
    return Saved(saved, changes, entry.label)


async def _check(scope: Scope, changed: Sequence[Thing], old: Mapping[int, Thing]) -> None:
    arriving: dict[str, list[Thing]] = defaultdict(list)
    async for thing in paced(changed):
        was = old.get(thing.id)
        if not thing.gone:
            thing.check()
            if was is None or was.gone or spelling(was.name) != spelling(thing.name):
                arriving[thing.FAMILY].append(thing)
    for family in arriving.values():
        await _make_room(scope, family, old)


async def _store(scope: Scope, changed: Sequence[Thing], old: Mapping[int, Thing]) -> None:
    if changed:
        await things.write(scope.tx, scope.campaign.id, changed)
        scope.searched.clear()
    for thing in changed:
        scope.changed.setdefault(thing.id, old.get(thing.id, thing))
        scope.loaded[thing.id] = thing


async def _make_room(scope: Scope, arriving: list[Thing], old: Mapping[int, Thing]) -> None:
    """Refuse a name that is taken, or one thing too many."""
    family = type(arriving[0])
    taken = await things.named(scope, family, [thing.name for thing in arriving])
    for thing in arriving:
        holder = taken.setdefault(spelling(thing.name), thing)
        if holder is not thing:
            raise Refusal(
                f"There is already a {family.FAMILY} called {quote(holder.name)}. "
                "Choose another name, or rename or delete that one."
            )
    await within_limit(scope, family, sum(it.id not in old or old[it.id].gone for it in arriving))
