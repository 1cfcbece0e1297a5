"""New macro…, under Act…: saving an attack in the middle of a fight, with no command."""

from collections.abc import Mapping
from typing import cast

from bot.core import journal, lookup, sheet_permissions
from bot.core.controls import Controls, handler
from bot.core.verbs import NEW_MACRO, ORDER_ACT
from bot.features.rolls import macros
from bot.model.naming import proper_stat
from bot.model.reply import Form, FormField, Message
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button(NEW_MACRO)
def ask(request: Request, sheet_id: int, order_id: int) -> Form:
    """Ask for what /macro save takes."""
    sheet = _holders(request, sheet_id)[0]
    fields = [
        FormField(key="name", label=tr("Name"), hint=tr("Like: sword"), required=True),
        FormField(key="dice", label=tr("Dice"), hint=tr("Like: 1d20+5"), required=True),
        FormField(
            key="damage",
            label=tr("Damage"),
            hint=tr("For an attack: what a hit deals, like 1d8+2. Default: no attack"),
        ),
    ]
    title = tr("A macro for {name}", name=sheet.squad or sheet.name)
    return save.form(title, (sheet_id, order_id), fields)


@CONTROLS.form(NEW_MACRO)
def save(request: Request, typed: Mapping[str, str], sheet_id: int, order_id: int) -> Message:
    """Save it, and show Act… again."""
    name = proper_stat(typed["name"])
    changed = [
        macros.with_macro(request, holder, name, typed["dice"], typed.get("damage"))
        for holder in _holders(request, sheet_id)
    ]
    journal.edit(request, tr("Macro saved"), changed)
    try:
        return cast("Message", handler(request, "button", ORDER_ACT.id)(request, order_id))
    except Refusal:  # The turn has passed, or the fight is over, while they typed.
        return macros.saved(name)


def _holders(request: Request, sheet_id: int) -> list[Sheet]:
    """A character, or all of a stand-in's squad, so that five goblins need one form."""
    sheet = lookup.by_id(request, Sheet, sheet_id)
    sheet_permissions.permit(request, sheet, sheet)
    squad = lookup.fellows(request, sheet.squad) if sheet.squad else []
    return squad if sheet in squad else [sheet]
