"""The randomness of play, which is the operating system's."""

import os
import random
from collections import deque
from collections.abc import Sequence
from typing import TypeVar

_Item = TypeVar("_Item")

_DRAWN_AT_ONCE = 2048


class SystemChance:
    """A `rules.dice.Chance` that asks the system for thousands of numbers at a time.

    Each asking lets go of Python's lock and takes it straight back. A thread that waits for the
    lock then starts its wait afresh, so asking for each roll of a great call would shut it out.
    """

    def __init__(self) -> None:
        system = random.SystemRandom()
        self.random, self.sample = system.random, system.sample
        self._numbers: deque[int] = deque()

    def choices(self, population: Sequence[_Item], *, k: int) -> list[_Item]:
        """Pick by the remainder of 64 random bits, which is fair to one part in 10**15."""
        size = len(population)
        return [population[self._number() % size] for _ in range(k)]

    def _number(self) -> int:
        while True:
            try:
                return self._numbers.popleft()  # One step, so no two threads get the same.
            except IndexError:
                self._numbers.extend(memoryview(os.urandom(8 * _DRAWN_AT_ONCE)).cast("Q"))
