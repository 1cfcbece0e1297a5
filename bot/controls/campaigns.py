"""Deleting a campaign, and taking one in."""

from bot.campaign import journal, table
from bot.controls.verbs import pressed
from bot.files.archive import Staged
from bot.model.reply import Button, Note, say
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import proper_name
from bot.store import archive, campaigns
from bot.store.scope import Scope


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


@pressed("delete-campaign")
async def delete(scope: Scope) -> Note:
    """Delete the campaign that the button belongs to."""
    scope.require_gm("delete a campaign")
    await campaigns.delete(scope)
    return Note([Line(scope.campaign.name, "is deleted.")])


@pressed("keep")
async def keep(scope: Scope) -> Note:
    """Change nothing."""
    return say("Nothing was deleted.")


async def may_import(scope: Scope) -> bool:
    """Refuse an import here, or say whether it would take the place of an unused campaign."""
    if scope.gm and await archive.is_unused(scope):
        return True
    await table.require_free_channel(scope)
    return False


async def take_in(scope: Scope, staged: Staged, name: str | None) -> Note:
    """Hand a checked import to this server."""
    replace = await may_import(scope)
    name = proper_name(name or staged.campaign.name)
    await table.require_free_name(scope, name, but=scope.campaign if replace else None)
    await journal.within_limit(scope, Sheet, len(staged.names.get(Sheet.FAMILY, ())))
    await archive.hand_over(scope, staged.campaign.id, replace=replace)
    if replace:
        scope.campaign = scope.campaign.but(id=staged.campaign.id)
    else:
        await campaigns.link(scope.tx, scope.caller.guild, scope.caller.home, staged.campaign.id)
        scope.campaign = staged.campaign.but(gm_users=frozenset({scope.caller.user}))
    await campaigns.save(scope, scope.campaign.but(name=name))
    sheets = len(staged.names.get(Sheet.FAMILY, ()))
    told = f"is now played here, with {sheets} sheets and {len(staged.entries)} journal entries."
    return Note([Line(name, told, "/pending lists any open cards, and can post them anew.")])
