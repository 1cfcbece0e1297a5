"""Likely numbers for a game that is known only from its file, for examples and previews."""

import random
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import floor
from typing import NamedTuple

from bot.model.modifiers import score_for
from rules.check import Asked, Chances, chances
from rules.errors import Refusal
from rules.formula import Formula, Term
from rules.gamefile.checks import check_of
from rules.gamefile.game import Game
from rules.gamefile.stats import Stat
from rules.language import marked_term, term

_ANY_STAT = Stat(marked_term("Perception"))
"""For a file that leaves the stats to the players."""
_GOOD = 2
"""How far a fair character is above an untrained one, in most games."""
_FAIR_CHANCE = Fraction(3, 5)
_TARGETS_TRIED = 5


class SampleCheck(NamedTuple):
    """A check that a fair character might make. It has a target only if one must be typed."""

    stat: str
    value: int
    target: int | None = None


def stats(game: Game, count: int, better: int = 0) -> dict[str, int]:
    """The first few stats that players roll, with a fair character's values or `better` ones."""
    rolled = [stat for stat in game.stats if stat.name not in game.sheet_reads]
    return {stat.name: value(game, stat, better) for stat in (rolled or [_ANY_STAT])[:count]}


def value(game: Game, stat: Stat, better: int = 0) -> int:
    """What a fair character has in a stat."""
    fair = max(stat.low, 0) + _GOOD
    with suppress(Refusal):
        if stat.counts:
            fair = score_for(game, stat.name, _GOOD) or (max(stat.low, 0) + min(stat.high, 20)) // 2
        elif stat.default:
            fair = game.worths({}).of(stat.name) + _GOOD
        elif game.low_is_good:
            fair = _usual_total(game, SampleCheck(stat.name, fair)) or fair
    return min(max(fair + better, stat.low), stat.high)


@lru_cache(maxsize=64)
def check(game: Game) -> SampleCheck:
    """A check of the first stat, against a target that it more often reaches than not."""
    [(stat, fair)] = stats(game, 1).items()
    sample = SampleCheck(stat, fair)
    if game.target is not None or "target" not in game.reads:
        return sample
    targets = list(islice(game.targets.values(), _TARGETS_TRIED))
    if not targets:
        usual = _usual_total(game, sample)
        targets = [usual, usual + 1] if usual else list(range(1, _TARGETS_TRIED + 1))
    tried = [sample._replace(target=target) for target in targets]
    return min(tried, key=lambda each: _unfairness(game, each))


def odds(game: Game, sample: SampleCheck) -> Chances | None:
    """A sample's odds for a new sheet. It refuses what the file cannot work out."""
    numbers = {own.name: own.start for own in game.counters if own.start is not None}
    asked = Asked(Formula((Term(1, sample.stat),)), sample.target)
    made = check_of(game, asked, numbers | {sample.stat: sample.value})
    return chances(made, random.Random(0))  # noqa: S311


def success(game: Game, sample: SampleCheck) -> Fraction:
    """A sample's chance to succeed, or 0 if the file cannot work that out."""
    with suppress(Refusal):
        if found := odds(game, sample):
            return found.success
    return Fraction(0)


def target_typed(game: Game, target: int) -> str:
    """A target as it is typed: by its name, if it has one."""
    names = (term(name) for name, number in game.targets.items() if number == target)
    return next(names, str(target))


@lru_cache(maxsize=256)
def _usual_total(game: Game, sample: SampleCheck) -> int | None:
    with suppress(Refusal):
        if (found := odds(game, sample)) and found.totals:
            return floor(found.totals.mean)
    return None


def _unfairness(game: Game, sample: SampleCheck) -> Fraction:
    return abs(success(game, sample) - _FAIR_CHANCE)
