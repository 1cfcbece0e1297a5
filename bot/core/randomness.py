"""The randomness of play, which is the operating system's."""

import os
import random
from collections.abc import Sequence
from typing import TypeVar

_Item = TypeVar("_Item")


class SystemChance:
    """A `rules.dice.Chance` that asks the system once for a whole pool of dice.

    `random.SystemRandom` asks once for each, and a great voyage rolls tens of thousands.
    """

    def __init__(self) -> None:
        system = random.SystemRandom()
        self.random, self.sample = system.random, system.sample

    def choices(self, population: Sequence[_Item], *, k: int) -> list[_Item]:
        """Pick by the remainder of 64 random bits, which is fair to one part in 10**15."""
        size = len(population)
        return [population[number % size] for number in memoryview(os.urandom(8 * k)).cast("Q")]
