"""The randomness of play, which is the operating system's."""

import os
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")


class SystemChance:
    """A `rules.dice.Chance` that asks the system for many dice at a time.

    `random.SystemRandom` asks once for each, and a great voyage rolls tens of thousands.
    """

    def __init__(self) -> None:
        system = random.SystemRandom()
        self.random, self.sample = system.random, system.sample
        self._numbers = _numbers()

    def choices(self, population: Sequence[_Item], *, k: int) -> list[_Item]:
        """Of 64 bits, the remainder favours no face by as much as one part in 10**15."""
        size = len(population)
        return [population[number % size] for number in islice(self._numbers, k)]


def _numbers() -> Iterator[int]:
    while True:
        yield from memoryview(os.urandom(4096)).cast("Q")
