"""What a ✅ or a ❌ on a card means.

A reaction that is dealt with and leaves the card open is *spent*: it is remembered until it is
taken off, so that a look at the card after a restart does not take it for a new one.
"""

from collections.abc import Callable
from itertools import filterfalse

from bot.core.actions import confirming
from bot.model.action import Action, Mark, State
from bot.store import actions
from bot.store.request import Scope

YES, NO = "✅", "❌"
_MEANINGS = {"✅": YES, "✔": YES, "☑": YES, "❌": NO}


def meaning(emoji: str) -> str | None:
    """YES, NO or nothing."""
    return _MEANINGS.get(bare(emoji))


def bare(emoji: str) -> str:
    """An emoji without its variation selector."""
    return emoji.rstrip("\N{VARIATION SELECTOR-16}")


async def react(scope: Scope, number: int, mark: Mark, seen: int) -> Action | None:
    """Act on a GM's reaction to an open card, and give the action as it then is."""
    if (await actions.get(scope, number)).state is not State.OPEN:
        return None
    action = None
    if scope.gm:
        yes = meaning(mark.emoji) == YES
        action = await (
            confirming.confirm(scope, number, seen) if yes else confirming.cancel(scope, number)
        )
    if action is None or action.state is State.OPEN:
        await spend(scope, number, mark)
    return action


async def spend(scope: Scope, number: int, mark: Mark) -> Action:
    """Remember that a reaction has been dealt with."""
    action = await actions.get(scope, number)
    if action.state is State.OPEN and mark not in action.spent:
        await actions.replace(scope, action, action.but(spent=(*action.spent, mark)))
    return action


async def forget(scope: Scope, number: int, taken_off: Callable[[Mark], bool]) -> None:
    """Forget the reactions that are no longer on the card."""
    action = await actions.get(scope, number)
    left = tuple(filterfalse(taken_off, action.spent))
    if left != action.spent:
        await actions.replace(scope, action, action.but(spent=left))


async def note_unheard(scope: Scope, number: int, since: int | None) -> None:
    """Note that reactions may have gone unread since a revision, or with None that none has."""
    action = await actions.get(scope, number)
    if action.state is State.OPEN:
        await actions.replace(scope, action, action.but(unheard=since))
