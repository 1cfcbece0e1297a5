"""Every check keeps the contract: its odds are those of rolling it in every way."""

import random
from dataclasses import dataclass
from fractions import Fraction

import pytest

from rules import bind
from rules.check import FAILURE, SUCCESS, Asked, Check, Rolled, chances, judges
from rules.dice import Die, Label, Roll, StandingDice, TypedDice, Unrolled
from rules.errors import Refusal
from rules.formula import Formula
from rules.notation.odds import Exact
from rules.notation.parsing import restored
from rules.notation.rolling import Budget
from rules.plain import Rescaled, dice_check
from rules.scales import BARE, Bands, Target
from rules.seas import check as seas
from rules.sums import Sum
from rules.synergy import check as synergy
from rules.zebra.check import MasteryCheck
from tests.support.enumeration import enumerate_dice

BANDS = Bands.parse("6- miss, 7-9 weak hit, 10+ strong hit")


def score(value):
    return Sum().plus("score", value)


def blessed(check, dice="1d4"):
    return check.with_bonus(Asked(Formula(()), bonus=1, bonus_dice=restored(dice)), {})


BIND = bind.Check(score(1), bind.Target(9, bind.Tie.TIE))
CHECKS = [
    dice_check(restored('2d6 + "Wits"'), {"wits": 1}),
    dice_check(restored("2d6"), {}, Target("<=", 5)),
    dice_check(restored("3d4kh2"), {}, BANDS),
    dice_check(restored("1d6 + 1 > 1d8"), {}),
    BIND,
    blessed(BIND),
    Rescaled(blessed(BIND), BANDS),
    *(MasteryCheck(score(mastery), "roll") for mastery in (-3, 1, 12, 20, 25)),
    blessed(MasteryCheck(score(17), "roll")),
    *(synergy.SkillCheck(score(level), 2, synergy.Bands()) for level in (-20, 3, 20)),
    synergy.SkillCheck(score(0), 9, synergy.Bands.parse("0 0 1")),
    *(seas.SkillCheck(score(skill)) for skill in (0, 4, 12)),
]


@pytest.mark.parametrize("check", CHECKS)
def test_its_odds_are_those_of_every_fall(check):
    odds = check.odds(Exact())
    outcomes = enumerate_dice(lambda dice: check.roll(dice, "A", Budget()).outcome)
    assert tuple(odds.outcomes) == check.ladder
    assert {outcome: chance for outcome, chance in odds.outcomes.items() if chance} == outcomes
    assert Check.odds(check, Exact()).outcomes == odds.outcomes
    totals = enumerate_dice(lambda dice: check.roll(dice, "A", Budget()).total)
    assert check.has_total == (None not in totals) == (odds.totals is not None)
    if check.has_total:
        assert {total: odds.totals.chance(total.__eq__) for total in odds.totals.ways} == totals


@pytest.mark.parametrize("check", CHECKS)
def test_every_success_is_above_the_rest(check):
    won = [outcome.succeeded for outcome in check.ladder]
    assert won == sorted(won, reverse=True)


def test_those_who_differ_only_in_what_is_not_read_have_one_check():
    node = restored('1d20 + "Wits"')
    sheets = [{"Wits": 1, "HP": 3}, {"Wits": 1}, {"Wits": 2}]
    assert len({dice_check(node, numbers) for numbers in sheets}) == 2


def test_bands_and_a_bare_total_judge_nothing():
    assert [judges(scale.ladder) for scale in (BANDS, BARE, BIND.target)] == [False, False, True]


@dataclass(frozen=True)
class AnySix(Check):
    """All that a game must write."""

    count: int

    def roll(self, dice, who, budget):
        budget.spend(1, dice=self.count)
        return Rolled(SUCCESS if 6 in dice.pool(Die(6), self.count, who, "roll") else FAILURE)


def test_a_check_with_only_its_roll_has_odds():
    few, many = (chances(AnySix(count), random.Random(0)) for count in (3, 6))
    assert (few.success, few.runs) == (1 - Fraction(5, 6) ** 3, 0)
    assert many.runs == 2000
    assert many.success == pytest.approx(1 - (5 / 6) ** 6, abs=0.03)
    assert chances(AnySix(900), random.Random(0)) is None


def test_dice_on_top_come_first_and_must_be_few():
    rolled = blessed(BIND).roll(TypedDice([4, 1, 2]), "A", Budget())
    assert (rolled.total, rolled.outcome) == (1 + 1 + 4 + 1 + 2, bind.TIED)
    with pytest.raises(Refusal, match="only a few plain dice"):
        blessed(BIND, "1d100").roll(TypedDice([]), "A", Budget())


def test_standing_dice_are_found_by_key_and_typed_dice_skip_them():
    ann, bo = Label("Ann", 1), Label("Bo", 2)
    own = [Roll(Label("Ann's old name", 1), "task", 20, (7,)), Roll(ann, "lead", 20, (3,))]
    typed = TypedDice([11, 12])
    dice = StandingDice(own, typed)
    asked = [(bo, "lead"), (ann, "task"), (ann, "task")]
    assert [dice.roll(Die(20), who, what) for who, what in asked] == [11, 7, 12]
    assert [roll.faces for roll in typed.finish()] == [(11,), (7,), (12,)]
    with pytest.raises(Unrolled):
        StandingDice(own).roll(Die(6), ann, "task")
