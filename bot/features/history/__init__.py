"""The journal, as pages and as a file."""

from bot.core.feature import Feature
from bot.features.history import cog, controls

HISTORY = Feature(__name__, cogs=[cog.History], controls=[controls.CONTROLS])
