"""/roll, /odds and /macro."""

import random

import pytest


@pytest.fixture
async def rook(table):
    """Ann, whose character is of no game that Muster knows."""
    await table.sheet("Rook", "Strength 3, Sleight of Hand 2", table.ann, system="any")
    await table.sheet("Wren", "Arcana 4", table.bo, system="any")
    return table.ann


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ("2d6+3", [4, 5], "12\nrolls 2d6 (4, 5) + 3"),
        (
            "4D6k3 for the **rum**",
            [1, 6, 5, 3],
            "14 for the **rum**\nrolls 4d6kh3 (1 dropped, 6, 5, 3)",
        ),
        ("d20 − 5 # keep quiet", [2], "−3 keep quiet\n"),
        ("1d6e6", [6, 2], "8\nrolls 1d6e6 (6!, 2)"),
        ("d6 # d20 table, row 2", [4], "4 d20 table, row 2\n"),
        ("d6 for day 2 of the hide-and-seek", [4], "4 for day 2 of the hide-and-seek\n"),
        ("d%", [47], "47\n"),
        (
            "1d20+5 stealth adv",
            [3, 20],
            "25 stealth\nrolls 2d20kh1 (3 dropped, 20) + 5\nnatural 20",
        ),
        (
            "6d10>=7",
            [7, 3, 10, 1, 6, 9],
            "3\nrolls 6d10 (7, 3, 10, 1, 6, 9)\n3 dice show 7 or more",
        ),
        ("2d6>=7", [3, 4], "Success: 7\n"),
        ("2d6 + sleight of hand", [3, 4], "9\nRook rolls 2d6 (3, 4) + Sleight of Hand 2"),
        ("Arcana", [9], "9\nRook rolls 1d20 (9) + Arcana 0\nno Arcana on the sheet, counts 0"),
        (
            "1d20+5; 2d6+3 fire",
            [9, 1, 2],
            "14, 6\n14 rolls 1d20 (9) + 5\n6 fire · rolls 2d6 (1, 2) + 3",
        ),
    ],
)
async def test_dice_are_added_up_and_kept_in_the_history(table, rook, typed, faces, told):
    state = random.getstate()
    table.dice(*faces)
    assert told in await rook.opens("roll", dice=typed)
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
        ("999999d999999", "from 1 to 10000"),
        *((typed, "1,000 dice at most") for typed in ("1001d6", "1d1e1", "1d6rr<7")),
        ("(" * 150 + "1" + ")" * 150, "200 characters at most"),
        ("(" * 99 + "1" + ")" * 99, "too many brackets"),
        ("1000d6" + "k>0p0" * 30, "Roll it in parts"),
        ("1/0", "divides by zero"),
        ("1d0", "from 1 to 10000"),
        ("2d6 + Strength", "You have no character"),
        ("2d6x3", "cannot read"),
        ("rum", "no stat or macro called"),
        ("5 < d20 < 15", "compares twice"),
        ("1d20d6", "drops every die"),
        ("3#1d20", "cannot read"),
        *(
            (typed, "What do you mean by")
            for typed in (
                "2 d6 + 1",
                "2d6 + 3 fire + 1d4",
                "2d6 x 10",
                "2d6 plus 3",
                "d20 d6",
                "2d6 fire - 1",
            )
        ),
    ],
)
async def test_bad_dice_get_a_quick_refusal(table, typed, message):
    await table.refuses(table.ann.do("roll", dice=typed), message)


@pytest.mark.parametrize(
    "typed", ["-" * 199 + "1", "(" * 60 + "1" + ",)" * 60, "(1+" * 49 + "1" + ")" * 49]
)
async def test_the_deepest_dice_that_fit_are_rolled(table, typed):
    assert "Roll #1" in await table.ann.do("roll", dice=typed)


