"""Expressions, editors' habits, faults by key, and fuzzing."""

import random
import re
from contextlib import suppress

import pytest

from rules.check import Asked, chances
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.formula import Formula
from rules.gamefile.checks import check_of
from rules.gamefile.document import Faulty
from rules.gamefile.helping import Helper, team_of
from rules.gamefile.reading import read
from rules.notation.rolling import Budget
from tests.support.gamefiles import FILES, check, rolled, small


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("d6 + 2 * 3 - -1", "1", 8),
        ("1d6 + 7 // 2 + 7 % 4 + floor(-7 / 2) + abs(-2)", "1", 5),
        ("1d(First_Aid + 1) + 'First Aid'", "4", 7),
        ("3d6 >= 5", "1 2 2", 1),
        ("1d6!=3", "6", 1),
        ("1d6!>=5", "5 2", 7),
        ("5d6t5", "5 6 1 2 3", 2),
        ("1d4 if 1d6 > 3 else 1d20", "1 20", 20),
        ("0 and 1d6 or not 1d4 = 2", "3", 1),
        ("min(1d6, 4, 5) + max(2, 3)", "6", 7),
        ("highest(2d6!)", "6 2 3", 6),
        ("lowest(4d6dl1)", "1 2 5 6", 2),
        ("count(4dF, -1, 0)", "-1 0 1 1", 2),
        ("(0)d6 + highest((0)d6) + 1d% × 2 − 1", "00", 199),
    ],
)
def test_expressions(expression, faces, total):
    assert rolled(check(small(expression), 0, {"First Aid": 3}), faces).total == total


def meaning(text):
    game = read(text)
    return {key: getattr(game, key) for key in game.__dataclass_fields__ if key != "text"}


@pytest.mark.parametrize("key", ["blades", "coc7", "starter"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text),
        lambda text: re.sub(r'"([^"\n]*)"', r"‘\1’", text),
        lambda text: re.sub(r'"([^"\n]*)"', "«\u00a0\\1\u00a0»", text),
        lambda text: re.sub(r'"(\d+)"', r"\1", text).replace(" = ", "\u00a0=\t"),
    ],
)
def test_any_editor_gives_the_same_game(key, saved):
    assert meaning(saved(FILES[key])) == meaning(FILES[key])


def faults(text):
    with pytest.raises(Faulty) as refusal:
        read(text)
    return dict(refusal.value.faults)


@pytest.mark.parametrize(
    ("old", "new", "key", "advice"),
    [
        ("credit =", "credti =", "credti", "Use credit."),
        ('name = "Blades in the Dark"', "", "name", "missing"),
        ('"0/9"', "0/9", "line 27", "straight quotes"),
        ('"0/9"', '"10/9"', "counters.Stress.start", "from 0 to 9"),
        ('Hunt = { range = "0 to 4"', 'Hunt = { range = "4 to 0"', "stats.Hunt.range", "lowest"),
        ("(Hunt > 0)", "Insight", "stats.Insight", "circle"),
        ("Wreck = {", 'Wreck = { also = "hunt",', "stats.Wreck.also", "taken"),
        ("score + bonus", "scroe + bonus", "check.size", "Did you mean score?"),
        ("score + bonus", "Prwol + bonus", "check.size", "Did you mean Prowl?"),
        ("score + bonus", "total + bonus", "check.size", "not worked out yet"),
        ("score + bonus", "exec(1) + bonus", "check.size", "no function"),
        ("score + bonus", "(" * 50 + "1" + ")" * 50, "check.size", "nested"),
        ("score + bonus", "1+" * 200 + "1", "check.size", "400 characters"),
        ("score + bonus", "101d6", "check.size", "100 dice"),
        ("score + bonus", "score", "help", "never reads bonus"),
        (" else lowest(pool)", "", "check.total", "needs an else"),
        ("highest(pool)", "highest(size)", "check.total", "reads a pool"),
        ("count(pool, 6)", "count(pool, size)", "outcome 1.when", "whole numbers"),
        ("total >= 4", "4 <= total <= 5", "outcome 3.when", "two values at a time"),
        ("total >= 4", "1d6 > 3", "outcome 3.when", "only in [check]"),
        ('"mixed"', '"partial"', "outcome 3.sign", '"mixed"'),
        ('"success"', '"failure"', "outcome 3.sign", "best to worst"),
        ('leader = "Stress +1"', 'when = "1"', "outcome 4.when", "Remove"),
        ('leader = "Stress +1"', 'leader = "Stres +1"', "outcome 4.leader", "Stress?"),
        ('gives = "1"', "gives = { Crit = 1 }", "help.gives.Crit", "Critical"),
        ('costs = "Stress +1"', 'costs = "Stress +1d4"', "help.costs", "plain number"),
        ("[help]", '[[tag]]\nname = "A"\n[help]', "tag 1.when", "missing"),
    ],
)
def test_a_fault_is_told_by_its_key(old, new, key, advice):
    found = faults(FILES["blades"].replace(old, new))
    assert list(found) == [key]
    assert advice in found[key]


