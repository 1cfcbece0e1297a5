"""Zebra Island's group actions, played through the bot."""

import pytest

PAIR = "Berthomeu, Alberto"


async def confirmed(table, command, *faces, **options):
    card = await table.cy.opens(command, **options)
    table.dice(*faces)
    assert await table.gm.react(card) == ""
    assert "Confirmed by" in card
    assert not table.chance.faces
    return card


@pytest.mark.parametrize(("bonus", "mastery", "outcome"), [(0, 2, "Failure"), (10, 12, "Success")])
async def test_example_1_the_altar(crew, bonus, mastery, outcome):
    await crew.sheet("Pip", "Strength 4")
    await crew.introduce("Pip")
    options = {"members": f"Brilliantine, {PAIR}, Pip", "difficulty": 50, "bonus": bonus}
    card = await confirmed(crew, "zebra cumulated", 12, mastery="Strength", **options)
    assert f"Normal {outcome}\nThe group rolls 12 against {mastery}\n" in card


async def test_example_2_the_captain(crew):
    card = await confirmed(crew, "zebra lead", 1, members=PAIR)
    assert "Brilliantine leads: +3 for all\nCritical Success · rolls 1 against 13" in card
    assert "Berthomeu +3\nAlberto +3" in card


async def test_example_3_coordination(crew):
    card = await confirmed(crew, "zebra coordinated", 15, 4, members=PAIR, familiarity=2)
    assert "Berthomeu −1 rolls 15 against 13\nAlberto +1 rolls 4 against 11" in card


async def test_example_4_strategy(crew):
    card = await confirmed(crew, "zebra strategic", 1, 15, 4, members=PAIR, familiarity=2)
    assert "Berthomeu +2" in card
    assert "Alberto +4" in card
    assert "4 against 11, Normal Success, +1" in await crew.ann.press(card, "Details")


@pytest.mark.parametrize(
    ("second", "told"), [(2, "+3 for all\nNormal Success"), (9, "0 for all\nNormal Failure")]
)
async def test_example_5_a_second_die(crew, second, told):
    card = await confirmed(crew, "zebra lead", 20, second, members=PAIR, lead_difficulty=1)
    assert f"{told} · rolls 20 then {second} against 22" in card


async def test_example_6_the_odds_change_as_people_join(crew):
    card = await crew.cy.opens("zebra strategic", mastery="Dexterity", familiarity=2)
    await crew.ann.manage(card, "Join")
    assert "63% to succeed\nBrilliantine" in card
    await crew.bo.manage(card, "Join")
    assert "Most likely 2 of 2 succeed" in card, (
        "46% for both, and 63% + 72% − 2 × 46% = 43% for one"
    )
    assert "46% that all succeed" in await crew.bo.press(card, "Details")
    assert "Berthomeu 63% to succeed" in card
    assert "Alberto 72% to succeed" in card

    crew.dice(1, 15, 4, 9, 19)
    await crew.gm.react(card)
    assert "Berthomeu +2 Normal Success" in card
    assert "rolls 9 against 14" in card
    assert "Alberto +4 Normal Failure" in card
    assert "rolls 19 against 18" in card


async def test_a_cumulated_task_splits_its_fame_exactly_and_leaves_no_modifier(crew):
    await confirmed(crew, "zebra lead", 5, members=PAIR)
    options = {"resolve_as": "cumulated", "difficulty": 20, "fame_multiplier": 5}
    card = await confirmed(crew, "zebra lead", 1, 17, members=PAIR, mastery="Strength", **options)
    # (10 + 3) × 2 + 10 − 20, and a Normal Failure's 1 × 5 between two.
    assert "The group rolls 17 against 16 · 2½ Fame each" in card
    assert "Fame 2½" in await crew.shown("Alberto")
    assert "Carries" not in await crew.shown("Alberto")


async def test_a_modifier_is_carried_until_the_scene_ends(crew):
    lead = await confirmed(crew, "zebra lead", 1, members=PAIR)
    crew.dice(15)
    own = await crew.ann.fill(await crew.ann.press(lead, "Roll my check"), mastery="dex")
    assert "Berthomeu: Normal Success\nBerthomeu rolls 15 against 15 · +3 carried" in own

    heave = await crew.ann.opens("zebra cumulated", members=PAIR, mastery="Strength", difficulty=30)
    assert "Group Mastery 6" in heave
    await crew.gm.press(await crew.gm.do("scene end"), "End the scene")
    assert "Group Mastery 0" in heave
    assert "against 12" in await crew.ann.do("zebra check", mastery="Dexterity")


