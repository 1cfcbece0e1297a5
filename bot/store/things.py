"""Reading and writing things. `bot.core.journal` is the only caller that should write."""

import json
from collections.abc import Iterable
from typing import TypeVar, cast

from bot.model.registry import REGISTRY
from bot.model.rulings import RULINGS_ID, Rulings
from bot.model.thing import Thing
from bot.store.database import Transaction
from bot.store.request import Request
from rules.names import fold, spelling

T = TypeVar("T", bound=Thing)


async def by_ids(request: Request, ids: Iterable[int]) -> dict[int, Thing]:
    """These things, deleted ones too. An id that the campaign does not have is left out."""
    ids = list(ids)
    if unread := [each for each in ids if each not in request.loaded]:
        await _where(request, "id IN (SELECT value FROM json_each(?))", json.dumps(unread))
    return {each: request.loaded[each] for each in ids if each in request.loaded}


async def with_references(request: Request, ids: Iterable[int]) -> dict[int, Thing]:
    """These things, and those that they refer to."""
    found = await by_ids(request, ids)
    return found | await by_ids(
        request, [each for thing in found.values() for each in thing.refers()]
    )


async def rulings(request: Request) -> Rulings:
    """The campaign's settings."""
    return cast("Rulings", (await by_ids(request, [RULINGS_ID])).get(RULINGS_ID, Rulings()))


async def named(
    request: Request, family: type[T], names: Iterable[str], *, gone: bool = False
) -> dict[str, T]:
    """The things with these names, whatever their accents, by spelling.

    Of deleted ones that are spelt alike, it gives the latest.
    """
    found = await _where(
        request,
        "family = ? AND gone = ? AND key IN (SELECT value FROM json_each(?))",
        family.FAMILY,
        gone,
        json.dumps([fold(name) for name in names]),
    )
    return {spelling(thing.name): cast("T", thing) for thing in sorted(found, key=lambda it: it.id)}


async def of_family(request: Request, family: type[T]) -> list[T]:
    """Every thing of this type, by name."""
    found = await _where(request, "family = ? AND gone = 0 ORDER BY key", family.FAMILY)
    return [thing for thing in found if isinstance(thing, family)]


async def owned(request: Request, family: type[T], owner: int | None = None) -> list[T]:
    """A player's things, or every player's, each player's most recently used first."""
    whose, values = ("owner IS NOT NULL", ()) if owner is None else ("owner = ?", (owner,))
    found = await _where(request, f"{whose} AND NOT gone ORDER BY owner DESC, used DESC", *values)
    return [thing for thing in found if isinstance(thing, family)]


async def in_scene(request: Request) -> list[Thing]:
    """The things that the end of the scene would change."""
    if "scene" not in request.searched:
        request.searched["scene"] = sorted(await _where(request, "in_scene"), key=lambda it: it.id)
    return list(request.searched["scene"])


async def use(request: Request, thing: Thing) -> None:
    """Make this its owner's most recently used thing."""
    await request.tx.write(
        """UPDATE things SET used = 1 + (
               SELECT coalesce(max(used), 0) FROM things WHERE campaign = ?1 AND owner = ?3)
           WHERE campaign = ?1 AND id = ?2""",
        request.campaign.id,
        thing.id,
        thing.owner,
    )


async def next_id(request: Request) -> int:
    """The lowest id above every one in use."""
    rows = await request.tx.read(
        "SELECT max(id) FROM things WHERE campaign = ?", request.campaign.id
    )
    return int(rows[0][0]) + 1


async def count(request: Request, family: type[Thing]) -> int:
    """How many of a family there are, in whatever its limit applies to."""
    rows = await request.tx.read(
        """SELECT count(*) FROM things WHERE family = ? AND gone = 0
           AND campaign IN (SELECT id FROM campaigns WHERE guild = ? AND (? OR id = ?))""",
        family.FAMILY,
        request.caller.guild,
        family.PER_SERVER,
        request.campaign.id,
    )
    return int(rows[0][0])


async def write(tx: Transaction, campaign: int, things: Iterable[Thing]) -> None:
    """Store things, in place of any with the same ids."""
    await tx.write_each(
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


async def _where(request: Request, condition: str, *values: object) -> list[Thing]:
    rows = await request.tx.read(
        f"SELECT tag, body FROM things WHERE campaign = ? AND {condition}",  # noqa: S608
        request.campaign.id,
        *values,
    )
    found = [REGISTRY.things[tag].model_validate_json(body) for tag, body in rows]
    request.loaded.update((thing.id, thing) for thing in found)
    return found
