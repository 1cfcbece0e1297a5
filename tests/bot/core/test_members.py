"""Lists of members: counts, stand-ins and mentions."""

import pytest


async def heave(table, members, person=None):
    options = {"mastery": "Strength", "members": members, "difficulty": 10}
    return await (person or table.gm).opens("zebra cumulated", **options)


async def test_every_sort_of_entry(crew):
    await crew.sheet("Sailor", "Strength 4")
    stand_ins = "Guard ×3 (Strength 5, Nerve 4): Nerve, Cat (Strength 1)"
    card = await heave(crew, f"{crew.ann.mention}, alb: Nerve, Sailor x12, {stand_ins}")
    assert "Berthomeu Mastery 10\nAlberto Mastery 16\nSailor ×12 Mastery 8\n" in card
    assert "Guard ×3 Mastery 8\nCat Mastery 2" in card
    assert "Group Mastery 148" in card


async def test_stand_ins_keep_their_own_modifiers_until_the_scene_ends(crew):
    members = "Guard x2 (Cleverness 5, Nerve 5, Strength 5)"
    await crew.gm.do("zebra coordinated", members=members, now=True, rolled="1 20")
    assert "Guard ×2 Mastery 7 to 13" in await heave(crew, "Guard")
    assert "Guard ×3 Mastery 7 to 13" in await heave(crew, "Guard x3")
    assert "Guard 2 Mastery 7" in await heave(crew, "guard 2")

    await crew.gm.press(await crew.gm.do("scene end"), "End the scene")
    await crew.refuses(crew.gm.do("sheet show", character="Guard 1"), "no character called")
    assert "Guard ×2 Mastery 6" in await heave(crew, "Guard x2 (Strength 3)")


async def test_counted_npcs_follow_their_sheet(crew):
    await crew.sheet("Sailor", "Strength 4")
    card = await heave(crew, "Sailor x3")
    await crew.gm.do("sheet set", character="Sailor", stats="Strength 6")
    assert "Sailor ×3 Mastery 12" in card


async def test_counted_npcs_follow_their_sheet_back_on_undo(crew):
    await crew.sheet("Sailor", "Strength 4")
    await crew.gm.do("sheet set", character="Sailor", stats="Strength 6")
    card = await heave(crew, "Sailor x3")
    await crew.gm.do("undo", action="edit 5")
    assert "Sailor ×3 Mastery 8" in card


@pytest.mark.parametrize(
    "members",
    ["Berthomeu and Alberto", "ber; alb", "me & Alberto", "{ann} {bo}", "{ann}{bo}", "me, {bo}"],
)
async def test_a_list_as_people_type_it(crew, members):
    card = await heave(crew, members.format(ann=crew.ann.mention, bo=crew.bo.mention), crew.ann)
    assert "Berthomeu Mastery 10\nAlberto Mastery 10\n" in card


async def test_a_name_with_an_and_in_it_is_one_name(crew):
    await crew.sheet("Alberto and Sons", "Strength 2")
    assert "Alberto and Sons Mastery 4" in await heave(crew, "Alberto and S")


@pytest.mark.parametrize("entry", ["3x Guard (Strength 2)", "Guard (Strength 2) x3"])
async def test_a_count_in_another_place(crew, entry):
    assert "Guard ×3 Mastery 4" in await heave(crew, entry)


async def test_a_players_count_unveils_no_secret_stand_in(crew):
    await crew.sheet("Guard", "Strength 4")
    members = "Guard x2 (Venom 3)"
    await crew.gm.do("zebra cumulated", mastery="Venom", members=members, secret=True)
    await crew.ann.do("party save", name="Probe", members="Guard x2")
    await crew.refuses(crew.ann.do("history", character="Guard 1"), "no character called")
    await crew.refuses(crew.ann.do("zebra check", mastery="Venom"), "no stat called")


async def test_nobody_is_listed_twice(crew):
    assert "Group Mastery 34" in await heave(crew, "Alberto, everyone, alberto")


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ("Alberto x2", "a player's character, so takes no count"),
        ("Guard x0 (Strength 1)", "from 1 to 500, not 0"),
        ("Guard x501 (Strength 1)", "from 1 to 500, not 501"),
        ("A x300 (Strength 1), B x201 (Strength 1)", "500 members at most"),
        ("Guard x3", "no character called “Guard”"),
        ("Shark", "A stand-in needs only stats in brackets"),
        ("3 Guards (Strength 5)", "type the count last: Guards x3"),
        ("Guard (Strength 12)", "from 1 to 10"),
        ("Guard (Strength 5", "no character called"),
        ("Alberto: Strenth", "Did you mean Strength"),
        ("<@5>", "no character for Zebra Island"),
    ],
)
async def test_bad_lists(crew, members, message):
    await crew.refuses(crew.gm.do("zebra cumulated", mastery="Strength", members=members), message)


async def test_a_player_cannot_make_up_stand_ins(crew):
    act = crew.ann.do("zebra cumulated", mastery="Strength", members="Giant (Strength 10)")
    await crew.refuses(act, "Only a GM may bring in a stand-in")
