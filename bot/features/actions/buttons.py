"""The buttons on a card, apart from joining and managing."""

from bot.core.actions import confirming, opening
from bot.core.actions.answers import asked_again, opened
from bot.core.controls import Controls
from bot.model.action import State
from bot.model.reply import Draw, say
from bot.store import actions
from bot.store.request import Scope

CONTROLS = Controls()


@CONTROLS.button("confirm")
async def confirm(scope: Scope, number: int, seen: int | None, rolled: str | None = None) -> Draw:
    """Confirm an action, or say what has changed."""
    action = await confirming.confirm(scope, number, seen, rolled)
    if action.state is State.OPEN:
        return Draw(number, say(f"⚠️ {asked_again(action)} Then confirm again."))
    return await opened(scope, action)


@CONTROLS.button("reveal")
async def reveal(scope: Scope, number: int) -> Draw:
    """Publish a secret action."""
    await confirming.reveal(scope, number)
    return Draw(number, here=not (await actions.get(scope, number)).place.link(0))


@CONTROLS.button("post")
async def post(scope: Scope, number: int) -> Draw:
    """Post a card anew, wherever it was."""
    action = await actions.get(scope, number)
    if action.secret or action.opened.user != scope.caller.user:
        scope.require_gm("move a card that is secret, or that someone else opened")
    return Draw(number, here=True)


@CONTROLS.button("again")
async def again(scope: Scope, number: int) -> Draw:
    """Open the next action of the same kind."""
    return Draw(await opening.again(scope, number))
