"""Campaigns, and the channels that belong to them."""

from bot.model.campaign import Caller, Campaign
from bot.model.rulings import CampaignSheet
from bot.store import things
from bot.store.database import Row, Transaction
from bot.store.request import Request

ELSEWHERE = 0
"""The place that stands for every channel with no link of its own."""


def here(tx: Transaction, caller: Caller) -> Campaign | None:
    """The channel's campaign, or else its category's, or else the server's default."""
    rows = tx.read(
        """SELECT id, body FROM campaigns WHERE id = coalesce(
               (SELECT campaign FROM links WHERE guild = ?1 AND place = ?2),
               (SELECT campaign FROM links WHERE guild = ?1 AND place = ?3),
               (SELECT campaign FROM links WHERE guild = ?1 AND place = ?4))""",
        *(caller.guild, caller.home, caller.category, ELSEWHERE),
    )
    return _campaign(rows[0]) if rows else None


def by_id(tx: Transaction, guild: int, campaign: int) -> Campaign | None:
    """A campaign, if it is this server's."""
    rows = tx.read("SELECT id, body FROM campaigns WHERE id = ? AND guild = ?", campaign, guild)
    return _campaign(rows[0]) if rows else None


def in_guild(tx: Transaction, guild: int) -> list[Campaign]:
    """A server's campaigns, the oldest first."""
    rows = tx.read("SELECT id, body FROM campaigns WHERE guild = ? ORDER BY id", guild)
    return [_campaign(row) for row in rows]


def create(tx: Transaction, guild: int, place: int, campaign: Campaign, language: str) -> Campaign:
    """Start a campaign in a place, with the default rulings."""
    campaign = add(tx, guild, campaign)
    link(tx, guild, place, campaign.id)
    things.write(tx, campaign.id, [CampaignSheet.speaking(language)])
    return campaign


def add(tx: Transaction, guild: int, campaign: Campaign) -> Campaign:
    """Store a campaign with nothing in it, under a new id."""
    campaign = campaign.updated(id=next(tx.campaign_ids))
    tx.write("INSERT INTO campaigns VALUES (?, ?, ?)", campaign.id, guild, campaign.stored())
    return campaign


def link(tx: Transaction, guild: int, place: int, campaign: int) -> None:
    """Join a channel or a category to a campaign."""
    tx.write("INSERT OR REPLACE INTO links VALUES (?, ?, ?)", guild, place, campaign)


def places(request: Request) -> list[int]:
    """The places linked to this campaign."""
    rows = request.tx.read("SELECT place FROM links WHERE campaign = ?", request.campaign.id)
    # Only a default that this very request has made is linked to nothing yet.
    fresh = not (rows or by_id(request.tx, request.caller.guild, request.campaign.id))
    return [ELSEWHERE] if fresh else [place for (place,) in rows]


def save(request: Request, campaign: Campaign) -> None:
    """Store a change to this campaign."""
    request.tx.write(
        "UPDATE campaigns SET body = ? WHERE id = ?", campaign.stored(), request.campaign.id
    )
    request.unit.campaign = campaign


def delete(request: Request) -> None:
    """Delete this campaign and everything in it, but for a note of its GMs and its places."""
    gms = request.campaign.updated(name="", notified={})
    request.tx.write(
        """INSERT OR REPLACE INTO deleted
           SELECT guild, place, campaign, ?, ? FROM links WHERE campaign = ?""",
        *(request.now, gms.stored(), request.campaign.id),
    )
    request.tx.write("DELETE FROM campaigns WHERE id = ?", request.campaign.id)
    request.tx.scrub = True
    request.unit.campaigns_changed = True


def deleted_here(request: Request) -> Campaign | None:
    """The GMs of the campaign that was played where the caller is, until it was deleted."""
    caller = request.caller
    for place in (caller.home, caller.category, ELSEWHERE):
        rows = request.tx.read(
            "SELECT batch, body FROM deleted WHERE guild = ? AND place = ?", caller.guild, place
        )
        if rows:
            return _campaign(rows[0])
        if place in places(request):
            break
    return None


def was_apart(request: Request, deleted: Campaign) -> bool:
    """Whether a deleted campaign's places were its own, and not those that this one now has."""
    rows = request.tx.read(
        "SELECT place FROM deleted WHERE guild = ? AND batch = ?", request.caller.guild, deleted.id
    )
    return set(places(request)).isdisjoint(place for (place,) in rows)


def relink(request: Request, deleted: Campaign) -> None:
    """Give this campaign the places of a deleted one that no other has taken."""
    which = request.caller.guild, deleted.id
    request.tx.write(
        """INSERT OR IGNORE INTO links
           SELECT guild, place, ? FROM deleted WHERE guild = ? AND batch = ?""",
        request.campaign.id,
        *which,
    )
    request.tx.write("DELETE FROM deleted WHERE guild = ? AND batch = ?", *which)


def _campaign(row: Row) -> Campaign:
    return Campaign.loaded(row[1]).updated(id=row[0])
