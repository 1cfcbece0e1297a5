"""Character sheets: their commands, forms and spreadsheets."""

from bot.core.feature import Feature
from bot.features.sheets import cog, controls, importing

SHEETS = Feature(
    __name__, cogs=[cog.Sheets], controls=[controls.CONTROLS, importing.IMPORTS.controls]
)
