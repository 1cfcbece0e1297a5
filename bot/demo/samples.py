"""What is on the practice table: a game's own samples, or some made from its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from bot import app
from bot.core import game_tips
from bot.core.feature import Feature
from bot.demo import ambush
from bot.model import game_samples
from bot.model.layout import as_typed
from rules.gamefile.game import Game
from rules.gamefile.reading import read
from rules.language import tr

_CHARACTERS = {"Rook": 0, "Wren": 1, "Linnet": -1}
"""The players' characters, each with how much better they are than a fair one."""
_HELPER = "Wren"
_STATS_EACH = 6
_HEALTH = 10
_FAIR_CHANCE = Fraction(55, 100)


@dataclass(frozen=True)
class Sample:
    """One game's samples. Each command is written `Who: /command option:value`.

    Attributes:
        setup: Commands that are run out of sight.
        cards: Commands that are run at the table, if this game is the one chosen.
        tips: Things to try, each with a command or an empty string.
    """

    setup: list[str]
    cards: list[str]
    tips: list[tuple[str, str]]

    @classmethod
    def of(cls, game: str) -> "Sample":
        """The samples of a game, by its key."""
        if game == "dnd5e":
            return cls(ambush.SETUP, ambush.CARDS, [*ambush.TIPS, game_tips.own_file()])
        for tag, feature in by_heart().items():
            if feature.sheet and game in feature.sheet.shipped():
                return _from_file(read(feature.sheet.shipped()[game]), tag)
        return cls(**by_heart()[game].read("sample"))


def by_heart() -> dict[str, Feature]:
    """The games that have sheets and samples of their own, by tag."""
    return {game.sheet.TAG: game for game in app.GAMES if game.sheet}


def _from_file(game: Game, system: str) -> Sample:
    setup = []
    for player, (name, better) in enumerate(_CHARACTERS.items(), start=1):
        stats = game_samples.stats(game, _STATS_EACH, better)
        if game.health:
            stats[game.health] = _HEALTH + better
        setup.append(
            f"Player {player}: /sheet create name:{name} system:{system} stats:{as_typed(stats)}"
        )
    roll, chances = game_tips.roll_options(game), _chances(game)
    call = f"GM: /call roll:{roll}"
    first = tr("Under Viewing as, choose Player 1, and press Roll on #2.")
    if game.help:
        leaders = {name: chance for name, chance in chances.items() if name != _HELPER}
        call += f" leader:{_fairest(leaders)}"
        first = tr("Under Viewing as, choose Player 2, and press Help on #2.")
    else:
        call += " members:everyone"
    rule = _fairest(_by_rule(*chances.values()))
    tips = [
        (f"{first} {tr('View it as the GM again. Tap the ✅ to roll for the rest.')}", ""),
        (
            tr("A check by everyone, with one result for the group:"),
            f"/call roll:{roll} rule:{rule} members:{', '.join(_CHARACTERS)}",
        ),
        game_tips.own_file(),
    ]
    return Sample(setup, [f"Player 1: /roll dice:{roll}", call], tips)


def _chances(game: Game) -> dict[str, Fraction]:
    """Each character's chance at the sample check."""
    sample, chances = game_samples.check(game), {}
    for name, better in _CHARACTERS.items():
        value = game_samples.stats(game, 1, better)[sample.stat]
        chances[name] = game_samples.success(game, sample._replace(value=value))
    return chances


def _by_rule(first: Fraction, second: Fraction, third: Fraction) -> dict[str, Fraction]:
    """The chance of a group of three, under the rules that ask for three, two or one of them."""
    all_three = first * second * third
    return {
        "all": all_three,
        "half": first * second + first * third + second * third - 2 * all_three,
        "any": 1 - (1 - first) * (1 - second) * (1 - third),
    }


def _fairest(chances: Mapping[str, Fraction]) -> str:
    return min(chances, key=lambda choice: abs(chances[choice] - _FAIR_CHANCE))
