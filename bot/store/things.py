"""Reading and writing things. Only `bot.core.journal` should change one."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar, cast

from bot.model.rulings import RULINGS_ID, CampaignSheet, Rulings
from bot.model.scene import SHARED, Scene
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import sight
from bot.store.database import Transaction
from bot.store.request import Change, Request
from rules.names import fold, natural, spelling

T = TypeVar("T", bound=Thing)


def by_ids(request: Request, ids: Iterable[int]) -> dict[int, Thing]:
    """These things, deleted ones too. An id that the campaign does not have is left out."""
    ids, loaded = list(ids), request.unit.things
    if unread := [each for each in ids if each not in loaded]:
        _read(request, "id IN (SELECT value FROM json_each(?))", json.dumps(unread))
    if RULINGS_ID in unread and RULINGS_ID not in loaded:
        # A campaign that this request has made is not stored yet.
        loaded[RULINGS_ID] = request.registry.installed(CampaignSheet).speaking(
            request.caller.language
        )
    return {each: loaded[each] for each in ids if each in loaded}


def sheets(request: Request, ids: Iterable[int]) -> list[Sheet]:
    """Those of some things that are sheets."""
    return [thing for thing in by_ids(request, ids).values() if isinstance(thing, Sheet)]


def with_references(request: Request, ids: Iterable[int]) -> dict[int, Thing]:
    """These things, and those that they refer to."""
    found = by_ids(request, ids)
    return found | by_ids(request, [each for thing in found.values() for each in thing.refers()])


def campaign_sheet(request: Request) -> CampaignSheet:
    """What the campaign itself holds."""
    found = request.unit.things.get(RULINGS_ID) or by_ids(request, [RULINGS_ID])[RULINGS_ID]
    return cast("CampaignSheet", found)


def rulings(request: Request) -> Rulings:
    """The campaign's settings."""
    return campaign_sheet(request)


def named(
    request: Request, family: type[T], names: Iterable[str], *, gone: bool = False
) -> dict[str, T]:
    """The things with these names, whatever their accents, by spelling.

    Of deleted ones that are spelt alike, it gives the latest. Other scenes' stand-ins are left out.
    """
    found = (
        thing for thing in namesakes(request, family, names, gone=gone) if in_sight(request, thing)
    )
    return {spelling(thing.name): thing for thing in sorted(found, key=lambda thing: thing.id)}


def namesakes(
    request: Request, family: type[T], names: Iterable[str], *, gone: bool = False
) -> list[T]:
    """All that have these names, in any scene."""
    keys = {fold(name) for name in names}
    found = _where(
        request,
        lambda thing: (
            (thing.FAMILY, thing.gone) == (family.FAMILY, gone) and fold(thing.name) in keys
        ),
        "family = ? AND gone = ? AND key IN (SELECT value FROM json_each(?))",
        *(family.FAMILY, gone, json.dumps(list(keys))),
    )
    return cast("list[T]", found)


def scene(request: Request) -> int:
    """The scene that a request is about, which is usually that of the caller's channel."""
    if request.scene is not None:
        return request.scene
    if request.unit.scene is None:
        rows = request.tx.read(
            """SELECT id FROM things WHERE campaign = ? AND family = ? AND gone = 0
               AND json_extract(body, '$.channel') = ?""",
            *(request.campaign.id, Scene.FAMILY, str(request.caller.channel)),
        )
        request.unit.scene = rows[0][0] if rows else SHARED
    return request.unit.scene


def in_sight(request: Request, thing: Thing) -> bool:
    """Whether it is anything but a stand-in of another scene."""
    return not (isinstance(thing, Sheet) and thing.squad) or thing.scene == scene(request)


def of_family(request: Request, family: type[T]) -> list[T]:
    """Every thing of this type that the caller knows of, by name."""
    found = _where(request, lambda thing: not thing.gone, "family = ? AND gone = 0", family.FAMILY)
    found = [thing for thing in found if in_sight(request, thing) and sight.knows(request, thing)]
    return sorted(
        (thing for thing in found if isinstance(thing, family)),
        key=lambda thing: natural(thing.name),
    )


def owned(request: Request, family: type[T], owner: int | None = None) -> list[T]:
    """A player's things, or every player's, each player's most recently used first."""
    whose, values = ("owner IS NOT NULL", ()) if owner is None else ("owner = ?", (owner,))
    found = _where(
        request,
        lambda thing: thing.owner is not None and owner in {None, thing.owner} and not thing.gone,
        f"{whose} AND NOT gone ORDER BY owner DESC, used DESC",
        *values,
    )
    latest = {thing.id: -place for place, thing in enumerate(request.unit.used, start=1)}
    return sorted(
        (thing for thing in found if isinstance(thing, family)),
        key=lambda thing: latest.get(thing.id, 0),
    )


def in_scene(request: Request) -> list[Thing]:
    """The things that the end of the caller's scene would change."""
    return [thing for thing in in_any_scene(request) if thing.scene_id == scene(request)]


def in_any_scene(request: Request) -> list[Thing]:
    """The things that the end of any of the campaign's scenes would change."""
    searched = request.unit.searched
    if "scene" not in searched:
        found = _where(request, lambda thing: thing.in_scene and not thing.gone, "in_scene")
        searched["scene"] = sorted(found, key=lambda thing: thing.id)
    return list(searched["scene"])


