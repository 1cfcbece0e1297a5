from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import TypedDice
from rules.errors import Refusal
from rules.formula import Formula
from rules.zebra.fight import Fighter, exchange, pair_off, risks
from rules.zebra.weapons import WEAPONS, Weapon
from rules.zebra.wounds import Blow, Skulls
from tests.support.enumeration import enumerate_dice

# At Mastery 10: a Critical Failure, a Normal Failure, a Normal Success, a Critical Success.
FACES = (20, 15, 5, 1)
TABLE = ((0, 0, 0, 0), (1, 0, 0, 0), (2, 1, 1, 1), (4, 3, 2, 2))
THREES = Skulls((3, 3, 3, 3))


def fighter(name, weapon="Bare hands", mastery=10, **stats):
    return Fighter(name, stats, Formula.of(str(mastery)), THREES, WEAPONS[weapon])


def play(one, other, *faces, direct=False):
    return exchange(one, other, TypedDice(faces), direct=direct)


@pytest.mark.parametrize(("row", "column"), list(product(range(4), repeat=2)))
def test_every_cell_of_the_table_from_both_sides(row, column):
    one, other = play(fighter("A"), fighter("B"), FACES[row], FACES[column])
    for side, level in ((one, TABLE[row][column]), (other, TABLE[column][row])):
        assert side.dealt == (Blow(level, 1) if level else None)
    assert (one.taken, other.taken) == (other.dealt, one.dealt)


@pytest.mark.parametrize(
    ("weapon", "level", "skulls", "skulls_if_strong"),
    [
        ("Bare hands", 1, 1, 2),
        ("Dagger", 2, 1, 2),
        ("Sabre", 2, 2, 3),
        ("Katana", 3, 1, 2),
        ("Marine Gun", 2, 3, 3),
        ("Musket", 3, 2, 2),
        ("Shot (cannon)", 3, 3, 3),
        ("Cannonball", 4, 3, 3),
    ],
)
def test_every_weapon_with_strength_7_and_8(weapon, level, skulls, skulls_if_strong):
    for strength, expected in ((7, skulls), (8, skulls_if_strong)):
        armed = fighter("A", weapon, Strength=strength)
        assert play(armed, fighter("B"), 5, 15)[0].dealt == Blow(level, expected)
        assert play(armed, fighter("B"), 15, 15)[0].dealt is None


def test_example_7():
    sabre, dagger = play(fighter("A", "Sabre", Strength=8), fighter("B", "Dagger"), 5, 5)
    assert (sabre.dealt, dagger.dealt) == (Blow(2, 3), Blow(2, 1))
    assert (sabre.skulls.crossed, dagger.skulls.crossed) == ((0, 1, 0, 0), (0, 3, 0, 0))


def test_example_8():
    musket, victim = play(fighter("A", "Musket"), fighter("B"), 1, 15)
    assert musket.dealt.level == 5
    assert victim.skulls.crossed == (0, 0, 0, 3)
    assert victim.skulls.left_as_dead
    assert not victim.skulls.all_crossed


def test_a_direct_opposition_comes_after_modifiers():
    one, other = play(
        replace(fighter("A", mastery=12), carried=3), fighter("B", mastery=9), 2, 2, direct=True
    )
    assert (one.check.mastery.total, other.check.mastery.total) == (16, 4)


@pytest.mark.parametrize(("constitution", "row"), [(1, 1), (5, 3), (6, 3), (7, 4), (None, 3)])
def test_a_row_holds_half_the_constitution(constitution, row):
    assert Skulls.of({"Constitution": constitution} if constitution else {}).rows == (row,) * 4


def test_skulls_overflow_towards_row_4_and_heal_from_row_1():
    hurt = Skulls((2, 2, 2, 2), (1, 1, 2, 0)).struck(Blow(1, 3))
    assert (hurt.crossed, hurt.left_as_dead) == ((2, 2, 2, 1), False)
    assert hurt.struck(Blow(2, 9)).crossed == (2, 2, 2, 2)
    assert hurt.healed(2).crossed == (0, 0, 2, 1)


def test_uneven_sides_leave_the_last_waiting():
    assert pair_off("abc", "x") == ([("a", "x")], ["b", "c"])


@pytest.mark.parametrize(
    "bad",
    [
        lambda: Blow(-1),
        lambda: Blow(1, 0),
        lambda: Weapon("Feather", level=-1),
        lambda: THREES.healed(0),
        lambda: play(fighter("A"), fighter("A"), 1, 1),
    ],
)
def test_refusals(bad):
    with pytest.raises(Refusal):
        bad()


@st.composite
def fighters(draw, name):
    rows = draw(st.tuples(*[st.integers(1, 5)] * 4))
    skulls = Skulls(rows, tuple(draw(st.integers(0, row)) for row in rows))
    weapon, strength = draw(st.sampled_from(list(WEAPONS))), draw(st.integers(6, 9))
    base = fighter(name, weapon, draw(st.integers(0, 24)), Strength=strength)
    return replace(base, skulls=skulls, carried=draw(st.integers(-5, 5)))


@given(
    fighters("A"),
    fighters("B"),
    st.booleans(),
    st.lists(st.integers(1, 20), min_size=4, max_size=4),
)
def test_swapping_the_sides_swaps_the_result(one, other, direct, faces):
    first, second = play(one, other, *faces, direct=direct)
    assert play(other, one, *second.check.faces, *first.check.faces, direct=direct) == (
        second,
        first,
    )


@given(fighters("A"), st.lists(st.builds(Blow, st.integers(1, 7), st.integers(1, 9)), max_size=6))
def test_skulls_stay_within_their_rows_and_never_uncross(victim, blows):
    skulls = victim.skulls
    for blow in blows:
        before, skulls = skulls, skulls.struck(blow)
        assert all(
            a <= b <= row
            for a, b, row in zip(before.crossed, skulls.crossed, skulls.rows, strict=True)
        )
        if blow.level <= 4:
            room = sum(before.rows[blow.level - 1 :]) - sum(before.crossed[blow.level - 1 :])
            assert sum(skulls.crossed) - sum(before.crossed) == min(blow.skulls, room)


@settings(max_examples=12)
@given(fighters("A"), fighters("B"), st.booleans())
def test_odds_equal_a_full_enumeration(one, other, direct):
    def taken(dice):
        return tuple(
            (it.taken, it.skulls.left_as_dead) for it in exchange(one, other, dice, direct=direct)
        )

    chances = enumerate_dice(taken).items()
    for place, risk in enumerate(risks(one, other, direct=direct)):
        hits = [(*sides[place], chance) for sides, chance in chances if sides[place][0]]
        assert risk.hurt == sum(chance for *_, chance in hits)
        assert risk.left_as_dead == sum(chance for _, down, chance in hits if down)
        for blow, expected in risk.blows.items():
            assert expected == sum(chance for each, _, chance in hits if each == blow)
