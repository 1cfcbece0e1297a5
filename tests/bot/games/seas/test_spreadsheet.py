"""Fleets from spreadsheets, and back."""

import json

import pytest

from tests.support.campaign import play_every_game


async def upload(table, data, name="fleet.csv"):
    return await table.gm.do("fleet import", file=(name, data))


async def exported(person, **options):
    return await (await person.do("fleet export", **options)).note.file()


async def test_a_fleet_goes_out_and_comes_back(table):
    await play_every_game(table)
    await table.gm.do("fleet add", fleet="Convoy", ships="=1+1 (Ann)")
    await table.gm.do("counter change", on="Cog 2", amounts="Rum 7/9")
    data = await exported(table.gm)
    for cells in ("'=1+1,Ann,Home port,0", "mermen", "Rum (cargo)", "'7/9"):
        assert cells in data.decode()
    assert "mermen" not in (await exported(table.ann)).decode()

    assert "Nothing to import" in await upload(table, data)
    await table.gm.press(await table.gm.do("fleet delete", fleet="Convoy"), "Give it up")
    await table.gm.press(await upload(table, data), "Import")
    assert await exported(table.gm) == data

    preview = await upload(table, data.replace(b"Cog 2,4", b"Cog 2,Nobody").replace(b"1+1", b"2"))
    assert "Row 4, column B “Captain”: There is no character" in preview
    assert "taken out of Convoy: =1+1" in preview
    await table.gm.press(preview, next(it for it in preview.note.controls if "sound" in it))
    assert await exported(table.gm) == data.replace(b"1+1", b"2")


async def test_a_gms_own_list_of_ships(table):
    data = b"No.;Vessel;Skill;Remarks;Tea\n1;Gull;6;leaks;4\n2;Petrel;4;;9\n"
    preview = await upload(table, data, "Spice_Convoy.csv")
    for said in ("“Remarks”\na fleet keeps no such thing", "“No.”", "Captain is the Admiral"):
        assert said in preview
    asked = await table.gm.choose(preview, "Change a column…", "Tea · Left out")
    done = await table.gm.press(await table.gm.choose(asked, "Read it as…", "Cargo"), "Import")
    assert (await exported(table.gm)).decode().splitlines()[1:] == [
        "Gull,6,Home port,0,,,Spice Convoy,6,4",
        "Petrel,4,Home port,0,,,Spice Convoy,6,9",
    ]
    asked = await table.gm.do("undo", action=done.text.split("action:")[1])
    await table.gm.press(asked, "Give it up")
    await table.refuses(table.gm.do("fleet show"), "fleet")


async def test_a_ship_without_a_captain_is_a_fault_of_its_row(table):
    preview = await upload(table, b"Ship,Captain,Admiral\nGull,,5\nPetrel,,\nCog,3,")
    assert "Row 3: No Captain commands Petrel" in preview
    assert "Import the 2 sound rows" in preview.note.controls


def stored(table, campaign=1):
    query = "SELECT body FROM things WHERE family = 'fleet' AND campaign = ?"
    return json.loads(table.sql(query, campaign)[0][0])


def cargo(fleet, kind="Grain"):
    ships = sorted(fleet["ships"].values(), key=lambda ship: ship["place"])
    return [ship.get("purse", {}).get("values", {}).get(kind) for ship in ships]


@pytest.fixture
async def sailed(table):
    """Gull is 3 days late at the Cape, and Cog is Lost, with a fate."""
    gm = table.gm
    await gm.do("zone set", name="Strait", rating=0, days=10)
    await gm.do("fleet create", name="Convoy", admiral="5", ships="Gull, Cog (4), Petrel (6)")
    await gm.do("counter change", on="Convoy", amounts="Grain 120")
    # No Success and no Zero, so one die for each ship, and another for a survivor's delay.
    await gm.do("seas sail", fleet="Convoy", route="Strait", rolled="9 9 9 1 1 6 9 1 2", now=True)
    await gm.do("seas fate", ship="Cog", rolled="4")
    await gm.do("fleet ship", fleet="Convoy", ship="Gull, Petrel", port="Cape")
    ships = stored(table)["ships"]
    assert (ships["Gull"]["day"], ships["Cog"]["fate"]["told"]) == (13, "in the mermen's hands")
    return table


