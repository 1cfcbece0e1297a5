"""The buttons on a card, apart from joining and managing."""

from bot.core import live
from bot.core.actions import confirming, opening
from bot.core.actions.answers import left_open, opened
from bot.core.controls import Controls
from bot.core.verbs import AGAIN, CONFIRM, POST, REVEAL
from bot.model.action import State
from bot.model.reply import ShowCard
from bot.store import actions
from bot.store.request import Request
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button(CONFIRM)
def confirm(request: Request, number: int, seen: int | None, rolled: str | None = None) -> ShowCard:
    """Confirm an action, or say what has changed."""
    action = confirming.confirm(request, number, seen, rolled)
    if action.state is State.OPEN:
        return left_open(action)
    return opened(request, action)


@CONTROLS.button(REVEAL)
def reveal(request: Request, number: int) -> ShowCard:
    """Publish a secret action."""
    confirming.reveal(request, number)
    gone = not actions.get(request, number).place.link(0)
    return post(request, number) if gone else ShowCard(number)


@CONTROLS.button(POST)
def post(request: Request, number: int) -> ShowCard:
    """Post a card anew, wherever it was."""
    action = actions.get(request, number)
    if action.secret or action.opened.user != request.caller.user:
        request.require_gm(
            tr("Only a GM may move a card that is secret, or that someone else opened.")
        )
    confirming.repost(request, action)
    live.take_up(request, number)
    return ShowCard(number, here=True)


@CONTROLS.button(AGAIN)
def again(request: Request, number: int) -> ShowCard:
    """Open the next action of the same kind."""
    return ShowCard(opening.again(request, number))
