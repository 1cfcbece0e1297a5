"""Calls, in which everyone makes the same roll, and the turn orders that come of them."""

from bot.core.feature import Feature
from bot.features.calls import acting, actions, board, cog, controls, latecomers, model, order

CALLS = Feature(
    __name__,
    things=[model.TurnOrder],
    kinds=[actions.Call, latecomers.Latecomers],
    cogs=[cog.Calls],
    controls=[controls.CONTROLS, order.CONTROLS, acting.CONTROLS],
    live=[board.BOARD],
)