def test_every_fault_is_told_at_once():
    text = "colour = 1\n" + small("1d6 +", "totl > 1", more="[help]\nas = 'dice'")
    assert set(faults(text)) == {"colour", "check.total", "outcome 1.when", "help.gives", "help.as"}


@pytest.mark.parametrize(
    ("key", "most", "text"),
    [
        ("stats", 300, lambda n: small("1d6", more="[stats]\n" + numbered("S#x = {}", n))),
        ("check", 30, lambda n: small("1d6", lines=numbered("a# = 1", n - 1))),
        ("tag", 12, lambda n: small("1d6", more=numbered("[[tag]]\nname = 'T#'\nwhen = 1", n))),
        ("outcome", 12, lambda n: small("1d6").replace("[check]", rungs(n - 2))),
        ("the file", 64_000, lambda n: small("1d6").ljust(n, "\n")),
    ],
)
def test_limits(key, most, text):
    assert read(text(most)).name == "Small"
    assert list(faults(text(most + 1))) == [key]


def rungs(count):
    return numbered("[[outcome]]\nname = 'O#'\nsign = 'success'\nwhen = 0", count) + "[check]"


def numbered(line, count):
    return "".join(line.replace("#", str(number)) + "\n" for number in range(count))


def played(text, chance):
    """Whether it is a game. If so it is rolled and its odds are told, which may only refuse."""
    try:
        game = read(text)
    except Faulty as refusal:
        faulty = refusal
    else:
        asked = Asked(Formula.of(str(chance.randrange(5))))
        with suppress(Refusal):
            together = check_of(game, asked, {})
            if game.help:
                together = team_of(game, asked, {}, [Helper("Bo", asked)])
            assert together.roll(RandomDice(chance), "Ann", Budget()).outcome in together.ladder
            odds = chances(together, chance, 3000)
            assert odds is None or sum(odds.outcomes.values()) == 1
        return True
    assert all(advice for _, advice in faulty.faults)
    return False


def expression(chance, depth):
    if not depth or chance.random() < 0.2:
        atoms = "0 1 2 2.5 999999999 score bonus edge pool 1d4 2d3kh1 1d2! dF 1d1! lowest(pool)"
        return chance.choice(atoms.split())
    forms = "(#)d4|1d(#)|# + #|# - #|# * #|# / #|# % #|(# >= #)|(# if # else #)|(# or #)|min(#, #)"
    return re.sub("#", lambda _: expression(chance, depth - 1), chance.choice(forms.split("|")))


def test_fuzzed_expressions():
    chance = random.Random(1)
    games = 0
    for _ in range(300):
        text = expression(chance, 3)
        if chance.random() < 0.3:
            place = chance.randrange(len(text))
            text = text[:place] + chance.choice("()d!,'<é²_ .k") + text[place + 1 :]
        games += played(small(text, lines='pool = "(score)d3ro1"'), chance)
    assert 100 < games < 300


def test_fuzzed_files():
    chance = random.Random(2)
    values = ["1", "-1", "1.5", "nan", "true", '""', "[]", "[{}]", "{}", "{a = 1}", "1979-05-27"]
    values += ['"target"', '"total"', '"HP -1"', "0x" + "f" * 3000, "[" * 2000, '"\\u0000"']
    games = 0
    for _ in range(200):
        lines = FILES[chance.choice(["starter", "blades", "pbta", "fate"])].splitlines()
        place = chance.randrange(len(lines))
        changed = f"{lines[place].partition('=')[0]}= {chance.choice(values)}"
        lines[place] = chance.choice([changed, changed, "", chance.choice(lines)])
        games += played("\n".join(lines), chance)
    assert 20 < games < 200
