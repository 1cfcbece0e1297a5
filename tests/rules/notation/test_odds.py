"""The odds of expressions, against worked examples, enumeration and icepool."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import TypedDice
from rules.notation.odds import odds
from rules.notation.parsing import parse
from rules.notation.rolling import roll


def of(typed, **options):
    return odds(parse(typed)[0].ready(), {}, random.Random(0), **options)


def chances(found):
    assert not found.runs
    return {total: found.chance(total.__eq__) for total in found.ways}


@pytest.mark.parametrize(
    ("typed", "least", "chance"),
    [("4d6kh3", 15, "25/108"), ("1d20+5 adv", 15, "319/400"), ("6d10>=7", 3, "1424/3125")],
)
def test_the_worked_examples(typed, least, chance):
    assert of(typed).chance(lambda total: total >= least) == Fraction(chance)


@pytest.mark.parametrize(
    "typed",
    [
        *("4d4dl1dh1", "4d4kh1kl1", "4d4k>2", "4d4kh3p<3", "4d4p1kh2", "4d4mi2kl2", "4d4kh3>=3"),
        *("(1d4, 3d4)kh1", "2d4/2d4", "-2d4*1.5+2d4", "2d4 >= 2d4", "3d4%1d4", "4d4kh3mi3"),
    ],
)
def test_against_every_way_that_four_dice_fall(typed):
    node = parse(typed)[0].node
    ways = Counter(roll(node, TypedDice(it)).total for it in product([1, 2, 3, 4], repeat=4))
    assert chances(of(typed)) == {total: Fraction(count, 256) for total, count in ways.items()}


def test_what_is_too_costly_is_simulated_or_left_out():
    simulated = of("4d6!kh3")
    assert simulated.runs >= 100
    assert 12 < simulated.mean < 13.5
    assert of("1000d10000") is None


def generated(icepool, chance):
    """A pool as we type it, and as icepool builds it."""
    count, sides = chance.randint(2, 6), chance.choice([4, 6, 8, 10, 20])
    die, typed, keep = icepool.d(sides), f"{count}d{sides}", chance.randint(1, count)
    if chance.random() < 0.3:
        text, depth = chance.choice([("ro", 1), ("rr", "inf")])
        die, typed = die.reroll([1, 2], depth=depth), f"{typed}{text}<3"
    return chance.choice(
        [
            lambda: (typed, count @ die),
            lambda: (f"{typed}kh{keep}", die.highest(count, keep)),
            lambda: (f"{typed}kl{keep}", die.lowest(count, keep)),
            lambda: (f"{typed}dl1", die.highest(count, count - 1)),
            lambda: (f"{typed}t3", count @ die.map(lambda face: int(face >= 3))),
            lambda: (f"{count}dF", count @ icepool.Die([-1, 0, 1])),
            lambda: (f"{count}d6!", count @ icepool.d6.explode(depth=12)),
        ]
    )()


def test_against_icepool():
    icepool, chance = (
        pytest.importorskip("icepool", reason="It needs Python 3.12"),
        random.Random(1),
    )
    for _ in range(200):
        (one, left), (other, right) = generated(icepool, chance), generated(icepool, chance)
        typed, theirs = chance.choice(
            [(one, left), (f"{one}+{other}+2", left + right + 2), (f"{one}-{other}", left - right)]
        )
        ours = chances(of(typed))
        expected = {total: Fraction(ways, theirs.denominator()) for total, ways in theirs.items()}
        if "!" in typed:
            assert sum(abs(ours.get(it, 0) - expected[it]) for it in expected) < Fraction(4, 10**6)
        else:
            assert ours == expected, typed
