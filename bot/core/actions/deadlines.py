"""Deadlines on open cards. One that passes only reminds the GM: nothing is rolled or cancelled."""

import re

from bot.core.actions import confirming, pings
from bot.model.action import Action, State
from bot.store import actions
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import fold

LONGEST = 365 * 86_400
_UNITS = {"minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600, "days": 86_400, "weeks": 604_800}
_PART = re.compile(r"(\d{1,6}(?:\.\d{1,3})?|an? ) *([a-z]+)(?:[ ,]*and |[ ,]*)")


def read_duration(typed: str) -> int:
    """The seconds in `2 days`, `1d 12h` or `an hour and 30 minutes`."""
    text = " ".join(typed.lower().split()).removeprefix("in ")
    seconds = 0.0
    while (part := _PART.match(text)) and (
        unit := next((size for name, size in _UNITS.items() if name.startswith(part[2])), 0)
    ):
        seconds += unit * (1 if part[1][0] == "a" else float(part[1]))
        text = text[part.end() :]
    if text or not 60 <= seconds <= LONGEST:
        raise Refusal(
            tr(
                "I cannot wait {typed}. Type from 1 minute to 365 days, such as 2 days, 1d "
                "12h or 90 minutes; or none.",
                typed=quote(typed),
            )
        )
    return int(seconds)


def set_after(request: Request, number: int, typed: str) -> Action:
    """Set an open card's deadline, or with `none` take it off."""
    request.require_gm(tr("Only a GM may set a deadline."))
    action = confirming.still_open(request, number)
    due = (
        None
        if fold(typed) == "none"
        else request.stamp.updated(at=request.now + read_duration(typed))
    )
    return actions.put(request, action.revised(deadline=due, overdue_at=0))


def passed(request: Request, number: int) -> None:
    """Mark a card as overdue, if it still is. Drawing it sends the reminder."""
    action = actions.get(request, number)
    due = action.deadline
    if action.state is State.OPEN and due and due.at <= request.now and not action.overdue_at:
        late = action.revised(overdue_at=action.revision + 1)
        reminded = pings.also(request, late, [due.user, *pings.gms(request)])
        actions.put(request, late.updated(pings=reminded))
