"""A sheet as /sheet show gives it, with the controls that features put under it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.cards import sheets as cards
from bot.cards.phrases import dots
from bot.core import lookup, sheet_permissions
from bot.core.controls import Controls, paged, show_to_all
from bot.model.reply import Control, Message
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request

CONTROLS = Controls()


class UnderSheets(NamedTuple):
    """Gives the controls that a feature puts under a sheet, for someone who may change it."""

    controls: Callable[[Request, Sheet], Iterable[Control]]


@CONTROLS.page("sheet")
def show(request: Request, sheet_id: int, page: int = 0) -> Message:
    """A sheet."""
    sheet = sheet_permissions.readable(request, lookup.by_id(request, Sheet, sheet_id))
    controls: list[Control] = []
    if request.gm or sheet.owner == request.caller.user:
        for feature in request.registry.every(UnderSheets):
            controls += feature.controls(request, sheet)
    if not sheet.private:
        controls.append(show_to_all(show, sheet.id, page))
    layout = sheet.layout(things.rulings(request))
    lines = cards.whole(sheet, things.by_ids(request, sheet.refers()), layout)
    note = paged(sheet.name, lines, show, sheet.id, page, extra=controls)
    caption = None if sheet.owner == request.caller.user else cards.player(sheet)
    return replace(note, caption=caption, footer=dots(cards.kind(sheet, layout), note.footer))
