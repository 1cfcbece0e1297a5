"""Names that are nearly the same, or that mean something else."""

import pytest

from tests.bot.core.test_members import heave


async def test_a_number_is_matched_whole(table):
    for name in ("Agent 47", "Guard 12"):
        await table.sheet(name, "Strength 1")
    await table.refuses(table.gm.do("sheet show", character="Agent 4"), "Did you mean Agent 47")
    act = table.gm.do("zebra cumulated", mastery="Strength", members="Guard 1")
    await table.refuses(act, "no character called “Guard 1”")


@pytest.mark.parametrize("names", [("Lê", "Lệ"), ("Йорн", "Иорн")])
async def test_names_that_differ_in_an_accent_are_two_sheets(table, names):
    await table.sheet(names[0], "Strength 1")
    await table.sheet(names[1], "Strength 2")
    file = ("crew.csv", f"Name,Strength\n{names[0]},3\n{names[1]},4".encode())
    await table.gm.press(await table.gm.do("sheet import", file=file), "Import")
    card = await heave(table, ", ".join(names).upper())
    assert f"{names[0]} Mastery 6\n{names[1]} Mastery 8" in card
    export = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    assert "Sheets: 2" in await other.gm.do("campaign import", file=("c.json", export))


async def test_leaving_accents_off_finds_one_only_if_it_is_the_only_one(table):
    await heave(table, "Lê (Strength 1)")
    assert "Strength 1" in await table.shown("le")
    await heave(table, "Lệ (Strength 2)")
    assert "Strength 1" in await table.shown("Lê")
    await table.refuses(table.gm.do("sheet show", character="le"), "mean Lê or Lệ")


@pytest.mark.parametrize("name", ["everyone", "All", "me"])
async def test_the_words_of_lists_are_not_names(crew, name):
    for command, options in [
        ("sheet create", {"name": name, "stats": "Look 1"}),
        ("sheet rename", {"name": name, "character": "Alberto"}),
        ("party save", {"name": name, "members": "Alberto"}),
        ("zebra cumulated", {"mastery": "Look", "members": f"{name} (Look 1)"}),
    ]:
        await crew.refuses(crew.gm.do(command, **options), "a meaning of its own in lists")
    preview = await crew.gm.do("sheet import", file=("a.csv", f"Name,Look\n{name},1".encode()))
    assert "a meaning of its own in lists" in preview


async def test_autocomplete_offers_the_exact_number_first(table):
    for _ in range(14):
        table.dice(2)
        await table.gm.do("roll", dice="d2")
    for command in ("undo", "action save"):
        assert (await table.gm.complete(command, "action", "2"))[0].startswith("#2 ")
