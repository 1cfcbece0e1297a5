from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import odds as shared_odds
from rules.dice import TypedDice
from rules.errors import Refusal
from rules.formula import Formula
from rules.zebra.check import Outcome
from rules.zebra.group import GroupAction, Lead, Member, resolve
from rules.zebra.group_odds import group_odds
from rules.zebra.table import CoordinationTable
from rules.zebra.task import Task, Way
from tests.support.enumeration import enumerate_dice

CAPTAIN = Lead("Brilliantine", {"Nerve": 7, "Command": 6})
PAIR = (
    Member("Berthomeu", {"Cleverness": 7, "Nerve": 6}, Formula.of("12")),
    Member("Alberto", {"Cleverness": 7, "Nerve": 8}, Formula.of("14")),
)
STRATEGIC = GroupAction(PAIR, lead=CAPTAIN, familiarity=2)
HEAVERS = tuple(
    Member(f"Heaver {place}", {"Strength": strength}, Formula.of("Strength"))
    for place, strength in enumerate([7, 5, 5, 4])
)


def play(action, *faces):
    dice = TypedDice(faces)
    result = resolve(action, dice)
    dice.finish()
    return result


def modifiers(result):
    return [member.modifier for member in result.members]


@pytest.mark.parametrize(("lever", "mastery"), [(0, 2), (10, 12)])
def test_example_1_the_altar(lever, mastery):
    result = play(GroupAction(HEAVERS, Task(Way.CUMULATED, difficulty=50, bonus=lever)), 9)
    assert result.check.mastery.total == mastery


def test_example_2_lead():
    result = play(GroupAction(PAIR, lead=CAPTAIN), 1)
    assert result.lead.check.outcome == Outcome.CRITICAL_SUCCESS
    assert modifiers(result) == [3, 3]


def test_example_3_coordinated():
    result = play(GroupAction(PAIR, familiarity=2), 15, 4)
    assert [member.coordination.check.mastery.total for member in result.members] == [13, 11]
    assert modifiers(result) == [-1, 1]


def test_example_4_strategic():
    assert modifiers(play(STRATEGIC, 1, 15, 4)) == [2, 4]


@pytest.mark.parametrize(
    ("second", "outcome", "modifier"),
    [(2, Outcome.NORMAL_SUCCESS, 3), (9, Outcome.NORMAL_FAILURE, 0)],
)
def test_example_5_a_second_die(second, outcome, modifier):
    lead = replace(CAPTAIN, difficulty=1)
    result = play(GroupAction(PAIR, lead=lead), 20, second)
    assert result.lead.check.mastery.total == 22
    assert (result.lead.check.outcome, result.lead.modifier) == (outcome, modifier)


def test_example_6_odds():
    odds = group_odds(replace(STRATEGIC, task=Task()))
    assert odds.members == (Fraction(63, 100), Fraction(5759, 8000))
    assert odds.group == Fraction(732447, 1600000)


def test_individual_task_earns_its_own_fame_and_carries_the_modifiers():
    task = Task(difficulty=12, bonus=1, fame_multiplier=3)
    result = play(replace(STRATEGIC, task=task), 1, 15, 4, 13, 20)
    assert [member.check.mastery.total for member in result.members] == [13, 17]
    assert [member.fame for member in result.members] == [2 * 3, 3 * 3]
    assert [member.carries for member in result.members] == [2, 4]


def test_cumulated_task_splits_fame_exactly_and_leaves_no_modifier():
    task = Task(Way.CUMULATED, difficulty=30, fame_multiplier=5)
    result = play(replace(STRATEGIC, task=task), 1, 15, 4, 13)
    assert result.check.mastery.total == (12 + 2) + (14 + 4) + 10 - 30
    assert [member.fame for member in result.members] == [Fraction(5, 2)] * 2
    assert [member.carries for member in result.members] == [None, None]


def test_a_task_left_for_later_earns_nothing():
    result = play(STRATEGIC, 1, 15, 4)
    assert [(member.fame, member.carries) for member in result.members] == [(0, 2), (0, 4)]


