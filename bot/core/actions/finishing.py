"""Which open cards need no ✅."""

from bot.core.actions.kind import ActionKind
from bot.core.actions.own_dice import OwnDice
from bot.model.action import Action


def by_itself(kind: type[ActionKind], action: Action) -> bool:
    """Whether a player has yet to roll, and the last such roll will finish it."""
    return bool(action.card.awaited) and needs_no_gm(kind, action)


def needs_no_gm(kind: type[ActionKind], action: Action) -> bool:
    """Whether the last roll may finish it, and a GM has vouched for all that it says."""
    needs_gm = action.card.by_player or action.card.ask_again or action.correction
    at_fault = action.card.preview.missing
    return issubclass(kind, OwnDice) and bool(kind.finishes(action)) and not (needs_gm or at_fault)
