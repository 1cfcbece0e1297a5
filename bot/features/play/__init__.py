"""/play: a panel from which a whole evening is played on buttons."""

from bot.core.feature import Feature
from bot.features.play import characters, cog, new_cards

PLAY = Feature(
    __name__, cogs=[cog.Play], controls=[characters.CONTROLS, cog.CONTROLS, new_cards.CONTROLS]
)
