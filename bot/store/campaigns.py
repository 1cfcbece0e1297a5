"""Campaigns, and the channels that belong to them."""

import json

from bot.model.campaign import Caller, Campaign
from bot.model.rulings import Rulings
from bot.store import things
from bot.store.database import Row, Transaction
from bot.store.request import Request

ELSEWHERE = 0
"""The place that stands for every channel with no link of its own."""


async def here(tx: Transaction, caller: Caller) -> Campaign | None:
    """The channel's campaign, or else its category's, or else the server's default."""
    rows = await tx.read(
        """SELECT c.id, c.body FROM json_each(?) AS near
           CROSS JOIN links ON links.guild = ? AND links.place = near.value
           JOIN campaigns AS c ON c.id = links.campaign ORDER BY near.key LIMIT 1""",
        json.dumps([caller.home, caller.category, ELSEWHERE]),
        caller.guild,
    )
    return _campaign(rows[0]) if rows else None


async def by_id(tx: Transaction, guild: int, campaign: int) -> Campaign | None:
    """A campaign, if it is this server's."""
    rows = await tx.read(
        "SELECT id, body FROM campaigns WHERE id = ? AND guild = ?", campaign, guild
    )
    return _campaign(rows[0]) if rows else None


async def in_guild(tx: Transaction, guild: int) -> list[Campaign]:
    """A server's campaigns, the oldest first."""
    rows = await tx.read("SELECT id, body FROM campaigns WHERE guild = ? ORDER BY id", guild)
    return [_campaign(row) for row in rows]


async def create(tx: Transaction, guild: int, place: int, campaign: Campaign) -> Campaign:
    """Start a campaign in a place, with the default rulings."""
    [(new_id,)] = await tx.write(
        "INSERT INTO campaigns (guild, body) VALUES (?, ?) RETURNING id",
        guild,
        campaign.stored(),
    )
    await link(tx, guild, place, new_id)
    await things.write(tx, new_id, [Rulings()])
    return campaign.updated(id=new_id)


async def link(tx: Transaction, guild: int, place: int, campaign: int) -> None:
    """Join a channel or a category to a campaign."""
    await tx.write("INSERT OR REPLACE INTO links VALUES (?, ?, ?)", guild, place, campaign)


async def places(request: Request) -> list[int]:
    """The places linked to this campaign."""
    rows = await request.tx.read("SELECT place FROM links WHERE campaign = ?", request.campaign.id)
    return [place for (place,) in rows]


async def save(request: Request, campaign: Campaign) -> None:
    """Store a change to this campaign."""
    await request.tx.write(
        "UPDATE campaigns SET body = ? WHERE id = ?", campaign.stored(), request.campaign.id
    )
    request.campaign = campaign


async def delete(request: Request) -> None:
    """Delete this campaign and everything in it, but for a note of its GMs and its places."""
    gms = request.campaign.updated(name="", notified={})
    await request.tx.write(
        """INSERT OR REPLACE INTO deleted
           SELECT guild, place, campaign, ?, ? FROM links WHERE campaign = ?""",
        *(request.now, gms.stored(), request.campaign.id),
    )
    await request.tx.write("DELETE FROM campaigns WHERE id = ?", request.campaign.id)
    request.tx.scrub = True


async def deleted_here(request: Request) -> Campaign | None:
    """The GMs of the campaign that was played where the caller is, until it was deleted."""
    caller = request.caller
    for place in (caller.home, caller.category, ELSEWHERE):
        rows = await request.tx.read(
            "SELECT batch, body FROM deleted WHERE guild = ? AND place = ?", caller.guild, place
        )
        if rows:
            return _campaign(rows[0])
        if place in await places(request):
            break
    return None


async def was_apart(request: Request, deleted: Campaign) -> bool:
    """Whether a deleted campaign's places were its own, and not those that this one now has."""
    return not await request.tx.read(
        """SELECT 1 FROM deleted JOIN links USING (guild, place)
           WHERE guild = ? AND batch = ? AND campaign = ?""",
        *(request.caller.guild, deleted.id, request.campaign.id),
    )


async def relink(request: Request, deleted: Campaign) -> None:
    """Give this campaign the places of a deleted one that no other has taken."""
    which = request.caller.guild, deleted.id
    await request.tx.write(
        """INSERT OR IGNORE INTO links
           SELECT guild, place, ? FROM deleted WHERE guild = ? AND batch = ?""",
        request.campaign.id,
        *which,
    )
    await request.tx.write("DELETE FROM deleted WHERE guild = ? AND batch = ?", *which)


def _campaign(row: Row) -> Campaign:
    return Campaign.model_validate_json(row[1]).updated(id=row[0])
