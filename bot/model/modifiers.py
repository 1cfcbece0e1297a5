"""Telling a modifier, such as Strength 3, from the score that a game wants, such as Strength 16."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from rules.errors import Refusal
from rules.gamefile.game import Game


def as_scores(game: Game, stats: Mapping[str, int]) -> dict[str, int]:
    """The score for each stat that seems to be a modifier.

    None does unless all of a sheet's scores could be modifiers, and would be below the average.
    """
    scores = {}
    for name, value in stats.items():
        stat = game.stat(name)
        if stat and stat.counts and not stat.counts_with:
            score = score_for(game, stat.name, value)
            if score is None or value >= average(game, stat.name):
                return {}
            if score != value:
                scores[name] = score
    return scores


def average(game: Game, name: str) -> int:
    """The score that adds nothing to a roll, or failing that the lowest."""
    stat = game.stat(name)
    assert stat
    neutral = score_for(game, stat.name, 0)
    return stat.low if neutral is None else neutral


@lru_cache(maxsize=1024)
def score_for(game: Game, name: str, modifier: int) -> int | None:
    """The lowest score that is worth a modifier, if any is."""
    with suppress(Refusal):
        if stat := game.stat(name):
            return game.value_worth(stat, modifier)
    return None
