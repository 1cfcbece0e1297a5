"""Sheets from spreadsheets, and back."""

import csv
import io
import json
import random
import re
import zipfile

import openpyxl
import pytest
from PIL import Image

from tests.support import costly_files
from tests.support.campaign import play_every_game

ROWS = [
    ["Name", "Strength", "Nerve", "Sailing", "Notes"],
    ["Zoé", "7", "6", "", "Owes 5, or 6; ask"],
    ["D’Arcy", "5", "8", "3", ""],
]
CREW = [
    ("Zoé", '{"Strength":7,"Nerve":6}', "Owes 5, or 6; ask"),
    ("D’Arcy", '{"Strength":5,"Nerve":8,"Sailing":3}', None),
]


def text(rows=ROWS, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def xlsx(rows, far=None):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Crew")
    for row in rows:
        sheet.append([float(it) if it.isdigit() else it or None for it in row])
    if far:
        sheet[far] = 1
    book.save(out := io.BytesIO())
    return out.getvalue()


def photo():
    Image.frombytes("RGB", (40, 40), random.Random(1).randbytes(4800)).save(
        out := io.BytesIO(), "JPEG"
    )
    return out.getvalue()


def zipped(size):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/workbook.xml", b" ")
        packed.getinfo("xl/workbook.xml").file_size = size
    return out.getvalue()


def stored(table, campaign=None):
    query = "SELECT name, json_extract(body, '$.stats'), json_extract(body, '$.notes') FROM things"
    return table.sql(
        f"{query} WHERE family = 'character' AND campaign = ifnull(?, campaign) ORDER BY id",
        campaign,
    )


async def imported(table, data, **options):
    preview = await table.gm.do("sheet import", file=("crew.csv", data), **options)
    assert "Import" in preview.note.controls, preview
    return await table.gm.press(preview, "Import")


UNTIDY = [
    [],
    ["Crew of 1715, by name"],
    [],
    *([f"  {it} " for it in row] for row in ROWS),
    ["", ""],
]
SAVED = {
    "plain": text().encode(),
    "a BOM": text().encode("utf-8-sig"),
    "UTF-16 with tabs": text(delimiter="\t").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + text()).encode("utf-16-be"),
    "Windows-1252 with semicolons": text(delimiter=";").encode("cp1252"),
    "a sep line": ("sep=;\r\n" + text(delimiter=";")).encode(),
    "old Mac lines": text(lineterminator="\r").encode(),
    "all quoted": text(quoting=csv.QUOTE_ALL).encode(),
    "a title, gaps and spaces": text(UNTIDY).encode(),
    "empty columns": text([["", *row, "", ""] for row in ROWS], delimiter="\t").encode(),
    "capitals": text(
        [["NAME", "strength", "GOT A NERVE!", "sailing", "COMMENTS"], *ROWS[1:]]
    ).encode(),
    "7.0": text().replace(",7,", ",7.0,").encode(),
    "7,0": text(delimiter=";").replace(";7;", ";7,0;").encode(),
    "XLSX": xlsx(UNTIDY[:3] + ROWS),
}


@pytest.mark.parametrize("how", SAVED)
async def test_a_crew_saved_in_any_way_gives_the_same_characters(table, how):
    assert "2 new, 0 changed" in await imported(table, SAVED[how])
    assert stored(table) == CREW


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (photo(), "not text or a workbook.*perhaps a picture"),
        (b'Name,Notes\nAnn,"tall\nBo,short\n', "Row 2 has a quotation mark"),
        (b"Ann,7,4\nBo,5,6", "no headings"),
        (b"Name,Strength\n", "nothing under the headings"),
        (b"", "empty"),
        (xlsx(ROWS)[:900], "damaged or cut short"),
        (xlsx(ROWS, far="XFD1048576"), "cells far outside the table"),
        (zipped(200 * 2**20 + 1), "unpacks to over 200 MB"),
        (zipped(200 * 2**20), "cannot read that as a workbook"),
        (b"x" * (20 * 2**20 + 1), "20 MB at most"),
        (b'[{"Name": "Ann", "Strength": 7}]', "JSON, which is not read"),
        (b'\xef\xbb\xbf{\n  "format": "muster-campaign"}', "JSON, which is not read"),
        (b"<html><table><tr><td>Name</td></tr></table></html>", "HTML, which is not read"),
        (costly_files.zipped({"crew.csv": ["Name"]}), "zip of spreadsheets"),
        (costly_files.sharing(400, 20, 32_000), "12,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_faulty_file_names_the_cause_and_leaves_nothing(table, data, message):
    await table.refuses(table.gm.do("sheet import", file=("crew.csv", data)), message)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (text([*ROWS, ["ZOÉ", "1"]]), "Row 4, column A “Name”: “ZOÉ” is there twice .Row 2"),
        ("Name;Fame\nPip;1.200", "Row 2, column B .*may be thousands or a decimal"),
        (text([*ROWS, ["Pip", "4", "11"]]), "Row 4, column C “Nerve”: .*from 1 to 10"),
        (text([*ROWS, ["Pip", "4", "4", "lots"]]), "Row 4, column D “Sailing”.*whole number"),
        (text([*ROWS, ["Pip", "7.5"]]), "Row 4, column B .*whole number"),
        (text([*ROWS, ["Pip", "1,000"]]), "Row 4, column B .*thousands or a decimal"),
        (text([*ROWS, ["", "4"]]), "Row 4, column A .*cannot be empty"),
        ("Name,Strength\nPip,7,0\n", "Row 2, column C: “0” has no heading"),
        ("Name,Nerve,Aplomb\nPip,7,7\n", "An earlier column is Nerve too"),
        ("Name,System\nPip,chess\n", "column B “System”: .*must be zebra"),
        ("Name,HP\nPip,21/20\n", "column B “HP”: .*from 0 to 20"),
        ("Name,Ann,Pip\nStrength,7,5\nNerve,4,11", "Row 3, column C “Nerve”"),
    ],
)
async def test_a_faulty_row_is_named_and_not_imported(table, data, fault):
    preview = await table.gm.do("sheet import", file=("crew.csv", data.encode()))
    assert re.search(f"1 fault\n.*\n.*{fault}", preview.text), preview
    assert "Import" not in preview.note.controls
    assert "Pip new" not in preview


