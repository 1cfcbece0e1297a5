"""Sheets, and the stats that people type."""

import pytest


@pytest.mark.parametrize(
    "typed",
    [
        "Strength 7, Nerve: 6, Command=2",
        "Strength: 7; nerve=6; command +2",
        "strength 7\n\nGot a Nerve! 6\r\nCommand : 2\n",
        "STRENGTH 7 Aplomb 6 Command 2",
        "Strength7,Nerve 06,Command 2,",
    ],
)
async def test_stats_are_read_however_they_are_typed(table, typed):
    await table.sheet("Ann", typed, table.ann)
    assert "Strength 7 · Nerve 6\n\nCommand 2" in await table.shown("Ann")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Strength 11", "Strength must be from 1 to 10, not 11"),
        ("Nerve 5, Climbing −1", "Climbing must be from 0 to 10, not −1"),
        ("Strength 7.5", "must be a whole number"),
        ("Strength: lots", "must be a whole number"),
        ("Strength", "cannot read “Strength”. Type stats like this"),
        ("7 Strength", "cannot read"),
        ("Strenght 7", "did you mean Strength\\? If it is a new one, put it in quotes"),
        ("Co 7", "did you mean Command or Constitution"),
        ("Nerve 1, Aplomb 2", "Nerve is there twice"),
        ("Rum + Gin 2", "cannot be a stat"),
        ("Fame 100", "Only a GM may set Fame"),
        (" , ", "Type stats like this"),
    ],
)
async def test_bad_stats_change_nothing(crew, typed, message):
    await crew.refuses(crew.ann.do("sheet set", stats=typed), message)


async def test_skills_come_and_go_and_a_gm_sets_fame(crew):
    answer = await crew.ann.do("sheet set", stats='rope & knots 3, "Powder" 2, Dexterity none')
    assert "Dexterity 6 → none, Powder none → 2, Rope & knots none → 3" in answer
    await crew.gm.do("sheet set", character="Ber", stats="Fame 12.5")
    assert "Fame 12½" in await crew.shown("Berthomeu")
    assert "against 3" in await crew.ann.do("zebra check", mastery="Rope & Knots")


async def test_names_are_found_whatever_their_accents_and_apostrophes(table):
    for name in ("D’Arcy", "Zoé", "Ann", "Anne"):
        await table.sheet(name, "Look 5", table.ann)
    for typed, name in [("d'arcy", "D’Arcy"), ("zoe", "Zoé"), ("Ann", "Ann"), ("z", "Zoé")]:
        assert f"\n{name}\n" in await table.shown(typed)
    await table.refuses(table.ann.do("sheet show", character="An"), "mean Ann or Anne\\?")
    await table.refuses(table.bo.do("sheet create", name="ZOÉ", stats="Look 1"), "already a char")


@pytest.mark.parametrize(
    ("name", "message"),
    [("x" * 65, "64 characters at most"), ("A, B", "comma"), ("\u200b", "empty")],
)
async def test_bad_names(table, name, message):
    await table.refuses(table.ann.do("sheet create", name=name, stats="Look 1"), message)


async def test_a_gm_edits_a_players_sheet_and_another_player_may_not(crew):
    assert "5 → 6" in await crew.gm.do("sheet set", character="Berthomeu", stats="Strength 6")
    for command, options in [
        ("set", {"stats": "Look 1"}),
        ("edit", {}),
        ("rename", {"name": "Fool"}),
        ("delete", {}),
        ("use", {}),
    ]:
        act = crew.bo.do(f"sheet {command}", character="Berthomeu", **options)
        await crew.refuses(act, "not your character")
    assert "Strength 6" in await crew.bo.do("sheet show", character=crew.ann.mention)


async def test_only_a_gm_makes_npcs_and_gives_sheets(crew):
    await crew.refuses(crew.ann.do("sheet create", name="X", stats="Look 1", npc=True), "Only a GM")
    await crew.refuses(crew.ann.do("sheet create", name="X", player=crew.bo), "Only a GM")
    await crew.refuses(crew.ann.do("sheet give", player=crew.bo), "Only a GM")
    await crew.gm.do("sheet give", character="Berthomeu", player=crew.bo)
    await crew.bo.do("sheet use", character="Berthomeu")
    assert (await crew.bo.do("sheet show")).text.startswith("Berthomeu")
    await crew.refuses(crew.ann.do("sheet show"), "You have no character here")


async def test_the_list_has_pages(crew):
    for number in range(45):
        await crew.sheet(f"Extra {number}", "Look 1")
    for numbers in (range(25), range(25, 45)):
        await crew.introduce(", ".join(f"Extra {number}" for number in numbers))
    first = await crew.ann.do("sheet list")
    assert f"Alberto {crew.bo.mention}" in first
    assert first.text.index("Extra 2 ") < first.text.index("Extra 6 ")
    assert "Extra 10" not in first
    assert (await crew.ann.all_pages(first)).count("NPC") == 45


@pytest.mark.parametrize("typed", ["Skulls:", "Fame:", "Strength:", "Look " + "9" * 5990 + "x"])
async def test_a_gms_bad_stats_change_nothing(crew, typed):
    await crew.refuses(crew.gm.do("sheet set", character="Alberto", stats=typed), "must be|cannot")


# pydantic too notices the wrong value that this test plants.
@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings:UserWarning:pydantic.main")
async def test_a_value_that_its_model_would_not_read_back_is_never_stored(crew, monkeypatch):
    monkeypatch.setattr("bot.games.zebra.model._rows", lambda typed: "")
    act = crew.gm.do("sheet set", character="Alberto", stats="Skulls 3")
    await crew.refuses(act, "I cannot store that. At “rows”")
