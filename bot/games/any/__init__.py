"""Any other game, which follows the campaign's game file if it has one."""

from bot.core.feature import Feature
from bot.games.any.model import AnySheet

ANY = Feature(__name__, sheet=AnySheet)
