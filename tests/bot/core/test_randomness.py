"""The dice are fair, by a test that would notice if they were not."""

import os
import random
from collections import Counter

import pytest

from bot.core.randomness import SystemChance
from rules.dice import Die, RandomDice

ROLLS = 200_000
# Chi-squared's value at 1 in a million, by Wilson and Hilferty's formula, is passed by fair dice
# all but that often. So the system's generator, which takes no seed, can be tested too.
Z = 4.753


def looks_fair(counts, faces):
    expected, freedom = sum(counts.values()) / len(faces), len(faces) - 1
    statistic = sum((counts[face] - expected) ** 2 / expected for face in faces)
    return statistic < freedom * (1 - 2 / (9 * freedom) + Z * (2 / (9 * freedom)) ** 0.5) ** 3


def rolled(die, chance):
    return Counter(RandomDice(chance).pool(die, ROLLS, "Ann", "roll"))


DICE = [Die(6), Die(10, lowest=0), Die(20), Die(100)]


@pytest.mark.parametrize("die", DICE)
@pytest.mark.parametrize("chance", [random.Random(1), SystemChance()], ids=["seeded", "system"])
def test_every_die_passes_a_chi_squared_test(die, chance):
    assert looks_fair(rolled(die, chance), die.faces)


class Loaded(random.Random):
    """Shows the highest face once more in a hundred."""

    def choices(self, population, *, k):
        return [
            population[-1] if self.random() < 0.01 else it
            for it in super().choices(population, k=k)
        ]


@pytest.mark.parametrize("die", DICE)
def test_a_loaded_die_fails_it(die):
    assert not looks_fair(rolled(die, Loaded(1)), die.faces)


def test_a_lot_falls_on_every_name_alike():
    dice = RandomDice(random.Random(1))
    drawn = Counter(name for _ in range(20_000) for name in dice.draw("abcdef", 2, "lot"))
    assert looks_fair(drawn, "abcdef")


def test_the_system_is_asked_once_for_many_rolls_and_no_number_is_used_twice(monkeypatch):
    askings, urandom = [], os.urandom
    monkeypatch.setattr(os, "urandom", lambda size: askings.append(size) or urandom(size))
    chance = SystemChance()
    drawn = [number for _ in range(5000) for number in chance.choices(range(2**62), k=1)]
    assert len(set(drawn)) == 5000
    assert 0 < len(askings) < 10
