"""Fleets from spreadsheets, and back."""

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
    await table.gm.do("fleet delete", fleet="Convoy")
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
    await table.gm.do("undo", action=done.text.split("action:")[1])
    await table.refuses(table.gm.do("fleet show"), "fleet")


async def test_a_ship_without_a_captain_is_a_fault_of_its_row(table):
    preview = await upload(table, b"Ship,Captain,Admiral\nGull,,5\nPetrel,,\nCog,3,")
    assert "Row 3: No Captain commands Petrel" in preview
    assert "Import the 2 sound rows" in preview.note.controls
