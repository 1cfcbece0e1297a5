"""Character sheets: their commands, forms and spreadsheets."""

from bot.core.feature import Feature
from bot.features.sheets import cog, controls, from_tables

SHEETS = Feature(
    __name__,
    on_sheets=controls.on_sheet,
    cogs=[cog.Sheets],
    controls=[controls.CONTROLS, from_tables.IMPORTS.controls],
)
