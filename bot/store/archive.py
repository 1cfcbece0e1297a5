"""A whole campaign's rows: out for an export, and in for an import.

An import is written, a batch at a time, into a campaign that belongs to no server. One last
transaction hands it over, so nobody waits for it and nobody ever sees half of it.
"""

from collections.abc import Callable, Iterable, Iterator

from bot.store.database import Row, Transaction
from bot.store.request import Request

NO_SERVER = 0
_THING = """(
    SELECT iif(count(room), json_set(record, '$.shown', json_group_array('' || room)), record)
    FROM (SELECT json_object('type', tag, 'used', used, 'thing', json(body)) AS record)
    LEFT JOIN sightings ON sightings.campaign = things.campaign AND npc = things.id
)"""
_SECTIONS = {
    "things": ("things", "id", _THING),
    "actions": ("actions", "number", "body"),
    "journal": ("journal", "id", "body"),
}


def sections(
    read: Callable[..., list[Row]], campaign: int, batch: int = 200
) -> Iterator[tuple[str, list[str]]]:
    """Each section's records as JSON, in order and in batches. An empty batch ends a section."""
    for section, (table, key, record) in _SECTIONS.items():
        last = -1
        while rows := read(
            f"SELECT {key}, {record} FROM {table} WHERE campaign = ? AND {key} > ? "  # noqa: S608
            f"ORDER BY {key} LIMIT {batch}",
            campaign,
            last,
        ):
            last = rows[-1][0]
            yield section, [row[1] for row in rows]
        yield section, []


def set_used(request: Request, used: Iterable[tuple[int, int]]) -> None:
    """Restore the order in which things were used, from pairs of an id and its `used`."""
    request.tx.write_each(
        "UPDATE things SET used = ? WHERE campaign = ? AND id = ?",
        ((order, request.campaign.id, thing) for thing, order in used if order),
    )


def is_unused(request: Request) -> bool:
    """Whether nothing has ever happened in this campaign."""
    rows = request.tx.read(
        """SELECT EXISTS (SELECT 1 FROM journal WHERE campaign = ?1)
               OR EXISTS (SELECT 1 FROM actions WHERE campaign = ?1)""",
        request.campaign.id,
    )
    return not rows[0][0]


def hand_over(request: Request, staged: int, *, replace: bool) -> None:
    """Give a staged campaign to the caller's server, perhaps in this campaign's place."""
    request.tx.write("UPDATE campaigns SET guild = ? WHERE id = ?", request.caller.guild, staged)
    if replace:
        request.tx.write(
            "UPDATE links SET campaign = ? WHERE campaign = ?", staged, request.campaign.id
        )
        request.tx.write("DELETE FROM campaigns WHERE id = ?", request.campaign.id)


def discard_staged(tx: Transaction) -> None:
    """Delete whatever a failed import, or a crash during one, has left."""
    if tx.read("SELECT 1 FROM campaigns WHERE guild = ?", NO_SERVER):
        tx.write("DELETE FROM campaigns WHERE guild = ?", NO_SERVER)
        tx.scrub = True
