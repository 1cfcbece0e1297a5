"""Deadlines on open cards. One that passes reminds the GM, or else rolls what a GM has seen."""

from dataclasses import replace
from datetime import tzinfo

from bot.core import campaigns, moments, questions, timezones
from bot.core.actions import changes, confirming, pings
from bot.core.actions.kind import setup_of
from bot.core.timezones import TIMEZONE
from bot.core.unclear import asking
from bot.model.action import Action, Deadline
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import quote
from rules.language import tr
from rules.names import fold


def set_after(request: Request, number: int, typed: str, *, roll: bool = False) -> Action:
    """Set an open card's deadline, or with `none` take it off."""
    request.require_gm(tr("Only a GM may set a deadline."))
    action, deadline = confirming.still_open(request, number), None
    if fold(typed) != "none":
        zone = _zone(request)
        at = asking(request, lambda: moments.read(typed, request.now, zone))
        seen = action.revision + 1 if roll else None
        deadline = Deadline(due=request.stamp.updated(at=at), rolls_as_of=seen)
    vouched = deadline is not None and roll
    action = action.with_card(deadline=deadline, ask_again=action.card.ask_again and not vouched)
    return changes.refresh(request, action, setup_of(request, action))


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
    deadline = action.card.deadline
    if not deadline or deadline.due.at > request.now or deadline.overdue_at:
        return
    due, seen = deadline.due, deadline.rolls_as_of
    if may_roll and seen and not changes.sent_back(action, seen):
        gm = replace(request, caller=replace(request.caller, user=due.user, name=due.name))
        confirming.settle(gm, action, setup_of(request, action), action.card.typed_faces)
        return
    late = action.revised().with_card(deadline=deadline.updated(overdue_at=action.revision + 1))
    actions.put(
        request, late.updated(pings=pings.with_new(request, late, [due.user, *pings.gms(request)]))
    )
