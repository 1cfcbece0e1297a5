"""Whole campaigns: exported, imported and deleted."""

import io
import json
import unicodedata
import zipfile

import pytest

from tests.support.campaign import play_every_game


@pytest.fixture
async def export(table):
    await play_every_game(table)
    return await (await table.gm.do("campaign export")).note.file()


def rows(table, campaign):
    return [
        table.sql(f"SELECT {columns} FROM {name} WHERE campaign = ? ORDER BY 1, 2", campaign)
        for name, columns in {
            "things": "id, body, used",
            "journal": "id, body",
            "appearances": "thing, entry",
            "actions": "number, body",
        }.items()
    ]


async def test_a_campaign_of_all_four_games_moves_to_another_server(table, export):
    other = await table.another_server()
    before = rows(table, 1)
    assert "is now played here" in await other.gm.do("campaign import", file=("c.json", export))
    [(moved,)] = table.sql("SELECT id FROM campaigns WHERE guild = ?", other.guild.id)
    assert rows(table, moved) == rows(table, 1) == before
    for command in ("history", "fleet show", "wounds show", "zone list"):
        assert (await other.gm.do(command)).text == (await table.gm.do(command)).text

    assert "its card is gone" in await other.gm.do("pending")
    assert "Confirmed" in (await other.gm.do("confirm")).note
    assert "Undone" in await other.gm.do("undo", action="2")
    assert rows(table, 1) == before


async def test_an_import_beside_a_campaign_in_play_leaves_that_one_alone(table, export):
    file, before = ("c.json", export), rows(table, 1)
    second = table.gm.within(table.guild.create_text_channel("second"))
    await table.refuses(table.ann.do("campaign import", file=file), "Manage Channels")
    await table.refuses(second.do("campaign import", file=file, name="default"), "already has a")
    await second.do("campaign import", file=file, name="Copy")
    await second.do("sheet delete", character="Ogre")
    await table.refuses(second.do("campaign import", file=file, name="Third"), "belongs to “Copy”")
    assert rows(table, 1) == before
    assert table.sql("SELECT count(*) FROM campaigns") == [(2,)]


async def test_a_file_that_was_reformatted_or_zipped_is_the_same(table, export):
    tidied = json.dumps(json.loads(export), indent=2, sort_keys=True).encode("utf-8-sig")
    with zipfile.ZipFile(out := io.BytesIO(), "w") as packed:
        packed.writestr("folder/mine.json", tidied)
    other = await table.another_server()
    await other.gm.do("campaign import", file=("c.zip", out.getvalue()))
    again = json.loads(await (await other.gm.do("campaign export")).note.file())
    assert again == json.loads(export) | {"server": str(other.guild.id)}


async def test_accents_that_were_parted_from_their_letters_are_joined(table):
    await table.sheet("Zoé", "Crêpes 3")
    export = await (await table.gm.do("campaign export")).note.file()
    parted = unicodedata.normalize("NFD", json.dumps(json.loads(export), ensure_ascii=False))
    other = await table.another_server()
    await other.gm.do("campaign import", file=("c.json", parted.encode()))
    assert rows(table, 2) == rows(table, 1)


def thing(document, name):
    return next(each["thing"] for each in document["things"] if each["thing"].get("name") == name)


FAULTS = {
    "newer Muster": lambda it: it.update(version=99),
    'version is “"3"”': lambda it: it.update(version="3"),
    "version is “true”": lambda it: it.update(version=True),
    "not an export": lambda it: it.update(format="other"),
    "not an export of": lambda it: it.update(id=1),
    "Strength must be from 1 to 10": lambda it: thing(it, "Ogre")["stats"].update(Strength=99),
    "64 characters": lambda it: thing(it, "Ogre").update(name="x" * 65),
    "there twice": lambda it: thing(it, "Ogre").update(name="ann"),
    "no id of its own": lambda it: thing(it, "Ogre").update(id=0),
    "At “fame”": lambda it: thing(it, "Ogre").update(fame="1e999999999"),
    "from 0 to 30": lambda it: thing(it, "Bay").update(rating=31),
    "zone 1 that it lacks": lambda it: thing(it, "Bay").update(borders=[1]),
    "must be help or hurt": lambda it: it["things"][0]["thing"]["values"].update(
        {"seas.zeroes": "x"}
    ),
    "do not know the type": lambda it: it["things"][1].update(type="spell"),
    "At “campaign”": lambda it: it["actions"][0].update(campaign=1),
    "At “difficulty”": lambda it: it["actions"][-1]["draft"].update(difficulty=10**9),
    "disagree about #1": lambda it: it["actions"][0].update(state="open"),
    "no command could have had": lambda it: it["journal"][0]["effects"][0].update(path=["id"]),
    "Record 1 of journal.*by.at": lambda it: it["journal"][0]["by"].update(at=1_700_000_000_000),
    r"Record \d+ of journal": lambda it: it["journal"][-1].update(version=9),
}


async def test_an_import_is_checked_as_strictly_as_typed_input_and_leaves_nothing(table, export):
    other = await table.another_server()
    files = {
        "valid JSON": export[:-40],
        "JSON in UTF-8": b"Name,Look\nAnn,3",
        "is empty": b"",
        "after record 1 of things": b'{"things":[{"type":"rulings","thing":{}},]}',
        "deeply": b'{"a":' + b"[" * 99,
    }
    for message, spoil in FAULTS.items():
        spoil(document := json.loads(export))
        files[message] = json.dumps(document).encode()
    for message, data in files.items():
        await table.refuses(other.gm.do("campaign import", file=("c.json", data)), message)
    assert table.sql("SELECT count(*) FROM campaigns") == [(1,)]


