"""Campaigns: their channels, GMs and settings, and moving one as a file."""

from bot.core import taking_on
from bot.core.feature import Feature
from bot.features.campaigns import cog, controls

CAMPAIGNS = Feature(
    __name__, cogs=[cog.Campaigns], controls=[controls.CONTROLS, taking_on.CONTROLS]
)
