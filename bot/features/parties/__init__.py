"""Saved lists of members."""

from bot.core.feature import Feature
from bot.features.parties import cog

PARTIES = Feature(__name__, cogs=[cog.Parties], controls=[cog.CONTROLS])
