"""Any other game: sheets whose stats the players name. Its rolls are /roll and /call."""

from bot.core.feature import Feature
from bot.model.sheet import Sheet
from rules.language import Homonym


class _GameName(Homonym):
    """As a game, `any` means another one. As a call's rule, it means at least one."""

    __slots__ = ()
    CONTEXT = "term: game"


class AnySheet(Sheet):
    """Whole numbers, under whatever names the game has."""

    TAG = _GameName("any")
    GAME = "another game"
    CODE = 4
    EXAMPLE = "Perception 3, Stealth -1"


ANY = Feature(__name__, sheet=AnySheet)
