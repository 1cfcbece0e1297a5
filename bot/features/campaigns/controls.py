"""Deleting a campaign, and taking one in."""

from bot.core import campaigns as table
from bot.core import journal
from bot.core.controls import Controls
from bot.features.campaigns.export import Staged
from bot.model.reply import Button, Note, say
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import proper_name
from bot.store import archive, campaigns
from bot.store.request import Scope

CONTROLS = Controls()


def ask_first(scope: Scope) -> Note:
    """Say what deleting would do."""
    scope.require_gm("delete a campaign")
    warning = (
        "will be deleted for good, with every sheet, fleet, card and journal entry. This cannot "
        "be undone. To keep a copy, use /campaign export first."
    )
    buttons = [
        Button("Delete it for good", "delete-campaign", style="danger"),
        Button("Keep it", "keep"),
    ]
    return Note([Line(scope.campaign.name, warning)], controls=buttons)


@CONTROLS.button("delete-campaign")
async def delete(scope: Scope) -> Note:
    """Delete the campaign that the button belongs to."""
    scope.require_gm("delete a campaign")
    await campaigns.delete(scope)
    back = "Its GMs can bring it back here from an export, with /campaign import."
    return Note([Line(scope.campaign.name, "is deleted.", back)])


@CONTROLS.button("keep")
async def keep(scope: Scope) -> Note:
    """Change nothing."""
    return say("Nothing was deleted.")


async def may_import(scope: Scope) -> bool:
    """Refuse an import here, or say whether it would take the place of an unused campaign."""
    deleted = await campaigns.deleted_here(scope)
    returning = deleted is not None and deleted.has_as_gm(scope.caller)
    own_place = deleted is not None and await campaigns.was_apart(scope, deleted)
    if (scope.gm or returning) and not (returning and own_place) and await archive.is_unused(scope):
        return True
    if not (returning and own_place):
        await table.require_free_channel(scope)
    return False


async def take_in(scope: Scope, staged: Staged, name: str | None) -> Note:
    """Hand a checked import to this server. Its GMs come with it, and the caller is one."""
    replace, caller = await may_import(scope), scope.caller
    deleted = await campaigns.deleted_here(scope)
    name = proper_name(name or staged.campaign.name)
    await table.require_free_name(scope, name, but=scope.campaign if replace else None)
    sheets = len(staged.names.get(Sheet.FAMILY, ()))
    await journal.within_limit(scope, Sheet, sheets)
    await archive.hand_over(scope, staged.campaign.id, replace=replace)

    brought = staged.campaign.but(name=name)
    if staged.header.get("server") != str(caller.guild):
        brought = brought.but(gm_roles=frozenset(), notified={})
    if replace:
        brought = brought.but(
            gm_users=brought.gm_users | scope.campaign.gm_users,
            gm_roles=brought.gm_roles | scope.campaign.gm_roles,
            notified=brought.notified | scope.campaign.notified,
        )
    else:
        await campaigns.link(scope.tx, caller.guild, caller.home, brought.id)
    if not brought.has_as_gm(caller) or not (replace or brought.gm_users or brought.gm_roles):
        brought = brought.but(gm_users=brought.gm_users | {caller.user})
    scope.campaign = brought
    await campaigns.save(scope, brought)
    if deleted and deleted.has_as_gm(caller):
        await campaigns.relink(scope, deleted)
    told = f"is now played here, with {sheets} sheets and {len(staged.entries)} journal entries."
    return Note([Line(name, told, "/pending lists any open cards, and can post them anew.")])
