"""The rules of a call, against worked examples and enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import calls
from rules.calls import Bands, Outcome, Rule, Target
from rules.errors import Refusal
from rules.notation.odds import Exact, Odds
from rules.notation.parsing import restored

BANDS = "6- miss, 7-9 weak hit, 10+ strong hit"
STEALTH = [5, 2, -1, 0]


@pytest.mark.parametrize(
    ("rule", "chance", "succeeded"),
    [("all", "91/2000", False), ("half", "1309/2000", True), ("any", "3727/4000", True)],
)
def test_example_4(rule, chance, succeeded):
    target, node = Target(">=", 13), restored('1d20 + "Stealth"')
    chances = [Exact().totals(node, {"Stealth": it}).chance(target.holds) for it in STEALTH]
    assert calls.group_chance(Rule(rule), chances) == Fraction(chance)
    members = [
        Outcome.of(die + it, target) for die, it in zip([8, 10, 14, 3], STEALTH, strict=True)
    ]
    assert calls.group_outcome(Rule(rule), members).succeeded is succeeded


def test_example_5():
    odds = Bands.parse(BANDS).odds(Exact().totals(restored("2d6 + 1"), {}))
    assert odds == {
        "miss": Fraction(5, 18),
        "weak hit": Fraction(4, 9),
        "strong hit": Fraction(5, 18),
    }


MEMBERS = [range(1, 7), range(3, 9), range(3, 9), range(-1, 5)]


@pytest.mark.parametrize("target", [Target(">=", 4), Target("<=", 4)])
@pytest.mark.parametrize("rule", ["all", "any", "half", "best", "worst"])
def test_each_rules_chance_against_enumeration(rule, target):
    low = target.sign == "<="
    holds = {
        "all": lambda totals: all(map(target.holds, totals)),
        "any": lambda totals: any(map(target.holds, totals)),
        "half": lambda totals: sum(map(target.holds, totals)) >= 2,
        "best": lambda totals: target.holds(min(totals) if low else max(totals)),
        "worst": lambda totals: target.holds(max(totals) if low else min(totals)),
    }[rule]
    for totals in product(*MEMBERS):
        members = [Outcome.of(it, target) for it in totals]
        assert calls.group_outcome(Rule(rule), members).succeeded == holds(totals)
    chances = [Fraction(sum(map(target.holds, it)), 6) for it in MEMBERS]
    assert calls.group_chance(Rule(rule), chances) == Fraction(
        sum(map(holds, product(*MEMBERS))), 6**4
    )


@pytest.mark.parametrize(("rule", "of"), [(Rule.BEST, max), (Rule.WORST, min), (Rule.TOTAL, sum)])
def test_each_rules_totals_against_enumeration(rule, of):
    found = calls.group_totals(rule, [dict.fromkeys(it, 1) for it in MEMBERS], Exact())
    assert found == (Odds(Counter(map(of, product(*MEMBERS)))), True)


def test_a_great_many_members():
    assert calls.group_chance(Rule.HALF, [Fraction(1, 2)] * 499) == pytest.approx(0.5)
    assert calls.likeliest([Fraction(1, 4)] * 400 + [Fraction(1)] * 100) == 200
    odds, exact = calls.group_totals(Rule.TOTAL, [dict.fromkeys(range(1, 21), 1)] * 500, Exact())
    assert not exact
    # The mean is 5250, and one standard deviation 129.
    assert odds.chance(lambda total: total >= 5379) == pytest.approx(0.16, abs=0.01)


def test_ties_go_in_card_order():
    assert calls.in_order([Outcome.of(it, None) for it in (3, 9, 3, 9)]) == [1, 3, 0, 2]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("6- miss, 8+ hit", "gap"),
        ("7- miss, 7+ hit", "overlap"),
        ("6- a, 7+ b, 9+ c", "overlap"),
        ("miss, hit", "cannot read"),
        ("7+ hit", "from 2"),
    ],
)
def test_bad_bands(typed, message):
    with pytest.raises(Refusal, match=message):
        Bands.parse(typed)