def squads(request: Request) -> Mapping[str, Sequence[Sheet]]:
    """The stand-ins of every scene, by the folded name that they share."""
    searched = request.unit.searched
    if "squads" not in searched:
        found: dict[str, list[Sheet]] = {}
        for thing in in_any_scene(request):
            if isinstance(thing, Sheet) and thing.squad:
                found.setdefault(fold(thing.squad), []).append(thing)
        searched["squads"] = found
    return cast("Mapping[str, Sequence[Sheet]]", searched["squads"])


def with_counters(request: Request, most: int) -> list[Sheet]:
    """Sheets in sight that have counters: the players' first, and then the stand-ins."""
    found = _read(
        request,
        """family = ? AND gone = 0 AND json_extract(body, '$.purse') IS NOT NULL
           ORDER BY owner IS NULL, NOT in_scene LIMIT ?""",
        *(Sheet.FAMILY, most),
    )
    return [
        cast("Sheet", thing)
        for thing in by_ids(request, found).values()
        if in_sight(request, thing)
    ]


def with_conditions(request: Request) -> list[Sheet]:
    """The sheets that have conditions, even such as have run out."""
    found = _where(
        request,
        lambda thing: isinstance(thing, Sheet) and bool(thing.conditions) and not thing.gone,
        "family = ? AND gone = 0 AND json_extract(body, '$.conditions') IS NOT NULL",
        Sheet.FAMILY,
    )
    return cast("list[Sheet]", found)


def next_id(request: Request) -> int:
    """The lowest id above every one in use."""
    rows = request.tx.read("SELECT max(id) FROM things WHERE campaign = ?", request.campaign.id)
    return max([rows[0][0] or 0, *request.unit.changed]) + 1


def count(request: Request, family: type[Thing]) -> int:
    """How many of a family there are, in whatever its limit applies to."""
    [(stored,)] = request.tx.read(
        """SELECT count(*) FROM things WHERE family = ? AND gone = 0
           AND campaign IN (SELECT id FROM campaigns WHERE guild = ? AND (? OR id = ?))""",
        *(family.FAMILY, request.caller.guild, family.PER_SERVER, request.campaign.id),
    )
    changed = (
        (change.was, request.unit.things[key]) for key, change in request.unit.changed.items()
    )
    return int(stored) + sum(
        was.gone - thing.gone for was, thing in changed if thing.FAMILY == family.FAMILY
    )


def put(request: Request, changed: Iterable[Thing]) -> None:
    """Change things, or add them. One that is new counts as having been gone."""
    unit = request.unit
    for thing in changed:
        was = unit.things.get(thing.id) or thing.updated(gone=True)
        first = unit.changed.get(thing.id) or Change(was, request.secret, "")
        unit.changed[thing.id] = Change(
            first.was, first.secret or request.secret, request.cause or first.cause
        )
        unit.things[thing.id] = thing
        unit.searched.clear()
        unit.opened.clear()


def flush(request: Request) -> None:
    """Queue the writes of the things that have changed, or have been used."""
    unit = request.unit
    write(request.tx, request.campaign.id, [unit.things[each] for each in unit.changed])
    request.tx.write_each(
        """UPDATE things SET used = 1 + (
               SELECT coalesce(max(used), 0) FROM things WHERE campaign = ?1 AND owner = ?3)
           WHERE campaign = ?1 AND id = ?2""",
        ((request.campaign.id, thing.id, thing.owner) for thing in unit.used),
    )


def write(tx: Transaction, campaign: int, things: Iterable[Thing]) -> None:
    """Store things, in place of any with the same ids."""
    tx.write_each(
        """INSERT INTO things
               (campaign, id, family, tag, key, name, owner, secret, gone, in_scene, body)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET key = excluded.key, name = excluded.name,
               owner = excluded.owner, secret = excluded.secret, gone = excluded.gone,
               in_scene = excluded.in_scene, body = excluded.body""",
        (
            (
                *(campaign, thing.id, thing.FAMILY, thing.TAG, fold(thing.name), thing.name),
                *(thing.owner, thing.secret, thing.gone, thing.in_scene and not thing.gone),
                thing.stored(),
            )
            for thing in things
        ),
    )


def _where(
    request: Request, holds: Callable[[Thing], bool], condition: str, *values: object
) -> list[Thing]:
    """The things that meet an SQL condition. `holds` tests those that have just changed."""
    unit = request.unit
    found = dict.fromkeys([*_read(request, condition, *values), *unit.changed])
    return [unit.things[key] for key in found if key not in unit.changed or holds(unit.things[key])]


def _read(request: Request, condition: str, *values: object) -> list[int]:
    rows = request.tx.read(
        f"SELECT id, tag, body FROM things WHERE campaign = ? AND {condition}",  # noqa: S608
        request.campaign.id,
        *values,
    )
    loaded, types = request.unit.things, request.registry.types(Thing)
    for key, tag, body in rows:
        if key not in loaded:
            loaded[key] = types[tag].loaded(body)
    return [row[0] for row in rows]
