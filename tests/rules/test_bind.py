from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import bind
from rules.bind import TIED, Check, Member, Rounding, Target, Tie
from rules.check import FAILURE, SUCCESS
from rules.dice import TypedDice
from rules.errors import Refusal
from rules.formula import Formula
from rules.notation.odds import Exact
from rules.sums import Sum
from tests.support.enumeration import enumerate_dice

SCORES = st.lists(st.integers(-4, 12), min_size=1, max_size=7)
ROUNDINGS = st.sampled_from(Rounding)


def members(scores):
    return [Member(f"M{place}", Sum().plus("score", score)) for place, score in enumerate(scores)]


def team(scores, rounding=Rounding.EACH):
    return bind.team(members(scores), rounding).score


@pytest.mark.parametrize(
    ("scores", "faces", "tn", "totals", "outcome"),
    [
        ([2, 2, -1], [1, 3], 7, [6, 6, 3], FAILURE),
        ([5, 2, -1], [4, 4], 7, [13, 10, 7], SUCCESS),
        ([0, 2, 4], [3, 4], 10, [7, 9, 11], FAILURE),
    ],
)
def test_the_group_examples(scores, faces, tn, totals, outcome):
    roll = bind.group_roll(members(scores), Target(tn), TypedDice(faces))
    assert [rolled.total for rolled in roll.rolls] == totals
    assert (roll.lowest.total, roll.lowest.outcome) == (min(totals), outcome)


@pytest.mark.parametrize(
    ("scores", "total"),
    [
        ([3, 3, 2, 1], 6),
        ([4, 2, 2], 6),
        ([4, 3], 6),
        ([3, 2], 4),
        ([2, 2], 3),
        ([2, 1], 3),
        ([5, 4, 2], 8),
        *(([3] * size, 6) for size in (3, 4, 500)),
        ([3, -3], 3),
        ([-2, -3], -2),
    ],
)
def test_the_team_examples(scores, total):
    assert team(scores) == total


@pytest.mark.parametrize(
    ("scores", "total"), [([3, 3, 2, 1], 5), ([2, 1], 3), ([4, 2, 1], 5), ([-1, -1], -1)]
)
def test_rounding_once_sends_halves_up(scores, total):
    assert team(scores, Rounding.TOTAL) == total


def test_ties_and_resisted_checks():
    assert [Target(7, tie).outcome(7) for tie in Tie] == [SUCCESS, TIED]
    assert Target.resisted(-2).tn == 5
    odds = Check(Sum(), Target(7, Tie.TIE)).odds(Exact())
    assert list(odds.outcomes.values()) == [Fraction(n, 36) for n in (15, 6, 15)]
    assert odds.success == Fraction(15, 36), "a tie is no success"


def test_a_score_doubles_nothing_and_counts_a_missing_stat_as_0():
    assert Member.of("A", Formula.of("Strength"), {"Strength": 3}).score.total == 3
    assert Member.of("A", Formula.of("Wits + Crafts"), {"Crafts": 2}).score.total == 2
    with pytest.raises(Refusal, match="Nothing counts twice"):
        Member.of("A", Formula.of("Wits + Wits"), {})


@given(SCORES, ROUNDINGS, st.randoms(use_true_random=False))
def test_the_order_of_members_never_changes_a_teams_score(scores, rounding, random):
    assert team(random.sample(scores, len(scores)), rounding) == team(scores, rounding)


@given(SCORES, st.integers(-4, 12), ROUNDINGS)
def test_one_more_helper_never_lowers_it(scores, helper, rounding):
    assert team([*scores, helper], rounding) >= team(scores, rounding)


@given(SCORES, st.integers(2, 16), st.sampled_from(Tie))
def test_a_group_roll_is_as_good_as_its_weakest_members(scores, tn, tie):
    target = Target(tn, tie)
    together = enumerate_dice(
        lambda dice: bind.group_roll(members(scores), target, dice).lowest.outcome
    )
    alone = Check(Sum().plus("score", min(scores)), target)
    assert together == enumerate_dice(lambda dice: alone.throw(dice, "A").outcome)
    odds = bind.weakest(members(scores), target).odds(Exact()).outcomes
    assert together == {outcome: chance for outcome, chance in odds.items() if chance}
