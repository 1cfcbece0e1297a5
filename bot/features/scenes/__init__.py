"""Scenes: how long stand-ins and carried modifiers last, and where."""

from bot.core.feature import Feature
from bot.features.scenes import cog

SCENES = Feature(__name__, cogs=[cog.Scenes], controls=[cog.CONTROLS])
