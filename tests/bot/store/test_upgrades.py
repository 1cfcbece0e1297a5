"""What the releases stored in other shapes, where no fixture has it."""

import json
import shutil
import sqlite3
from base64 import b64decode
from contextlib import closing
from importlib import import_module

import pytest

from bot.files.controls import Upload
from bot.store import database_file
from tests.support.releases import FIXTURES, reopened


def upgrade(table, migration):
    with closing(sqlite3.connect(table.path)) as db, db:
        import_module(f"bot.store.migrations.{migration}").upgrade(db)


def edited(folder, release, sql, *values):
    """A copy of a release's folder, with one more thing in its database."""
    copy = shutil.copytree(FIXTURES / release, folder / "release")
    with closing(sqlite3.connect(copy / "muster.db")) as db, db:
        db.execute(sql, values)
    return copy


def migrated(release, query):
    database_file.migrate(release / "muster.db")
    with closing(sqlite3.connect(release / "muster.db")) as db:
        return db.execute(query).fetchall()


def held(folder, release, purpose, body):
    sql = "INSERT INTO held VALUES (1, 1, ?, 1, ?)"
    copy = edited(folder, release, sql, purpose, json.dumps(body))
    [(stored,)] = migrated(copy, "SELECT body FROM held WHERE user = 1")
    return Upload.model_validate_json(stored)


def test_an_upload_of_the_first_release_keeps_its_rows(tmp_path):
    rows = {"source": "UTF-8 text", "header_row": 1, "header": ["Name"], "rows": [[2, ["Ann"]]]}
    upload = held(tmp_path, "1", "Waiting", {"table": rows, "system": "bind", "preview": []})
    assert dict(upload.file.tabs[0].rows) == {1: ("Name",), 2: ("Ann",)}
    assert upload.system == "bind"


def test_an_upload_of_the_second_release_can_be_read_in_another_encoding(tmp_path):
    tab = {"name": "crew", "rows": [[1, ["Name", "Look"]], [3, ["Èâàí", "3"]]]}
    upload = held(tmp_path, "2", "Waiting 0", {"file": {"tabs": [tab], "encoding": "cp1252"}})
    assert b64decode(upload.file.source).decode("cp1251").splitlines() == [
        "Name,Look",
        "",
        "Иван,3",
    ]


def test_an_undoing_is_placed_by_its_time(tmp_path):
    """Entry n is made at 10n. Entry 7 is undone at 85, 9 at once, and 10 in the second of 12."""
    copy = edited(
        tmp_path,
        "1-faults",
        """UPDATE journal SET body = json_replace(body, '$.by.at', 10 * id,
               '$.undone.at', CASE id WHEN 7 THEN 85 WHEN 9 THEN 90 ELSE 120 END)""",
    )
    query = "SELECT id, json_extract(body, '$.undone_after') FROM journal WHERE undone"
    assert dict(migrated(copy, query)) == {7: 8, 9: 9, 10: 11}


def test_dice_get_their_keys_whatever_the_sheets_were_called(tmp_path):
    """Ann, sheet 1, is called like zone 9. Bo, sheet 2, is called like the group that he is in."""
    sql = """UPDATE journal SET body = replace(replace(body, '"Ann"', '"Strait"'), '"Bo"', ?)"""
    copy = edited(tmp_path, "1-every-kind", sql, '"the group"')
    query = (
        "SELECT action, json_extract(body, '$.play.keys') FROM journal WHERE action IN (2, 3, 14)"
    )
    keys = {action: json.loads(stored) for action, stored in migrated(copy, query)}
    assert keys[2] == [[2, "lead roll"], [1, "task roll"], [3, "task roll"]]
    assert keys[3][0] == [2, "coordination roll"]
    assert keys[14][0] == ["the fleet", "Base dice in", 9]
    assert ["the fleet", "Base dice in", 9, "(crossing 2)"] in keys[14]


def test_an_empty_text_for_rows_is_gone_from_effects(tmp_path):
    copy = shutil.copytree(FIXTURES / "1-faults", tmp_path / "release")
    [(body,)] = migrated(copy, "SELECT body FROM journal WHERE id = 19")
    assert json.loads(body)["effects"] == [{"thing": 2, "path": ["rows"], "before": [4, 4, 4, 4]}]


async def test_undoing_a_later_saving_brings_back_the_earlier_stand_ins(tmp_path):
    """Watch was saved with three guards of Strength 3, and again here when they had 9."""
    seats = [{"sheet": sheet, "by_gm": True} for sheet in (7, 8, 9)]
    entry = {
        "version": 1,
        "id": 20,
        "title": "Party saved",
        "by": {"user": "1", "name": "gm", "at": 1767225600},
        "names": {"10": "Watch"},
        "effects": [{"thing": 10, "path": ["members"], "before": seats[:2], "after": seats}],
    }
    sql = "INSERT INTO journal VALUES (1, 20, NULL, 0, 0, ?)"
    copy = edited(tmp_path, "1-faults", sql, json.dumps(entry))
    with closing(sqlite3.connect(copy / "muster.db")) as db, db:
        db.execute("INSERT INTO appearances VALUES (1, 10, 20)")
    options = {"members": "Watch", "mastery": "Strength", "difficulty": 1}
    async with reopened(copy, tmp_path) as table:
        assert "Guard ×3 Mastery 18" in await table.gm.opens("zebra cumulated", **options)
        await table.gm.do("undo", action="edit 20")
        assert "Guard ×2 Mastery 6" in await table.gm.opens("zebra cumulated", **options)


@pytest.mark.parametrize("changed_since", [False, True])
@pytest.mark.parametrize(
    ("first", "second", "unbounded", "bound"), [("-7", "+5", 25, 20), ("+7", "-12", -2, 0)]
)
async def test_undo_stops_at_a_counters_bounds_and_the_upgrade_finds_where(
    table, first, second, unbounded, bound, changed_since
):
    """Ann has 20 at most. From 20, −7 and +5 leave 18. From 10, +7 and −12 leave 5."""

    def hp():
        query = "SELECT json_extract(body, '$.purse.values.HP') FROM things WHERE name = 'Ann'"
        return table.sql(query)[0][0]

    await table.ann.do("sheet create", name="Ann", stats=f"HP {20 if bound else 10}/20")
    await table.ann.do("counter change", amounts=f"HP {first}")
    label = list(table.labels().values())[-1]
    await table.ann.do("counter change", amounts=f"HP {second}")
    await table.gm.press(await table.gm.do("undo", action=label), "Undo it anyway")
    assert hp() == bound

    if changed_since:
        await table.ann.do("counter change", amounts="HP -3" if bound else "HP +3")
    table.sql("UPDATE journal SET body = json_remove(body, '$.cut_short')")
    upgrade(table, "0013_undoings")
    [(body,)] = table.sql("SELECT body FROM journal WHERE undone")
    [cut] = json.loads(body)["cut_short"]
    assert (cut["path"][-1], cut["before"], cut["after"]) == ("HP", unbounded, bound)
