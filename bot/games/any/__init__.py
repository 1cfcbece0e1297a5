"""Any other game: sheets whose stats the players name. Its rolls are /roll and /call."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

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

    @classmethod
    def shipped(cls) -> Mapping[str, str]:
        return _shipped()


@cache
def _shipped() -> dict[str, str]:
    found = sorted((files(__name__) / "files").iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): file.read_text("utf-8")
        for file in found
        if file.name != "starter.toml"
    }


ANY = Feature(__name__, sheet=AnySheet)
