"""Deleting a campaign, and taking one in."""

from itertools import chain, count

from bot.cards.phrases import about
from bot.core import campaigns as table
from bot.core import journal
from bot.core.controls import Controls
from bot.core.verbs import KEEP
from bot.features.campaigns.export import Staged
from bot.model.campaign import Campaign
from bot.model.naming import LONGEST_NAME, proper_name
from bot.model.reply import Message, say
from bot.model.sheet import Sheet
from bot.store import archive, campaigns
from bot.store.request import Request
from rules.language import tr
from rules.names import spelling

CONTROLS = Controls()


def ask_first(request: Request) -> Message:
    """Say what deleting would do."""
    request.require_gm(tr("Only a GM may delete a campaign."))
    warning = tr(
        "{campaign} will be deleted for good, with every sheet, fleet, card and journal "
        "entry. This cannot be undone. To keep a copy, use /campaign export first.",
        campaign=request.campaign.name,
    )
    buttons = [
        delete.button(tr("Delete it for good"), style="danger"),
        keep.button(tr("Keep it")),
    ]
    return Message([about(request.campaign.name, warning)], controls=buttons)


@CONTROLS.button("delete-campaign")
def delete(request: Request) -> Message:
    """Delete the campaign that the button belongs to."""
    request.require_gm(tr("Only a GM may delete a campaign."))
    campaigns.delete(request)
    back = tr("Its GMs can bring it back here from an export, with /campaign import.")
    return Message(
        [about(name := request.campaign.name, tr("{name} is deleted.", name=name), small=back)]
    )


@CONTROLS.button(KEEP)
def keep(request: Request) -> Message:
    """Change nothing."""
    return say(tr("Nothing was deleted."))


def may_import(request: Request) -> bool:
    """Refuse an import here, or say whether it would take the place of an unused campaign."""
    deleted = campaigns.deleted_here(request)
    returning = deleted is not None and deleted.has_as_gm(request.caller)
    own_place = deleted is not None and campaigns.was_apart(request, deleted)
    if (request.gm or returning) and not (returning and own_place) and archive.is_unused(request):
        return True
    # Any roll since the deletion has put a default campaign here, which does not own the channel.
    channel_is_free = own_place or request.caller.home not in campaigns.places(request)
    if not (returning and channel_is_free):
        table.require_free_channel(request)
    return False


def take_in(request: Request, staged: Staged, name: str | None) -> Message:
    """Hand a checked import to this server. Its GMs come with it, and the caller is one."""
    replace, caller = may_import(request), request.caller
    deleted = campaigns.deleted_here(request)
    replaced = request.campaign if replace else None
    name = proper_name(name) if name else _free_name(request, staged.campaign.name, replaced)
    table.require_free_name(request, name, apart_from=replaced)
    sheets = len(staged.names.get(Sheet.FAMILY, ()))
    journal.within_limit(request, Sheet, sheets)
    archive.hand_over(request, staged.campaign.id, replace=replace)

    brought = staged.campaign.updated(name=name)
    if staged.header.get("server") != str(caller.guild):
        brought = brought.updated(gm_roles=frozenset(), notified={})
    if replace:
        brought = brought.updated(
            gm_users=brought.gm_users | request.campaign.gm_users,
            gm_roles=brought.gm_roles | request.campaign.gm_roles,
            notified=brought.notified | request.campaign.notified,
        )
    else:
        campaigns.link(request.tx, caller.guild, caller.home, brought.id)
    if not brought.has_as_gm(caller) or not (replace or brought.gm_users or brought.gm_roles):
        brought = brought.updated(gm_users=brought.gm_users | {caller.user})
    request.unit.campaign = brought
    request.unit.campaigns_changed = True
    campaigns.save(request, brought)
    if deleted and deleted.has_as_gm(caller):
        campaigns.relink(request, deleted)
    told = tr(
        "{name} is now played here. Sheets: {sheets}. Journal entries: {entries}.",
        name=name,
        sheets=sheets,
        entries=len(staged.entries),
    )
    return Message(
        [about(name, told, small=tr("/pending lists any open cards, and can post them anew."))]
    )


def _free_name(request: Request, name: str, replaced: Campaign | None) -> str:
    """The name, or if another campaign here has it, the first of `Name 2`, `Name 3`… to be free."""
    here = [request.campaign, *campaigns.in_guild(request.tx, request.caller.guild)]
    taken = {spelling(campaign.name) for campaign in here if campaign != replaced}
    numbered = (f"{name[: LONGEST_NAME - 4].rstrip()} {number}" for number in count(2))
    return next(free for free in chain([name], numbered) if spelling(free) not in taken)
