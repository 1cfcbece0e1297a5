"""What is stored about people."""

from bot.core.feature import Feature
from bot.features.privacy import cog

PRIVACY = Feature(__name__, cogs=[cog.Privacy], controls=[cog.CONTROLS])
