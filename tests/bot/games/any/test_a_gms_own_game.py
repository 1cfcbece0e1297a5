"""Ironsworn, which Muster does not ship, from a GM's file. Results are worked from its rules."""

from pathlib import Path

import pytest

from tests.support.game_files import take_on

FILE = Path(__file__).with_name("ironsworn.toml")


@pytest.fixture
async def sworn(table):
    await take_on(table, text=FILE.read_bytes())
    await table.sheet("Ann", "Edge 3, Heart 2, Iron 2, Shadow 1, Wits 1", table.ann)
    await table.sheet("Bo", "Edge 1, Heart 2, Iron 2, Shadow 1, Wits 3", table.bo)
    return table


async def test_a_new_sheet_has_the_tracks(sworn):
    assert "Health 5/5\nSpirit 5/5\nSupply 5/5\nMomentum 2\n" in await sworn.shown("Ann")


@pytest.mark.parametrize(
    ("dice", "faces", "outcome", "match"),
    [
        ("Edge + 1", (4, 7, 6), "Strong hit: 8", False),
        ("Edge + 1", (4, 8, 6), "Weak hit: 8", False),
        ("Edge + 1", (4, 8, 8), "Miss: 8", True),
        ("Wits", (2, 2, 2), "Strong hit: 3", True),
        ("Edge + 3", (6, 10, 9), "Weak hit: 10", False),
        ("Supply", (1, 5, 6), "Weak hit: 6", False),
    ],
)
async def test_an_action_roll(sworn, dice, faces, outcome, match):
    sworn.dice(*faces)
    card = await sworn.ann.opens("roll", dice=dice)
    assert outcome in card
    assert ("Match" in card) == match


async def test_negative_momentum_cancels_an_action_die_that_matches_it(sworn):
    await sworn.refuses(sworn.ann.do("counter change", amounts="Momentum -6"), "only a GM")
    await sworn.gm.do("counter change", amounts="Momentum -6", on="Ann")
    sworn.dice(4, 3, 5)
    assert "Miss: 3" in await sworn.ann.opens("roll", dice="Edge")


async def test_a_helpers_strong_hit_adds_one(sworn):
    card = await sworn.gm.opens("call", roll="Iron", leader="Ann")
    # A total of n misses in (11 − n)² of 100: 199/600 for 3 to 8, and 139/600 for 4 to 9.
    assert "67% to succeed alone" in card
    sworn.dice(6, 2, 3)
    await sworn.bo.press(card, "Roll")
    assert "77% with help" in card
    sworn.dice(3, 5, 9)
    await sworn.ann.press(card, "Roll")
    assert "Ann: 6 · Weak hit" in card


async def test_a_tag_is_kept_apart_from_the_label(sworn):
    sworn.dice(4, 6, 6)
    assert "Strong hit: 7 · Match · Edge" in await sworn.ann.opens("roll", dice="Edge")
