"""Random play with undo and Correct. MUSTER_EVENINGS=100 plays more of it."""

import json
import os
import random

import pytest

from tests.support.campaign import AT_ONCE, CARDS, play_every_game
from tests.support.table import posts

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
GOBLINS = "everyone, Goblin x2 (Wits 1, HP 7/7)"
ANY_GAME = [
    ("ann", "roll", {"dice": "1d20+HP"}),
    ("bo", "roll", {"dice": "2d6>=6"}),
    ("bo", "roll", {"dice": "(Luck)d6 + HP; Wits"}),
    ("gm", "call", {"roll": "1d20 + HP", "target": "15", "rule": "half"}),
    ("gm", "call", {"roll": "Wits + 1d4", "members": GOBLINS, "target": "<= HP", "now": True}),
    ("gm", "call", {"roll": "1d20 + Wits", "members": GOBLINS, "rule": "order", "now": True}),
    ("gm", "counter change", {"amounts": "HP -10", "on": "everyone"}),
    ("gm", "counter change", {"amounts": "HP -1d8", "on": "Goblin"}),
    ("gm", "counter change", {"amounts": "HP 2/5, Luck none", "on": "Bo"}),
    ("gm", "counter change", {"amounts": "Wits +1", "on": "Bo"}),
    ("ann", "counter change", {"amounts": "HP +2d6"}),
    ("gm", "counter refill", {"on": "everyone", "names": "HP"}),
    ("ann", "counter give", {"amounts": "Gold 3", "to": "Goblin 1"}),
    ("ann", "counter split", {"amounts": "Gold 7", "to": "Bo: 2, everyone"}),
    ("gm", "sheet set", {"character": "Ann", "stats": "HP 1/4"}),
    ("gm", "scene end", {}),
]
PRESSED = {"Roll", "Join", "Next", "Back", "Confirm", "Go again"}
OPEN_CORRECTIONS = """SELECT number FROM actions
    WHERE campaign = 1 AND state = 'open' AND json_extract(body, '$.correction') NOT NULL"""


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


@pytest.mark.parametrize("seed", range(EVENINGS))
async def test_dice_calls_counters_and_turn_orders(table, seed):
    """Corrections stay open while play goes on, and every export must import."""
    chance, gm = random.Random(seed), table.gm
    table.chance.seed(seed)
    await gm.do("campaign set", setting="system", value="any")
    await table.sheet("Ann", "Wits 2, HP 3/20, Gold 40", table.ann)
    await table.sheet("Bo", "Wits 1, HP 9/9, Luck 1/3", table.bo)
    await gm.do("party save", name="Crew", members="everyone")
    elsewhere, corrections = await table.another_server(), 0
    for _ in range(5):
        for _ in range(6):
            await play_any_game(table, chance)
        played = list(table.labels(1, "action AND NOT undone").values())
        if played:
            panel = await gm.do("history", action=chance.choice(played[-4:]))
            await agreeing(gm, await gm.manage(panel, "Correct"))
        for _ in range(4):
            await play_any_game(table, chance)
        await the_export_is_the_campaign(table, elsewhere)
        for (number,) in table.sql(OPEN_CORRECTIONS):
            await answering(gm, await gm.do("confirm", action=str(number)), chance)
            corrections += 1
        await every_sheet_shows(table)
        await the_export_is_the_campaign(table, elsewhere)
    assert corrections >= 2


async def play_any_game(table, chance):
    step = chance.random()
    if step < 0.1:
        label = chance.choice(list(table.labels(1).values())[4:][-6:] or ["edit 99"])
        await agreeing(table.gm, await table.gm.do("undo", action=label))
    elif step < 0.35:
        buttons = [
            (post, label)
            for post in posts(table.channel)[-15:]
            for label, control in post.controls.items()
            if label in PRESSED and not control.get("disabled")
        ]
        if buttons:
            post, label = chance.choice(buttons)
            who = chance.choice([table.ann, table.bo]) if label in {"Roll", "Join"} else table.gm
            await answering(who, await who.press(post, label), chance)
    else:
        who, command, options = chance.choice(ANY_GAME)
        person = getattr(table, who)
        await answering(person, await person.do(command, **options), chance)


async def answering(person, answer, chance):
    """Answer any questions at random."""
    for post in answer.posts:
        choices = [label for label, its in post.controls.items() if ":answer:" in its["custom_id"]]
        if choices:
            await answering(person, await person.press(post, chance.choice(choices)), chance)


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
