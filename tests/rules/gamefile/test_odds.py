"""Exact odds: the worked examples, and agreement with rolling every fall."""

import random
from fractions import Fraction

import pytest

import rules.check
from rules.check import Check, chances
from rules.notation.odds import Exact
from rules.notation.parsing import restored
from tests.support.gamefiles import FILES, check, game, small, team

SKILLED = {"Agility": 1, "Stealth": 1}


def exact(some_check):
    return some_check.odds(Exact(some_check.WORK))


@pytest.mark.parametrize(
    ("some_check", "odds"),
    [
        (check("blades", 3), "2/27 25/72 49/108 1/8"),
        (check("pf2e", 7, target=20), "1/20 7/20 9/20 3/20"),
        (check("coc7", 45, edge=1), "19/1000 19/125 219/1000 61/200 3/10 1/200"),
        (
            check("vampire5", 4, {"Hunger": 2}, target=3),
            "81/10000 221/5000 172/625 294/625 1/25 1621/10000",
        ),
        (team("pf2e", 7, [5, 5, 5], target=20), "1/20 63271/160000 9/20 16729/160000"),
        (
            team("shadowrun", "Agility + Stealth", [3], SKILLED, target=2),
            "157/729 241/324 119/2916",
        ),
        (team("fate", 2, [1, 1, 2, 0], target=3), "5/27 35/81 16/81 5/27"),
        (check("dnd5e", 5, target=15, attack=True), "1/20 1/2 9/20"),
    ],
)
def test_worked_examples(some_check, odds):
    assert list(exact(some_check).outcomes.values()) == list(map(Fraction, odds.split()))


@pytest.mark.parametrize(
    "some_check",
    [
        team("dnd5e", 2, [0], target=14, bonus_dice=restored("1d4")),
        check("dnd5e", 2, edge=-1),
        team("pf2e", 3, [2], target=14),
        check("coc7", 55, edge=-1, target=2),
        check("blades", -1, bonus_dice=restored("1d3")),
        team("blades", 2, [0]),
        team("pbta", 1, [0]),
        team("fate", 1, [1], target=2),
        team("vampire5", 2, [1], {"Hunger": 2}, target=2),
        team("shadowrun", 1, [1, 1]),
        check("gurps", 15),
        team("cepheus", 1, [2]),
        check(small("highest(pool) - lowest(pool) + pool", lines='pool = "4d4kh3"')),
        check(small("count(pool, 3, 4) + highest(pool)", lines='pool = "3d4ro1k>1"')),
        check(small("(1d3 - 1)d(1d2 + 2) + (1d4 if 1d2 == 1 and 1d3 > 1 else 0)")),
        check(small("6 / (die - 1) if die > 1 else 0", lines='die = "1d6"')),
    ],
)
def test_they_equal_enumeration(some_check, monkeypatch):
    monkeypatch.setattr(rules.check, "MOST_FALLS", 5000)
    found, counted = exact(some_check), Check.odds(some_check, Exact())
    assert found.outcomes == counted.outcomes
    for total in {*found.totals.ways, *counted.totals.ways}:
        assert found.totals.chance(total.__eq__) == counted.totals.chance(total.__eq__)


def test_explosions_are_followed():
    # A d8 misses 4 in 3 of 8 and the d6 in 3 of 6. They miss 8 in 7 of 8, and in 31 of 36.
    odds = exact(check("savage", 8))
    raised, *_, two_ones = map(float, odds.outcomes.values())
    assert (float(odds.success), raised, two_ones) == pytest.approx(
        (1 - 3 / 16, 1 - 7 / 8 * 31 / 36, 1 / 48), abs=1e-5
    )
    sixes = check(small("count(pool, 6)", "total >= 2", 'pool = "2d6!"'))
    none, one = (5 / 6) ** 2, 2 * (5 / 36) * (5 / 6)
    assert float(exact(sixes).success) == pytest.approx(1 - none - one, abs=1e-5)


@pytest.mark.parametrize("key", [key for key in FILES if game(key).help])
def test_a_pool_of_30_with_8_helpers_is_exact(key):
    scores = [4, 6, 8, 10, 12, 13, 14, 0] if key == "savage" else range(23, 31)
    target = 6 if "target" in game(key).reads else None
    score = 22 if key == "vampire5" else 30
    sheet, formula = {"Hunger": 5, "Agility": 18, "Stealth": 12}, score
    if key == "shadowrun":
        formula = "Agility + Stealth"
    odds = chances(team(key, formula, scores, sheet, target=target), random.Random(0))
    assert (odds.runs, sum(odds.outcomes.values())) == (0, 1)


def test_past_the_budget_they_are_simulated():
    text = small("pool + highest(pool)", "total > 1", 'pool = "8d100"')
    odds = chances(check(text, 0), random.Random(0))
    assert odds.runs >= 100
    assert odds.success == 1