async def test_a_carried_modifier_changes_no_leaders_or_coordination_roll(crew):
    await confirmed(crew, "zebra lead", 1, members="Brilliantine, Berthomeu")
    card = await confirmed(crew, "zebra strategic", 13, 12, members="Berthomeu")
    assert "rolls 13 against 13" in card
    assert "Berthomeu +0 leader +1, own −1\nrolls 12 against 11" in card
    assert "Carries" not in await crew.shown("Berthomeu")


async def test_only_a_member_may_roll_their_check(crew):
    lead = await confirmed(crew, "zebra lead", 1, members="Berthomeu")
    await crew.refuses(crew.bo.press(lead, "Roll my check"), "You have no character in #1")


async def test_a_member_may_have_a_formula_of_their_own(crew):
    members = "Berthomeu: Dexterity + Command - 1, Alberto"
    card = await crew.gm.opens(
        "zebra cumulated", members=members, mastery="Strength", difficulty=10
    )
    assert "Berthomeu Mastery 5\nno Command on the sheet, counts 0\nAlberto Mastery 10" in card


async def test_the_gms_own_table_is_used_and_shown_in_details(crew):
    await crew.gm.do("campaign set", setting="zebra.table", value="9 8 7 6 5 4 3 2 1 0 -1 -2")
    card = await confirmed(crew, "zebra lead", 1, members=PAIR)
    assert "+8 for all" in card
    details = await crew.bo.press(card, "Details")
    assert "Nerve 7 + Command 6 = 13" in details
    assert "Brilliantine's lead roll, d20: 1" in details
    assert "zebra.table: +9 +8 +7 / +6 +5 +4 / +3 +2 +1 / 0 −1 −2" in details


async def test_a_check_earns_fame_only_at_a_gms_word(crew):
    await crew.refuses(crew.ann.do("zebra check", mastery="Nerve", fame_multiplier=3), "Only a GM")
    await crew.refuses(crew.ann.do("zebra check", mastery="Nerve", character="Alb"), "not your")
    options = {"character": "Alberto", "difficulty": 14, "bonus": 1, "fame_multiplier": 3}
    answer = await crew.gm.do("zebra check", mastery="Got a Nerve!", rolled="1", **options)
    assert "Alberto: Critical Success\nAlberto rolls 1 against 13 · 12 Fame" in answer
    assert "Fame 12" in await crew.shown("Alberto")


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("cumulated", {"mastery": "Strenght"}, "no stat called “Strenght”. Did you mean Strength"),
        ("cumulated", {"mastery": "Strength +"}, "cannot read the formula .* such as"),
        ("cumulated", {"mastery": "Strength * 2"}, "cannot read the formula"),
        ("cumulated", {"mastery": "1+" * 101}, "200 characters at most"),
        ("cumulated", {"mastery": "Look", "members": "Alberto"}, "Alberto has no Look"),
        ("cumulated", {"mastery": "Nerve", "members": "Albreto"}, "Did you mean Alberto"),
        ("cumulated", {"mastery": "Nerve", "members": PAIR, "now": True}, "needs a Difficulty"),
        ("cumulated", {"mastery": "Nerve", "difficulty": 10_001}, "from −10000 to 10000"),
        ("cumulated", {"mastery": "Nerve", "fame_multiplier": -1}, "from 0 to 10000, not −1"),
        ("cumulated", {"mastery": "Luck", "members": "Ox x2 (Strength 9)"}, "no stat called"),
        ("coordinated", {"familiarity": 6}, "Familiarity must be from −5 to 5, not 6"),
        ("lead", {"leader": "Bri", "leader_mastery": "Strength"}, "must add Nerve or Command"),
        ("lead", {"now": True}, "Still to be set up: Leader"),
        ("lead", {"leader": PAIR}, "Name one character"),
        ("lead", {"leader": "Bri", "members": "Alberto, Bri: 5"}, "Alberto has no Mastery"),
    ],
)
async def test_bad_input_gets_the_fix_and_changes_nothing(crew, command, options, message):
    await crew.refuses(crew.gm.do(f"zebra {command}", **options), message)


async def test_with_no_modifier_and_no_stand_in_there_is_no_scene_to_end(crew):
    await crew.refuses(crew.gm.do("scene end"), "no scene to end")
