"""Odds found the slow way, by playing every possible fall of the dice."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import islice

from rules.dice import Dice


class _NeedsAnother(Exception):
    def __init__(self, die):
        self.die = die


class _Prefix(Dice):
    def __init__(self, faces):
        super().__init__()
        self._left = iter(faces)

    def _faces(self, die, count, who, what):
        faces = list(islice(self._left, count))
        if len(faces) < count:
            raise _NeedsAnother(die)
        return faces


def enumerate_dice(play):
    """The chance of each value that `play(dice)` returns."""
    falls = Counter()
    waiting = [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        try:
            falls[play(_Prefix(faces)), ways] += 1
        except _NeedsAnother as need:
            waiting += [((*faces, face), ways * need.die.sides) for face in need.die.faces]
    chances = defaultdict(Fraction)
    for (value, ways), count in falls.items():
        chances[value] += Fraction(count, ways)
    return dict(chances)
