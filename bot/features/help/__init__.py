"""/help."""

from bot.core.feature import Feature
from bot.features.help import cog

HELP = Feature(__name__, cogs=[cog.Help], controls=[cog.CONTROLS])
