"""What a game puts on its sheets, whether Muster knows it by heart or from a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from bot.model import game_samples
from bot.model.voice import Voice, codes
from rules.gamefile.game import Game
from rules.language import term, tr
from rules.names import fold
from rules.numbers import written


@dataclass(frozen=True)
class Layout:
    """The names that a game's sheets know in one campaign.

    Attributes:
        name: The game's, in English.
        sample: Stats as they are typed, in English.
        required: The stats that a roll cannot do without.
        aliases: Other ways to type a stat.
        synonyms: Others that count only when typed in full, such as the game's French words.
        game: The file that all this is from, if any.
    """

    name: str
    sample: str
    stats: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    counters: tuple[str, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    synonyms: Mapping[str, str] = field(default_factory=dict)
    game: Game | None = None

    @property
    def title(self) -> str:
        """The game's name, in the language that is spoken."""
        return self.name if self.game else tr(self.name)

    @property
    def example(self) -> str:
        """Stats as they are typed, in the language that is spoken."""
        if not (self.game and self.stats):
            return tr(self.sample)
        return as_typed(game_samples.stats(self.game, 2))

    def meant(self, word: str) -> str | None:
        """The stat or the counter that has this name, or this among its other names."""
        return self._by_word.get(fold(word))

    @cached_property
    def _by_word(self) -> dict[str, str]:
        own = {name: name for name in (*self.stats, *self.counters)}
        return {fold(word): name for word, name in {**self.synonyms, **self.aliases, **own}.items()}


def as_typed(values: Mapping[str, int]) -> str:
    """Stats as /sheet set takes them."""
    return ", ".join(f"{term(stat)} {written(value)}" for stat, value in values.items())


@lru_cache(maxsize=64)
def of_file(game: Game, sample: str) -> Layout:
    """A file's layout. The `sample` serves if it lists no stats."""
    aliases = {other: stat.name for stat in game.stats for other in stat.also}
    words: dict[str, str] = {}
    for code in codes():
        with Voice(code).spoken():
            words |= game.aliases()
    return Layout(
        game.name,
        sample,
        stats=tuple(stat.name for stat in game.stats),
        required=tuple(stat.name for stat in game.stats if stat.default is None),
        counters=tuple(counter.name for counter in game.counters),
        aliases=aliases,
        synonyms={word: name for word, name in words.items() if word not in aliases},
        game=game,
    )
