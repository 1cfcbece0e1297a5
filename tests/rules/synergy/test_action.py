import random
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import RandomDice, TypedDice
from rules.errors import Refusal
from rules.synergy.action import Action, Member, Offer, QaOn, Why, assist, line_up, resolve
from rules.synergy.check import Bands, Outcome, table
from rules.synergy.odds import success_odds
from rules.synergy.ranks import Ranks
from tests.support.enumeration import enumerate_dice

ADA = Member("Ada", "Expert", el=5, assist=1)
BO = Member("Bo", "Good", el=3, assist=1)
CY = Member("Cy", "Average", el=1, bok=3, qa=1)
DI = replace(CY, name="Di")


def play(*faces, members=(ADA, BO, CY), **rulings):
    dice = TypedDice(faces)
    result = resolve(Action(members, "Cooking", 3, **rulings), dice)
    dice.finish()
    return result


def levels(result):
    return {each.member.name: (each.assist, each.qa) for each in result.levels}


@pytest.mark.parametrize(
    ("faces", "roll", "outcome", "changed"),
    [
        ((70, 20, 75), 45, Outcome.NORMAL_SUCCESS, {}),
        ((70, 45, 62), 57, Outcome.BUT_SUCCESS, {"Bo": (0, 0)}),
        ((70, 99, 12, 55), 45, Outcome.NORMAL_SUCCESS, {}),
        ((70, 99, 80, 20), 69, Outcome.NORMAL_FAILURE, {}),
    ],
)
def test_the_worked_examples(faces, roll, outcome, changed):
    result = play(*faces)
    assert (result.check.roll, result.check.outcome, levels(result)) == (roll, outcome, changed)


@pytest.mark.parametrize(
    ("el", "tops"),
    [
        (3, (5, 15, 40, 50, 95)),
        (4, (5, 16, 44, 55, 95)),
        (-20, (1, 1, 4, 5, 90)),
        (40, (9, 28, 76, 95, 99)),
    ],
)
def test_each_band_ends_where_the_table_says(el, tops):
    own = table(el, 3, Bands())
    for roll in range(-5, 110):
        expected = next((it for it, top in zip(Outcome, tops, strict=False) if roll <= top), None)
        assert own.read(roll).outcome == (expected or Outcome.CRITICAL_FAILURE)


@pytest.mark.parametrize(
    ("face", "change", "changed"),
    [
        (5, -45, {}),
        (15, -35, {}),
        (40, -10, {}),
        (50, 0, {"Bo": (0, 0)}),
        (95, 0, {}),
        (96, 46, {}),
    ],
)
def test_every_row_of_the_assist_table(face, change, changed):
    result = play(100, face, 50, members=(ADA, BO))
    assert (result.help.change, levels(result)) == (change, changed)


@pytest.mark.parametrize(
    ("faces", "qa", "change", "changed"),
    [
        ((5,), 1, -10, {"Cy": (1, 1)}),
        ((15,), 1, -10, {}),
        ((40,), 1, 0, {}),
        ((50,), 1, 0, {"Bo": (0, 0)}),
        ((95,), 1, 49, {}),
        ((96, 40), 1, 49, {}),
        ((96, 47), 1, 49 + 7, {}),
        ((96,), 2, 49, {"Cy": (0, 1)}),
    ],
)
def test_every_row_of_the_qa_table(faces, qa, change, changed):
    result = play(70, 99, *faces, 50, members=(ADA, BO, replace(CY, qa=qa)))
    assert (result.help.change, levels(result)) == (change, changed)


@pytest.mark.parametrize(
    ("faces", "offer", "change"),
    [
        ((50, 40), Offer.CLEAR, 0),
        ((15, 50), Offer.RESCUE, -10),
        ((95, 50), Offer.SCOLD, 0),
        ((96, 60, 15), Offer.RESCUE, -10 + 20),
    ],
)
def test_only_the_best_offer_counts(faces, offer, change):
    result = play(70, 60, *faces, 50, members=(ADA, BO, CY, DI))
    assert (result.help.assists[0].offer, result.help.change) == (offer, change)
    assert ("Bo" in levels(result)) == (offer is Offer.SCOLD)


