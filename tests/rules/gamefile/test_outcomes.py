"""Forced dice and their outcomes in each shipped game, worked from its rules."""

import random
import re
from gettext import NullTranslations

import pytest

from rules.check import UNJUDGED, chances
from rules.dice import KeptDice, RandomDice
from rules.errors import Refusal
from rules.language import Language, speaking
from rules.notation.parsing import restored
from rules.notation.rolling import Budget
from tests.support.gamefiles import FILES, ROOT, check, game, rolled, team

# Each row: the score and any settings | the faces | the total | the outcome and any tags.
TABLES = {
    "dnd5e": """
        Dexterity Dexterity=9 target=20 | 20 | 19 | Failure
        5 target=15 | 10 | 15 | Success
        5 target=15 | 9 | 14 | Failure
        9 target=10 | 1 | 10 | Success
        9 target=10 attack=1 | 1 | 10 | Failure
        5 target=30 attack=1 | 20 | 25 | Critical hit
        5 target=15 attack=1 | 19 | 24 | Success
        0 target=10 edge=2 | 3 10 | 10 | Success
        0 target=10 edge=-1 | 20 9 | 9 | Failure
        Stealth Dexterity=17 target=13 | 10 | 13 | Success
        Stealth Dexterity=17 Stealth=2 target=13 | 10 | 12 | Failure
        WIS+2 Wis=8 target=11 | 10 | 11 | Success""",
    "pf2e": """
        0 target=30 | 20 | 20 | Failure
        0 target=29 | 20 | 20 | Success
        0 target=20 | 20 | 20 | Critical success
        11 target=20 | 19 | 30 | Critical success
        11 target=20 | 18 | 29 | Success
        7 target=20 | 13 | 20 | Success
        7 target=20 | 12 | 19 | Failure
        7 target=20 | 4 | 11 | Failure
        7 target=20 | 3 | 10 | Critical failure
        29 target=20 | 1 | 30 | Success
        19 target=20 | 1 | 20 | Failure
        18 target=20 | 1 | 19 | Critical failure""",
    "coc7": """
        60 target=2 | 97 | 97 | Fumble
        60 edge=-1 | 40 0 | 100 | Fumble
        60 | 1 | 1 | Critical success
        60 | 2 | 2 | Extreme success
        64 | 12 | 12 | Extreme success
        64 | 13 | 13 | Hard success
        61 | 30 | 30 | Hard success
        61 | 31 | 31 | Regular success
        60 | 60 | 60 | Regular success
        60 | 61 | 61 | Failure
        50 | 99 | 99 | Failure
        49 | 95 | 95 | Failure
        49 | 96 | 96 | Fumble
        120 | 00 | 100 | Fumble
        60 target=2 | 31 | 31 | Failure
        60 target=5 | 12 | 12 | Extreme success
        60 target=5 | 13 | 13 | Failure
        60 edge=1 | 00 3 | 30 | Hard success
        60 edge=1 | 40 0 | 40 | Regular success
        60 edge=3 | 71 9 0 | 1 | Critical success
        60 edge=-2 | 15 2 7 | 75 | Failure
        Dodge DEX=55 | 28 | 28 | Failure
        SAN SAN=45 | 45 | 45 | Regular success""",
    "blades": """
        0 | 6 6 | 6 | Full success
        0 | 6 3 | 3 | Bad outcome
        -1 | 4 5 | 4 | Partial success
        2 | 6 6 | 6 | Critical
        2 | 6 5 | 6 | Full success
        1 edge=1 | 5 1 | 5 | Partial success
        Prowl | 4 4 | 4 | Partial success
        Prowess Prowl=3 Wreck=1 | 3 3 | 3 | Bad outcome""",
    "pbta": """
        -1 | 3 5 | 7 | Weak hit
        -1 | 3 4 | 6 | Miss
        1 | 4 4 | 9 | Weak hit
        1 bonus=1 | 4 4 | 10 | Strong hit""",
    "fate": """
        3 target=2 | 1 -1 0 -1 | 2 | Tie
        3 target=2 | -1 -1 0 0 | 1 | Failure
        3 target=2 | 0 0 0 0 | 3 | Success
        3 target=2 | 1 0 0 0 | 4 | Success
        3 target=2 | 1 1 0 0 | 5 | Success with style""",
    "savage": """
        0 | 4 1 6 1 | 5 | Success
        8 | 7 2 | 7 | Success
        8 | 2 4 | 4 | Success
        8 | 3 3 | 3 | Failure
        8 | 1 6 2 | 8 | Raise
        13 | 12 1 1 | 14 | Raise
        8 bonus=9 | 1 1 | 10 | Critical failure
        8 | 1 2 | 2 | Failure
        8 Extra=1 | 1 | 1 | Failure
        8 Extra=1 | 8 8 1 | 17 | Raise""",
    "vampire5": """
        4 Hunger=2 target=5 | 10 10 1 10 | 5 | Messy critical
        4 Hunger=2 target=4 | 0 0 1 5 | 4 | Critical
        4 Hunger=0 target=8 | 10 10 10 10 | 8 | Critical
        4 Hunger=2 target=5 | 10 10 2 5 | 4 | Failure
        3 Hunger=2 target=2 | 6 10 1 | 2 | Success
        3 Hunger=1 target=2 | 1 6 5 | 1 | Failure
        3 Hunger=1 target=2 | 1 5 5 | 0 | Total failure
        3 Hunger=1 target=2 | 6 5 1 | 1 | Bestial failure
        0 Hunger=5 target=1 | 1 | 0 | Bestial failure""",
    "shadowrun": """
        4 | 1 1 2 3 | 0 | Failure
        4 | 1 1 1 4 | 0 | Critical glitch, Glitch
        4 | 1 1 1 5 | 1 | Success, Glitch
        3 target=2 | 5 6 4 | 2 | Success
        3 target=2 | 1 1 6 | 1 | Failure, Glitch
        0 | | 0 | Failure""",
    "gurps": """
        18 | 6 6 5 | 17 | Failure
        16 | 6 6 5 | 17 | Failure
        15 | 6 6 5 | 17 | Critical failure
        20 | 6 6 6 | 18 | Critical failure
        16 | 6 6 4 | 16 | Success
        3 | 1 1 2 | 4 | Critical success
        14 | 1 2 2 | 5 | Success
        15 | 1 2 2 | 5 | Critical success
        15 | 2 2 2 | 6 | Success
        16 | 2 2 2 | 6 | Critical success
        20 | 2 2 3 | 7 | Success
        10 | 4 4 3 | 11 | Failure
        5 | 5 5 4 | 14 | Failure
        5 | 5 5 5 | 15 | Critical failure
        Stealth+1 DX=12 | 3 3 2 | 8 | Success""",
    "cepheus": """
        -1 | 1 2 | 2 | Exceptional failure
        0 | 1 2 | 3 | Failure
        0 | 3 4 | 7 | Failure
        0 | 4 4 | 8 | Success
        1 | 6 6 | 13 | Success
        2 | 6 6 | 14 | Exceptional success
        DEX+Recon Dexterity=9 | 5 5 | 8 | Success""",
    "starter": """
        Wits Wits=1 edge=1 | 1 4 4 | 9 | Success
        0 | 4 4 | 8 | Partial success
        0 | 1 1 | 2 | Failure, Glitch""",
}
ROWS = [
    (key, *(cell.strip() for cell in row.split("|")))
    for key, table in TABLES.items()
    for row in table.strip().splitlines()
]


