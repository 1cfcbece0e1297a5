"""Spreadsheets as GMs really keep them, and the menus that change how one is read."""

import io
import json
import zipfile

import openpyxl
import pytest

from tests.bot.features.sheets.test_spreadsheet import imported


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


async def test_a_preview_that_the_first_release_showed_can_still_be_imported(table):
    preview = await upload(table, csv("Name,Look / Other,1"))
    rows = {
        "source": "UTF-8 text",
        "header_row": 1,
        "header": ["Name", "Look"],
        "rows": [[2, ["Ann", "3"]]],
    }
    body = json.dumps({"table": rows, "system": None, "preview": []})
    table.sql("UPDATE held SET purpose = 'Waiting', body = ?", body)
    again = await table.gm.press(preview, "Import")
    assert "Look again" in again
    await accept(table, again)
    assert sheets(table) == {"Ann": {"Look": 3}}
