"""Dice that can be read in two ways are asked about, and ordinary ones never are."""

import json

import pytest


@pytest.fixture
async def ann(table):
    stats = "Perception 3, Strength 2, AC 14, Firearms 1"
    await table.sheet("Rook", stats, table.ann, system="any")
    await table.sheet("Wren", "Arcana 4", table.bo, system="any")
    return table.ann


def headline(post):
    return post.text.splitlines()[1]


async def asked(table, act):
    """A question, which is private and leaves nothing behind."""
    return await table.refuses(act, "What do you mean by|looks like part of the dice")


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ("1d20+5 stealth", [10], "15 stealth"),
        ("1d20 2nd attack", [10], "10 2nd attack"),
        ("1d8 + Strength", [5], "7"),
        ("2d6>=7", [3, 4], "Success: 7"),
        ("1d20+3 Perception", [10], "13 Perception"),
        ("1d20 Arcana", [10], "10 Arcana"),
        ("1d20+3 goblin 2 at 30 feet", [10], "13 goblin 2 at 30 feet"),
        ("1d8 fire", [5], "5 fire"),
        ("4d6kh3 Strength", [1, 2, 3, 4], "9 Strength"),
        ("1d20+2 save vs poison", [10], "12 save vs poison"),
        ("8d1 Fireball!", [1] * 8, "8 Fireball!"),
        ("1d20 # f1 t8 + 5 with advantage", [10], "10 f1 t8 + 5 with advantage"),
        ("1d20#Perception", [10], "10 Perception"),
        ("1d20 stealth [+2 adv]", [10], "10 stealth [+2 adv]"),
        ("3d10>=6 [t8]", [10, 7, 2], "2"),
        ("Perception + 1d20", [10], "13"),
        ("1d4 + Perception", [2], "5"),
        ("4d6 garder 3", [1, 6, 5, 3], "14"),
        ("4d6 garder les 2 plus bas", [1, 6, 5, 3], "4"),
        ("4d6 retirer le plus bas force", [1, 6, 5, 3], "14 force"),
        ("1d20+5 adv >= AC", [4, 9], "Success: 14"),
        ("1d20+5 adv >= 15", [4, 9], "Failure: 14"),
        ("1d20 avec avantage + 5 discrétion", [4, 9], "14 discrétion"),
        ("3d10>=6 + 2d10>=6", [10, 7, 2, 10, 1], "3"),
        ("3d10>=6 + 1d10>=6 >= 3", [10, 7, 2, 10], "Success: 3"),
        ("(2d6>=6) + 1", [6, 2], "2"),
        ("(Strength)d10>=6", [6, 2], "1"),
        ("3d6cs!=6", [6, 2, 3], "2"),
        ("d66", [3, 5], "35"),
        ("2 * d66 + 1 omens", [6, 1], "123 omens"),
        ("d% adv <= 60", [20, 80], "Success: 20"),
        ("d% <= 60 dis", [20, 80], "Failure: 80"),
        ("60 >= d% adv", [20, 80], "Success: 60"),
        ("20 - d20 adv >= 10", [5, 15], "Success: 15"),
    ],
)
async def test_what_has_one_reading_is_rolled_at_once(table, ann, typed, faces, told):
    table.dice(*faces)
    assert headline(await ann.opens("roll", dice=typed)) == told


@pytest.mark.parametrize(
    "typed",
    [
        "3d10 f1 t8",
        "3d10 t7ds10",
        "3d10 km1",
        "3 ess1d10",
        "2d6 hsn",
        "4d6 E",
        "6 4d6",
        "d6 hit; f1",
    ],
)
async def test_notation_that_we_lack_is_offered_only_as_a_label(table, ann, typed):
    question = await asked(table, ann.do("roll", dice=typed))
    [button] = question.note.controls
    assert "label" in button


@pytest.mark.parametrize(
    "typed", ["4d6 les 3 meilleurs", "d20 less than 5", "1d20 and 5", "1d20 dvantage", "4d6 kep 3"]
)
async def test_notation_in_plain_words_or_with_a_slip_is_no_label(table, typed):
    await asked(table, table.ann.do("roll", dice=typed))


