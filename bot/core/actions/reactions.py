"""What a ✅ or a ❌ on a card means.

A reaction that is dealt with and leaves the card open is *spent*: it is remembered until it is
taken off, so that a look at the card after a restart does not take it for a new one.
"""

from collections.abc import Callable
from itertools import filterfalse

from bot.core.actions import confirming
from bot.model.action import Action, Reaction, State
from bot.store import actions
from bot.store.request import Request

YES, NO = "✅", "❌"
_MEANINGS = {"✅": YES, "✔": YES, "☑": YES, "❌": NO}


def meaning(emoji: str) -> str | None:
    """Whether an emoji counts as `YES` or as `NO`. Any other gives None."""
    return _MEANINGS.get(bare(emoji))


def bare(emoji: str) -> str:
    """An emoji without its variation selector."""
    return emoji.rstrip("\N{VARIATION SELECTOR-16}")


def react(request: Request, number: int, mark: Reaction, seen: int) -> Action | None:
    """Act on a GM's reaction to an open card, and give the action as it then is."""
    if actions.get(request, number).state is not State.OPEN:
        return None
    action = None
    if request.gm:
        yes = meaning(mark.emoji) == YES
        action = (
            confirming.confirm(request, number, seen) if yes else confirming.cancel(request, number)
        )
    if action is None or action.state is State.OPEN:
        spend(request, number, mark)
    return action


def spend(request: Request, number: int, mark: Reaction) -> Action:
    """Remember that a reaction has been dealt with."""
    action = actions.get(request, number)
    if action.state is State.OPEN and mark not in action.card.spent:
        actions.put(request, action.with_card(spent=(*action.card.spent, mark)))
    return action


def forget(request: Request, number: int, taken_off: Callable[[Reaction], bool]) -> None:
    """Forget the reactions that are no longer on the card."""
    action = actions.get(request, number)
    left = tuple(filterfalse(taken_off, action.card.spent))
    if left != action.card.spent:
        actions.put(request, action.with_card(spent=left))


def note_unheard(request: Request, number: int, since: int | None) -> None:
    """Note that reactions may have gone unread since a revision, or with None that none has."""
    action = actions.get(request, number)
    if action.state is State.OPEN:
        actions.put(request, action.with_card(unheard=since))
