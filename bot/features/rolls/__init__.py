"""Dice for any game: rolls, their odds, and macros."""

from bot.core.feature import Feature
from bot.features.rolls import (
    actions,
    attack,
    attacking,
    cog,
    controls,
    first_attack,
    macro_form,
    macros,
    odds,
    picker,
)

ROLLS = Feature(
    __name__,
    kinds=[actions.FreeRoll, attack.Attack],
    cogs=[cog.Rolls, macros.Macros],
    controls=[
        module.CONTROLS
        for module in (attacking, controls, first_attack, macro_form, macros, odds, picker)
    ],
    on_sheets=picker.on_sheet,
)