@pytest.mark.parametrize(("key", "asked", "faces", "total", "outcome"), ROWS)
def test_forced_dice(key, asked, faces, total, outcome):
    formula, *settings = asked.split()
    given = {name: int(number) for name, number in (pair.split("=") for pair in settings)}
    options = {name: given.pop(name) for name in list(given) if name.islower()}
    result = rolled(check(key, formula, given, **options), faces)
    assert (result.total, ", ".join((result.outcome.name, *result.tags))) == (int(total), outcome)


@pytest.mark.parametrize("key", FILES)
def test_the_tables_reach_every_outcome(key):
    reached = {row[-1].split(",")[0] for row in ROWS if row[0] == key}
    assert reached == {outcome.name for outcome in game(key).outcomes}


def test_without_a_target_there_is_only_a_total():
    result = rolled(check("pf2e", 7), "12")
    assert (result.outcome, result.total, result.dice) == (UNJUDGED, 19, "1d20 (12) + 7")


def test_the_working_names_later_dice_and_what_the_sheet_lacks():
    result = rolled(check("vampire5", 2, {"Hunger": 1}, target=1), "6 3")
    assert result.dice == "1d10 (6), Hunger 1d10 (3)"
    assert dict(result.lines)["hits"] == 1
    assert rolled(check("dnd5e", "Stealth"), "3").remarks == (
        "no Dexterity on the sheet, counts 0",
    )
    assert rolled(check("coc7", 60, target=2), "3").against == "Hard"


