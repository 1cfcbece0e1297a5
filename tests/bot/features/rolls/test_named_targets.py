"""A target's name after the stat. In Call of Cthulhu, a Hard check needs half the score."""

import pytest

from tests.support.game_files import take_on


@pytest.fixture
async def ann(table):
    await take_on(table, "coc7")
    await table.sheet("Ann", "Listen 60", table.ann)
    return table.ann


@pytest.mark.parametrize("dice", ["Listen Hard", "listen hard"])
async def test_it_is_the_target_of_a_roll_of_odds_and_of_a_call(table, ann, dice):
    table.dice(45)
    assert "Failure: 45" in await ann.do("roll", dice=dice)
    assert "30% to succeed" in await ann.do("odds", dice=dice)
    assert "30% to succeed" in await table.gm.do("call", roll=dice)


async def test_a_target_that_was_given_wins_and_other_words_are_a_label(ann):
    assert "12% to succeed" in await ann.do("odds", dice="Listen hard", target="Extreme")
    assert "60% to succeed" in await ann.do("odds", dice="Listen hard at the door")


@pytest.mark.parametrize(
    ("dice", "chance"),
    [
        ("Listen # Hard", 60),
        ("Listen #hard", 60),
        ("Listen [Hard]", 60),
        ("Listen Hard # at the door", 30),
        ("Listen Extreme # Hard", 12),
    ],
)
async def test_a_hash_always_makes_a_label(table, ann, dice, chance):
    assert f"{chance}% to succeed" in await ann.do("odds", dice=dice)
    assert f"{chance}% to succeed" in await table.gm.do("call", roll=dice, members="Ann")
    await ann.do("macro save", name="ear", dice=dice)
    table.dice(45)
    assert ("Failure" in await ann.do("roll", dice="ear")) == (chance < 45)


@pytest.mark.parametrize("dice", ["adv Listen Hard", "Listen Hard adv", "Listen Hard adv # door"])
async def test_it_stays_the_target_beside_a_bonus_die(ann, dice):
    """The better of two tens dice: 1 − 0.7² is 51%."""
    assert "51% to succeed" in await ann.do("odds", dice=dice)


async def test_a_macros_name_is_no_target(ann):
    await ann.do("macro save", name="Hard", dice="Listen")
    assert "60% to succeed" in await ann.do("odds", dice="Hard")
