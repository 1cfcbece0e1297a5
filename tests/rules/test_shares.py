"""Sharing out never makes or loses a coin."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rules import shares


def test_the_split_of_1000():
    assert shares.split(1000, [2, Fraction(3, 2), 1, 1, 1]) == ([307, 230, 153, 153, 153], 4)


@given(st.integers(0, 10**9), st.lists(st.fractions(Fraction(1, 100), 100), min_size=1))
def test_a_split_adds_up(amount, weights):
    parts, left = shares.split(amount, weights)
    assert sum(parts) + left == amount
    assert 0 <= left < len(weights)


@given(st.integers(0, 300), st.lists(st.integers(0, 50), min_size=1))
def test_what_is_gathered_adds_up_and_overdraws_nobody_needlessly(amount, held):
    taken = shares.gathered(amount, held)
    assert sum(taken) == amount
    assert all(map(int.__le__, taken, held)) == (amount <= sum(held))
