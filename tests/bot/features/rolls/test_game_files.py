"""/roll and /odds under a game file. Faces and outcomes are worked from the rules."""

import pytest

from tests.support.game_files import take_on

HOMEMADE = """
name = "Homemade"
target = "4"
[counters]
Stress = { start = "1/6" }
[check]
total = "1d6 + score + bonus"
[[outcome]]
name = "Clean"
sign = "success"
when = "total >= target"
[[outcome]]
name = "Messy"
sign = "failure"
roller = "Stress +2"
campaign = "Heat +1d4"
"""


async def playing(table, game, stats):
    await take_on(table, game)
    await table.sheet("Ann", stats, table.ann, system="any")


@pytest.mark.parametrize(
    ("game", "stats", "dice", "target", "faces", "told"),
    [
        ("dnd5e", "Dexterity 9", "Dexterity", "20", [20], "Failure: 19"),
        ("dnd5e", "Dexterity 16", "1d20 + Stealth adv", "15", [4, 12], "Success: 15"),
        ("pf2e", "Athletics 0", "Athletics", "30", [20], "Failure: 20"),
        ("pf2e", "Athletics 0", "1d20+5 >= 10", None, [15], "Critical success: 20"),
        ("pf2e", "Athletics 0", "1d20 + 5 + 1d4", "10", [1, 4], "Failure: 10"),
        ("coc7", "Listen 60", "Listen", "Hard", [97], "Fumble: 97"),
        ("coc7", "Listen 60", "Listen", "ext", [12], "Extreme success: 12"),
        ("coc7", "Listen 60", "60 dis", None, [40, 10], "Fumble: 100"),
        ("blades", "Hunt 1", "Prowl", None, [6, 6], "Full success: 6"),
        ("blades", "Hunt 1", "3", None, [6, 2, 6], "Critical: 6"),
        ("pbta", "Cool -1", "Cool", None, [3, 5], "Weak hit: 7"),
        ("pbta", "Cool -1", "2d6", None, [5, 5], "Strong hit: 10"),
        ("fate", "Fight 3", "Fight", "2", [1, -1, 0, -1], "Tie: 2"),
        ("savage", "Agility 6", "Fighting", None, [4, 1, 6, 1], "Success: 5"),
        ("vampire5", "Wits 4, Hunger 2/5", "4", "5", [10, 10, 1, 10], "Messy critical: 5"),
        ("shadowrun", "Agility 4", "Agility", None, [1, 1, 2, 3], "Failure: 0"),
        ("gurps", "Guns 18", "Guns", None, [6, 6, 5], "Failure: 17"),
        ("cepheus", "Strength 5", "Strength", None, [1, 2], "Exceptional failure: 2"),
    ],
)
async def test_a_check_of_each_game(table, game, stats, dice, target, faces, told):
    await playing(table, game, stats)
    table.dice(*faces)
    card = await table.ann.opens("roll", dice=dice, **({"target": target} if target else {}))
    assert told in card
    assert "Glitch" not in card
    assert not table.chance.faces


async def test_plain_dice_read_stats_as_they_count(table):
    await playing(table, "dnd5e", "Strength 16")
    table.dice(5, 2)
    assert "\n8, 5\n" in await table.ann.opens("roll", dice="1d8 + Strength; 1d4 + Athletics")
    table.dice(10)
    assert "\n15, 4\n" in await table.ann.opens("roll", dice="1d20+5 to hit; 4 damage")
    assert "\n30\n" in await table.ann.opens("roll", dice="120/4")
    table.dice(10)
    assert "no Wisdom on the sheet, counts 0" in await table.ann.opens("roll", dice="Wisdom")


async def test_dice_that_are_not_the_check_stay_plain(table):
    await playing(table, "coc7", "Listen 60")
    table.dice(97, 97)
    assert "Fumble" not in await table.ann.opens("roll", dice="1d100")
    assert "Failure: 97" in await table.ann.opens("roll", dice="1d100 <= Listen")


