"""Spreadsheets as GMs really keep them, and the menus that change how one is read."""

import io
import json
import zipfile

import openpyxl
import pytest

from bot.features.sheets.filling import Filler
from bot.files import limits, spreadsheets
from bot.model.sheet import Sheet
from tests.bot.features.sheets.test_spreadsheet import imported
from tests.support.campaign import play_every_game
from tests.support.costly_files import zipped


def csv(rows, encoding="utf-8"):
    return rows.replace(" / ", "\n").encode(encoding)


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in filter(None, rows.split(" / ")):
            sheet.append([int(it) if it.isdigit() else it or None for it in row.split(",")])
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods(rows):
    def cell(it):
        kind = f'"float" office:value="{it}"' if it.isdigit() else '"string"'
        return (
            f"<table:table-cell office:value-type={kind}><text:p>{it}</text:p></table:table-cell>"
        )

    spaces = " ".join(
        f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"'
        for it in ("office", "table", "text")
    )
    cells = ("".join(map(cell, row.split(","))) for row in rows.split(" / "))
    body = "".join(f"<table:table-row>{it}</table:table-row>" for it in cells)
    with zipfile.ZipFile(out := io.BytesIO(), "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        packed.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            '<table:table table:name="Crew">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def sheets(table, part="stats"):
    rows = table.sql(
        "SELECT name, body FROM things WHERE family = 'character' AND NOT gone ORDER BY id"
    )
    return {name: json.loads(body).get(part) for name, body in rows}


async def upload(table, data, **options):
    return await table.gm.do("sheet import", file=("crew.csv", data), **options)


async def accept(table, preview):
    [label] = (it for it in preview.note.controls if it.startswith("Import"))
    return await table.gm.press(preview, label)


async def read_as(table, preview, column, role):
    asked = await table.gm.choose(preview, "Change a column…", column)
    return await table.gm.choose(asked, "Read it as…", role)


ANN, BO = {"Strength": 7, "Nerve": 4}, {"Strength": 5, "Nerve": 6}
BOTH = {"Ann": ANN, "Bo": BO}
CREW = "Name,Strength,Nerve / Ann,7,4 / Bo,5,6"


@pytest.mark.parametrize(
    ("data", "expected", "said"),
    [
        (csv("Name,Ann,Bo / Strength,7,5 / Nerve,4,6"), BOTH, ["one to a column"]),
        (csv("Crew of 1715 / ,Ann,Bo / Strength,7,5 / Nerve,4,6"), BOTH, ["one to a column"]),
        (csv("Name,Ann / Strength,7 / Nerve,4"), {"Ann": ANN}, ["one to a column"]),
        *(
            (csv(f"Strength,Job,{it},Nerve / 7,Cook,Ann,4 / 5,Mate,Bo,6"), BOTH, [f"Names: {it}\n"])
            for it in ("charName", "Crew Member Name", "Nom", "title")
        ),
        (csv("Name,Character,Strength,Nerve / Sam,Ann,7,4"), {"Ann": ANN}, ["Names: Character"]),
        (csv("Name,Character,Strength,Nerve / Ann,gruff,7,4"), {"Ann": ANN}, ["Names: Name"]),
        (
            csv(
                "```csv / Name,Strength,Nerve / OFFICERS,, / Ann,7,4 / Name,Strength,Nerve / "
                "Bo,5,6 / Total,12,10 / Last updated: March / ```"
            ),
            BOTH,
            [
                "Row 3 “OFFICERS”",
                "Row 5 “Name, Strength, Nerve”\nit repeats",
                "Row 7 “Total",
                "Row 8 “Last",
                "Row 9 “",
            ],
        ),
        (csv(f"{CREW} / Pip,,"), BOTH | {"Pip": None}, ["3 new"]),
        (
            csv("No.,Name,Strength,Nerve / 1,Ann,7,4 / 2,Bo,5,6"),
            BOTH,
            ["“No.”\nit counts the rows"],
        ),
        (csv("Name,Strength,Nerve,nerve / Ann,7,4,9"), {"Ann": ANN}, ["an earlier column has its"]),
        (csv("Name,Strength,Nerve / Ann,7E+00,4"), {"Ann": ANN}, []),
        (csv('"Nom";Force / "Zoé";7'), {"Zoé": {"Strength": 7}}, ["Force as Strength"]),
        (csv('Name,Look / "Kay, the Red",7'), {"Kay the Red": {"Look": 7}}, ["be “Kay the Red”"]),
        (csv("| Name | Strength | Nerve | / |---|---|---| / | Ann | 7 | 4 |"), {"Ann": ANN}, []),
        (csv("Stats,,Skills / Who,Look,Rowing / Ann,3,2"), {"Ann": {"Look": 3, "Rowing": 2}}, []),
        (csv("Monster,Look,1715,1716,2d6 / Rat,3,x,x,x"), {"Rat": {"Look": 3}}, []),
        (csv("Name,FA / Rat,3"), {"Rat": {"FA": 3}}, ["near Fame"]),
        (ods(CREW), BOTH, ["the tab “Crew”"]),
    ],
    ids=lambda it: it[:40] if isinstance(it, bytes) and it[:2] != b"PK" else "",
)
async def test_the_likeliest_reading(table, data, expected, said):
    preview = await upload(table, data)
    assert [it for it in said if it not in preview] == [], preview
    await table.gm.press(preview, "Import")
    assert sheets(table) == expected


@pytest.mark.parametrize("system", ["zebra", "bind", "synergy", "seas", "any"])
async def test_a_file_without_headings_gets_the_template_which_imports(table, system):
    answer = await upload(table, csv("Ann,7,4 / Bo,5,6"), system=system)
    assert "no headings" in answer
    template = await (await table.ann.do("sheet template", system=system)).note.file()
    assert await answer.note.file() == template
    await imported(table, template)
    assert sheets(table, "purse") == {"Example": {"values": {"HP": 10}, "maxima": {"HP": 10}}}


async def test_tabs_with_characters_are_ticked_and_the_rest_are_listed(table):
    data = workbook(
        Empty="",
        Crew=CREW,
        NPCs="Name,Look / Ox,2",
        Weapons="Name,Damage / Axe,3",
        Hidden="Name,Look / Spy,9",
    )
    preview = await upload(table, data)
    options = preview.note.controls["Tabs to read"]["options"]
    assert [it["label"] for it in options if it.get("default")] == ["Crew", "NPCs"]
    assert "The tabs “Empty”, “Weapons” and “Hidden”" in preview
    assert "3 new" in preview
    await table.restart()
    await accept(table, await table.gm.choose(preview, "Tabs to read", "Hidden", "Crew"))
    assert sheets(table) == BOTH | {"Spy": {"Look": 9}}


async def test_the_gm_picks_the_names_the_direction_and_the_bare_rows(table):
    preview = await upload(table, csv("Name,Alias,Look / Ann,Red,3 / Officers,, / Bo,Blue,4"))
    assert "Officers new" in preview
    preview = await table.gm.choose(
        preview, "Read it another way…", "Leave out rows that have only a name"
    )
    assert "Row 3 “Officers”" in preview
    await accept(table, await table.gm.choose(preview, "The names are under…", "Alias"))
    assert sheets(table, "notes") == {"Red": "Name: Ann", "Blue": "Name: Bo"}
    preview = await upload(table, csv("Name,Cy,Di / Rowing,1,2"))
    await accept(table, await table.gm.choose(preview, "Read it another way…", "One to a column"))
    assert list(sheets(table).items())[2:] == [("Cy", {"Rowing": 1}), ("Di", {"Rowing": 2})]


@pytest.mark.parametrize(("cell", "whole"), [("4 (+1)", 4), ("1/4", 1), ("2.5", 2)])
async def test_a_cell_that_is_nearly_a_number_is_named_and_the_gm_chooses(table, cell, whole):
    preview = await upload(table, csv(f"Name,Sailing / Ann,{cell}"))
    assert "Row 2, column B “Sailing”" in preview
    preview = await read_as(table, preview, "Sailing · Stats", "Notes")
    assert "fault" not in preview
    preview = await read_as(
        table, preview, "Sailing · Notes", "Stats, from the whole number that begins each cell"
    )
    assert f"“{cell}” is taken as {whole}" in preview
    await accept(table, preview)
    assert sheets(table) == {"Ann": {"Sailing": whole}}


async def test_a_heading_near_a_stat_is_kept_with_a_warning_or_taken_for_it(table):
    preview = await upload(table, csv("Name,WIS / Ann,2"), system="bind")
    assert "“WIS” is kept as a stat of its own, though it is near Wits" in preview
    assert "WIS 2" in preview
    await accept(table, await read_as(table, preview, "WIS · Stats", "The stat Wits"))
    assert sheets(table) == {"Ann": {"Wits": 2}}


async def test_any_column_of_a_wide_file_can_be_changed(table):
    headings = [f"Q{a}{b}z" for a in "aeiou" for b in "bcdfghjk"]
    preview = await upload(table, csv(f"Name,{','.join(headings)} / Ann{',1' * 40}"))
    more = await table.gm.choose(preview, "Change a column…", "More ▶")
    await accept(table, await read_as(table, more, "Qukz · Stats", "Left out"))
    assert list(sheets(table)["Ann"]) == headings[:-1]


async def test_counters_come_from_their_headings_or_from_the_menu(table):
    preview = await upload(table, csv("Name,HP,Gold,Rope / Ann,12/20,340,3"))
    await accept(table, await read_as(table, preview, "Rope · Stats", "Counters"))
    await imported(table, csv("Name,HP / Ann,9"))
    held = {"values": {"HP": 9, "Gold": 340, "Rope": 3}, "maxima": {"HP": 20}}
    assert sheets(table, "purse") == {"Ann": held}


async def test_all_faults_come_at_once_and_the_rest_is_offered(table):
    preview = await upload(table, csv(f"{CREW} / Cy,11,x / Di,0,1"))
    for cell in ("Row 4, column B", "Row 4, column C", "Row 5, column B"):
        assert cell in preview
    done = await table.gm.press(preview, "Import the 2 sound rows")
    assert "2 rows with a fault were left out" in done
    assert sheets(table) == BOTH

    many = " / ".join(f"P{n},x" for n in range(30))
    preview = await upload(table, workbook(Crew=CREW, NPCs=f"Name,Look / {many}"))
    faults = (await preview.note.file()).decode().splitlines()
    assert [it.split(" “")[0] for it in faults] == [
        f"NPCs · Row {n}, column B" for n in range(2, 32)
    ]


async def test_the_gm_picks_the_encoding(table):
    preview = await upload(table, csv("Name,Look / Иван,3 / Ольга,4", "cp1251"))
    await table.refuses(
        table.gm.choose(preview, "Read it another way…", "Shift JIS (Japanese)"), "not in Shift JIS"
    )
    await accept(
        table, await table.gm.choose(preview, "Read it another way…", "Windows-1251 (Cyrillic)")
    )
    preview = await upload(table, csv("Name,Look / Šťastný,3", "cp1250"))
    await accept(
        table,
        await table.gm.choose(preview, "Read it another way…", "Windows-1250 (Central European)"),
    )
    assert list(sheets(table)) == ["Иван", "Ольга", "Šťastný"]


async def test_players_fame_and_a_dash(crew):
    await imported(crew, csv(f"Name,user,Notes,Fame / Pip,{crew.ann.id},Owes 5,2"))
    preview = await upload(crew, csv(f"Name,Player,Notes,Fame / Pip,{crew.bo.mention},-,9"))
    assert f"{crew.ann.mention} {crew.bo.mention}" in preview
    assert "column D “Fame”: Fame is earned in play, so it is left alone" in preview
    await accept(crew, preview)
    kept = [sheets(crew, it)["Pip"] for it in ("owner", "notes", "fame")]
    assert kept == [str(crew.bo.id), "Owes 5", "2"]


async def test_a_row_named_like_a_stand_in_makes_a_sheet_that_lasts(crew):
    await crew.gm.opens("zebra cumulated", members="Cook (Strength 3)", mastery="Strength")
    preview = await upload(crew, csv("Name,Nerve / Cook,4"))
    assert "a sheet that lasts" in preview
    await accept(crew, preview)
    await crew.gm.do("scene end")
    assert sheets(crew)["Cook"] == {"Strength": 3, "Nerve": 4}


async def test_each_button_acts_on_its_own_preview(table):
    previews = [await upload(table, csv(f"Name,Look / {it},3")) for it in ("Ann", "Bo", "Cy")]
    await table.gm.press(previews[0], "Cancel")
    await upload(table, csv("Name,Look / Di,3"))
    for preview in previews[:0:-1]:
        await accept(table, preview)
    assert list(sheets(table)) == ["Cy", "Bo"]


def labels(preview, menu):
    return [option["label"] for option in preview.note.controls[menu]["options"]]


@pytest.mark.parametrize(
    ("rows", "encoding", "label"),
    [
        ("Имя,Сила / Иван,7", "cp1251", "Windows-1251 (Cyrillic)"),
        ("Имя,Сила / Иван,7", "koi8_r", "KOI8-R (Cyrillic)"),
        ("Όνομα,Δύναμη / Νίκος,7", "cp1253", "Windows-1253 (Greek)"),
        ("名前,筋力 / ポール,7", "cp932", "Shift JIS (Japanese)"),
        ("Name,Agilité / Hélène,7", "cp1252", "Windows-1252 (Western)"),
    ],
)
async def test_any_code_page_is_read_or_can_be_picked(table, rows, encoding, label):
    preview = await upload(table, csv(rows, encoding), system="any")
    assert "does not say its encoding" in preview or "pick its encoding" in preview
    await table.restart()
    await accept(table, await table.gm.choose(preview, "Read it another way…", label))
    (_, stat), (name, _) = (row.split(",") for row in rows.split(" / "))
    assert sheets(table) == {name: {stat: 7}}


async def test_a_guessed_encoding_shows_the_words_in_doubt_and_unicode_does_not(table):
    rows = "Name,Strength,Nerve / Hélène,7,4 / Søren,5,6 / Ann,1,1"
    preview = await upload(table, csv(rows, "cp1252"))
    preview = await table.gm.choose(
        preview, "Read it another way…", "Windows-1250 (Central European)"
    )
    assert "pick the right spelling below: “Hélčne, Sřren”" in preview
    right = "Hélène, Søren · Windows-1252 (Western)"
    await accept(table, await table.gm.choose(preview, "The right spelling is…", right))
    assert list(sheets(table)) == ["Hélène", "Søren", "Ann"]

    preview = await upload(table, csv(rows))
    assert "3 unchanged" in preview
    assert "encoding" not in preview
    assert "UTF-8" not in labels(preview, "Read it another way…")


@pytest.mark.parametrize("system", ["zebra", "any"])
@pytest.mark.parametrize(
    ("rows", "counter"),
    [
        ("Name,HP,Max HP / Rat,2,5", "HP"),
        ("Name,Max HP,Current HP / Rat,5,2", "HP"),
        ("Name,HP,Current HP / Rat,5,2", "HP"),
        ("Name,HP (current),HP (max) / Rat,2,5", "HP"),
        ("Name,currentHP,maxHP / Rat,2,5", "HP"),
        ("Name,HP,HPMax / Rat,2,5", "HP"),
        ("Name,HP,hp_max / Rat,2,5", "HP"),
        ("Name,HP,Max / Rat,2,5", "HP"),
        ("Name,HP,Max. HP / Rat,2/5,5", "HP"),
        ("Name,Hit Points,Maximum HP / Rat,2,5", "Hit Points"),
        ("Name,Stress,Max Stress / Rat,2,5", "Stress"),
        ("Nom;PV actuels;PV max / Rat;2;5", "PV"),
        ("Name,Rat / HP,2 / Max HP,5", "HP"),
    ],
)
async def test_a_counter_in_two_columns_has_its_maximum(table, rows, counter, system):
    await imported(table, csv(rows), system=system)
    await table.gm.do("counter change", on="Rat", amounts=f"{counter} +1")
    assert f"{counter} 3/5" in await table.shown("Rat")
    await table.gm.do("counter change", on="Rat", amounts=f"{counter} +50")
    assert sheets(table, "purse") == {"Rat": {"values": {counter: 5}, "maxima": {counter: 5}}}
    assert sheets(table) == sheets(table, "notes") == {"Rat": None}


async def test_each_half_of_a_counter_changes_only_itself(table):
    async def after(rows):
        await imported(table, csv(rows), system="any")
        purse = sheets(table, "purse")["Rat"]
        return purse["values"]["HP"], purse["maxima"]["HP"]

    assert await after("Name,Max HP / Rat,5") == (5, 5)
    assert await after("Name,Current HP / Rat,2") == (2, 5)
    assert await after("Name,Max HP / Rat,8") == (2, 8)
    assert await after("Name,HP,Max HP,Mana,Max Mana / Rat,11,12,0,0") == (11, 12)
    for cells, fault in [("6,5", "from 0 to 5"), ("2/9,5", "two maxima")]:
        assert fault in await upload(table, csv(f"Name,HP,Max HP / Rat,{cells}"))


async def test_a_stat_that_is_called_a_maximum_stays_a_stat(table):
    await imported(table, csv("Name,Max Range,Strength,Max Strength / Ann,3,4,6"))
    assert sheets(table) == {"Ann": {"Max Range": 3, "Strength": 4, "Max Strength": 6}}
    await table.sheet("Bo", '"Max HP" 5, HP 2/9')
    exported = await (await table.gm.do("sheet export")).note.file()
    assert "0 changed, 2 unchanged" in await upload(table, exported)


@pytest.mark.parametrize(
    "rows",
    [
        "Goblin,Humanoid,1/3 / Orc,Humanoid,1/2 / Kobold,Humanoid,1/8",
        "Goblin,Humanoid / Orc,Humanoid / Wolf,Beast",
        "Goblin,Small,2d6 / Orc,Medium,2d8",
        "Goblin,n/a,3,5 / Orc,4,5,2",
        "Ann,Player,7 / Bo,NPC,5",
        "Ada,Good 5 / Bo,Average 3",
        "Bestiary / Goblin,7 (2d6) / Orc,15 (2d8) / Updated,June",
    ],
)
async def test_an_entry_is_never_taken_for_the_headings(table, rows):
    answer = await upload(table, csv(rows))
    assert "There seem to be no headings" in answer
    assert list(answer.note.controls) == ["Cancel", "Read it another way…"]


async def test_the_gm_may_insist_on_the_headings(table):
    answer = await upload(table, csv("Who,Rowing,1715 / Ann,x,4"))
    assert "no headings" in answer
    way = "The headings come first, whatever they look like"
    assert "Names: Who" in await table.gm.choose(answer, "Read it another way…", way)


@pytest.mark.parametrize("corner", ["", "Skill", "Name"])
async def test_characters_across_the_top_with_one_known_stat(table, corner):
    await imported(table, csv(f"{corner},Kit,Lou / Seamanship,5,4"), system="seas")
    assert sheets(table) == {"Kit": {"Seamanship": 5}, "Lou": {"Seamanship": 4}}

    rows = f"{corner},Kit,Lou,Mo / Seamanship,6,4,1 / Navigation,3,x,1 / Gunnery,2,2,1 / ,9,9,9"
    preview = await upload(table, csv(rows), system="seas")
    for said in ("Columns with a fault are not", "“Lou”\nfor a fault", "The row “(Row 5)”"):
        assert said in preview
    assert "Change a row…" in preview.note.controls
    done = await table.gm.press(preview, "Import the 2 sound columns")
    assert "1 column with a fault was left out: “Lou”" in done
    assert sheets(table) == {
        "Kit": {"Seamanship": 6, "Navigation": 3, "Gunnery": 2},
        "Lou": {"Seamanship": 4},
        "Mo": {"Seamanship": 1, "Navigation": 1, "Gunnery": 1},
    }


async def test_a_refusal_of_a_readable_file_has_the_menus(table):
    answer = await upload(table, csv("Name,Kit,Lou"))
    assert "nothing under the headings" in answer
    assert "The names are under…" in answer.note.controls
    answer = await upload(table, workbook(Numbers="1,2 / 3,4", Hidden=CREW))
    assert "no headings" in answer
    await accept(table, await table.gm.choose(answer, "Tabs to read", "Hidden"))
    assert sheets(table) == BOTH


@pytest.mark.parametrize(
    "rows",
    [
        "#,Name,Strength / ,— Aft —, / 1,Ann,7 / ,Updated in June,",
        "No.,Name,Strength / ,Aft, / 1,Ann,7 / ,Kept by the purser,",
        "Name,Strength / ~ Aft ~, / Ann,7 / Mis à jour en juin,",
    ],
)
async def test_sections_and_footers_under_the_names_are_left_out(table, rows):
    await imported(table, csv(rows))
    assert sheets(table) == {"Ann": {"Strength": 7}}


async def test_headings_that_number_some_columns(table):
    await imported(table, csv("Creature,LVL,1,2 / Rat,1,4,5"), system="any")
    assert (sheets(table), sheets(table, "notes")) == ({"Rat": {"LVL": 1}}, {"Rat": "1: 4\n2: 5"})


@pytest.mark.parametrize(
    "tab",
    [
        {"Equipment": "Name,AC,Strength / Plate,8,5"},
        {"Sheet2": "Item,Owner,Gold / Rope,Ann,2"},
        {"Sheet2": "Name,Level,Cost (gp),Weight / Rope,1,2,3"},
    ],
)
async def test_a_tab_of_equipment_is_not_ticked(table, tab):
    await imported(table, workbook(**tab, Party=CREW))
    assert sheets(table) == BOTH


@pytest.mark.parametrize(
    ("rows", "gold"),
    [
        ('Name,Gold / Ann,"1,500"', 1500),
        ("Name,Gold / Ann,1 500", 1500),
        ("Name;Gold / Ann;1\u202f500", 1500),
        ("Name;Gold / Ann;1.500.000", 1_500_000),
        ("Name\tGold / Ann\t120,000.00", 120_000),
        ('Name,Gold / Ann,"1,500/2,000"', 1500),
        ("Name;Gold / Ann;1,500", None),
        ("Name,Gold / Ann,1.500", None),
        ('Name,Gold,#Height / Ann,"1,500","1,8"', None),
    ],
)
async def test_thousands_are_read_where_the_file_leaves_no_doubt(table, rows, gold):
    preview = await upload(table, csv(rows))
    if gold is None:
        assert "may be thousands or a decimal" in preview
    else:
        await accept(table, preview)
        assert sheets(table, "purse")["Ann"]["values"] == {"Gold": gold}


async def test_a_workbook_whose_table_is_not_in_the_corner_keeps_its_places(table):
    book = openpyxl.Workbook()
    for place, value in {"C3": "Name", "D3": "Look", "C5": "Ann", "D5": 11}.items():
        book.active[place] = value
    book.save(out := io.BytesIO())
    assert "Row 5, column D “Look”" in await upload(table, out.getvalue())


async def test_a_stat_that_the_file_has_as_a_counter_becomes_one(table):
    for name in ("Ann", "Bo"):
        await table.sheet(name, "HP 10", system="any")
    preview = await upload(table, csv("Name,HP,Max HP / Ann,7, / Bo,,12"))
    assert "Bo's stat HP becomes a counter" in preview
    await accept(table, preview)
    assert sheets(table) == {"Ann": None, "Bo": None}
    assert sheets(table, "purse") == {
        "Ann": {"values": {"HP": 7}},
        "Bo": {"values": {"HP": 10}, "maxima": {"HP": 12}},
    }


async def test_a_heading_that_begins_a_players_own_stat_does_not_change_it(table):
    await table.sheet("Ann", "Intimidation 5", system="any")
    preview = await upload(table, csv("Name,Int / Ann,3"))
    assert "though it is near Intimidation" in preview
    await accept(table, preview)
    assert sheets(table) == {"Ann": {"Intimidation": 5, "Int": 3}}


async def test_a_workbooks_errors_are_named(table):
    preview = await upload(table, workbook(Crew="Name,Look,Nerve / Ann,#REF!,3 / Bo,2,#DIV/0!"))
    assert "are read as empty: B2 and C3" in preview


async def test_the_limit_on_changes_counts_only_the_numbers_that_change(table, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CHANGES", 2)
    await imported(table, csv(CREW))
    too_many = csv("Name,Strength,Nerve / Ann,1,1 / Bo,1,6")
    await table.refuses(upload(table, too_many), "may change 2 numbers at most")
    assert table.sql("SELECT body FROM held WHERE body != ''") == []
    await imported(table, csv("Name,Strength,Nerve / Ann,1,4.0 / Bo,1,6"))
    assert sheets(table) == {"Ann": ANN | {"Strength": 1}, "Bo": BO | {"Strength": 1}}


@pytest.mark.parametrize("cell", ["2", "2.0", "2/9", "1 500"])
async def test_too_many_changes_are_refused_before_any_sheet_is_filled(table, monkeypatch, cell):
    await imported(table, csv("Name,Rope (counter) / Ann,1 / Bo,1"))
    monkeypatch.setattr(limits, "MOST_CHANGES", 1)
    monkeypatch.delattr(Filler, "filled")
    changed = csv(f"Name,Rope (counter) / Ann,{cell} / Bo,{cell}")
    await table.refuses(upload(table, changed), "may change 1 numbers at most")


async def test_an_export_of_every_game_counts_as_no_change(table, monkeypatch):
    await play_every_game(table)
    await imported(table, csv("Name,System,Cooking,Cooking BOK / Zed,synergy,Expert 5,3"))
    monkeypatch.setattr(limits, "MOST_CHANGES", 0)
    export = await (await table.gm.do("sheet export")).note.file()
    assert "0 new, 0 changed" in await upload(table, export)


async def test_more_sheets_than_the_server_has_room_for_leave_nothing(table, monkeypatch):
    await imported(table, csv(CREW))
    monkeypatch.setattr(Sheet, "MOST", 3)
    await table.refuses(upload(table, csv(f"{CREW} / Cy,1,1 / Di,1,1")), "The limit is 3")
    assert table.sql("SELECT body FROM held WHERE body != ''") == []
    assert "1 new" in await upload(table, csv(f"{CREW} / Cy,1,1"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_is_never_misread_however_short(encoding):
    for name in ("Йорн", "É", "Hélène", "Ζωή", "李", "ケン", "😀", "דוד", "O’Neil", "Ann+AGE-"):
        for heading in ("Name", "Nom", "Имя"):
            file = spreadsheets.read(csv(f"{heading},Look / {name},7", encoding), "crew.csv")
            assert file.tabs[0].rows == ((1, (heading, "Look")), (2, (name, "7")))
            assert not file.source


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_is_seen(encoding):
    file = spreadsheets.read(
        csv("Name,Notes / " + f"Ann,{'x' * 99} / " * 5000 + "Zoé,", encoding), ""
    )
    assert file.tabs[0].rows[-1][1][0] == "Zoé"
    assert encoding == "utf-8" or file.spelling(encoding) == "Zoé"


async def test_a_doubt_is_on_view_however_late_in_the_file(table):
    notes = " / ".join(f"P{number},1,{'x' * 1900}" for number in range(150))
    preview = await upload(table, csv(f"Name,Look,Notes / {notes} / Hélène,2,", "cp1252"))
    right = "Hélène · Windows-1252 (Western)"
    await accept(table, await table.gm.choose(preview, "The right spelling is…", right))
    assert "Hélène" in sheets(table)


async def test_a_file_that_breaks_its_own_encoding_gets_the_menu(table):
    preview = await upload(table, b"\xef\xbb\xbfName,Look\nZo\xe9,3\n")
    assert "encoding" in preview
    assert "Read it another way…" in preview.note.controls


@pytest.mark.parametrize("nobody", ["<@0>", "0" * 18])
async def test_the_id_zero_takes_no_sheet_from_its_player_and_shows_no_npc(table, nobody):
    await table.sheet("Ann", "Look 1", table.ann)
    await table.sheet("Ogre", "Look 1")
    await imported(table, csv(f"Name,Player / Ann,{nobody} / Ogre,{nobody}"))
    assert sheets(table, "owner") == {"Ann": str(table.ann.id), "Ogre": None}


async def test_a_zipped_export_is_sent_to_its_own_command(table):
    await table.refuses(upload(table, zipped({"a.json": ["{}"]})), "goes to /campaign import")
