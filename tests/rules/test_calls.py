"""The rules of a call, against worked examples and enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import bind, calls
from rules.calls import Rule
from rules.check import UNJUDGED, Check, Outcome, Rolled, Sign
from rules.dice import TypedDice
from rules.errors import Refusal
from rules.notation.odds import Exact, Odds
from rules.notation.parsing import restored
from rules.notation.rolling import Budget
from rules.plain import dice_check
from rules.scales import BARE, Bands, Target
from rules.sums import Sum
from rules.synergy import check as synergy
from rules.zebra.check import MasteryCheck
from tests.support.enumeration import enumerate_dice

BANDS = "6- miss, 7-9 weak hit, 10+ strong hit"
STEALTH = [5, 2, -1, 0]


def score(value):
    return Sum().plus("score", value)


def rolled(checks, faces):
    dice = TypedDice(faces)
    return [check.roll(dice, "A", Budget()) for check in checks]


@pytest.mark.parametrize(
    ("rule", "chance", "succeeded"),
    [("all", "91/2000", False), ("half", "1309/2000", True), ("any", "3727/4000", True)],
)
def test_example_4(rule, chance, succeeded):
    node = restored('1d20 + "Stealth"')
    checks = [dice_check(node, {"Stealth": stealth}, Target(">=", 13)) for stealth in STEALTH]
    chances = [check.odds(Exact()).success for check in checks]
    assert calls.group_chance(Rule(rule), chances) == Fraction(chance)
    group = calls.group_result(Rule(rule), checks, rolled(checks, [8, 10, 14, 3]))
    assert group.outcome.succeeded is succeeded


def test_example_5():
    odds = dice_check(restored("2d6 + 1"), {}, Bands.parse(BANDS)).odds(Exact()).outcomes
    assert [(band.name, chance) for band, chance in odds.items()] == [
        ("strong hit", Fraction(5, 18)),
        ("weak hit", Fraction(4, 9)),
        ("miss", Fraction(5, 18)),
    ]


ADDED = [0, 2, 2, -2]
MEMBERS = [range(1 + added, 7 + added) for added in ADDED]


@pytest.mark.parametrize("sign", [">=", "<="])
@pytest.mark.parametrize("rule", ["all", "any", "half", "best", "worst"])
def test_each_rules_chance_against_enumeration(rule, sign):
    low = sign == "<="

    def won(total):
        return total <= 4 if low else total >= 4

    holds = {
        "all": lambda totals: all(map(won, totals)),
        "any": lambda totals: any(map(won, totals)),
        "half": lambda totals: sum(map(won, totals)) >= 2,
        "best": lambda totals: won(min(totals) if low else max(totals)),
        "worst": lambda totals: won(max(totals) if low else min(totals)),
    }[rule]
    checks = [dice_check(restored(f"1d6 + {added}"), {}, Target(sign, 4)) for added in ADDED]
    for faces in product(range(1, 7), repeat=4):
        totals = [face + added for face, added in zip(faces, ADDED, strict=True)]
        group = calls.group_result(Rule(rule), checks, rolled(checks, faces))
        assert group.outcome.succeeded == holds(totals)
    chances = [check.odds(Exact()).success for check in checks]
    assert calls.group_chance(Rule(rule), chances) == Fraction(
        sum(map(holds, product(*MEMBERS))), 6**4
    )


def test_each_rules_totals_against_enumeration():
    ways = [dict.fromkeys(totals, 1) for totals in MEMBERS]
    highest, lowest, summed = (Odds(Counter(map(of, product(*MEMBERS)))) for of in (max, min, sum))
    assert calls.extreme_totals(ways, Exact(), highest=True) == highest
    assert calls.extreme_totals(ways, Exact(), highest=False) == lowest
    assert calls.summed_totals(ways, Exact()) == (summed, True)


ZEBRA = [MasteryCheck(score(mastery), "roll") for mastery in (15, 5, 10)]
BIND = [bind.Check(score(value), bind.Target(9, bind.Tie.TIE)) for value in (0, 2, 3)]
SYNERGY = [synergy.SkillCheck(score(level), 0, synergy.Bands()) for level in (0, 8, 0)]
BANDED = [dice_check(restored("1d6"), {}, Bands.parse("1 odd, 2-5 even, 6 odd"))] * 3


@pytest.mark.parametrize(
    ("checks", "faces", "best", "worst"),
    [
        (ZEBRA, [2, 1, 20], 1, 2),  # Normal Success, Critical Success, Critical Failure
        (ZEBRA, [14, 2, 3], 0, 0),  # All Normal Successes, and so the first
        (BIND, [6, 4, 4, 3, 5, 4], 2, 1),  # 10, a tie at 9, and 12
        (BIND, [1, 2, 1, 1, 1, 1], 2, 0),  # 3, 4 and 5 all fail
        (SYNERGY, [14, 30, 45], 0, 2),  # Severe by 36 is above Normal by 60; then a But Success
        ([ZEBRA[0], BIND[0], SYNERGY[0]], [16, 6, 6, 1], 2, 0),  # A failure, a success, a critical
        (BANDED, [3, 6, 1], 1, 2),
    ],
)
def test_the_best_and_the_worst_go_by_outcome_and_then_by_margin(checks, faces, best, worst):
    rolls = rolled(checks, faces)
    assert calls.deciding(Rule.BEST, checks, rolls) == best
    assert calls.deciding(Rule.WORST, checks, rolls) == worst


def test_a_ladder_ranks_its_own_outcomes_whatever_their_signs():
    messy, plain = Outcome("Messy", Sign.MIXED), Outcome("Plain", Sign.SUCCESS)

    class Messy(Check):
        ladder = (messy, plain)

        def roll(self, dice, who, budget):
            raise NotImplementedError

    assert calls.deciding(Rule.BEST, [Messy()] * 2, [Rolled(plain), Rolled(messy)]) == 1


@pytest.mark.parametrize("rule", [Rule.BEST, Rule.WORST])
def test_the_odds_of_the_deciding_outcome_against_enumeration(rule):
    checks = [*ZEBRA[:2], ZEBRA[0]]

    def outcome(dice):
        rolls = [check.roll(dice, "A", Budget()) for check in checks]
        return calls.group_result(rule, checks, rolls).outcome

    odds = calls.deciding_odds(rule, [check.odds(Exact()) for check in checks])
    assert odds == enumerate_dice(outcome)
    assert tuple(odds) == checks[0].ladder


def test_a_sum_is_read_on_the_calls_scale():
    rolls = rolled(BIND, [1, 2, 1, 1, 1, 1])
    told = [
        calls.group_result(Rule.TOTAL, BIND, rolls, scale)
        for scale in (Target(">=", 12), Target(">=", 13), Bands.parse(BANDS), BARE)
    ]
    assert {group.total for group in told} == {12}
    assert [group.outcome.name for group in told] == ["Success", "Failure", "strong hit", ""]


def test_a_great_many_members():
    assert calls.group_chance(Rule.HALF, [Fraction(1, 2)] * 499) == pytest.approx(0.5)
    assert calls.likeliest([Fraction(1, 4)] * 400 + [Fraction(1)] * 100) == 200
    odds, exact = calls.summed_totals([dict.fromkeys(range(1, 21), 1)] * 500, Exact())
    assert not exact
    # The mean is 5250, and one standard deviation 129.
    assert odds.chance(lambda total: total >= 5379) == pytest.approx(0.16, abs=0.01)


def test_ties_go_in_card_order():
    assert calls.in_order([Rolled(UNJUDGED, total) for total in (3, 9, 3, 9)]) == [1, 3, 0, 2]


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