async def test_a_check_needs_no_sheet_and_another_games_sheet_keeps_its_own_ways(table):
    await take_on(table, "pbta")
    table.dice(3, 3, 3, 3)
    assert "Weak hit: 7" in await table.bo.opens("roll", dice="2d6+1")
    await table.sheet("Cy", "Wits 2", table.cy, system="bind")
    assert "hit" not in await table.cy.opens("roll", dice="2d6+1")


async def test_what_the_file_never_reads_is_refused(table):
    await playing(table, "pbta", "Cool 1")
    await table.refuses(table.ann.do("roll", dice="Cool", target="7"), "has no target")
    await table.refuses(table.ann.do("roll", dice="Cool adv"), "Apocalypse has no advantage")
    await take_on(table, "coc7")
    for target in ("50", "Tricky"):
        await table.refuses(table.ann.do("roll", dice="50", target=target), "Hard or Extreme")
    assert await table.ann.complete("roll", "target", "h") == ["Hard"]


async def test_odds_take_a_target(table):
    await playing(table, "pf2e", "Athletics 7")
    odds = await table.ann.do("odds", dice="Athletics", target="20")
    assert "40% to succeed" in odds
    assert "15% Critical failure\n45% Failure\n35% Success\n5% Critical success" in odds


async def test_a_target_with_no_file(table):
    await table.sheet("Ann", "Luck 40", table.ann, system="any")
    assert "40% to succeed" in await table.ann.do("odds", dice="d100", target="<= Luck")
    table.dice(20, 80)
    assert "Success: 20" in await table.ann.opens("roll", dice="d100 adv", target="<= Luck")
    await table.refuses(table.ann.do("roll", dice="1d20 >= 5", target="9"), "Give one target")
    await table.sheet("Bo", "Wits 2", table.bo, system="bind")
    table.dice(4, 4)
    assert "Success: 10" in await table.bo.opens("roll", dice="Wits", target="9")


async def test_the_roll_menu_and_macros_make_the_check(table):
    await playing(table, "blades", "Hunt 1")
    table.dice(5, 4, 6, 6)
    sheet = await table.ann.do("sheet show")
    assert "Partial success: 4" in await table.ann.choose(sheet.posts[0], "Roll…", "Prowl")
    await table.ann.do("macro save", name="shoot", dice="Hunt + 1")
    assert "Critical: 6" in await table.ann.opens("roll", dice="shoot")


async def test_a_typed_d10_takes_0(table):
    await playing(table, "coc7", "Listen 60")
    card = await table.gm.opens("roll", dice="Listen dis", character="Ann", rolled="40 0")
    assert "Fumble: 100" in card


async def test_an_outcomes_changes_are_part_of_the_action(table):
    await table.sheet("Ann", "Wits 1", table.ann, system="any")
    await take_on(table, text=HOMEMADE)
    table.dice(2, 3)
    card = await table.ann.opens("roll", dice="Wits")
    assert "Messy: 3" in card
    assert "Ann Stress 3/6" in card
    assert "Campaign Heat 3" in card
    await table.gm.do("undo")
    assert "Stress 3" not in await table.shown("Ann")
    assert "Heat 3" not in await table.gm.do("counter show", on="campaign")


async def test_an_npcs_changes_are_for_the_gm(table):
    await take_on(table, text=HOMEMADE)
    await table.sheet("Ogre", "Wits 1, Stress 2/37", system="any")
    table.dice(1, 1)
    card = await table.gm.opens("roll", dice="Wits", character="Ogre")
    assert "37" not in card
    assert "37" not in await table.ann.press(card, "Details")
    assert "Stress 4/37" in await table.gm.press(card, "Details")


async def test_correct_keeps_the_rules_that_it_was_rolled_under(table):
    await take_on(table, text=HOMEMADE)
    await table.sheet("Ann", "Wits 1", table.ann, system="any")
    table.dice(2, 3)
    card = await table.ann.opens("roll", dice="Wits")
    await take_on(table, "pbta")
    correction = (await table.gm.manage(card, "Correct")).card
    await table.gm.react(correction)
    assert "Messy: 3" in correction
    assert "newly rolled" not in correction
    assert "Stress 3/6" in await table.shown("Ann")
    table.dice(3, 3)
    assert "Weak hit: 7" in await table.ann.opens("roll", dice="Wits"), "today's file stays"
