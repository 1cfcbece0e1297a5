"""The games and the features that make up Muster."""

from bot.core.feature import registry_of
from bot.features.actions import ACTIONS
from bot.features.calls import CALLS
from bot.features.campaigns import CAMPAIGNS
from bot.features.counters import COUNTERS
from bot.features.help import HELP
from bot.features.history import HISTORY
from bot.features.parties import PARTIES
from bot.features.play import PLAY
from bot.features.privacy import PRIVACY
from bot.features.rolls import ROLLS
from bot.features.scenes import SCENES
from bot.features.sheets import SHEETS
from bot.games.any import ANY
from bot.games.bind import BIND
from bot.games.seas import SEAS
from bot.games.synergy import SYNERGY
from bot.games.zebra import ZEBRA
from bot.model.registry import Registry

# Stored campaigns leave out the default game, which is the first. So that one stays first.
GAMES = [ZEBRA, BIND, SEAS, SYNERGY, ANY]
FEATURES = [
    ACTIONS,
    CALLS,
    CAMPAIGNS,
    COUNTERS,
    HELP,
    HISTORY,
    PARTIES,
    PLAY,
    PRIVACY,
    ROLLS,
    SCENES,
    SHEETS,
]


def registry() -> Registry:
    """All that they provide, to be handed to the bot."""
    return registry_of([*GAMES, *FEATURES])