async def test_a_long_campaign_fits_in_an_upload(table):
    await table.sheet("Ann", "Nerve 5, Cleverness 5", table.ann)
    members = "Ann, Sailor x499 (Nerve 5, Cleverness 5)"
    for _ in range(4):
        await table.gm.do("zebra coordinated", members=members, mastery="Nerve", now=True)
    note = (await table.gm.do("campaign export")).note
    data = await note.file()
    assert note.message.attachments[0].filename == "default-campaign.json.zip"
    assert len(data) * 10 < zipfile.ZipFile(io.BytesIO(data)).infolist()[0].file_size
    other = await table.another_server()
    assert "Sheets: 500" in await other.gm.do("campaign import", file=("c.zip", data))


async def test_deleting_asks_first_and_really_deletes(table):
    await play_every_game(table, "Unmistakable")
    other = await table.another_server()
    await other.sheet("Kept", "Look 1")
    await table.refuses(table.ann.do("campaign delete"), "Only a GM")
    await table.refuses(table.ann.do("campaign export"), "Only a GM")
    before = table.stored()
    await table.gm.press(await table.gm.do("campaign delete"), "Keep it")
    assert table.stored() == before

    await table.gm.press(await table.gm.do("campaign delete"), "Delete it for good")
    on_disk = b"".join(file.read_bytes() for file in table.path.parent.iterdir())
    assert b"Unmistakable" not in on_disk
    assert "Look 1" in await other.shown("Kept")
    await table.refuses(table.gm.do("sheet list"), "no sheets here yet")


async def test_an_export_survives_a_program_that_rounds_long_numbers(table, export):
    assert json.loads(export, parse_int=float) == json.loads(export)
    assert f'"owner":"{table.ann.id}"'.encode() in export


@pytest.mark.parametrize("apart", [False, True])
async def test_export_delete_and_import_bring_everything_back(table, apart):
    second = table.guild.create_text_channel("second")
    await table.sheet("Bystander", "Look 1")
    if apart:
        await table.gm.within(second).do("campaign create", name="Apart")
        await table.gm.within(second).do("campaign link", channel=table.channel)
    role = table.guild.create_role("Referees")
    await table.gm.do("campaign gm", user=table.ann, role=role)
    gm = table.ann
    await table.bo.do("notify")
    await gm.do("roll", dice="1d1+41", secret=True)
    before = (await gm.do("campaign show")).text
    export = await (await gm.do("campaign export")).note.file()
    await gm.press(await gm.do("campaign delete"), "Delete it for good")
    await table.restart()

    file = ("c.json", export)
    await table.refuses(table.bo.do("campaign import", file=file), "Manage Channels")
    assert "is now played here" in await gm.do("campaign import", file=file)
    assert (await gm.do("campaign show")).text == before
    assert json.loads(table.sql("SELECT body FROM campaigns")[-1][0])["notified"]
    assert "42" in (await gm.manage(await gm.do("history", action="1"), "Reveal")).card


async def test_sheets_come_back_from_a_spreadsheet_whatever_the_ranks_now_are(table):
    gm = table.gm
    await table.sheet("Ada", "Cooking Expert 5", table.ann, system="synergy")
    await gm.do("campaign set", setting="synergy.ranks", value="Low, Average, High")
    await table.sheet("Bo", "Cooking High 3", table.bo, system="synergy")
    assert "Nothing changed" in await table.ann.fill(await table.ann.do("sheet edit"))
    file = ("a.csv", await (await gm.do("sheet export")).note.file())
    assert "2 unchanged" in await gm.do("sheet import", file=file)
    await gm.press(await gm.do("campaign delete"), "Delete it for good")
    await gm.press(await gm.do("sheet import", file=file), "Import")
    assert "Cooking Expert 5" in await table.shown("Ada")
    assert "Cooking High 3" in await table.shown("Bo")


@pytest.mark.parametrize(("own", "there"), [("fr", "en"), ("en", "fr")])
async def test_open_cards_come_back_in_their_campaigns_language(table, own, there):
    await table.gm.do("campaign set", setting="language", value=own)
    await table.gm.do("sheet create", name="Ann", stats="Strength 5", npc=True)
    await table.gm.opens("zebra cumulated", members="Ann", mastery="Strength", difficulty=9)
    export = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    await other.gm.do("campaign set", setting="language", value=there)
    await other.gm.do("campaign import", file=("c.json", export), name="Moved")
    cards = [json.loads(body) for (body,) in table.sql("SELECT body FROM actions")]
    drawn, again = ((card["title"], card["card"]["preview"]) for card in cards)
    assert again == drawn


async def test_an_export_that_needs_a_boosted_server_imports(table, export):
    other = await table.another_server()
    padded = export.ljust(30 * 2**20)
    assert "is now played here" in await other.gm.do("campaign import", file=("c.json", padded))
    assert rows(table, 2) == rows(table, 1)


async def test_an_export_that_could_not_be_imported_is_not_given(table):
    await table.sheet("Ann", "Look 1")
    table.sql("UPDATE journal SET body = json_set(body, '$.title', ?)", "é" * 17 * 2**20)
    assert "over 32 MB. Ask my host for a backup" in await table.gm.do("campaign export")


async def test_a_roll_between_a_deletion_and_an_import_does_not_stop_it(table):
    await table.sheet("Rook", "Look 1")
    await table.gm.do("campaign gm", user=table.ann)
    file = ("c.json", await (await table.ann.do("campaign export")).note.file())
    await table.ann.press(await table.ann.do("campaign delete"), "Delete it for good")
    await table.bo.do("roll", dice="1d6")
    await table.refuses(table.bo.do("campaign import", file=file), "Manage Channels")
    assert "Default 2 is now played here" in await table.ann.do("campaign import", file=file)
    assert "Look 1" in await table.ann.do("sheet show", character="Rook")
