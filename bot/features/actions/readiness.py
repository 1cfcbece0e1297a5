"""Ready and Nudge, for play by post."""

from bot.core.actions import changes, confirming, pings
from bot.core.actions.kind import setup_of
from bot.core.controls import Controls
from bot.core.verbs import NUDGE, READY
from bot.model.action import Nudge
from bot.model.reply import ShowCard
from bot.store import actions
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr, tr_n

CONTROLS = Controls()
_HOUR = 3600


@CONTROLS.button(READY)
def ready(request: Request, number: int) -> ShowCard:
    """Mark the presser as done. When the last one is, the GMs are pinged."""
    action, user = confirming.still_open(request, number), request.caller.user
    if user not in action.players or action.secret:
        raise Refusal(tr("You have no character on this card. Press Join to take part."))
    if user not in action.card.ready:
        action = changes.refresh(
            request, action.with_card(ready=(*action.card.ready, user)), setup_of(request, action)
        )
        called = () if action.card.awaited else pings.gms(request)
        actions.put(request, action.updated(pings=pings.with_new(request, action, called)))
    return ShowCard(number)


@CONTROLS.button(NUDGE)
def nudge(request: Request, number: int) -> ShowCard:
    """Name those who are awaited, and ping any of them who asked for pings."""
    action = confirming.still_open(request, number)
    if action.secret or not action.card.awaited:
        raise Refusal(tr("Nobody is awaited but the GM."))
    if (wait := action.card.nudged.at + _HOUR - request.now) > 0:
        raise Refusal(
            tr_n(
                "They were nudged within the hour. Try again in {n} minute.",
                "They were nudged within the hour. Try again in {n} minutes.",
                -(-wait // 60),
            )
        )
    action = action.revised().with_card(nudged=Nudge(request.now, action.revision + 1))
    actions.put(
        request, action.updated(pings=pings.with_new(request, action, dict(action.card.awaited)))
    )
    return ShowCard(number)
