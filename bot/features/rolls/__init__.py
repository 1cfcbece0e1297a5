"""Dice for any game: rolls, their odds, and macros."""

from bot.core.feature import Feature
from bot.features.rolls import actions, attack, attacking, cog, controls, macros, odds

ROLLS = Feature(
    __name__,
    kinds=[actions.FreeRoll, attack.Attack],
    cogs=[cog.Rolls, macros.Macros],
    controls=[controls.CONTROLS, macros.CONTROLS, odds.CONTROLS, attacking.CONTROLS],
    on_sheets=controls.on_sheet,
)
