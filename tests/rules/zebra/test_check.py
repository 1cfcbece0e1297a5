from fractions import Fraction

import pytest

from rules.dice import TypedDice
from rules.errors import Refusal
from rules.formula import Formula
from rules.sums import Sum
from rules.zebra.check import Outcome, check, outcome_odds, success_odds
from rules.zebra.mastery import lacking, mastery
from rules.zebra.table import CoordinationTable
from tests.support.enumeration import enumerate_dice

CS, NS, NF, CF = Outcome


def outcome(at, dice):
    return check(Sum().plus("Mastery", at), dice, "Ann", "roll").outcome


@pytest.mark.parametrize(
    ("at", "faces", "expected"),
    [
        (12, [1], CS),
        (12, [12], NS),
        (12, [13], NF),
        (12, [20], CF),
        (19, [20], CF),
        (2, [1], CS),
        (20, [1], CS),
        (20, [19], NS),
        (20, [20, 1], NF),
        (22, [20, 2], NS),
        (22, [20, 3], NF),
        (99, [20, 19], NS),
        (99, [20, 20], CF),
        (1, [1, 1], CS),
        (1, [1, 20], NS),
        (1, [2], NF),
        (1, [20], CF),
        (-5, [1, 14], NS),
        (-5, [1, 15], NF),
        (-99, [1, 1], CS),
        (-99, [1, 2], NF),
    ],
)
def test_outcome(at, faces, expected):
    dice = TypedDice(faces)
    assert outcome(at, dice) == expected
    assert len(dice.finish()) == len(faces)


@pytest.mark.parametrize("at", [-10_000, *range(-22, 44), 10_000])
def test_odds_equal_enumeration(at):
    possible = {outcome: chance for outcome, chance in outcome_odds(at).items() if chance}
    assert possible == enumerate_dice(lambda dice: outcome(at, dice))


def test_success_odds_by_hand():
    assert success_odds(12) == Fraction(12, 20)
    assert success_odds(22) == Fraction(19, 20) + Fraction(1, 20) * Fraction(2, 20)
    assert success_odds(-5) == Fraction(1, 20) * Fraction(14, 20)


@pytest.mark.parametrize(
    ("formula", "total"),
    [
        ("Strength", 14),
        ("Strength + 2", 16),
        ("Strength + Strength", 14),
        ("Strength + Command", 10),
        ("Strength + Swimming", 7),
        ("Command", 3),
        ("12", 12),
    ],
)
def test_only_a_lone_characteristic_counts_twice(formula, total):
    assert mastery(Formula.of(formula), "Ann", {"Strength": 7, "Command": 3}).total == total


def test_a_missing_characteristic_names_the_character():
    with pytest.raises(Refusal, match="Ann has no Nerve"):
        mastery(Formula.of("Nerve + Command"), "Ann", {"Command": 3})


@pytest.mark.parametrize(
    ("at", "column"),
    [(20, [5, 3, 0, -2]), (19, [3, 1, -1, -3]), (2, [3, 1, -1, -3]), (1, [2, 0, -3, -5])],
)
def test_coordination_table(at, column):
    assert [CoordinationTable().modifier(at, outcome) for outcome in Outcome] == column


def test_a_gm_may_replace_the_table():
    table = CoordinationTable.parse("9 8 7 / 6 5 4, 3 2 1; 0 -1 −2")
    assert table.modifier(10, NS) == 5
    assert table.modifier(0, CF) == -2
    assert CoordinationTable.parse(str(table)) == table
    with pytest.raises(Refusal, match="twelve numbers, not 3"):
        CoordinationTable.parse("1 2 3")
    with pytest.raises(Refusal, match="from −20 to 20, not 21"):
        CoordinationTable.parse("21 " * 12)


def test_only_missing_characteristics_are_lacking_and_each_once():
    formula = Formula.of("Nerve + Force + Sailing + Look − Nerve + 2")
    assert lacking(formula, {"Look": 5}) == ["Nerve", "Strength"]
