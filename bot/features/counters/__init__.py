"""Counters: hit points, loot, cargo and days."""

from bot.core.actions.gift import Gift, Split
from bot.core.feature import Feature
from bot.features.counters import applying, boards, cog, controls, refilling
from bot.model.secret_counters import SecretCounters

COUNTERS = Feature(
    __name__,
    things=[boards.Board, refilling.RefillChoice, SecretCounters],
    kinds=[Gift, Split, applying.Applying],
    cogs=[cog.Counters],
    controls=[boards.CONTROLS, controls.CONTROLS, refilling.CONTROLS],
    live=[boards.POST],
    on_sheets=controls.on_sheet,
)
