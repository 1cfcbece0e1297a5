"""The Roll my check button."""

from collections.abc import Mapping

from bot.core.actions import opening
from bot.core.actions.answers import opened, option_form
from bot.core.actions.opening import Opening
from bot.core.actions.seating import roster_of
from bot.core.controls import Controls
from bot.games.zebra.check import Check
from bot.games.zebra.verbs import OWN_CHECK
from bot.model.action import Action, State
from bot.model.reply import Form, ShowCard
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button(OWN_CHECK)
def own_check_form(request: Request, number: int) -> Form:
    """Ask a member what they roll, with the modifier that they carry."""
    action = _own_check(request, number)
    roster = roster_of(request, action)
    mine = things.owned(request, roster.SHEET, request.caller.user)
    names = [sheet.name for sheet in mine if sheet.id in roster.seated]
    if not (names or request.gm):
        raise Refusal(tr("You have no character in #{number}. Use /zebra check.", number=number))
    values = {
        name: "" for name, option in Check.OPTIONS.items() if request.gm or not option.gm_only
    }
    values["character"] = names[0] if names else ""
    return option_form(tr("Roll my check"), own_check, (number,), Check, values)


@CONTROLS.form(OWN_CHECK)
def own_check(request: Request, typed: Mapping[str, str], number: int) -> ShowCard:
    """Roll a member's check."""
    action = _own_check(request, number)
    return opened(request, opening.open_typed(request, Check, typed, Opening(action.task)))


def _own_check(request: Request, number: int) -> Action:
    action = actions.get(request, number)
    offered = action.state is State.CONFIRMED and OWN_CHECK.id in action.offers.verbs
    if action.secret or not offered:
        raise Refusal(tr("#{number} has no check to roll. Use /zebra check.", number=number))
    return action