def test_the_leader_does_qa_and_the_failed_assistant_does_not():
    both = (replace(ADA, qa=1), replace(BO, qa=1))
    assert [it.name for it in play(70, 99, 80, 50, members=both).help.assists[0].reviews] == ["Ada"]


def test_levels_are_read_as_they_stood_and_never_go_below_zero():
    failing = tuple(replace(BO, name=name) for name in "XYZ")
    result = play(70, 60, 60, 60, 99, 99, 99, 50, members=(ADA, *failing, replace(CY, qa=2)))
    assert levels(result) == {"Cy": (0, 0)}


@pytest.mark.parametrize(
    ("faces", "leader", "why"),
    [((35, 20), "Bo", Why.MARGIN), ((30, 20), "Ada", Why.ORDER), ((90, 55), "Bo", Why.MARGIN)],
)
def test_a_tie_for_leader(faces, leader, why):
    helped = play(*faces, 50, members=(ADA, replace(BO, rank="Expert"))).help
    assert (helped.leader.member.name, helped.why) == (leader, why)


def test_every_setting():
    assert play(70, 60, 50, qa_on=QaOn.CRITICAL).help.assists[0].reviews == ()
    assert play(70, 99, 40, 50, qa_on=QaOn.CRITICAL).help.assists[0].offer is Offer.CLEAR
    assert play(70, 99, 20, 50, bands=Bands.parse("0.2, 2/5, 50%")).help.change == -25
    upside_down = Ranks.parse("Average, Expert, Good")
    assert play(20, 70, 50, ranks=upside_down).help.leader.member == BO
    with pytest.raises(Refusal, match="Ada has the rank “Expert”, which this campaign no longer"):
        play(1, ranks=Ranks.parse("Average, Good"))


@pytest.mark.parametrize(
    ("parse", "typed"),
    [
        *((Bands.parse, it) for it in ("1/10 3/10", "0.5 0.3 0.8", "0.1 0.3 1.5", "1/0 1 1")),
        *((Ranks.parse, it) for it in ("Low, High", "Average, average", "Average, Rank 2")),
    ],
)
def test_bad_settings(parse, typed):
    with pytest.raises(Refusal, match="The usual"):
        parse(typed)


def test_those_below_average_sit_out_and_someone_must_assist():
    poor = replace(BO, rank="Poor")
    assert play(70, 20, members=(ADA, poor)).lineup.below_average == (poor,)
    with pytest.raises(Refusal, match="no Assist level: Cy; below Average: Bo"):
        play(members=(poor, CY))


@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 2), st.integers(0, 2)), max_size=6),
    st.integers(),
)
def test_levels_never_go_below_zero(rows, seed):
    others = [Member(f"M{n}", "Good", el, el, *own) for n, (el, *own) in enumerate(rows)]
    result = resolve(Action((ADA, *others), "Cooking", 12), RandomDice(random.Random(seed)))
    assert all(each.assist >= 0 and 0 <= each.qa <= each.member.qa for each in result.levels)


def test_simulated_odds_are_within_their_margin_of_an_enumeration():
    lineup = line_up(Action((ADA, replace(BO, rank="Expert")), "Cooking", 3))

    def aim(dice):
        helped = assist(lineup, dice)
        return sum(face + helped.change <= helped.leader.skill.target for face in range(1, 101))

    exact = sum(chance * Fraction(faces, 100) for faces, chance in enumerate_dice(aim).items())
    estimates = [success_odds(lineup, random.Random(seed)) for seed in range(20)]
    assert sum(abs(it.mean - exact) <= it.margin for it in estimates) >= 17
    assert all(it.margin < 0.02 for it in estimates)
