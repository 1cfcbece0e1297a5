"""The odds of a group action take in the dice that have been rolled, as enumeration does."""

from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import Label, Roll, StandingDice
from rules.formula import Formula
from rules.zebra.check import second_die_of
from rules.zebra.group import COORDINATION_ROLL, LEAD_ROLL, GroupAction, Lead, Member, resolve
from rules.zebra.group_odds import group_odds
from rules.zebra.task import TASK_ROLL, Task, Way
from tests.support.enumeration import enumerate_dice

CAPTAIN, ANN, BO = (Label(name, key) for key, name in enumerate(("Captain", "Ann", "Bo")))
ROLLS = [
    (CAPTAIN, LEAD_ROLL),
    *((name, what) for name in (ANN, BO) for what in (COORDINATION_ROLL, TASK_ROLL)),
]
FACE = st.sampled_from([1, 1, 2, 9, 12, 19, 20, 20])
FACES = st.tuples(FACE, FACE)
MASTERY = st.sampled_from([-2, 1, 3, 11, 18, 20, 23])


@settings(max_examples=40)
@given(
    faces=st.lists(FACES, min_size=5, max_size=5),
    cut_to=st.dictionaries(st.integers(0, 4), st.integers(0, 1), max_size=2),
    masteries=st.lists(MASTERY, min_size=4, max_size=4),
    way=st.sampled_from(Way),
)
def test_the_odds_so_far_are_those_of_every_way_that_the_rest_can_fall(
    faces, cut_to, masteries, way
):
    leading, coordinating, *tasks = masteries
    if way is Way.CUMULATED:
        cut_to = dict(list(cut_to.items())[:1])  # The group's own die is to come too.
    action = GroupAction(
        tuple(
            Member(name, {"Wit": coordinating - 10, "Craft": task}, Formula.of("Craft"))
            for name, task in zip((ANN, BO), tasks, strict=True)
        ),
        Task(way, difficulty=10 if way is Way.INDIVIDUAL else sum(tasks)),
        Lead(CAPTAIN, {"Command": leading}, Formula.of("Command")),
        familiarity=0,
        coordination=Formula.of("Wit"),
    )
    rolls = [
        Roll(who, label, 20, (face,))
        for place, (who, what) in enumerate(ROLLS)
        for label, face in zip(
            (what, second_die_of(what)), faces[place][: cut_to.get(place)], strict=False
        )
    ]
    odds = group_odds(action, {roll.key: roll.faces[0] for roll in rolls})

    def play(dice):
        result = resolve(action, StandingDice(rolls, dice))
        checks = [result.check] if result.check else [member.check for member in result.members]
        return tuple(check.succeeded for check in checks), tuple(
            member.modifier for member in result.members
        )

    fallen = enumerate_dice(play)
    assert odds.group == sum(chance for (won, _), chance in fallen.items() if all(won))
    for place, member in enumerate(odds.prospects):
        if member.modifier is not None:
            assert {modifiers[place] for _, modifiers in fallen} == {member.modifier}
        if way is Way.INDIVIDUAL:
            assert member.chance == sum(chance for (won, _), chance in fallen.items() if won[place])


def test_a_task_die_that_needs_the_leaders_help():
    """14 at Mastery 12 needs +2 or more, which at Mastery 13 only a leader's 1 gives."""
    member = Member(ANN, {"Dexterity": 6}, Formula.of("Dexterity"))
    action = GroupAction((member,), Task(), Lead(CAPTAIN, {"Nerve": 7, "Command": 6}))
    assert group_odds(action, {(*ANN.key, *TASK_ROLL.key): 14}).group == Fraction(1, 20)
