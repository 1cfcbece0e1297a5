"""A scene of its own for a channel."""

import pytest

HEAVE = {"mastery": "Strength", "difficulty": 10}


@pytest.fixture
async def rooms(crew):
    """The GM in two places, each with its own scene and three guards."""
    found = [crew.gm.within(crew.guild.create_text_channel(it)) for it in ("hold", "deck")]
    for strength, gm in enumerate(found, start=2):
        await gm.do("scene start")
        await gm.do("zebra cumulated", members=f"Guard x3 (Strength {strength})", **HEAVE)
    return found


def guards(table):
    return table.sql("SELECT count(*) FROM things WHERE name LIKE 'Guard %' AND NOT gone")[0][0]


async def test_two_scenes_have_six_guards(crew, rooms):
    hold, deck = rooms
    assert guards(crew) == 6
    await hold.do("wounds add", members="Guard 1", level=2)
    assert "Nobody is wounded" in await deck.do("wounds show")
    assert "Strength 3" in await deck.do("sheet show", character="Guard 1")
    assert await crew.gm.complete("sheet show", "character", "gu") == []
    await crew.refuses(
        crew.gm.do("sheet create", name="Guard 1", stats="Look 1"), "already a character"
    )
    await crew.refuses(
        hold.do("sheet give", character="Guard 1", player=crew.ann), "already a character"
    )
    await crew.refuses(hold.do("scene start"), "already has a scene")

    export = await (await crew.gm.do("campaign export")).note.file()
    other = await crew.another_server()
    assert "Sheets: 9" in await other.gm.do("campaign import", file=("c.json", export))


async def test_ending_one_asks_first_and_leaves_the_other(crew, rooms):
    hold, deck = rooms
    for gm, member in ((hold, "Alberto"), (deck, "Berthomeu")):
        await gm.do("zebra lead", leader="Bri", members=member, now=True, rolled="1")
    asked = await crew.refuses(hold.do("scene end"), "Cumulated action #1")
    assert "#2" not in asked
    await hold.press(asked, "End the scene")
    assert guards(crew) == 3
    assert "Carries" not in await crew.shown("Alberto")
    assert "Berthomeu carries a modifier\nGuard ×3" in await deck.do("scene show")
    await crew.gm.do("undo")
    assert guards(crew) == 6
    assert "Scene 1" in await hold.do("scene show")


async def test_a_party_and_a_saved_action_bring_their_stand_ins_to_the_scene_at_hand(crew, rooms):
    hold, deck = rooms
    await hold.do("action save", name="Heave", action="1")
    await hold.do("party save", name="Watch", members="Guard")
    await hold.do("wounds add", members="Guard 1", level=5)
    assert "Guard ×3 Mastery 4" in await crew.gm.opens("action open", name="Heave")
    assert guards(crew) == 9
    assert "Guard ×3 Mastery 4" in await deck.opens("zebra cumulated", members="Watch", **HEAVE)
