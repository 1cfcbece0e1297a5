"""Gifts, caps and who sits out."""

import random
from fractions import Fraction

import pytest

from rules.check import chances
from rules.dice import GivenDice, StandingDice
from rules.errors import Refusal
from rules.gamefile.helping import Helper
from rules.notation.rolling import Budget
from tests.support.gamefiles import asked, rolled, small, team


@pytest.mark.parametrize(
    ("key", "score", "target", "helpers", "faces", "total", "outcome"),
    [
        ("pf2e", 7, 20, [5, 5, 5], "20 10 1 12", 20, "Success"),
        ("fate", 2, 3, [1, 1, 2, 0], "-1 0 0 0", 3, "Tie"),
        ("fate", -1, 0, [3], "0 0 0 0", -1, "Failure"),
        ("dnd5e", 0, 15, [0, 0], "3 15", 15, "Success"),
        ("blades", 0, None, [0, 0], "6", 6, "Full success"),
        ("pbta", 0, None, [0, 0, 0], "6 6 3 4 1 1 4 5", 10, "Strong hit"),
        ("savage", 4, 9, [8, 8, 8], "8 1 1 8 1 1 8 1 1 3 5", 9, "Success"),
        ("savage", 4, None, [8], "1 1 3 5", 3, "Failure"),
        ("gurps", 10, None, [12, 12], "1 1 1 5 5 5 4 4 3", 11, "Success"),
        ("cepheus", 0, 10, [0, 0], "4 4 1 1 6 6", 9, "Failure"),
        ("vampire5", 1, 3, [1, 0, 2], "6 7 8", 3, "Success"),
    ],
)
def test_a_helped_check(key, score, target, helpers, faces, total, outcome):
    result = rolled(team(key, score, helpers, target=target), faces)
    assert (result.total, result.outcome.name) == (total, outcome)


def test_hits_are_capped_by_the_leaders_skill():
    together = team("shadowrun", "Agility + Stealth", [3], {"Agility": 1, "Stealth": 1}, target=2)
    result = rolled(together, "5 6 5 1 1 6")
    assert (result.outcome.name, result.tags) == ("Failure", ("Glitch",))


def test_whoever_would_add_nothing_sits_out():
    seats = team("fate", 2, [1, 1, 2, 0], target=3).seats
    assert [seat.gift for seat in seats] == [1, 1, None, None]
    assert [seat.sits_out for seat in seats[2:]] == [
        "the others give all the help that counts",
        "has nothing to add",
    ]


def test_without_stacking_only_the_best_and_the_worst_take_part():
    text = small("1d6 + bonus", more='[help]\ngives = "score"\nstacks = false')
    seats = team(text, 0, [1, -1, 3, 3, -2]).seats
    assert [seat.gift for seat in seats] == [None, None, 3, None, -2]


def test_whoever_cannot_pay_leaves_the_place_to_the_next():
    helpers = [
        Helper(name, asked("blades", 0), {"Stress": stress}, {"Stress": 9})
        for name, stress in (("Bo", 9), ("Cy", 8))
    ]
    seats = team("blades", 1, helpers).seats
    assert [(seat.gift, seat.sits_out) for seat in seats] == [
        (None, "no room for more Stress"),
        (1, ""),
    ]
    text = small("1d6 + bonus", more='[help]\ngives = 1\ncosts = "Luck -2"')
    seats = team(text, 0, [{"Luck": 1}, {"Luck": 2}]).seats
    assert [seat.sits_out for seat in seats] == ["not enough Luck", ""]


def test_a_helper_who_has_rolled_keeps_their_dice_and_settles_the_odds():
    bo, own = Helper("Bo", asked("pf2e", 5)), GivenDice([20])
    [seat] = team("pf2e", 7, [bo], target=20).seats
    assert seat.gift is None
    seat.check.roll(own, "Bo", Budget())
    together = team("pf2e", 7, [bo], standing=own.rolls, target=20)
    assert together.seats[0].gift == 2
    assert chances(together, random.Random(0)).success == Fraction(10, 20)
    assert chances(together.alone, random.Random(0)).success == Fraction(8, 20)
    played = together.play(StandingDice(own.rolls, GivenDice([11])), "Ann", Budget())
    assert (played.seats[0].rolled.total, played.net, played.leader.total) == (25, 2, 20)


def test_a_game_without_help_refuses_it():
    with pytest.raises(Refusal, match="no rule for helping"):
        team("coc7", 50, [50])
