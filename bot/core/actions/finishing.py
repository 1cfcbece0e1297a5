"""Which open cards need no ✅."""

from bot.model.action import Action
from bot.model.registry import REGISTRY


def by_itself(action: Action) -> bool:
    """Whether a player has yet to roll, and the last such roll will finish it."""
    return bool(action.awaited) and needs_no_gm(action)


def needs_no_gm(action: Action) -> bool:
    """Whether players roll on it, and a GM has vouched for all that it says."""
    needs_gm = action.probing or action.ask_again or action.corrects
    at_fault = action.preview is not None and action.preview.missing
    return REGISTRY.kinds[action.kind].PLAYERS_ROLL and not (needs_gm or at_fault)