def test_a_carried_modifier_counts_in_a_cumulated_action_and_stays():
    carriers = tuple(replace(member, carried=3) for member in PAIR)
    result = play(GroupAction(carriers, Task(Way.CUMULATED, difficulty=30)), 5)
    assert result.check.mastery.total == 15 + 17 + 10 - 30
    assert [member.carries for member in result.members] == [3, 3]


def test_a_new_modifier_replaces_a_carried_one_which_changes_no_roll():
    carriers = tuple(replace(member, carried=5) for member in PAIR)
    action = replace(STRATEGIC, task=Task())
    assert play(replace(action, members=carriers), 1, 15, 4, 9, 19) == play(action, 1, 15, 4, 9, 19)


def test_a_second_die_comes_right_after_its_first():
    dice = TypedDice([20, 2, 15, 4])
    resolve(replace(STRATEGIC, lead=replace(CAPTAIN, difficulty=1)), dice)
    assert [(roll.who, roll.what) for roll in dice.finish()] == [
        ("Brilliantine", "lead roll"),
        ("Brilliantine", "lead roll (second die)"),
        ("Berthomeu", "coordination roll"),
        ("Alberto", "coordination roll"),
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"familiarity": 6}, "Familiarity must be from −5 to 5"),
        ({"lead": replace(CAPTAIN, formula=Formula.of("Look − Nerve"))}, "add Nerve or Command"),
        ({"members": ()}, "at least one member"),
        ({"members": (Member("Bo", {"Nerve": 3}),)}, "Bo has no Cleverness"),
    ],
)
def test_refusals(change, message):
    with pytest.raises(Refusal, match=message):
        play(replace(STRATEGIC, **change), 5, 5, 5)


@st.composite
def actions(draw, way, led, coordinated, size):
    def member(place):
        stats = {"Cleverness": draw(st.integers(1, 10)), "Nerve": draw(st.integers(1, 10))}
        formula = Formula.of(str(draw(st.integers(0, 24))))
        return Member(f"Member {place}", stats, formula, draw(st.integers(-5, 5)))

    numbers = st.lists(st.integers(-6, 6).map(str), min_size=12, max_size=12).map(" ".join)
    return GroupAction(
        tuple(map(member, range(size))),
        Task(way, draw(st.integers(0, 35)), draw(st.integers(-3, 3))),
        replace(CAPTAIN, difficulty=draw(st.integers(0, 25))) if led else None,
        draw(st.integers(-5, 5)) if coordinated else None,
        draw(st.just(CoordinationTable()) | numbers.map(CoordinationTable.parse)),
    )


# Every shape of action that takes three checks at most: each is played 8,000 times or more.
@pytest.mark.parametrize(
    ("way", "led", "coordinated", "size"),
    [
        (Way.CUMULATED, False, False, 4),
        (Way.CUMULATED, True, False, 3),
        (Way.CUMULATED, False, True, 2),
        (Way.CUMULATED, True, True, 1),
        (Way.INDIVIDUAL, True, False, 2),
        (Way.INDIVIDUAL, False, True, 1),
        (Way.INDIVIDUAL, True, True, 1),
    ],
)
@settings(max_examples=3)
@given(data=st.data())
def test_odds_equal_a_full_enumeration_of_the_dice(way, led, coordinated, size, data):
    action = data.draw(actions(way, led, coordinated, size))

    def successes(dice):
        result = resolve(action, dice)
        checks = [result.check] if result.check else [member.check for member in result.members]
        return tuple(check.succeeded for check in checks)

    chances = enumerate_dice(successes).items()
    odds = group_odds(action)
    assert odds.group == sum(chance for won, chance in chances if all(won))
    if way is Way.INDIVIDUAL:
        assert list(odds.members) == [
            sum(chance for won, chance in chances if won[place]) for place in range(size)
        ]


def test_a_large_crew_gets_the_same_odds_in_floats(monkeypatch):
    action = replace(STRATEGIC, members=PAIR * 30, task=Task(Way.CUMULATED, difficulty=800))
    rounded = group_odds(action).group
    monkeypatch.setattr(shared_odds, "EXACT_UP_TO", 60)
    exact = group_odds(action).group
    assert (type(rounded), type(exact)) == (float, Fraction)
    assert 0.1 < exact < 0.9
    assert rounded == pytest.approx(float(exact), abs=1e-9)
