"""The notation, read and rolled."""

import os
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RandomDice, TypedDice
from rules.errors import Refusal
from rules.names import Names
from rules.notation import wording
from rules.notation.odds import odds
from rules.notation.parsing import Words, parse, restored
from rules.notation.rolling import roll

STATS = {"Perception": 3, "Sleight of Hand": 2, "Strength": 4, "Two-Handed": 1}
MACROS = {
    "sword": "1d20 + Strength",
    "full attack": "sword to hit; 1d8 + 2 damage",
    "Perception": "1d20 + Perception",
    "ping": "1 + pong",
    "pong": "ping",
}
WORDS = Words(Names("stat", [*STATS, "Arcana"]))


def rolled(typed, faces, words=WORDS):
    dice = TypedDice(faces)
    rolls = parse(typed, words)
    results = [roll(restored(str(it.ready(restored("1d20")))), dice, STATS) for it in rolls]
    dice.finish()
    return results, [it.label for it in rolls]


TABLE = [
    (["3d6", "3W6", "3к6", "3D6"], [1, 2, 6], 9),
    (["d20 − 5", "d20–5", "d20 + -5", "d20 —5"], [2], -3),
    (["2d6×2", "2d6 * 2"], [1, 2], 6),
    (["d%"], [47], 47),
    (["4dF", "4df"], [-1, 0, 1, 1], 1),
    (["4d6kh3", "4d6k3", "4d6 keep highest 3", "4d6 KH3", "4d6 keep 3"], [2, 5, 1, 6], 13),
    (
        ["4d6d1", "4d6dl1", "4d6-L", "4d6 drop lowest", "4d6 drop the lowest", "4d6dl"],
        [2, 5, 1, 6],
        13,
    ),
    (["4d6kh", "4d6k", "4d6 keep highest"], [2, 5, 1, 6], 6),
    (["4d6kl", "4d6 keep lowest 1"], [2, 5, 1, 6], 1),
    (["4d6dh", "4d6dh1", "4d6-H", "4d6 drop highest"], [2, 5, 1, 6], 8),
    (["1d20+5 adv", "1d20+5 stealth adv", "1d20+5 adv stealth", "adv 1d20+5"], [4, 15], 20),
    (["1d20+5 with advantage", "1d20+5 avantage", "1d20+5 (adv)"], [4, 15], 20),
    (["1d20+5 dis", "1d20+5 #init with disadvantage"], [4, 15], 9),
    (["3d6!", "3d6e6", "3d6!6", "3d6!>5", "3d6!>=6"], [6, 5, 1, 6, 2], 20),
    (["3d6!>4"], [6, 5, 1, 2, 2], 16),
    (["6d10>=7", "6d10 t7", "6d10cs>=7", "6d10 >= 7", "6d10>6"], [7, 3, 10, 1, 6, 9], 3),
    (["1d20 + Perception", "1d20+perc", "Perception", "1d20 + Perception at the door"], [10], 13),
    (["2d6 + Sleight of Hand", "2d6+sleight of hand pick it", "2d6 + Two-Handed + 1"], [1, 2], 5),
    (["(Strength)d6"], [1, 2, 3, 4], 10),
    (["(1d4, 2d6)kh1", "(1d4 [fire], 2d6)k1"], [4, 1, 2], 4),
    (["1d20 + Arcana"], [9], 9),
]


@pytest.mark.parametrize(
    ("typed", "faces", "total"), [(it, *row) for ways, *row in TABLE for it in ways]
)
def test_the_table_of_notation(typed, faces, total):
    assert rolled(typed, faces)[0][0].total == total


@pytest.mark.parametrize(
    ("typed", "faces", "succeeded", "told"),
    [
        ("1d20+5 >= 15", [10], True, "a total of 15, needing 15 or more"),
        ("3d6<=12", [6, 6, 1], False, "a total of 13, needing 12 or less"),
        ("(3d6)<=5", [1, 2, 2], True, "a total of 5, needing 5 or less"),
        ("2d6>=7", [3, 4], True, "a total of 7, needing 7 or more"),
        ("2d20kh1>=15", [3, 16], True, "a total of 16, needing 15 or more"),
        ("3d6<=5", [1, 2, 6], None, "2 dice show 5 or less"),
        ("1d20 + Arcana", [1], None, "no Arcana on the sheet, counts 0"),
    ],
)
def test_a_result_says_whether_it_counted_or_compared(typed, faces, succeeded, told):
    [result], _ = rolled(typed, faces)
    assert (result.succeeded, wording.remarks(result)) == (succeeded, [told])