READINGS = {
    "4d6 ie6": {"4d6e6": ([6, 1, 2, 3, 4], "16"), "4d6, labelled “ie6”": ([6, 1, 2, 3], "12 ie6")},
    "1d20 adv1": {"1d20 adv": ([4, 9], "9"), "1d20, labelled “adv1”": ([4], "4 adv1")},
    "1d20cs>19+5": {"1d20+5": ([10], "15"), "Count the die as 1 or 0": ([10], "5")},
    "+d20": {"2d20kh1": ([4, 9], "9"), "d20": ([4], "4")},
    "-d20": {"2d20kl1": ([4, 9], "4"), "-d20": ([4], "−4")},
    "1d20 moins 3": {"1d20 - 3": ([9], "6"), "1d20, labelled “moins 3”": ([9], "9 moins 3")},
    "1d20 minus 3": {"1d20 - 3": ([9], "6"), "1d20, labelled “minus 3”": ([9], "9 minus 3")},
    "1d6 fois 2": {"1d6 * 2": ([4], "8"), "1d6, labelled “fois 2”": ([4], "4 fois 2")},
    "3 dés 6": {"3d6": ([1, 2, 4], "7"), "3, labelled “dés 6”": ([], "3 dés 6")},
    "1d20+3 DD 15": {
        "1d20+3 >= 15": ([9], "Failure: 12"),
        "1d20+3, labelled “DD 15”": ([9], "12 DD 15"),
    },
    "1d20 Perception": {
        "1d20 + Perception": ([9], "12"),
        "1d20, labelled “Perception”": ([9], "9 Perception"),
    },
    "1d20 percepton adv": {
        "1d20 + Perception": ([4, 9], "12"),
        "1d20, labelled “percepton”": ([4, 9], "9 percepton"),
    },
    "1d20+5 advantge": {
        "1d20+5 adv": ([4, 9], "14"),
        "1d20+5, labelled “advantge”": ([4], "9 advantge"),
    },
    "2d6>=6": {
        "Compare the total": ([2, 5], "Success: 7"),
        "Count the dice that show 6 or more": ([2, 6], "1"),
    },
    "2d10 >= 10": {
        "Compare the total": ([2, 5], "Failure: 7"),
        "Count the dice that show 10 or more": ([10, 10], "2"),
    },
    "3d10>=6 + 2": {
        "Compare the total": ([1, 1, 7], "Success: 9"),
        "Count the dice that show 6 or more": ([1, 1, 7], "3"),
    },
    "Perception + 1d4": {
        "A check: 1d20 + Perception + 1d4": ([9, 2], "14"),
        "Only Perception + 1d4": ([2], "5"),
    },
    "2d6+3 fire + 1d4 cold": {
        "2d6+3 + 1d4": ([1, 2, 4], "10 fire cold"),
        "2d6+3, labelled “fire + 1d4 cold”": ([1, 2], "6 fire + 1d4 cold"),
    },
    "d88": {"1d8*10+1d8": ([8, 2], "82"), "A die of 88 faces": ([9], "9")},
    "3d6!=6": {"Explode on 6": ([6, 1, 2, 3], "12"), "anything but 6": ([6, 1, 2], "2")},
}


@pytest.mark.parametrize("typed", READINGS)
async def test_each_reading_has_a_button_and_a_macro_keeps_the_answer(table, ann, typed):
    for button, (faces, told) in READINGS[typed].items():
        question = await asked(table, ann.do("roll", dice=typed))
        assert list(question.note.controls) == list(READINGS[typed])
        table.dice(*faces)
        assert headline((await ann.press(question, button)).card) == told

        question = await asked(table, ann.do("macro save", name="Trick", dice=typed))
        assert "Trick is saved" in await ann.press(question, button)
        table.dice(*faces)
        assert headline(await ann.opens("roll", dice="Trick")) in {told, f"{told} Trick"}


async def test_a_slip_in_a_longer_name_is_not_the_shorter_one(table, ann):
    await ann.do("macro save", name="Fire", dice="1d1")
    await ann.do("macro save", name="Fire Bolt", dice="10d1")
    question = await asked(table, ann.do("roll", dice="Fire Blot"))
    assert list(question.note.controls) == ["Fire Bolt", "Fire, labelled “Blot”"]
    assert headline((await ann.press(question, "Fire Bolt")).card) == "10 Fire Bolt"
    assert headline(await ann.opens("roll", dice="Fire at will")) == "1 at will"


async def test_two_questions_go_again_and_correct_keep_the_answers(table, ann):
    first = await ann.do("roll", dice="Perception + 1d4 advantge")
    second = await ann.press(first, "Perception + 1d4 adv")
    table.dice(4, 9, 2, 11, 1, 3)
    card = (await ann.press(second, "A check: 1d20 + Perception + 1d4")).card
    assert headline(card) == "14"
    assert headline((await ann.press(card, "Go again")).card) == "17"
    fixed = (await table.gm.manage(card, "Correct")).card
    await table.gm.adjust(fixed, "Dice…", times="2")
    await table.gm.react(fixed)
    assert "2d20kh1 (4 dropped, 9) + Perception 3 + 1d4 (2)" in fixed


async def test_a_die_on_top_of_a_games_own_check_is_its_bonus(crew):
    """Nerve + Command is 13, and a d20 succeeds up to that."""
    question = await asked(crew, crew.cy.do("roll", dice="Nerve + Command + 1d4"))
    crew.dice(3, 15)
    card = (await crew.cy.press(question, "A check: Nerve + Command + 1d4")).card
    assert "15 against 16" in card
    assert "1d4 (3)" in card


async def test_the_odds_of_a_games_own_check_with_a_die_on_top(table):
    """2d6 + 0 + 1d2 reaches 7 in 26 + 30 of 72 ways."""
    await table.sheet("Moss", "Dexterity 0", table.ann, system="bind")
    assert "78% to succeed" in await table.ann.do("odds", dice="d? + Dexterity + 1d2")
    await table.refuses(table.ann.do("odds", dice="d? + Dexterity + d100"), "a few plain dice")
    table.dice(3, 4)
    assert headline(await table.ann.opens("roll", dice="Dexterity + 2d6")) == "7"


