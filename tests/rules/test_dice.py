import random

import pytest

from rules.dice import Die, KeptDice, Lot, RandomDice, Roll, TypedDice, read_faces
from rules.errors import Refusal

D20 = Die(20)


@pytest.mark.parametrize(("die", "faces"), [(Die(6), range(1, 7)), (Die(10, 0), range(10))])
def test_random_dice_show_every_face_and_no_other(die, faces):
    dice = RandomDice(random.Random(1))
    assert {dice.roll(die, "Ann", "roll") for _ in range(300)} == set(faces)


def test_typed_dice_are_kept_with_their_purpose():
    dice = TypedDice(read_faces("1, 15"))
    dice.roll(D20, "Ann", "lead roll")
    dice.roll(D20, "Bo", "task roll")
    assert dice.finish() == (Roll("Ann", "lead roll", 20, (1,)), Roll("Bo", "task roll", 20, (15,)))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("4", "Too few dice: I also need die 2, a d20 for Bo's task roll"),
        ("4 21", "Die 2, Bo's task roll, cannot be 21"),
        ("0 4", "Die 1, Ann's lead roll, cannot be 0"),
        ("4 5 6", "you typed 3, and this takes 2, the last being Bo's task roll"),
        ("4 five", "Die 2, “five”, is not a face"),
        (" ", "is not a face"),
    ],
)
def test_typed_dice_name_the_roll_at_fault(typed, message):
    def play():
        dice = TypedDice(read_faces(typed))
        dice.roll(D20, "Ann", "lead roll")
        dice.roll(D20, "Bo", "task roll")
        dice.finish()

    with pytest.raises(Refusal, match=message):
        play()


def test_a_short_pool_says_which_dice_are_missing():
    with pytest.raises(Refusal, match="dice 3 to 5, d20 for Ann's pool"):
        TypedDice([1, 2]).pool(D20, 5, "Ann", "pool")


def test_kept_dice_stay_with_their_owner_and_only_the_rest_are_rolled():
    before = [Roll("Ann", "roll", 20, (3,)), Roll("Bo", "roll", 20, (17, 18))]
    dice = KeptDice(random.Random(5), before)
    fresh = random.Random(5).choices(range(1, 21), k=2)
    assert dice.pool(D20, 3, "Bo", "roll") == (17, 18, fresh[0])
    assert dice.roll(D20, "Cy", "roll") == fresh[1]
    assert dice.roll(D20, "Ann", "roll") == 3


def test_a_kept_lot_falls_on_the_same_names():
    dice = KeptDice(random.Random(5), [], [Lot("stragglers", ("d", "gone", "b"))])
    drawn = dice.draw("abcd", 3, "stragglers")
    assert drawn[:2] == ("d", "b")
    assert drawn[2] in "ac"


def test_a_typed_double_zero_is_a_hundred():
    assert TypedDice(read_faces("00")).roll(Die(100), "Ada", "roll") == 100
