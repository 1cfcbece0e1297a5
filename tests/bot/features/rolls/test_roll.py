"""/roll."""

import random

import pytest


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ("2d6+3", [4, 5], "12\n2d6 (4, 5) + 3 = 12"),
        (
            "4D6kh3 for the **rum**",
            [1, 6, 5, 3],
            "14 for the **rum**\n4d6kh3 (1 dropped, 6, 5, 3) = 14",
        ),
        ("d20 − 5 keep quiet", [2], "−3 keep quiet\n"),
        ("1d6e6", [6, 2], "8\n1d6e6 (6!, 2) = 8"),
        ("d6 # d20 table, row 2", [4], "4 d20 table, row 2\n"),
        ("d6 for day 2 of the hide-and-seek", [4], "4 for day 2 of the hide-and-seek\n"),
        ("d%", [10], "90\n"),
    ],
)
async def test_dice_are_added_up_and_kept_in_the_history(table, typed, faces, told):
    state = random.getstate()
    table.dice(*faces)
    assert told in await table.ann.opens("roll", dice=typed)
    assert f"#1 Roll: {told.splitlines()[0]}" in await table.bo.do("history")
    assert random.getstate() == state, "the global generator is never used"


async def test_repeats_and_the_limit_on_dice(table):
    table.dice(1, 2, 3)
    assert "Roll #1\n1, 2, 3\n" in await table.ann.opens("roll", dice="d4", times=3)
    assert "Roll #2\n1000\n" in await table.ann.opens("roll", dice="1000d1")
    await table.refuses(table.ann.do("roll", dice="501d6", times=2), "1,000 dice at most")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("999999d999999", "from 1 to 10000|dice at most"),
        ("1001d6", "1,000 dice at most"),
        ("1d1e1", "1,000 dice at most"),
        ("1d6rr<7", "1,000 dice at most"),
        ("1d" + "9" * 50, "from 1 to 10000"),
        ("(" * 150 + "1" + ")" * 150, "200 characters at most"),
        ("1/0", "cannot roll"),
        ("1d0", "cannot roll"),
        ("2d6 + Strength", "cannot read"),
        ("2d6x3", "cannot read"),
        ("rum", "cannot read"),
        *(
            (typed, "looks like part of the dice")
            for typed in (
                *("2 d6 + 1", "4d6 kh3", "2d6 + 3 fire + 1d4", "2d6 x 10", "2d6 plus 3"),
                *("d20 d6", "d20 adv", "2d6 fire - 1"),
            )
        ),
    ],
)
async def test_bad_dice_get_a_quick_refusal(table, typed, message):
    await table.refuses(table.ann.do("roll", dice=typed), message)


@pytest.mark.parametrize(
    "typed", ["(" * 99 + "1" + ")" * 99, "-" * 199 + "1", "(" * 60 + "1" + ",)" * 60]
)
async def test_the_deepest_dice_that_fit_get_an_answer(table, typed):
    answer = await table.ann.do("roll", dice=typed)
    assert "Roll #1" in answer or "too many brackets" in answer


@pytest.mark.parametrize("typed", ["1000d6kh3", "1000d6k>0k>0k>0", "9d6" + "k>0" * 60])
async def test_dice_that_would_take_long_to_sift_are_refused(table, typed):
    await table.refuses(table.ann.do("roll", dice=typed), "Roll it in parts")