async def test_the_preview_says_how_it_read_the_file_and_changes_nothing(crew):
    data = f"Name;Str;Home town;Player\nAlberto;9;;\nPép;4;Nassau;{crew.cy.mention}\nOx;8;;\n"
    before = crew.stored()
    preview = await crew.gm.do("sheet import", file=("crew.csv", data.encode("cp1252")))
    for told in (
        "2 new, 1 changed",
        "does not say its encoding",
        "Str as Strength",
        "Notes: Home town",
        "1 new NPC",
    ):
        assert told in preview
    assert "Alberto Strength 5 → 9" in preview
    assert crew.stored() == before

    await crew.bo.do("sheet set", stats="Strength 6")
    again = await crew.gm.press(preview, "Import")
    assert "changed since" in again
    assert "Strength 6 → 9" in again
    label = (await crew.gm.press(again, "Import")).text.split("action:")[1]
    assert "Home town: Nassau" in await crew.cy.do("sheet show", character="Pép")
    await crew.gm.do("undo", action=label)
    assert "Pép" not in await crew.cy.do("sheet list")


async def test_only_a_gm_imports_and_a_player_exports_only_their_own(crew):
    await crew.refuses(crew.ann.do("sheet import", file=("crew.csv", SAVED["plain"])), "Only a GM")
    await crew.refuses(crew.ann.do("sheet export", character="Alberto"), "not your character")
    exported = (await (await crew.ann.do("sheet export")).note.file()).decode("utf-8-sig")
    assert [row[0] for row in csv.reader(exported.splitlines())] == ["Name", "Berthomeu"]


async def test_the_same_file_twice_with_a_fight_between_keeps_wounds_and_fame(table):
    data = b"Name,Strength,Fame\nAnn,7,3\nBo,5,\n"
    await imported(table, data)
    options = {"mastery": "Strength", "character": "Ann", "rolled": "5"}
    await table.gm.do("zebra check", fame_multiplier=1, **options)
    await table.gm.do("zebra fight", opponent="Bo", now=True, **options | {"rolled": "5 5"})
    assert "0 new, 0 changed, 2 unchanged" in await table.gm.do(
        "sheet import", file=("crew.csv", data)
    )
    await imported(table, data.replace(b"7", b"8"))
    assert len(stored(table)) == 2
    shown = await table.shown("Ann")
    assert all(it in shown for it in ("Strength 8", "Fame 5", "1 of 3 at level 1"))


async def test_an_export_stays_text_and_imports_back_unchanged(table):
    await play_every_game(table)
    await table.gm.do("scene end")
    names = [
        "=1+1",
        "Total",
        "+1",
        "-A1",
        "@SUM(A1)",
        "007",
        "1-2",
        "TRUE",
        "'=x",
        '"Big" Joe',
        "'Arry",
    ]
    for name in names:
        await table.sheet(name, 'Look 1, "Powder" 2, "Notes" 3, Fame 1/3, Skulls 4/3/2/1')
    await table.gm.do("sheet set", character="007", stats='"Force" 2, "Gold" 3, "No" 1, HP 3/12')
    await table.gm.do("counter change", on="TRUE", amounts="Debt -40, HP 5")
    await table.gm.fill(await table.gm.do("sheet edit", character="007"), notes="=A1\nsecond, line")
    data = await (await table.gm.do("sheet export")).note.file()

    assert data.startswith(b"\xef\xbb\xbf")
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@0"))] == ["-1", "-40"]
    assert "Nothing to import" in await table.gm.do("sheet import", file=("again.csv", data))

    other = await table.another_server()
    await imported(other, data)
    assert await (await other.gm.do("sheet export")).note.file() == data
    assert {name for name, *_ in stored(table, 2)} >= set(names)


