"""Lohwand's Perilous Seas: zones, fleets, voyages and fates."""

from bot.core.feature import Feature
from bot.games.seas import (
    check,
    cog,
    controls,
    fate,
    fleet_cog,
    holds,
    model,
    routes,
    spreadsheet,
    voyage,
)

SEAS = Feature(
    __name__,
    sheet=model.SeasSheet,
    things=[model.Zone, model.Fleet],
    kinds=[voyage.Voyage, fate.FateRoll],
    check=check.CHECK,
    holders=holds.HOLDS,
    settings=[model.ZEROES, model.STRAGGLERS, model.FATES],
    cogs=[cog.Seas, cog.Zones, fleet_cog.Fleets],
    controls=[controls.CONTROLS, fate.CONTROLS, routes.CONTROLS, spreadsheet.IMPORTS.controls],
)
