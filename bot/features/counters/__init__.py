"""Counters: hit points, loot, cargo and days."""

from bot.core.feature import Feature
from bot.features.counters import boards, cog, controls

COUNTERS = Feature(
    __name__,
    things=[boards.Board],
    cogs=[cog.Counters],
    controls=[boards.CONTROLS, controls.CONTROLS],
    live=[boards.POST],
    on_sheets=controls.on_sheet,
)
