"""Changing things. Every change, by hand or by an action, is checked and journalled here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Generic, NamedTuple, TypeVar

from bot.core import losses
from bot.model.effects import Effect, applied, by_thing, effects_of, in_words, inverses, misfit
from bot.model.entry import Entry, Play
from bot.model.party import Lineup, Party
from bot.model.report import Line
from bot.model.secret_counters import SecretCounters
from bot.model.thing import NEW, Thing
from bot.store import entries, names, sight, things
from bot.store.request import ByHand, Request
from rules.errors import Refusal, quote
from rules.language import marked, tr
from rules.names import spelling
from rules.numbers import written

T = TypeVar("T", bound=Thing)


class Saved(NamedTuple, Generic[T]):
    """Things as they were stored, ids included; what changed; and what to type to undo it."""

    things: list[T]
    changes: tuple[Line, ...] = ()
    label: str = ""


def edit(
    request: Request,
    title: str,
    edited: Sequence[T],
    *,
    adds: bool = False,
    sets: Collection[str] = (),
    stopped: Sequence[tuple[int, str]] = (),
) -> Saved[T]:
    """Store a change made by hand. It is for GMs' eyes only if all of the things are.

    If it `adds` to a tally, as play does, undo takes back just the difference. What it `sets`
    all the same reaches an open correction. `stopped` has the counters that were cut short.
    """
    old = things.by_ids(request, [thing.id for thing in edited if thing.id != NEW])
    if all(thing is old.get(thing.id) and not thing.gone for thing in edited):
        return Saved(list(edited))
    secret = request.secret or all(
        _for_gms(request, thing) or old.get(thing.id, thing).private for thing in edited
    )
    return _record(request, title, edited, secret=secret, adds=adds, sets=sets, stopped=stopped)


def play(
    request: Request,
    title: str,
    played: Play,
    read: Mapping[int, Thing],
    changed: Sequence[Thing],
) -> Saved[Thing]:
    """Store a confirmed action and its effects."""
    return _record(
        request, title, changed, secret=request.secret, played=played, read=read.values()
    )


def before(request: Request, entry: Entry, ids: Collection[int]) -> dict[int, Thing]:
    """These things as they stood just before an entry was made."""
    found = entries.touching(request, ids, entry.id)
    later = [each for each in found if each.id >= entry.id and not each.undone]
    fallen = [each for each in found if each.id < entry.id and each.undone and each.stood_at(entry)]
    cut = [each for each in found if each.cut_short and (each.id >= entry.id or each in fallen)]
    steps = by_thing(
        [
            *inverses([effect for each in later for effect in each.effects]),
            *inverses([effect for each in cut for effect in each.cut_short]),
            *(effect for each in fallen for effect in each.effects),
        ]
    )
    # An imported journal may have been edited by hand, and a correction stores what this gives.
    return {
        key: applied(thing, steps[key]).bounded() if key in steps else thing
        for key, thing in things.by_ids(request, ids).items()
    }


def as_seen(request: Request, entry: Entry) -> Entry:
    """An entry as the caller may read it: for a player, without what it did to NPCs."""
    return entry if request.gm else entry.hiding(names.kept_from_players(request, entry.names))


def in_the_way(request: Request, entry: Entry) -> list[Entry]:
    """The later entries that must be undone before this one can be, in order."""
    touched: set[int] = set()
    fallen = [entry]
    while fresh := {effect.thing for each in fallen for effect in each.effects} - touched:
        touched |= fresh
        fallen, now = [entry], things.by_ids(request, touched)
        for later in entries.after(request, entry.id, touched):
            now |= things.by_ids(request, later.names)
            if any(later.builds_on(each, now) for each in fallen):
                fallen.append(later)
    return fallen[1:]


def reversal(undone: Iterable[Entry]) -> list[Effect]:
    """The effects that take some entries back."""
    return inverses([effect for entry in undone for effect in entry.effects])


def overshoots(request: Request, changes: Iterable[Effect]) -> Iterator[str]:
    """A sentence on each counter that some effects would take past 0 or its maximum."""
    steps = by_thing(changes)
    counted = [
        thing for thing, effects in steps.items() if any(effect.counts for effect in effects)
    ]
    for thing in things.by_ids(request, counted).values():
        for part, purse in applied(thing, steps[thing.id]).purses().items():
            was = thing.purses().get(part, purse)
            for name, value in purse.values.items():
                blanks = {
                    "holder": part or thing.shown_name,
                    "counter": name,
                    "value": written(value),
                }
                if (limit := purse.bounded().values[name]) != value:
                    yield tr(
                        "{holder}'s {counter} would be {value}, and so will stop at {limit}.",
                        limit=limit,
                        **blanks,
                    )
                elif value < 0 <= was.amount(name):
                    yield tr("{holder}'s {counter} will be {value}.", **blanks)


def take_back(request: Request, entry: Entry) -> None:
    """Undo an entry that nothing stands in the way of."""
    steps = by_thing(inverses(entry.effects))
    now = things.by_ids(request, steps)
    unbounded = [applied(now[thing], steps[thing]) for thing in steps]
    back = [thing.bounded() for thing in unbounded]
    cuts = (
        effects_of(past, kept, adds=True)
        for past, kept in zip(unbounded, back, strict=True)
        if past != kept
    )
    cut_short = tuple(chain.from_iterable(cuts))
    _check(request, back, now)
    referred = things.by_ids(request, {other for thing in back for other in thing.refers()})
    for thing in back:
        families = {
            referred[other].FAMILY if other in referred else None for other in thing.refers()
        }
        if None in families or (thing.REFERS_TO and families - {thing.REFERS_TO}):
            raise misfit(thing)
    things.put(request, back)
    last = entries.next_id(request) - 1
    entries.put(
        request, entry.updated(undone=request.stamp, undone_after=last, cut_short=cut_short)
    )
    if not entry.play:
        request.unit.by_hand.append(ByHand(entry.id, inverses(entry.effects), adds=True))


def within_limit(request: Request, family: type[Thing], added: int) -> None:
    """Refuse to add more of a family than there is room for."""
    if added and things.count(request, family) + added > family.MOST:
        why = (
            marked("The limit is {most:,} of these in a server. Delete a {kind} first.")
            if family.PER_SERVER
            else marked("The limit is {most:,} of these in a campaign. Delete a {kind} first.")
        )
        raise Refusal(tr(why, most=family.MOST, kind=tr(family.FAMILY)))


def _for_gms(request: Request, thing: Thing) -> bool:
    """Whether players may not read it, or it is a GM's party with no player's character in it."""
    if isinstance(thing, Party) and request.gm and not thing.everyone:
        return not any(member.owner for member in things.by_ids(request, thing.refers()).values())
    return thing.private


def _record(
    request: Request,
    title: str,
    given: Sequence[T],
    *,
    secret: bool,
    adds: bool = True,
    sets: Collection[str] = (),
    stopped: Sequence[tuple[int, str]] = (),
    played: Play | None = None,
    read: Iterable[Thing] = (),
) -> Saved[T]:
    asked = len(given)
    given, parted = losses.settled(request, given)
    old = things.with_references(request, [each.id for each in given if each.id != NEW])
    ids = count(things.next_id(request) if any(each.id == NEW for each in given) else 0)
    saved = [each.updated(id=next(ids)) if each.id == NEW else each for each in given]
    changed = [each for each in saved if each != old.get(each.id)]
    if not changed and not played:
        return Saved(saved[:asked])

    for thing in changed:
        if thing.id not in old or old[thing.id].name != thing.name:
            thing.require_free_word()
    _check(request, changed, old)
    referred = things.by_ids(request, {other for thing in changed for other in thing.refers()})
    around = old | referred | {each.id: each for each in changed}
    told = [(thing, in_words(old.get(thing.id), thing, around)) for thing in changed]
    effects = [effects_of(old.get(thing.id), thing, adds=adds) for thing in changed]
    changes = parted + tuple(
        Line(f"{thing.shown_name}:", words)
        for thing, words in told
        # `as_seen` keeps the line on a GM's clock from the players.
        if words and (secret or not thing.secret or isinstance(thing, SecretCounters))
    )
    entry = Entry(
        version=2,
        id=entries.next_id(request),
        title=title,
        by=request.stamp,
        secret=secret,
        room=request.caller.room,
        names={thing.id: thing.name for thing in read}
        | {thing.id: thing.name for thing in changed},
        effects=tuple(effect for each in effects for effect in each),
        changes=changes,
        play=played,
        stopped=tuple(stopped),
    )
    things.put(request, changed)
    entries.put(request, entry)
    for thing in () if secret else changed:
        _show_those_named(request, old.get(thing.id), thing)
    if not played:
        request.unit.by_hand.append(ByHand(entry.id, entry.effects, adds, sets))
    return Saved(saved[:asked], changes, entry.label)


def _show_those_named(request: Request, was: Thing | None, now: Thing) -> None:
    """Note that a fleet, a group or a board names an NPC. A party names none to players."""
    if not (now.secret or isinstance(now, Lineup)):
        added = set(now.refers()).difference(was.refers() if was else ())
        sight.show(request, added, request.caller.room)


def _check(request: Request, changed: Sequence[Thing], old: Mapping[int, Thing]) -> None:
    arriving: dict[str, list[Thing]] = defaultdict(list)
    for thing in changed:
        was = old.get(thing.id)
        if not thing.gone:
            thing.check()
            if was is None or was.gone or _naming(was) != _naming(thing):
                arriving[thing.FAMILY].append(thing)
    for family in arriving.values():
        _make_room(request, family, old)


def _naming(thing: Thing) -> tuple[str, bool]:
    """Its name, and whether it has that in one scene only."""
    return spelling(thing.name), bool(getattr(thing, "squad", None))


def _make_room(request: Request, arriving: list[Thing], old: Mapping[int, Thing]) -> None:
    """Refuse a name that is taken, or one thing too many."""
    family = type(arriving[0])
    taken: dict[str, list[Thing]] = defaultdict(list)
    for thing in (*things.namesakes(request, family, [new.name for new in arriving]), *arriving):
        taken[spelling(thing.name)].append(thing)
    for thing in arriving:
        others = (other for other in taken[spelling(thing.name)] if other.id != thing.id)
        if holder := next(filter(thing.needs_another_name_than, others), None):
            raise Refusal(
                tr(
                    "There is already a {kind} called {name}. Choose another name, or rename "
                    "or delete that one.",
                    kind=tr(family.FAMILY),
                    name=quote(holder.name),
                )
            )
    within_limit(request, family, sum(new.id not in old or old[new.id].gone for new in arriving))