def test_a_bonuss_dice_are_rolled_once_when_first_read():
    bless = restored("1d4")
    assert rolled(check("dnd5e", 1, bonus_dice=bless), "17 3").total == 21
    assert rolled(check("blades", 1, bonus_dice=bless), "2 1 6 6").outcome.name == "Critical"


def test_each_line_keeps_its_dice_when_a_pool_shrinks():
    first = RandomDice(random.Random(1))
    check("vampire5", 9, {"Hunger": 3}, target=1).roll(first, "Ann", Budget())
    again = KeptDice(random.Random(2), first.rolls)
    check("vampire5", 5, {"Hunger": 3}, target=1).roll(again, "Ann", Budget())
    assert [roll.key for roll in again.rolls] == [("Ann", "die", "pool"), ("Ann", "die", "hunger")]
    assert [roll.faces for roll in again.rolls] == [first.rolls[0].faces[:2], first.rolls[1].faces]


@pytest.mark.parametrize(
    ("key", "formula", "options", "message"),
    [
        ("blades", 2, {"target": 4}, "has no target"),
        ("pbta", 2, {"edge": 1}, "no advantage"),
        ("coc7", 50, {"target": 3}, "Regular, Hard or Extreme"),
        ("dnd5e", "Dex + Stealth", {}, "Stealth already includes Dexterity"),
        ("shadowrun", 101, {}, "100 dice at most"),
    ],
)
def test_refusals(key, formula, options, message):
    with pytest.raises(Refusal, match=message):
        check(key, formula, **options).roll(RandomDice(random.Random(0)), "Ann", Budget())


def test_what_a_game_tells_of_sheets_and_targets():
    dnd = game("dnd5e")
    assert (dnd.defence({"CA": 15}), dnd.defence({"HP": 3})) == (15, None)
    assert [stat.name for stat in dnd.misfits({"STR": -1, "Dexterity": 30})] == ["Strength"]
    assert dnd.value_worth(dnd.stat("str"), 3) == 16
    assert game("coc7").target_of("extr") == 5
    assert [str(change) for change in game("blades").outcomes[-1].leader] == ["Stress +1"]
    with pytest.raises(Refusal, match="on_failure"):
        game("fate").defence({})


def test_the_manuals_example():
    page = (ROOT / "docs/your-game.md").read_text("utf-8")
    [text] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    rows = re.findall(r"^\| (\d) \| ([\d ]+) \| (.+) \| (\d+)% \|$", page, re.MULTILINE)
    assert len(rows) == 3
    for helpers, faces, outcome, percent in rows:
        sheet = {"Agility": 2, "Move": 1}
        together = team(text, "Agility + Move", [sheet] * int(helpers), sheet)
        result = rolled(together, faces)
        assert ", ".join((result.outcome.name, *result.tags)) == outcome
        assert round(100 * chances(together, random.Random(0)).success) == int(percent)
    assert set(re.findall(r"files/(\w+)\.toml", page)) == set(FILES)


def test_its_words_are_shown_and_typed_in_the_spoken_language():
    class French(NullTranslations):
        def pgettext(self, context, word):
            return {"Hard": "Dur", "Listen": "Écouter", "Fumble": "Maladresse"}.get(word, word)

    assert {"Hard", "Listen", "Fumble", "SAN"} <= set(game("coc7").words())
    with speaking(Language("fr", French())):
        hard = game("coc7").target_of("dur")
        result = rolled(check("coc7", "ecouter", {"Listen": 60}, target=hard), "97")
        assert (result.outcome.worded(), result.against) == ("Maladresse", "Dur")
    assert result.score.total == 60
