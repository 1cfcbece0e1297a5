"""Searching names without loading the things. `sight` says which a player is told of."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import sight, things
from bot.store.request import Request
from rules.names import fold, natural


class Listed(NamedTuple):
    """A sheet, as far as a list shows it."""

    id: int
    name: str
    tag: str
    owner: int | None
    squad: str | None


def of_family(request: Request, family: type[Thing], start: str = "") -> list[str]:
    """Every name in a family, or those that begin in some way."""
    rows = request.tx.read(
        f"""SELECT id, name FROM things WHERE campaign = ? AND family = ? AND gone = 0
            AND key BETWEEN ?3 AND ?3 || char(0x10FFFF) AND {_in_sight(request)}""",  # noqa: S608
        *(request.campaign.id, family.FAMILY, fold(start)),
    )
    stored = [name for thing, name in rows if thing not in request.unit.changed]
    changed = (thing.name for thing in _changed(request) if thing.FAMILY == family.FAMILY)
    return stored + [name for name in changed if fold(name).startswith(fold(start))]


def candidates(request: Request, typed: str, *families: type[Thing]) -> list[str]:
    """The names that begin with what was typed, or if none does then all, to suggest from."""
    begun = [name for family in families for name in of_family(request, family, typed)]
    return begun or [name for family in families for name in of_family(request, family)]


def matching(request: Request, family: type[Thing], typed: str, most: int) -> list[str]:
    """Names of this type that begin with what was typed, and then those that hold it."""
    tags = list(request.registry.types(family))
    rows = request.tx.read(
        f"""WITH candidates AS NOT MATERIALIZED (
                SELECT key, name FROM things WHERE campaign = ?1 AND family = ?2 AND gone = 0
                AND instr(?3, '"' || tag || '"') AND {_in_sight(request)})
            SELECT name FROM candidates WHERE key BETWEEN ?4 AND ?4 || char(0x10FFFF)
            UNION ALL SELECT name FROM candidates WHERE instr(key, ?4) > 1 LIMIT ?5""",  # noqa: S608
        request.campaign.id,
        family.FAMILY,
        json.dumps(tags),
        fold(typed),
        most * 4,  # Enough for Sailor 2 to be among them, which SQL puts after Sailor 19.
    )
    start = fold(typed)
    found = (name for (name,) in rows)
    return sorted(found, key=lambda name: (not fold(name).startswith(start), natural(name)))[:most]


def choices(
    request: Request,
    system: type[Sheet],
    apart_from: Sequence[int],
    most: int,
    *,
    npcs: bool = False,
) -> list[tuple[int, str]]:
    """Ids and names for a menu: players' characters, and then known `npcs`, or a GM's all."""
    rows = request.tx.read(
        f"""SELECT id, name, iif(owner, 0, 1 + in_scene) AS rank FROM things
            WHERE campaign = ? AND family = ? AND gone = 0 AND ? IN (tag, '') AND (? OR owner)
            AND id NOT IN (SELECT value FROM json_each(?)) AND {_in_sight(request)}
            ORDER BY rank, key LIMIT ? * 4""",  # noqa: S608
        *(
            request.campaign.id,
            system.FAMILY,
            getattr(system, "TAG", ""),
            request.gm or npcs,
            json.dumps(apart_from),
            most,
        ),
    )
    rows.sort(key=lambda row: (row[2], natural(row[1])))
    return [(row[0], row[1]) for row in rows[:most]]


def sheets(request: Request) -> list[Listed]:
    """Every sheet: the players' first, then the NPCs', then for a GM the stand-ins."""
    rows = request.tx.read(
        f"""SELECT id, name, tag, owner, iif(in_scene, json_extract(body, '$.squad'), NULL)
            FROM things WHERE campaign = ? AND family = ? AND gone = 0
            AND {_in_sight(request)}""",  # noqa: S608
        *(request.campaign.id, Sheet.FAMILY),
    )
    found = [sheet for row in rows if not (sheet := Listed(*row)).squad or request.gm]
    return sorted(
        found, key=lambda sheet: (not sheet.owner, bool(sheet.squad), natural(sheet.name))
    )


def tags(request: Request) -> set[str]:
    """The types of thing that the campaign has."""
    rows = request.tx.read(
        f"""SELECT DISTINCT tag FROM things
            WHERE campaign = ? AND NOT gone AND {sight.known_things(request)}""",  # noqa: S608
        request.campaign.id,
    )
    return {tag for (tag,) in rows}


def kept_from_players(request: Request, among: Iterable[int]) -> set[int]:
    """Which of these things are NPCs, or are unknown to the caller."""
    rows = request.tx.read(
        f"""SELECT id FROM things WHERE campaign = ? AND id IN (SELECT value FROM json_each(?))
            AND (+family = ? AND +owner IS NULL OR NOT ({sight.known_things(request)}))""",  # noqa: S608
        *(request.campaign.id, json.dumps(list(among)), Sheet.FAMILY),
    )
    return {thing for (thing,) in rows}


def _in_sight(request: Request) -> str:
    """An SQL condition: the caller knows of the thing, and it is no stand-in of another scene."""
    [(elsewhere,)] = request.tx.read(
        """SELECT ifnull(group_concat(rowid), '') FROM things WHERE campaign = ? AND in_scene
           AND json_extract(body, '$.squad') NOT NULL
           AND ifnull(json_extract(body, '$.scene'), 0) != ?""",
        *(request.campaign.id, things.scene(request)),
    )
    return f"rowid NOT IN ({elsewhere}) AND {sight.known_things(request)}"


def _changed(request: Request) -> Iterator[Thing]:
    """The things that no query sees as they now are, if the caller may know of them."""
    changed = (request.unit.things[each] for each in request.unit.changed)
    return (thing for thing in changed if not thing.gone and sight.knows(request, thing))