async def test_advantage_in_a_macro_is_the_better_die_of_what_it_is_compared_with(table, ann):
    await ann.do("macro save", name="luck", dice="d% adv")
    table.dice(20, 80, 20, 80, 1, 20, 80)
    assert headline(await ann.opens("roll", dice="luck <= 60")) == "Success: 20"
    assert headline(await ann.opens("roll", dice="luck + 1d4 <= 60")) == "Success: 21"
    assert headline(await ann.opens("roll", dice="luck + 1")) == "81"


@pytest.mark.parametrize(
    ("typed", "natural"),
    [("1d12+3 slashing", False), ("1d20+3", True), ("1d12+3 >= 8", True), ("Strength", True)],
)
async def test_naturals_are_for_a_d20_and_for_checks(table, ann, typed, natural):
    await table.gm.do("campaign set", setting="dice", value="1d12")
    table.dice(1)
    card = await ann.opens("roll", dice=typed)
    assert ("natural 1" in card) == natural
    assert natural or ("💥" not in card.raw and headline(card) == "4 slashing")


async def test_odds_ask_as_a_roll_does(table, ann):
    question = await asked(table, ann.do("odds", dice="2d6>=6"))
    assert "72% to succeed" in await ann.press(question, "Compare the total")
    question = await asked(table, ann.do("odds", dice="Perception + 1d4"))
    assert "16.0 on average" in await ann.press(question, "A check: 1d20 + Perception + 1d4")
    assert "84% to succeed" in await ann.do("odds", dice="d% adv <= 60")
    assert "38.5 on average" in await ann.do("odds", dice="d66")


async def test_the_odds_of_each_roll_of_a_macro(ann):
    await ann.do("macro save", name="sword", dice="1d20 + Strength to hit; 1d8+2 damage")
    told = await ann.do("odds", dice="sword")
    assert "to hit\n12.5 on average" in told
    assert "damage\n6.5 on average" in told
    told = await ann.do("odds", dice="; ".join(["1000d10000", *["4d6kh3"] * 19]))
    assert (told.text.count("too many"), told.text.count("12.2 on average")) == (1, 19)


STORED = {
    "3d10 f1 t8": ([1, 2, 9], "12 f1 t8"),
    "1d20 Perception": ([9], "9 Perception"),
    "4d6 garder 3": ([1, 2, 3, 4], "10 garder 3"),
    "2d6>=6": ([2, 6], "1 Old"),
    "Perception + 1d4": ([2], "5 Old"),
    "+d20": ([4], "4 Old"),
    "d66": ([9], "9 Old"),
    "1d20 #init adv": ([4, 9], "9 init"),
    "3d10>=6 + 2d10>=6": ([10, 7, 2, 10, 1], "3 Old"),
}


@pytest.mark.parametrize("stored", STORED)
async def test_a_macro_that_was_stored_keeps_its_meaning_and_never_asks(table, ann, stored):
    await ann.do("macro save", name="Old", dice="1d7+7")
    export = await (await table.gm.do("campaign export")).note.file()
    export = export.replace(b'"1d7+7"', json.dumps(stored).encode())
    other = table.guild.create_text_channel("other")
    await table.gm.within(other).do("campaign import", file=("c.json", export), name="Moved")
    moved, (faces, told) = ann.within(other), STORED[stored]
    table.dice(*faces, *faces)
    assert headline(await moved.opens("roll", dice="Old")) == told
    sheet = await moved.do("sheet show")
    assert headline((await moved.choose(sheet, "Roll…", "Old")).card) == told


async def test_a_saved_action_keeps_its_answer(table, ann):
    question = await table.gm.do("roll", dice="2d6>=6")
    await table.gm.press(question, "Compare the total")
    await table.gm.do("action save", name="Test", action="1")
    table.dice(2, 5)
    assert headline(await table.gm.opens("action open", name="Test")) == "Success: 7"


async def test_a_saved_action_from_before_there_were_questions_keeps_its_meaning(table, ann):
    await table.gm.do("roll", dice="1d7+7")
    await table.gm.do("action save", name="Test", action="1")
    export = await (await table.gm.do("campaign export")).note.file()
    gm = table.gm.within(table.guild.create_text_channel("other"))
    await gm.do("campaign import", file=("c.json", export.replace(b"1d7+7", b"2d6>=6")), name="Old")
    table.dice(2, 6)
    assert headline(await gm.opens("action open", name="Test")) == "1"


async def test_apply_to_is_offered_whether_or_not_anyone_has_counters(ann):
    assert "Apply to…" in (await ann.opens("roll", dice="2d6")).controls
    assert "Apply to…" not in (await ann.opens("roll", dice="2d6>=7")).controls


async def test_the_question_is_in_the_campaigns_language(table, ann):
    await table.gm.do("campaign set", setting="language", value="fr")
    question = await table.refuses(ann.do("roll", dice="2d6>=6"), "Que voulez-vous dire")
    assert "Comparer le total" in question.note.controls
    assert "2 Boule de feu !" in await ann.opens("roll", dice="2d1 Boule de feu !")