async def test_another_column_of_text_joins_the_notes(table):
    await imported(table, text().encode())
    for ship in ("Gull", "Petrel"):
        await imported(table, f"#,Name,Ship\n1,Zoé,{ship}".encode())
        assert stored(table)[0][2] == f"Owes 5, or 6; ask\nShip: {ship}"


@pytest.mark.parametrize("heading", ["Age", "#Age"])
async def test_a_column_of_numbers_that_is_no_stat(table, heading):
    await imported(table, f"Name,{heading}\nPip,34".encode())
    assert stored(table) == [("Pip", None, "Age: 34")]


async def test_players_given_by_name_are_remarked_on(table):
    preview = await table.gm.do("sheet import", file=("crew.csv", b"Name,Player\nPip,ann"))
    assert "by their user ids" in preview


async def in_french(table):
    await table.gm.do("campaign set", setting="language", value="fr")
    return table


async def exported(table, **options):
    return await (await table.gm.do("sheet export", **options)).note.file()


def bodies(table, campaign):
    rows = table.sql(
        "SELECT name, body FROM things WHERE family = 'character' AND campaign = ?", campaign
    )
    return {name: json.loads(body) | {"id": 0} for name, body in rows}


@pytest.mark.parametrize("back", ["en", "fr"])
@pytest.mark.parametrize("out", ["en", "fr"])
async def test_an_export_is_in_the_campaigns_language_and_imports_in_either(table, out, back):
    await table.sheet("Zoé", "Strength 7, Seamanship 4, Fame 2, HP 3/9")
    await table.sheet("Scout", "Wits -1, Strength 2", system="bind")
    await table.sheet("Ada", "Cooking Good 5, Cooking BOK 3", system="synergy")
    await table.sheet("Rat", 'Strength 3, "Esprit" 1', system="any")
    await table.gm.do("campaign set", setting="language", value=out)
    data = await exported(table)
    [header, *rows] = csv.reader(data.decode("utf-8-sig").splitlines())
    if out == "fr":
        assert header[:4] == ["Nom", "Système", "Joueur", "Force"]
        assert {"Navigation", "Renommée", "HP (compteur)"} <= set(header)
        assert {"Bon 5", "un autre jeu"} <= {cell for row in rows for cell in row}
    else:
        assert header[:4] == ["Name", "System", "Player", "Strength"]
    again = await table.gm.do("sheet import", file=("a.csv", data))
    assert {"Import", "Importer"}.isdisjoint(again.note.controls)

    other = await table.another_server()
    await other.gm.do("campaign set", setting="language", value=back)
    preview = await other.gm.do("sheet import", file=("a.csv", data))
    assert {"en": "Cooking Good 5", "fr": "Cooking Bon 5"}[back] in preview
    await other.gm.press(preview, {"en": "Import", "fr": "Importer"}[back])
    assert bodies(table, 2) == bodies(table, 1)


@pytest.mark.parametrize("system", ["zebra", "bind", "synergy", "seas", "any"])
async def test_a_french_template_gives_the_stats_that_an_english_one_does(table, system):
    french = await in_french(await table.another_server())
    for server in (french, table):
        note = (await server.gm.do("sheet template", system=system)).note
        name, data = note.message.attachments[0].filename, await note.file()
        assert name.endswith("modèle.csv") == (server is french)
        assert data.decode("utf-8-sig").startswith("Nom,Système,Joueur") == (server is french)
        await imported(table, data)
    made = {name: json.loads(stats) for name, stats, _ in stored(table)}
    assert sorted(made["Exemple"].values()) == sorted(made["Example"].values())
    if system in {"zebra", "seas"}:
        assert made["Exemple"] == made["Example"]


async def test_an_english_file_keeps_a_stat_that_is_spelt_like_a_french_one(table):
    await imported(table, b"Name,Force,Navigation\nLuke,9,2", system="any")
    assert stored(table) == [("Luke", '{"Force":9,"Navigation":2}', None)]
    await in_french(table)
    data = await exported(table)
    other = await table.another_server()
    await imported(other, data)
    assert stored(table, 2) == stored(table, 1)


async def test_the_names_of_files_keep_their_accents(table):
    await table.gm.do("campaign create", name="L'Été à Łódź: 海/1")
    await (await in_french(table)).gm.do("sheet create", name="Zoé", stats="Force 1")
    for command, name in [("sheet", "fiches.csv"), ("campaign", "campagne.json")]:
        note = (await table.gm.do(f"{command} export")).note
        assert note.message.attachments[0].filename == f"l-été-à-łódź-海-1-{name}"


async def test_sheets_that_are_too_many_for_one_import_come_in_parts_that_import(table):
    for name in "ABCDEF":
        stats = ",".join(f'"""{name}{n}x"""' for n in range(200))
        await imported(table, f"Name,{stats}\n{name}{',1' * 200}".encode(), system="any")
    data = await exported(table)
    other = await table.another_server()
    await other.refuses(other.gm.do("sheet import", file=("a.zip", data)), "Unzip it")
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        assert packed.namelist() == ["default-sheets-1.csv", "default-sheets-2.csv"]
        for part in packed.namelist():
            await imported(other, packed.read(part))
    assert bodies(table, 2) == bodies(table, 1)
