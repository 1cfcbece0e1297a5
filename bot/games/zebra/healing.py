"""Healing, and telling the table of wounds."""

from collections.abc import Sequence

from bot.core import journal
from bot.core.edits import unchanged
from bot.games.zebra.model import ZebraSheet
from bot.games.zebra.wound_cards import state
from bot.model.reply import Message
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr, tr_n
from rules.numbers import within
from rules.zebra.wounds import LEVELS


def heal(
    request: Request, sheets: Sequence[ZebraSheet], up_to_level: int | None, skulls: int | None
) -> Message:
    """Clear the rows up to a level, or so many Skulls of them."""
    request.require_gm(tr("Only a GM may heal wounds."))
    if up_to_level is None and skulls is None:
        raise Refusal(tr("Give up_to_level to clear whole rows, or skulls to uncross so many."))
    level = (
        len(LEVELS)
        if up_to_level is None
        else within(up_to_level, tr("The level to heal up to"), 1, len(LEVELS))
    )
    healed = [
        sheet.updated(
            crossed=(
                sheet.skulls.healed(level)
                if skulls is None
                else sheet.skulls.uncrossed(skulls, level)
            ).crossed
        )
        for sheet in sheets
        if any(sheet.crossed[:level]) and not sheet.dead
    ]
    heading = tr("Healed up to level {level}", level=level)
    if skulls is not None:
        heading = tr_n("Healed: {n} Skull", "Healed: {n} Skulls", skulls)
    return saved(request, tr("Healed"), heading, healed)


def saved(request: Request, title: str, heading: str, changed: Sequence[ZebraSheet]) -> Message:
    """Store wounds and tell the table, or only the GM if an NPC's rows would show."""
    if not journal.edit(request, title, changed).changes:
        return unchanged()
    lines = [state(sheet.name, sheet.skulls, sheet.out) for sheet in changed]
    public = not any(sheet.private for sheet in changed)
    return Message(lines, heading, public=public, overflow=tr("/wounds show has all."))
