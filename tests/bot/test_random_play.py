"""Random play with undo and Correct. MUSTER_EVENINGS=100 plays more of it."""

import json
import os
import random

import pytest

from tests.support.campaign import AT_ONCE, CARDS, play_every_game

EVENINGS = int(os.environ.get("MUSTER_EVENINGS", "4"))
MORE = [
    ("sheet set", {"character": "Ann", "stats": "Strength 3"}),
    ("sheet set", {"character": "Ogre", "stats": "Skulls:"}),
    ("sheet set", {"character": "Scout", "stats": "Wits 4"}),
    ("sheet set", {"character": "Guard", "stats": "Strength 9"}),
    ("weapon wield", {"name": "Musket", "members": "Ann"}),
    ("weapon delete", {"name": "Harpoon"}),
    ("party save", {"name": "Crew", "members": "Ann, Rat x2 (Strength 9)"}),
    ("zone set", {"name": "BAY", "rating": 25}),
    ("campaign set", {"setting": "zebra.table", "value": "9 9 9 8 8 8 7 7 7 6 6 6"}),
]


@pytest.mark.parametrize("seed", range(EVENINGS))
async def test_after_every_step(table, seed):
    chance, gm = random.Random(seed), table.gm
    table.chance.seed(seed)
    await play_every_game(table)
    elsewhere, corrected = await table.another_server(), 0
    for _ in range(14):
        command, options = chance.choice(CARDS)
        await gm.do(command, now=chance.random() < 0.9, secret=chance.random() < 0.2, **options)
        step = chance.choice(["edit", "edit", "undo"])
        if step == "edit":
            command, options = chance.choice(AT_ONCE + MORE)
            await gm.do(command, **options)
        else:
            labels = list(table.labels(1).values())[-8:]
            await agreeing(gm, await gm.do("undo", action=chance.choice(labels)))
        corrected += await correct_changes_nothing(table, chance)
        await every_sheet_shows(table)
        await the_export_is_the_campaign(table, elsewhere)
    assert corrected >= 10


async def agreeing(gm, answer):
    agree = [it for it in answer.note.controls if it.startswith(("Undo all", "Undo it"))]
    return await agreeing(gm, await gm.press(answer, *agree)) if agree else answer


def result(table, number):
    [(body,)] = table.sql("SELECT body FROM journal WHERE campaign = 1 AND action = ?", number)
    play = json.loads(body)["play"]
    # Names are told as they are today, and the only ones that change here change their case.
    return json.dumps([play["rolls"], play.get("lots"), play["result"]]).lower()


async def correct_changes_nothing(table, chance):
    played = list(table.labels(1, "action AND NOT undone").values())
    if not played:
        return False
    label = chance.choice(played[-6:])
    panel = await table.gm.do("history", action=label)
    await agreeing(table.gm, await table.gm.manage(panel, "Correct"))
    [(number,)] = table.sql("SELECT max(number) FROM actions WHERE campaign = 1")
    answer = await table.gm.do("confirm", action=str(number))
    assert not answer.text.startswith("⚠️"), answer
    assert result(table, number) == result(table, int(label[1:]))
    return True


async def every_sheet_shows(table):
    query = "SELECT name FROM things WHERE campaign = 1 AND family = 'character' AND NOT gone"
    for (name,) in table.sql(query):
        assert not (await table.shown(name)).startswith("⚠️")


async def the_export_is_the_campaign(table, elsewhere):
    export = await (await table.gm.do("campaign export")).note.file()
    gm = elsewhere.gm
    assert "is now played here" in await gm.do("campaign import", file=("c.json", export))
    again = await (await gm.do("campaign export")).note.file()
    assert portable(again) == portable(export)
    await gm.press(await gm.do("campaign delete"), "Delete it for good")


def portable(export):
    return {key: value for key, value in json.loads(export).items() if key != "server"}
