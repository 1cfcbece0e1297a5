"""Whole campaigns: exported, imported and deleted."""

import io
import json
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
    assert "Confirmed" in (await other.gm.do("confirm")).card
    assert "Undone" in await other.gm.do("undo", action="2")
    assert rows(table, 1) == before


async def test_an_import_beside_a_campaign_in_play_leaves_that_one_alone(table, export):
    file, before = ("c.json", export), rows(table, 1)
    second = table.gm.within(table.guild.create_text_channel("second"))
    await table.refuses(table.ann.do("campaign import", file=file), "Manage Channels")
    await table.refuses(second.do("campaign import", file=file), "already has a campaign called")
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
    assert json.loads(await (await other.gm.do("campaign export")).note.file()) == json.loads(
        export
    )


def thing(document, name):
    return next(each["thing"] for each in document["things"] if each["thing"].get("name") == name)


FAULTS = {
    "newer Muster": lambda it: it.update(version=2),
    "not an export": lambda it: it.update(format="other"),
    "not an export of": lambda it: it.update(id=1),
    "Strength must be from 1 to 10": lambda it: thing(it, "Ogre")["stats"].update(Strength=99),
    "64 characters": lambda it: thing(it, "Ogre").update(name="x" * 65),
    "there twice": lambda it: thing(it, "Ogre").update(name="ann"),
    "no id of its own": lambda it: thing(it, "Ogre").update(id=0),
    "at “fame”": lambda it: thing(it, "Ogre").update(fame="1e999999999"),
    "from 0 to 30": lambda it: thing(it, "Bay").update(rating=31),
    "zone 1 that it lacks": lambda it: thing(it, "Bay").update(borders=[1]),
    "must be help or hurt": lambda it: it["things"][0]["thing"]["values"].update(
        {"seas.zeroes": "x"}
    ),
    "do not know the type": lambda it: it["things"][1].update(type="spell"),
    "at “campaign”": lambda it: it["actions"][0].update(campaign=1),
    "at “difficulty”": lambda it: it["actions"][-1]["draft"].update(difficulty=10**9),
    "disagree about #1": lambda it: it["actions"][0].update(state="open"),
    "no command could have had": lambda it: it["journal"][0]["effects"][0].update(path=["id"]),
    r"Record \d+ of journal": lambda it: it["journal"][-1].update(version=9),
}


async def test_an_import_is_checked_as_strictly_as_typed_input_and_leaves_nothing(table, export):
    other = await table.another_server()
    files = {
        "valid JSON": export[:-40],
        "JSON in UTF-8": b"Name,Look\nAnn,3",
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
    assert "500 sheets" in await other.gm.do("campaign import", file=("c.zip", data))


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
