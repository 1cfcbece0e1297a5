"""What a player may know of. Every lookup, suggestion, list and history asks here.

A GM knows of everything. A player knows of nothing secret, and besides:

- of an NPC only once a card or a post has shown it, in a place that the player can see;
- of a party only if they saved it, or know of one of its members;
- of an action or an edit only if they can see the place where it was played.

A *room* is a channel or a thread that not everyone could see at the time. Any other place is
`OPEN`. Whatever a player does not know of is answered just as if it were not there.
"""

import json
from collections.abc import Iterable

from bot.model.action import Action
from bot.model.campaign import OPEN
from bot.model.entry import Entry
from bot.model.party import Party
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store.database import Transaction
from bot.store.request import Request

_EVERY_ENTRY = 2**62


def knows(request: Request, thing: Thing) -> bool:
    """Whether the caller may know that a thing exists."""
    if request.gm:
        return True
    if thing.secret:
        return False
    if isinstance(thing, Party):
        return thing.owner == request.caller.user or thing.id in _parties(request)
    return not _is_npc(thing) or thing.id in request.unit.brought_on or has_met(request, thing.id)


def has_met(request: Request, npc: int | None) -> bool:
    """Whether an NPC has been shown in a place that the caller can see."""
    return npc in _met(request)


def known_things(request: Request) -> str:
    """`knows`, as an SQL condition on the table of things. It holds nothing that was typed."""
    if request.gm:
        return "1"
    return f"""NOT secret AND CASE family
        WHEN '{Sheet.FAMILY}' THEN owner IS NOT NULL OR id IN ({_listed(_met(request))})
        WHEN '{Party.FAMILY}' THEN id IN ({_listed(_parties(request))}) ELSE 1 END"""


def sees_card(request: Request, action: Action) -> bool:
    """Whether the caller can see the place of an action's card. That may be a secret one's stub."""
    return request.gm or _can_see(request, action.room) is True


def reads_card(request: Request, action: Action) -> bool:
    """Whether the caller may know what an action is."""
    return request.gm or (not action.secret and sees_card(request, action))


def sees_place_of(request: Request, entry: Entry) -> bool:
    """Whether an entry was made before the caller's eyes, secret or not."""
    return request.gm or entry.id <= _last_entry_seen(request, entry.room)


def reads_entry(request: Request, entry: Entry) -> bool:
    """Whether an entry is in the caller's history."""
    return request.gm or (not entry.secret and sees_place_of(request, entry))


def readable_entries(request: Request) -> str:
    """`reads_entry`, as an SQL condition on the journal."""
    if request.gm:
        return "1"
    rooms = request.tx.read(
        "SELECT DISTINCT room FROM journal WHERE campaign = ? AND room > 0", request.campaign.id
    )
    seen = (f"OR room = {room} AND id <= {_last_entry_seen(request, room)}" for (room,) in rooms)
    return f"NOT secret AND (+room = {OPEN} {' '.join(seen)})"


def show(request: Request, things: Iterable[int], room: int) -> None:
    """Note that these things have been named in public. Only the NPCs among them are kept."""
    loaded = (request.unit.things.get(thing) for thing in things)
    shown = (thing.id for thing in loaded if thing and _is_npc(thing) and not thing.gone)
    request.unit.shown.update((room, npc) for npc in shown)


def flush(request: Request) -> None:
    """Queue the writes of the NPCs that this request has shown."""
    add(request.tx, request.campaign.id, request.unit.shown)


def add(tx: Transaction, campaign: int, shown: Iterable[tuple[int, int]]) -> None:
    """Store pairs of a room and an NPC who has been shown there."""
    rows = ((campaign, room, npc) for room, npc in shown)
    tx.write_each("INSERT OR IGNORE INTO sightings VALUES (?, ?, ?)", rows)


def _is_npc(thing: Thing) -> bool:
    return isinstance(thing, Sheet) and thing.owner is None


def _can_see(request: Request, room: int) -> bool | None:
    return room in {OPEN, request.caller.room} or request.caller.can_see(room)


def _last_entry_seen(request: Request, room: int) -> int:
    """The id of a room's last entry that the caller may read.

    Discord does not say who can see a private thread, or a channel that is gone or on another
    server. There, someone has seen what came before the last thing that they did themselves.
    """
    if (can_see := _can_see(request, room)) is not None:
        return _EVERY_ENTRY if can_see else 0
    rows = request.tx.read(
        """SELECT id FROM journal WHERE campaign = ? AND room > 0 AND room = ?
           AND json_extract(body, '$.by.user') = ? ORDER BY id DESC LIMIT 1""",
        *(request.campaign.id, room, str(request.caller.user)),
    )
    return int(rows[0][0]) if rows and request.caller.user else 0


def _met(request: Request) -> set[int]:
    key = "met", request.caller.user
    if key not in request.unit.known:
        rows = request.tx.read(
            "SELECT room, json_group_array(npc) FROM sightings WHERE campaign = ? GROUP BY room",
            request.campaign.id,
        )
        seen = (json.loads(npcs) for room, npcs in rows if _can_see(request, room))
        request.unit.known[key] = set().union(*seen)
    return request.unit.known[key]


def _parties(request: Request) -> set[int]:
    key = "parties", request.caller.user
    if key not in request.unit.known:
        rows = request.tx.read(
            f"""SELECT id FROM things AS party WHERE campaign = ?1 AND family = ? AND (
                    +owner = ? OR json_extract(body, '$.everyone') NOT NULL OR EXISTS (
                        SELECT 1 FROM json_each(party.body, '$.members') AS seat
                        CROSS JOIN things AS member ON member.campaign = ?1
                        AND member.id = json_extract(seat.value, '$.sheet')
                        WHERE member.owner NOT NULL OR member.id IN ({_listed(_met(request))})
                        OR json_extract(member.body, '$.copy_of') IN ({_listed(_met(request))})))
            """,  # noqa: S608
            *(request.campaign.id, Party.FAMILY, request.caller.user),
        )
        request.unit.known[key] = {party for (party,) in rows}
    return request.unit.known[key]


def _listed(ids: Iterable[int]) -> str:
    return ",".join(map(str, ids))