@pytest.mark.parametrize(
    ("rows", "grain"),
    [
        ("Ship,Captain,Grain (cargo) / Gull,,1 / Cog,4,2 / Petrel,6,3", [1, 2, 3]),
        ("Ship,Grain (cargo) / PETREL,3 / cog,2 / Gull,1", [1, 2, 3]),
        ('Ship,Grain (cargo) / Petrel,"1,500" / Gull,1 200', [1200, 40, 1500]),
        ("Navire;Grain (cargaison);Destin / Cog;; / Gull;7;", [7, 40, 40]),
    ],
)
@pytest.mark.parametrize("name", ["Convoy.csv", "convoy-fleet.csv"])
async def test_a_file_of_cargo_changes_only_the_cargo(sailed, rows, grain, name):
    expected = stored(sailed)
    for ship, amount in zip(("Gull", "Cog", "Petrel"), grain, strict=True):
        expected["ships"][ship]["purse"]["values"]["Grain"] = amount
    await sailed.gm.press(await upload(sailed, rows.replace(" / ", "\n").encode(), name), "Import")
    assert stored(sailed) == expected


async def test_each_other_column_changes_only_what_follows_from_it(sailed):
    async def ships_after(data):
        await sailed.gm.press(await upload(sailed, data, "Convoy.csv"), "Import")
        return stored(sailed)["ships"]

    before = stored(sailed)["ships"]
    before["Gull"] |= {"delay": 1, "day": 11}
    assert await ships_after(b"Ship,Days late\nGull,1") == before
    before["Cog"]["fate"] = {"told": "sunk with all hands"}
    assert await ships_after(b"Ship,Fate\nCog,Perdu corps et biens") == before
    before["Tern"] = {"place": 4, "captain": {"skill": 2}, "port": "Cape"}
    assert await ships_after(b"Ship,Captain\nTern,2") == before
    del before["Cog"]["fate"], before["Cog"]["lost_in"]
    before["Cog"]["port"] = "Cape"
    assert await ships_after(b"Ship,Lost in\nCog,") == before


async def test_a_preview_says_what_a_short_file_leaves_alone(sailed):
    preview = await upload(sailed, b"Ship,Grain (cargo)\nPetrel,1\nGull,2\nTern,3", "Convoy.csv")
    for said in ("left as they are in Convoy: Cog", "keeps its order", "No Captain commands Tern"):
        assert said in preview


async def test_a_french_export_imports_in_english(sailed):
    english = await exported(sailed.gm)
    await sailed.gm.do("campaign set", setting="language", value="fr")
    french = await exported(sailed.gm)
    assert french.decode("utf-8-sig").splitlines()[0].split(",") == [
        *("Navire", "Capitaine", "Port", "Jours de retard", "Perdu dans", "Destin", "Flotte"),
        *("Amiral", "Jour", "Grain (cargaison)"),
    ]
    assert b"aux mains des tritons" in french
    for data in (english, french):
        assert "Rien à importer" in await upload(sailed, data)
    other = await sailed.another_server()
    await other.gm.press(await upload(other, french), "Import")
    assert await exported(other.gm) == english


@pytest.mark.parametrize(("delay", "day"), [(0, 10), (5, 15)])
async def test_a_ships_day_moves_with_its_delay(sailed, delay, day):
    await sailed.gm.do("fleet ship", fleet="Convoy", ship="Gull", delay=delay)
    assert stored(sailed)["ships"]["Gull"]["day"] == day


async def test_an_import_that_takes_out_a_laden_ship_asks_about_its_cargo(sailed):
    rows = (await exported(sailed.gm)).splitlines()
    preview = await upload(sailed, b"\n".join(rows[:-1]))
    asked = await sailed.gm.press(preview, "Import")
    assert "Petrel" in stored(sailed)["ships"]
    assert "Imported" in await sailed.gm.press(asked, "Move it to the campaign")
    assert list(stored(sailed)["ships"]) == ["Gull", "Cog"]
    assert "Grain 40" in await sailed.gm.do("counter show", on="campaign")