def test_every_die_is_returned_with_whether_it_was_kept():
    [result], _ = rolled("4d6ro1kh3 + Strength", [2, 5, 1, 6, 4])
    dice = result.parts[0].dice
    assert [(it.rolled, it.kept) for it in dice] == [
        ((2,), False),
        ((5,), True),
        ((1, 4), True),
        ((6,), True),
    ]
    assert wording.working(result) == "4d6ro1kh3 (2 dropped, 5, 1→4, 6) + Strength 4"


@pytest.mark.parametrize(
    ("typed", "faces", "natural"),
    [
        ("1d20+1d4", [20, 1], 20),
        ("1d20 dis", [1, 20], 1),
        ("1d20+1d4", [5, 4], None),
        ("2d6", [6, 6], None),
    ],
)
def test_naturals(typed, faces, natural):
    assert wording.natural(rolled(typed, faces)[0][0]) == natural


@pytest.mark.parametrize(
    "label",
    [
        "(stealth)",
        "2nd attack",
        "🗡️",
        "keep quiet",
        "for the rum; and more",
        "<@&1>",
        "**Ann_**",
        "dispel",
    ],
)
def test_labels(label):
    assert rolled(f"1d20+5 {label}", [1])[1] == [label]


def test_several_rolls_and_macros():
    assert rolled("1d20+5; 2d6+3 fire", [1, 2, 3])[1] == ["", "fire"]
    words = Words(WORDS.stats, MACROS)
    for typed, faces, totals, labels in [
        ("sword", [10], [14], ["sword"]),
        ("sword + 2", [10], [16], [""]),
        ("2 * sword", [10], [28], [""]),
        ("full attack adv", [3, 10, 5], [14, 7], ["to hit", "damage"]),
        ("Perception", [10], [13], ["Perception"]),
    ]:
        results, told = rolled(typed, faces, words)
        assert ([it.total for it in results], told) == (totals, labels)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("ping", "ping → pong → ping"),
        ("full attack + 1", "by itself"),
        ("2d6 adv", "one single die"),
        ("1d20 + 1d4 adv", "one single die"),
        ("1d20 adv dis", "both"),
        ("1d20 + Percepshun", "Did you mean Perception"),
        ("1d20 + a lot", "no stat or macro called “a”"),
        ("(1d4)d6", "cannot itself be rolled"),
        ("3d6!!", "cannot read"),
        ("4d6r1", "cannot read"),
        ("1d20 vs 15", "looks like part"),
        ("1d20 5", "looks like part"),
        ("1d20 stealth >= 15", "looks like part"),
        ("4d6 stats drop lowest", "looks like part"),
        ("+".join(["sword"] * 150), "2,000 characters"),
    ],
)
def test_what_cannot_be_read_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        rolled(typed, [], Words(WORDS.stats, MACROS))


def test_the_released_notation_gives_the_totals_that_it_gave():
    lines = (Path(__file__).parent / "released.tsv").read_text().splitlines()
    assert len(lines) == 3000
    for typed, faces, total in (line.split("\t") for line in lines):
        assert rolled(typed, map(int, faces.split()))[0][0].total == int(total), typed


PIECES = """
    1 2 6 20 0 999 .5 d d6 2d6 dF d% k kh l p ! e rr ro ra mi t cs
    >= < = + - * / % ( ) , ; [ ] # adv drop Str sword
"""


@settings(max_examples=int(os.environ.get("MUSTER_FUZZ", "600")))
@given(st.lists(st.sampled_from([*PIECES.split(), " "]) | st.text(max_size=2), max_size=12))
def test_any_input_gives_a_result_or_a_refusal(pieces):
    chance = random.Random(1)
    try:
        for each in parse(
            "".join(["2d6" * (len(pieces) % 2), *pieces]), Words(WORDS.stats, MACROS)
        ):
            node = each.ready(restored("1d20"))
            result, again = (
                roll(it, RandomDice(random.Random(1)), STATS) for it in (node, restored(str(node)))
            )
            assert wording.working(result)
            assert result.total == again.total
            odds(node, STATS, chance, work=2000)
    except Refusal as refusal:
        told = str(refusal)
    else:
        told = "."
    assert told.endswith((".", "?"))
