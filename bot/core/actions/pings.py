"""Who is pinged: only those who asked with /notify, and of a secret action only GMs."""

from collections.abc import Iterable

from bot.model.action import Action
from bot.store.request import Request


def with_new(request: Request, action: Action, users: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """The action's unsent pings, and one for each of these users at its present revision."""
    may_hear = gms(request) if action.secret else request.campaign.notified
    unsent = [ping for ping in action.pings if ping[0] > action.place.shown]
    fresh = [
        (action.revision, user)
        for user in sorted(set(users))
        if user in may_hear and user != request.caller.user
    ]
    return (*unsent, *fresh)


def gms(request: Request) -> list[int]:
    """The users who asked for pings, and were GMs at the time."""
    return [user for user, gm in request.campaign.notified.items() if gm]
