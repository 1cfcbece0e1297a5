"""What is newly typed, over generated dice and words."""

import random
import re

import pytest

from rules.dice import RandomDice, TypedDice
from rules.errors import Refusal
from rules.formula import Formula
from rules.names import Names
from rules.notation.expression import pools
from rules.notation.parsing import Words, parse, restored
from rules.notation.readings import settled
from rules.notation.roller import Roller
from rules.notation.rolling import roll

STATS = {"Perception": 3, "Fighting": 1, "Fighting (Brawl)": 5}
WORDS = Words(Names("stat", STATS), {"Fire": "1d6", "Fire Bolt": "1d10 adv"})
D20 = restored("1d20")

PLAIN = re.findall(
    r"\S+", "stealth attack goblin fire for rum épée dégâts 2nd 3rd 1er 2ème two-handed Ann's"
)
NOTATION = re.findall(
    r"\S+",
    """adv advantage dis disadvantage keep drop highest lowest plus minus times x DC reroll
    explode kh kl avantage désavantage garder retirer moins fois DD relancer""",
)
SIGNS = [*"+-*/%<>=!^×÷−–≥≤", ">=", "<="]


class Asked(Exception):
    pass


def nobody(question, readings):
    raise Asked(question)


def read(typed, ask=nobody, **how):
    roller = Roller(ask, WORDS, lambda: STATS, lambda: pools(D20), **how)
    return parse(settled(typed, roller), WORDS)


def some_dice(chance):
    """Dice, their faces, and their total, which is added up here."""
    count, sides, bonus = chance.randint(1, 4), chance.choice([6, 8, 20]), chance.randint(0, 5)
    faces = [chance.randint(1, sides) for _ in range(count)]
    return f"{count}d{sides}{f'+{bonus}' if bonus else ''}", faces, sum(faces) + bonus


def some_word(chance):
    letters = "".join(chance.choices("abcdefhiklmprstwxzé", k=chance.randint(1, 4)))
    number = str(chance.randint(1, 20))
    glued = chance.choice([letters + number, number + letters, f"{letters}{number}{letters}"])
    sign = chance.choice(SIGNS)
    cased = chance.choice([str.lower, str.upper, str.title])
    notation = chance.choice(["{}", "{}", "({})", "{},"]).format(cased(chance.choice(NOTATION)))
    plain = chance.choice(PLAIN)
    return chance.choice([plain, plain, plain, number, glued, notation, sign, sign + number])


def may_be_a_label(words):
    """The rule as it is stated, which knows nothing of the code."""
    for word in words:
        ordinal = re.fullmatch(r"\d+(st|nd|rd|th|er|re|[eè]re|e|i?[eèé]me|nde)", word)
        distance = re.fullmatch(r"\d+(ft|m|hex)", word)
        glued = re.search(r"\d[^\W\d]|[^\W\d]\d", word) and not (ordinal or distance)
        signed = word != "two-handed" and any(sign in word for sign in SIGNS)
        if glued or signed or word.strip("(),").lower() in map(str.lower, NOTATION):
            return False
    return True


def test_words_leave_the_dice_alone_only_if_nobody_could_mean_them_as_notation():
    chance, seen = random.Random(27), set()
    for _ in range(4000):
        dice, faces, total = some_dice(chance)
        words = [some_word(chance) for _ in range(chance.randint(1, 3))]
        shape = chance.choice(["{} {}"] * 4 + ["{} # {}", "{} [{}]"])
        typed, marked = shape.format(dice, " ".join(words)), shape != "{} {}"
        try:
            [each] = read(typed)
            node = each.ready(D20)
        except (Asked, Refusal):
            assert not marked, typed
            assert not set(words) <= set(PLAIN), typed
            seen.add("stopped")
            continue
        if marked or may_be_a_label(words):
            assert roll(node, TypedDice(faces)).total == total, typed
            seen.add("marked" if marked else "label")
        else:
            # It was read: more is rolled than the dice alone, and no notation is left over.
            assert node != restored(dice), typed
            assert may_be_a_label(each.label.split()), typed
            seen.add("read")
    assert seen == {"stopped", "marked", "label", "read"}


PIECES = re.findall(
    r"\S+",
    """1d20 2d6 d66 3d10 d% 4dF Perception Fire 2 6 + - * >= <= != ( ) , ; # [a] ! kh1 cs>5 d1 adv
    dis garder 3 moins vs best x Blot stealth f1 no d?""",
)


def test_any_answers_end_in_a_text_that_is_read_or_a_refusal():
    chance, rolled = random.Random(27), 0
    for _ in range(4000):
        pieces = [chance.choice(PIECES[:8])]
        pieces += chance.choices(PIECES, k=chance.randint(1, 5))
        typed = "".join(piece + chance.choice(["", " ", " "]) for piece in pieces).strip()
        roller = Roller(
            lambda _, readings: chance.choice(list(readings)),
            WORDS,
            lambda: STATS,
            lambda: pools(D20),
        )
        try:
            text = settled(typed, roller)
            nodes = [each.ready(D20) for each in parse(text, WORDS)]
            for node in nodes:
                first, stored = (
                    roll(each, RandomDice(random.Random(1)), STATS).total
                    for each in (node, restored(str(node)))
                )
                assert first == stored, typed
        except Refusal:
            continue
        rolled += 1
    assert rolled > 500


@pytest.mark.parametrize("typed", ["Perception + 1d4", "2 + Perception - 1d4", "(Perception + d4)"])
def test_a_call_adds_dice_to_its_check_without_asking(typed):
    [each] = read(typed, call=True)
    assert [pool.die.sides for pool in pools(each.ready(D20))] == [20, 4]


@pytest.mark.parametrize("typed", ["2d6 fire", "2d6 # fire", "Perception check", "2d6 f1"])
def test_an_amount_has_no_label(typed):
    with pytest.raises(Refusal, match="as an amount"):
        read(typed, amount=True)


def test_a_name_may_have_brackets():
    [each] = read("1d20 + Fighting (Brawl) (left hook)")
    assert (roll(each.node, TypedDice([10]), STATS).total, each.label) == (15, "(left hook)")
    assert Formula.parse("fighting (brawl) + 2", WORDS.stats).add_up(STATS).total == 7
