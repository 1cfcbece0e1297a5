"""Contests and battles: worked examples 9 to 13, and what holds of any round."""

import random
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from rules.dice import RandomDice, TypedDice
from rules.formula import Formula
from rules.zebra import battle, contest
from rules.zebra.battle import Combatant
from rules.zebra.fight import Fighter, exchange, risks
from rules.zebra.group import Member
from rules.zebra.targets import Move, Stance, assigned, attackers
from rules.zebra.weapons import WEAPONS
from rules.zebra.wounds import Skulls


def fighter(name, mastery, weapon="Bare hands", row=3, **stats):
    return Fighter(name, stats, Formula.of(str(mastery)), Skulls((row,) * 4), WEAPONS[weapon])


def field(*listed):
    """Fighters, each with a side and perhaps a move."""
    stances = assigned(
        [Stance(side, Move.of(move[0] if move else None, it.weapon)) for it, side, *move in listed]
    )
    return [Combatant(it[0], stance) for it, stance in zip(listed, stances, strict=True)]


ANN, GUARD = fighter("Ann", 14, "Sabre", Strength=8, Nimbleness=6), fighter("Guard", 13, "Sabre")


def crossed(combatants, *faces):
    dice = TypedDice(faces)
    turns = battle.fight(combatants, dice)
    dice.finish()
    return turns, [turn.skulls.crossed for turn in turns]


def test_example_9():
    sides = (
        [Member("", {"Strength": it}, Formula.of("Strength")) for it in side]
        for side in ((7, 5), (6, 5))
    )
    at = contest.masteries(*sides)
    assert [it.total for it in at] == [12, 8]
    assert (contest.odds(at)[0], contest.odds(at)[1]) == (Fraction(151, 400), Fraction(3, 16))
    winners = [
        contest.contest(at, TypedDice(it)).winner for it in ((10, 9), (5, 1), (5, 5), (19, 20))
    ]
    assert winners == [0, 1, None, None]


def test_example_10():
    turns, rows = crossed(field((ANN, 0), (fighter("Bo", 12, "Dagger"), 0), (GUARD, 1)), 9, 12, 12)
    assert turns[2].check.mastery.total == 11
    assert rows == [(0, 0, 0, 0), (0, 0, 0, 0), (0, 3, 1, 0)]


def test_example_11():
    turns, rows = crossed(field((ANN, 0), (fighter("Bo", 12, "Musket"), 0), (GUARD, 1)), 15, 3, 12)
    assert turns[2].check.mastery.total == 13
    assert rows == [(0, 2, 0, 0), (0, 0, 0, 0), (0, 0, 2, 0)]


def test_example_12():
    turns, rows = crossed(field((ANN, 0, Move.FLEE), (GUARD, 1)), 5, 6)
    assert (rows, turns[0].fled) == ([(0, 2, 0, 0), (0, 0, 0, 0)], True)


def test_example_13():
    combatants = field(*[(fighter("Sailor", 10), 0)] * 5, *[(fighter("Guard", 10), 1)] * 2)
    assert [it.stance.target for it in combatants] == [5, 6, 5, 6, 5, 0, 1]
    assert [it.total for it in battle.masteries(combatants)[5:]] == [6, 8]


def test_a_fifth_attacker_waits_while_a_shooter_is_screened():
    stances = assigned([*[Stance(0)] * 5, Stance(1, Move.SHOOT), Stance(1, Move.WAIT)])
    assert [it.target for it in stances] == [6, 6, 6, 6, None, 0, None]
    assert assigned([Stance(0), Stance(1, Move.SHOOT)])[0].target == 1
    assert assigned([Stance(0, target=1), Stance(1, Move.SHOOT), Stance(1)])[0].target == 1


def test_the_odds_of_two_on_one_against_every_roll():
    combatants = field((ANN, 0), (fighter("Bo", 12, "Katana"), 0), (fighter("Guard", 13, row=1), 1))
    turns = [battle.fight(combatants, TypedDice(it))[2] for it in product(range(1, 21), repeat=3)]
    hurt, down = sum(bool(it.taken) for it in turns), sum(it.skulls.left_as_dead for it in turns)
    assert battle.dangers(combatants, [2])[2] == battle.Danger(
        Fraction(hurt, 8000), Fraction(down, 8000)
    )


FIGHTERS = st.builds(
    fighter,
    st.uuids().map(str),
    st.integers(0, 24),
    st.sampled_from(list(WEAPONS)),
    st.integers(1, 3),
    Nimbleness=st.just(5),
)


@given(FIGHTERS, FIGHTERS, st.integers())
def test_a_battle_of_two_is_a_fight_whichever_side_is_first(one, other, seed):
    two = field((one, 0), (other, 1))
    turns = battle.fight(two, RandomDice(random.Random(seed)))
    sides = exchange(one, other, RandomDice(random.Random(seed)))
    assert [(it.check, it.dealt, it.skulls) for it in turns] == [
        (it.check, it.dealt, it.skulls) for it in sides
    ]
    expected = [battle.Danger(it.hurt, it.left_as_dead) for it in risks(one, other)]
    assert list(battle.dangers(two, [0, 1]).values()) == expected
    assert list(battle.dangers(field((other, 0), (one, 1)), [1, 0]).values()) == expected


@given(
    st.lists(st.tuples(FIGHTERS, st.integers(0, 3), st.sampled_from(Move)), max_size=14),
    st.integers(),
)
def test_nobody_is_hurt_by_someone_who_did_not_target_them(listed, seed):
    combatants = field(*listed)
    stances = [it.stance for it in combatants]
    assert max(attackers(stances).values(), default=0) <= 4
    assert all(stances[it.target].side != it.side for it in stances if it.target is not None)
    assert [it.target for it in assigned(stances)] == [it.target for it in stances]
    for place, turn in enumerate(battle.fight(combatants, RandomDice(random.Random(seed)))):
        assert all(stances[striker].target == place for striker, _ in turn.taken)
        assert bool(turn.taken) == any(turn.skulls.crossed)
