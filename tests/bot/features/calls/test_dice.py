"""What a call makes of dice: bonuses, advantage, members' own targets and two readings."""

import pytest


async def rolls_with(party, card, *faces, **typed):
    party.dice(*faces)
    return await party.ann.fill(await party.ann.press(card, "Roll with…"), **typed)


async def test_a_stat_and_a_d4_are_the_check_and_a_d4(party):
    card = await party.gm.opens("call", roll="Stealth + 1d4", target="18", members="Ann, Bo")
    assert "Ann 53% to succeed" in card, "13 or more on d20 + d4: (9 + 10 + 11 + 12) / 80"
    await rolls_with(party, card, 3, 11, 2, edge=["h"])
    assert "Ann 18 · Success" in card, "the better d20, and the d4"


@pytest.mark.parametrize(
    ("roll", "bonus", "total"),
    [
        ("Stealth", "1d4", 18),
        ("1d20 + Stealth", "+1d4 + 2", 20),
        ("1d20 + Stealth", "-d4", 12),
        ("1d20", "Stealth", 15),
    ],
)
async def test_roll_with_takes_dice(party, roll, bonus, total):
    card = await party.gm.opens("call", roll=roll, members="Ann, Bo")
    await rolls_with(party, card, 10, 3, bonus=bonus)
    assert f"Ann {total} · bonus" in card
    await party.gm.react(card)
    fixed = (await party.gm.manage(card, "Correct")).card
    await party.gm.react(fixed)
    assert f"Ann {total} · bonus" in fixed


@pytest.mark.parametrize("bonus", ["1.5", "1d4 luck", "1d4; 1d6", "much"])
async def test_a_bonus_that_is_no_amount_rolls_nothing(party, bonus):
    card = await party.gm.opens("call", roll="Stealth")
    form = await party.ann.press(card, "Roll with…")
    await party.refuses(party.ann.fill(form, bonus=bonus), "You typed")


async def test_a_games_own_check_takes_dice_too(table):
    await table.sheet("Ann", "Dexterity 2", table.ann, system="bind")
    card = await table.gm.opens("call", roll="Dexterity + 1d4", target="9")
    table.dice(3, 2, 3)
    await table.ann.press(card, "Roll")
    assert "2d6 (2, 3) + 5 = 10 against TN 9" in card
    card = await table.gm.opens("call", roll="Dexterity", target="9")
    await rolls_with(table, card, 3, 2, 3, bonus="1d4")
    assert "2d6 (2, 3) + 5 = 10 against TN 9" in card


@pytest.mark.parametrize(
    ("options", "typed", "told"),
    [
        ({"roll": "d% adv", "target": "<= 60"}, {}, "20 · Success"),
        ({"roll": "d% adv <= 60"}, {}, "20 · Success"),
        ({"roll": "d% dis", "target": "< 60"}, {}, "80 · Failure"),
        ({"roll": "d%", "target": "<= 60"}, {"edge": ["h"]}, "20 · Success"),
        ({"roll": "d%", "target": "<= 60"}, {"edge": ["l"]}, "80 · Failure"),
        ({"roll": "d%", "target": ">= 60"}, {"edge": ["h"]}, "80 · Success"),
        ({"roll": "d%", "target": "<= 60"}, {"bonus": "20"}, "60 · Success"),
        ({"roll": "d%", "target": "<= 80"}, {"bonus": "-1"}, "81 · Failure"),
        ({"roll": "d%", "target": "<= 60"}, {"bonus": "1d20 + 1"}, "59 · Success"),
        ({"roll": "d%", "target": "<= 60", "rule": "total"}, {"bonus": "20"}, "60 · bonus"),
    ],
)
async def test_advantage_and_a_bonus_help_whichever_way_the_target_lies(
    party, options, typed, told
):
    card = await party.gm.opens("call", **options)
    await rolls_with(party, card, 80, 20, **typed)
    assert f"Ann {told}" in card


async def test_the_odds_of_advantage_under_a_target(party):
    card = await party.gm.opens("call", roll="d% adv", target="<= 60")
    assert "Ann 84% to succeed" in card, "1 − 0.4²"


async def test_each_members_own_target_is_shown(party):
    await party.ann.do("sheet set", stats="Library Use 60")
    card = await party.gm.opens("call", roll="d%", target="<= Library Use", members="Ann, Bo")
    lacks = "target: 0 or less · no Library Use on the sheet, counts 0"
    assert "Ann 60% to succeed\ntarget: 60 or less" in card
    assert f"Bo 0% to succeed\n{lacks}" in card
    await party.gm.do("confirm", rolled="50 50")
    for shown in (card, await party.bo.press(card, "Details")):
        assert "(50) · target: 60 or less" in shown
        assert f"(50) · {lacks}" in shown


@pytest.mark.parametrize(
    ("options", "natural"),
    [
        ({"roll": "1d12 + 3"}, False),
        ({"roll": "1d12 + 3", "rule": "total"}, False),
        ({"roll": "1d12 + 3", "target": "5"}, True),
        ({"roll": "1d20 + 3"}, True),
    ],
)
async def test_naturals_are_for_a_d20_and_for_checks(party, options, natural):
    card = await party.gm.opens("call", members="Ann", now=True, rolled="1", **options)
    assert "Ann 4" in card
    assert ("natural 1" in card) == natural


async def test_a_saved_call_and_go_again_keep_the_checks_die(party):
    options = {"roll": "Stealth + 1d4", "members": "Ann"}
    card = await party.gm.opens("call", now=True, rolled="10 3", **options)
    await party.gm.do("action save", name="Blessed", action="1")
    for again in (party.gm.press(card, "Go again"), party.gm.do("action open", name="Blessed")):
        assert "Ann 18.0 on average" in await again, "10.5 + 5 + 2.5"


async def test_two_readings_are_asked_about_once(party):
    asked = await party.refuses(party.gm.do("call", roll="2d6>=6", members="Ann"), "2d6>=6")
    card = (await party.gm.press(asked, "Compare the total")).card
    assert "Ann 72% to succeed" in card, "26 of 36"
    await party.gm.react(card)
    await party.gm.do("action save", name="Six", action="1")
    assert "Ann 72% to succeed" in await party.gm.press(card, "Go again")
    assert "Ann 72% to succeed" in await party.gm.opens("action open", name="Six")


async def test_adjusting_asks_about_a_new_roll_only(party):
    card = await party.gm.opens("call", roll="1d20", target="11", members="Ann, Bo")
    await party.bo.press(card, "Roll")
    asked = await party.refuses(party.gm.adjust(card, "Roll…", roll="1d20 Stealth"), "Stealth")
    warned = await party.gm.press(asked, "1d20 + Stealth")
    await party.gm.press(warned, "Go ahead")
    assert "Ann 75% to succeed\nBo 60% to succeed" in card
    await party.gm.adjust(card, "Roll…", target="16")
    assert "Ann 50% to succeed" in card


@pytest.mark.parametrize(("roll", "mean"), [("1d20 Stealth", "10.5"), ("Stealth + 1d4", "7.5")])
async def test_a_call_that_a_release_saved_keeps_its_meaning(party, roll, mean):
    await party.gm.opens("call", roll="1d20", members="Ann")
    await party.gm.do("action save", name="Old", action="1")
    party.sql(
        "UPDATE things SET body = json_set(body, '$.draft.roll', ?) WHERE tag = 'saved'", roll
    )
    assert f"Ann {mean} on average" in await party.gm.opens("action open", name="Old")
