"""Sheets, forms and spreadsheets in a campaign that has a game file."""

import csv
import io
import json

import pytest

from bot.model.sheet import Sheet
from bot.model.voice import Voice
from rules.gamefile.reading import read
from rules.language import term
from tests.bot.features.sheets.test_spreadsheet import imported
from tests.support.game_files import take_on
from tests.support.games import REGISTRY

ANY = REGISTRY.types(Sheet).get("any", Sheet)

STARTER = ANY.starter()


def rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


async def test_a_new_sheet_names_the_game_and_has_its_counters(table):
    await take_on(table, "blades")
    made = await table.ann.do("sheet create", name="Arlyn", stats="prowl 2, Stress 3, Luck 7")
    for said in ("Blades in the Dark", "Prowl 2", "Luck 7", "Stress 3/9", "Trauma 0/4", "Coin 0"):
        assert said in made
    await table.refuses(table.ann.do("sheet set", stats="Prowl 5"), "from 0 to 4, not 5")
    await table.refuses(table.ann.do("sheet set", stats="Prowel 1"), "did you mean Prowl")


async def test_other_games_sheets_are_left_alone(table):
    await take_on(table, "blades")
    await table.sheet("Knight", "Prowl 5", table.ann, system="bind")
    assert "Stress" not in await table.shown("Knight")


async def test_other_names_and_french_words_are_the_games_stats(table):
    await take_on(table, "dnd5e")
    made = await table.ann.do("sheet create", name="Kit", stats="dex 15, Sagesse 8, PV 11")
    assert "Dexterity 15 (+2) · Wisdom 8 (−1)" in made
    assert "HP 11/11" in made
    assert "Still to fill in: Strength, Constitution" in made


async def test_a_modifier_that_is_typed_for_a_score_is_asked_about(table):
    await take_on(table, "dnd5e")
    asked = await table.ann.do("sheet create", name="Kit", stats="STR 3, DEX -1, Stealth 2")
    assert list(asked.note.controls) == ["Convert to scores"]
    made = await table.ann.press(asked, "Convert to scores")
    assert "Strength 16 (+3) · Dexterity 8 (−1)" in made
    assert "Stealth 2" in made
    assert "Intelligence none → 3" in await table.ann.do("sheet set", stats="INT 3")
    asked = await table.bo.do("sheet create", name="Rat", stats="STR 2")
    assert "Strength 2 (−4)" in await table.bo.press(asked, "Keep what I typed")


async def test_the_form_has_groups_and_an_edit_loses_nothing(table):
    await take_on(table, "dnd5e")
    form = await table.ann.do("sheet create", name="Kit")
    assert list(form.form) == ["name", "stats", "optional", "counters", "notes"]
    assert "Strength: " in form.form["stats"]
    assert "Stealth" not in form.form["stats"]
    optional = form.form["optional"].replace("Stealth: ", "Stealth: 5") + "\nLuck: 1"
    await table.ann.fill(form, stats="Strength: 16", optional=optional, counters="HP: 7/12")
    before = await table.shown("Kit")
    assert all(said in before for said in ("Strength 16", "Stealth 5 · Luck 1", "HP 7/12"))
    assert "Nothing changed" in await table.ann.fill(await table.ann.do("sheet edit"))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("key", ANY.shipped())
async def test_every_stat_comes_back_from_the_form_and_from_a_file(table, key, language):
    await table.gm.do("campaign set", setting="language", value=language)
    await take_on(table, key)
    form = await table.ann.do("sheet create", name="Kit")
    with Voice(language).spoken():
        highest = {term(stat.name): stat.high for stat in read(ANY.shipped()[key]).stats}

    def with_value(line):
        name = line.partition(":")[0]
        return f"{name}: {min(highest.get(name, 2), 20)}"

    filled = {
        box: "\n".join(map(with_value, text.splitlines()))
        for box, text in form.form.items()
        if box not in {"name", "notes"}
    }
    assert "⚠️" not in await table.ann.fill(form, filled)
    query = "SELECT body ->> '$.stats', body ->> '$.purse' FROM things WHERE name = ?"
    [kit] = table.sql(query, "Kit")
    names = [name for (name,) in table.sql("SELECT name FROM stat_counts")]
    assert len(names) == sum(len(text.splitlines()) for text in filled.values())
    assert all(name in ANY.shipped()[key] for name in names)

    exported = await (await table.ann.do("sheet export")).note.file()
    template = await (await table.ann.do("sheet template")).note.file()
    for data in (exported.replace(b"Kit", b"Twin"), template):
        preview = await table.gm.do("sheet import", file=("crew.csv", data))
        await table.gm.press(preview, "Import" if language == "en" else "Importer")
    [twin] = table.sql(query, "Twin")
    assert [*map(json.loads, twin)] == [*map(json.loads, kit)]
    assert table.sql("SELECT count(*), min(sheets) FROM stat_counts") == [(len(names), 2)]


