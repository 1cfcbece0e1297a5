"""Dice for any game."""

from bot.core.feature import Feature
from bot.features.rolls import actions, cog

ROLLS = Feature(__name__, kinds=[actions.FreeRoll], cogs=[cog.Rolls])
