"""Rolls and calls that a release stored play on with the same dice."""

import json
import shutil
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from rules.dice import GivenDice
from rules.notation.parsing import restored
from rules.notation.rolling import roll
from tests.support.releases import FIXTURES, imported, reopened

MIGRATION = import_module("bot.store.migrations.0011_one_check")
ZEBRA, BIND, SYNERGY = 1, 3, 4


def with_open_call(folder, sheet, read, own):
    """The second release's database, with a call on which one member has pressed Roll."""
    release = shutil.copytree(FIXTURES / "2-every-kind", folder / "release")
    with closing(sqlite3.connect(release / "muster.db")) as db, db:
        [(body,)] = db.execute("SELECT body FROM actions WHERE number = 34")
        kept = {key: json.loads(body)[key] for key in ("kind", "title", "opened", "draft")}
        kept["draft"] |= {"members": [{"sheet": sheet}], "read": read, "own": {sheet: own}}
        db.execute(
            "INSERT INTO actions VALUES (1, 99, 'open', 1, NULL, 0, NULL, 1, 1, ?)",
            [json.dumps({"number": 99, **kept})],
        )
    return release


@pytest.mark.parametrize(
    ("sheet", "read", "own", "told"),
    [
        (ZEBRA, {"text": '"Nerve"'}, {"faces": [[20, 7]]}, "rolls 7 against"),
        (ZEBRA, {"text": '"Nerve"'}, {"faces": [[20, 20], [20, 2]], "bonus": 9}, "20 then 2"),
        (
            ZEBRA,
            {"text": '"Nerve"'},
            {"faces": [[20, 1], [20, 6]], "extra": {"text": "1d20"}},
            "rolls 6 against 19",
        ),
        (ZEBRA, {"text": "1d20"}, {"faces": [[20, 3], [20, 9]], "edge": "l"}, "(3, 9 dropped)"),
        (
            BIND,
            {"text": '"Wits" + 1d6', "on_check": True},
            {"faces": [[6, 5], [6, 1], [6, 2]]},
            "2d6 (1, 2) + 4 = 7",
        ),
        (BIND, {"text": "3"}, {"faces": [[20, 11]]}, "1d20 (11) + 3"),
        (SYNERGY, {"text": '"Cooking"'}, {"faces": [[100, 42]]}, "rolls 42 against 65"),
    ],
)
async def test_a_members_own_dice_stand(tmp_path, sheet, read, own, told):
    async with reopened(with_open_call(tmp_path, sheet, read, own), tmp_path) as table:
        table.dice(1)
        await table.gm.do("confirm", action="99")
        result = await table.gm.do("history", action="99")
        assert told in result
        await table.gm.manage(result, "Correct")
        await table.gm.do("confirm", action="100")
        assert told in await table.gm.do("history", action="100")
        assert list(table.chance.faces) == [1], "nothing was rolled"


@pytest.mark.parametrize("opened", [reopened, imported])
async def test_the_evenings_open_call_keeps_its_die(tmp_path, opened):
    async with opened(FIXTURES / "2-evening", tmp_path) as table:
        await table.gm.do("confirm", action="3", rolled="5")
        assert "Ann's die, d20: 12\nBo's die, d20: 5" in await table.gm.do("history", action="3")


def migrated(typed):
    setup = {"dice": typed}
    MIGRATION._roll(setup)
    [read] = setup["rolls"]
    return read


def test_the_first_releases_dice_give_its_totals():
    recorded = Path(__file__).parent / "rules/notation/released.tsv"
    for line in recorded.read_text("utf-8").splitlines()[::10]:
        typed, faces, total = line.split("\t")
        read = migrated(f"{typed} for the rum")
        assert read["label"] == "for the rum"
        dice = GivenDice([int(face) for face in faces.split()])
        assert roll(restored(read["text"]), dice).total == int(total), typed


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("2D6 − 1 damage", "2D6-1", "damage"),
        ("4d6 kh3 keep quiet", "4d6kh3", "keep quiet"),
        ("d% # d20 table", "d%", "d20 table"),
        ("1d8 [cold fire] + d4 pull", "1d8[cold fire]+d4", "pull"),
        ("1d6 Goblin 2", "1d6", "Goblin 2"),
    ],
)
def test_the_first_releases_labels(typed, text, label):
    assert migrated(typed) == {"text": text, "label": label}
