"""Deadlines on open cards. One that passes reminds the GM, or else rolls what a GM has seen."""

from dataclasses import replace
from datetime import tzinfo

from bot.core import campaigns, moments, questions, timezones
from bot.core.actions import changes, confirming, pings
from bot.core.actions.kind import ActionKind
from bot.core.timezones import TIMEZONE
from bot.core.unclear import asking
from bot.model.action import Action, State
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import quote
from rules.language import tr
from rules.names import fold


def set_after(request: Request, number: int, typed: str, *, roll: bool = False) -> Action:
    """Set an open card's deadline, or with `none` take it off."""
    request.require_gm(tr("Only a GM may set a deadline."))
    action, due = confirming.still_open(request, number), None
    if fold(typed) != "none":
        zone = _zone(request)
        at = asking(request, lambda: moments.read(typed, request.now, zone))
        due = request.stamp.updated(at=at)
    seen = action.revision + 1 if roll and due else None
    action = action.updated(
        deadline=due, overdue_at=0, rolls_as_of=seen, ask_again=action.ask_again and not seen
    )
    return changes.refresh(request, action, ActionKind.of(action))


def _zone(request: Request) -> tzinfo:
    """The campaign's zone. A name with two readings, such as Etc/GMT+2, is settled first."""
    stored = str(things.rulings(request)[TIMEZONE])
    names = [str(zone) for zone in timezones.named(stored)]
    if len(names) > 1:
        question = tr(
            "This campaign's time zone is {zone}, which can be read in two ways. Which is it?",
            zone=quote(stored),
        )
        meant = questions.ask(request, question, {name: name for name in names})
        campaigns.rule(request, TIMEZONE.name, meant)
    return things.rulings(request)[TIMEZONE]


def passed(request: Request, number: int, *, may_roll: bool = True) -> None:
    """Act on a card that is due, if it still is. Drawing one that is overdue sends the reminder."""
    action = actions.get(request, number)
    due = action.deadline
    if action.state is not State.OPEN or not due or due.at > request.now or action.overdue_at:
        return
    if may_roll and action.rolls_as_of and not changes.sent_back(action, action.rolls_as_of):
        gm = replace(request, caller=replace(request.caller, user=due.user, name=due.name))
        confirming.settle(gm, action, ActionKind.of(action), action.rolled)
        return
    late = action.revised(overdue_at=action.revision + 1)
    actions.put(
        request, late.updated(pings=pings.with_new(request, late, [due.user, *pings.gms(request)]))
    )