async def test_a_form_holds_as_many_of_300_stats_as_fit(table):
    stats = "".join(f'"Long name of skill{n}x" = {{}}\n' for n in range(290))
    await take_on(table, text=STARTER.replace("[stats]\n", f"[stats]\n{stats}"))
    form = await table.ann.do("sheet create", name="Kit")
    assert 3900 < len(form.form["stats"]) <= 4000
    assert "New sheet" in await table.ann.fill(form)


async def test_the_template_and_imports_know_the_game(table):
    await take_on(table, text=STARTER)
    header, _ = rows(await (await table.gm.do("sheet template")).note.file())
    assert header[3:-1] == ["Strength", "Wits", "First Aid", "HP (counter)", "Stress (counter)"]
    await imported(table, b"Name,Game,STR,Stress,PV\nKit,My game,3,2,14\nLou,,1,,\n")
    kit, lou = await table.shown("Kit"), await table.shown("Lou")
    assert all(said in kit for said in ("Strength 3", "Stress 2/6", "HP 14/14"))
    assert all(said in lou for said in ("Stress 0/6", "HP 10/10"))
    faulty = await table.gm.do("sheet import", file=("crew.csv", b"Name,STR\nMo,4\n"))
    assert "Strength must be from −1 to 3, not 4" in faulty


async def test_an_import_of_modifiers_is_not_silent(table):
    await take_on(table, "dnd5e")
    data = b"Name,STR,DEX\nKit,3,1\nLou,15,8\n"
    assert "modifiers: Kit." in await table.gm.do("sheet import", file=("crew.csv", data))


async def test_formulas_and_autocomplete_know_stats_that_nobody_has(table):
    await take_on(table, "dnd5e")
    assert "1d20 + Sleight of Hand" in await table.ann.complete("roll", "dice", "1d20 + slei")
    assert "Arcana" in await table.gm.complete("call", "roll", "arc")
    await table.sheet("Kit", "DEX 14", table.ann)
    card = await table.gm.opens("call", roll="WIS", target="10", members="Kit: Init")
    assert "Wisdom" in card
    assert "Kit 65%" in card  # Initiative is Dexterity's +2, so 8 or more succeeds.


async def test_a_newcomer_is_asked_only_for_what_the_roll_reads(table):
    await take_on(table, "dnd5e")
    card = await table.gm.opens("call", roll="Stealth", target="10")
    form = await table.ann.press(card, "Roll")
    assert list(form.form) == [":name", "Stealth", "Dexterity"]
    boxes = [label["component"] for label in form.result.modal["components"]]
    assert [box.get("required", True) for box in boxes] == [True, False, False]
    await table.ann.fill(form, {":name": "Kit", "Dexterity": "14"})
    assert "Dexterity 14 (+2)" in await table.shown("Kit")


class TestARest:
    async def test_it_fills_and_empties_with_no_menu(self, table):
        await take_on(table, text=STARTER)
        await table.sheet("Kit", "HP 3/12, Stress 4", table.ann)
        await table.ann.do("counter refill")
        shown = await table.shown("Kit")
        assert "HP 12/12" in shown
        assert "Stress 0/6" in shown

    async def test_what_has_no_rest_is_left_alone_unless_it_is_named(self, table):
        await take_on(table, "pf2e")
        await table.sheet("Kit", "HP 3/12", table.ann)
        await table.gm.do("counter refill", on="everyone")
        assert "Hero Points 1/3" in await table.shown("Kit")
        assert "leaves Hero Points alone" in await table.ann.do("counter refill")
        await table.ann.do("counter refill", names="Hero Points")
        assert "Hero Points 3/3" in await table.shown("Kit")

    async def test_counters_of_the_tables_own_are_offered_beside_the_games(self, table):
        await take_on(table, text=STARTER)
        await table.sheet("Kit", "HP 3/12, Stress 6, Slots 0/2", table.ann)
        menu = await table.ann.do("counter refill")
        await table.ann.press(menu, "Refill HP and Stress")
        shown = await table.shown("Kit")
        assert all(said in shown for said in ("HP 12/12", "Stress 0/6", "Slots 0/2"))


async def test_a_player_who_lacks_a_stat_is_asked_for_it_and_then_rolls(table):
    await take_on(table, "dnd5e")
    await table.sheet("Kit", "Strength 12", table.ann)
    card = await table.gm.opens("call", roll="Stealth", target="10")
    table.dice(11)
    await table.ann.fill(await table.ann.press(card, "Roll"), {"Dexterity": "14"})
    assert "Kit" in card
    assert "13" in card