async def test_a_formula_is_the_games_own_check_or_is_added_to_the_campaigns_dice(crew, rook):
    await crew.gm.do("campaign set", setting="dice", value="4dF")
    assert "\n4\n" in await crew.gm.opens(
        "roll", dice="Strength", character="Rook", rolled="1 0 -1 +1"
    )
    crew.dice(13)
    assert (
        "Normal Success Nerve + Command\nBrilliantine rolls 13 against 13"
        in await crew.cy.opens("roll", dice="Nerve + Command")
    )
    await crew.refuses(crew.gm.do("campaign set", setting="dice", value="7"), "just some dice")


async def test_macros_read_todays_stats_and_survive_an_export(table, rook):
    await rook.do("macro save", name="sword", dice="1d20 + Strength")
    await table.gm.do("macro save", name="blessed", dice="1d4", shared=True)
    await table.refuses(rook.do("macro save", name="luck", dice="1d6", shared=True), "Only a GM")
    await rook.do("macro save", name="lunge", dice="sword + blessed")
    await table.refuses(rook.do("macro save", name="sword", dice="lunge"), "cannot name itself")
    await table.refuses(table.bo.do("roll", dice="sword"), "no stat or macro")
    await rook.do("sheet set", stats="Strength 5")

    export = await (await table.gm.do("campaign export")).note.file()
    other = table.guild.create_text_channel("other")
    await table.gm.within(other).do("campaign import", file=("c.json", export), name="Moved")
    moved = rook.within(other)
    table.dice(10, 2)
    assert "\n19\n" in await moved.opens("roll", dice="lunge + 2")
    assert (await moved.complete("roll", "dice"))[:4] == ["lunge + 2", "blessed", "lunge", "sword"]
    assert "blessed 1d4\nshared" in await moved.do("macro list")
    await moved.do("macro delete", name="sword")
    await table.refuses(moved.do("roll", dice="lunge"), "no stat or macro called “sword”")


async def test_the_roll_menu_of_a_sheet(table, rook):
    await rook.do("macro save", name="axe", dice="1d12 + Strength")
    assert "Roll…" not in (await table.bo.do("sheet show", character="Rook")).note.controls
    sheet = await rook.do("sheet show")
    table.dice(7, 11)
    assert "10 axe" in (await rook.choose(sheet, "Roll…", "axe")).card
    assert "13 Sleight of Hand" in (await rook.choose(sheet, "Roll…", "Sleight of Hand")).card


async def test_correct_keeps_the_dice_and_go_again_is_for_the_roller(table, rook):
    table.dice(10)
    card = await rook.opens("roll", dice="1d20 + Strength")
    await table.refuses(table.bo.press(card, "Go again"), "Only a GM may roll for Rook")
    fixed = (await table.gm.manage(card, "Correct")).card
    await table.gm.adjust(fixed, "Dice…", dice="1d20 + Sleight")
    await table.restart()
    await table.gm.react(fixed)
    assert "\n12\n" in fixed


async def test_an_npcs_roll_gives_away_neither_die_nor_stat(table, rook):
    await table.sheet("Ogre", "Strength 47", system="any")
    card = await table.gm.opens("roll", dice="Strength", character="Ogre", rolled="13")
    await table.refuses(rook.do("roll", dice="Strength", character="Ogre"), "Only a GM")
    await table.refuses(rook.do("odds", dice="Strength", character="Ogre"), "Only a GM")
    seen = card.text + (await rook.press(card, "Details")).text
    assert "60" in seen
    assert "47" not in seen
    assert "13" not in seen
    assert "1d20 (13) + Strength 47" in await table.gm.press(card, "Details")


async def test_odds(table, rook):
    told = await rook.do("odds", dice="4d6kh3 >= 15")
    assert "23% to succeed\n12.2 on average\n77% Failure\n23% Success\n\n3 under 1%" in told
    assert "▰▰▰▰▰▰▰▰ **13** · 13%" in (await rook.press(told, "Show to all")).card.raw
    assert "13.5 on average" in await rook.do("odds", dice="Strength")
    assert "simulated" in await rook.do("odds", dice="4d6!kh3")
    await table.refuses(rook.do("odds", dice="1000d10000"), "still rolls them")
