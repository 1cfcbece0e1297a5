"""The Roll my check button."""

from collections.abc import Mapping

from bot.core.actions import opening
from bot.core.actions.answers import opened, option_form
from bot.core.actions.opening import Opening
from bot.core.actions.seating import roster_of
from bot.core.controls import Controls
from bot.games.zebra.check import Check
from bot.games.zebra.group import OWN_CHECK
from bot.model.action import Action, State
from bot.model.reply import Draw, Form
from bot.store import actions, things
from bot.store.request import Scope
from rules.errors import Refusal

CONTROLS = Controls()


@CONTROLS.button("own-check")
async def own_check_form(scope: Scope, number: int) -> Form:
    """Ask a member what they roll, with the modifier that they carry."""
    action = await _own_check(scope, number)
    roster = roster_of(action)
    mine = await things.owned(scope, roster.SHEET, scope.caller.user)
    names = [sheet.name for sheet in mine if sheet.id in roster.seated]
    if not (names or scope.gm):
        raise Refusal(f"You have no character in #{number}. Use /zebra check.")
    values = {name: "" for name, it in Check.OPTIONS.items() if scope.gm or not it.gm_only}
    values["character"] = names[0] if names else ""
    return option_form("Roll my check", "own-check", (number,), Check, values)


@CONTROLS.form("own-check")
async def own_check(scope: Scope, typed: Mapping[str, str], number: int) -> Draw:
    """Roll a member's check."""
    action = await _own_check(scope, number)
    return await opened(scope, await opening.open_typed(scope, Check, typed, Opening(action.task)))


async def _own_check(scope: Scope, number: int) -> Action:
    action = await actions.get(scope, number)
    if action.state is not State.CONFIRMED or OWN_CHECK not in action.offers or action.secret:
        raise Refusal(f"#{number} has no check to roll. Use /zebra check.")
    return action
