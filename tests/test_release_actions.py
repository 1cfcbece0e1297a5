"""Each kind of action that the first release stored can be corrected and undone."""

import json
from fractions import Fraction

import pytest

from tests.support.releases import FIXTURES, imported, reopened

RELEASE = FIXTURES / "1-every-kind"
PLAYS = {
    entry["play"]["action"]: entry["play"]
    for entry in json.loads((RELEASE / "campaign.json").read_bytes())["journal"]
    if "play" in entry
}


def sheets(table):
    return {key: json.loads(body) for key, body in table.sql("SELECT id, body FROM things")}


def outcome(table, number):
    """An action's faces, lots and effects, but for any mention of its own number."""
    [(body,)] = table.sql("SELECT body FROM journal WHERE action = ?", number)
    entry = json.loads(body)
    left = {
        (it["thing"], *it["path"]): (
            Fraction(it["after"]) - Fraction(it["before"]) if it.get("tally") else it.get("after")
        )
        for it in entry.get("effects", ())
        if it["path"][-1] not in {"action", "voyage"}
    }
    faces = [(roll[2], face) for roll in entry["play"]["rolls"] for face in roll[3]]
    lots = [lot[1] for lot in entry["play"].get("lots", ())]
    return faces, lots, str(left).replace(f"'action': {number}", "")


@pytest.mark.parametrize("number", PLAYS, ids=lambda number: PLAYS[number]["kind"])
async def test_correct_with_no_change_keeps_the_dice_and_the_effects(tmp_path, number):
    async with reopened(RELEASE, tmp_path) as table:
        answer = await table.gm.manage(await table.gm.do("history", action=str(number)), "Correct")
        if agree := [it for it in answer.note.controls if it.startswith("Undo all")]:
            await table.gm.press(answer, *agree)
        table.dice(1)
        await table.gm.do("confirm")
        assert outcome(table, max(PLAYS) + 1) == outcome(table, number)
        assert list(table.chance.faces) == [1], "nothing was rolled"


@pytest.mark.parametrize("opened", [reopened, imported])
async def test_everything_can_be_undone(tmp_path, opened):
    async with opened(RELEASE, tmp_path) as table:
        for label in reversed(table.labels().values()):
            assert "Undone" in await table.gm.do("undo", action=label)
        assert all(thing.get("gone") for key, thing in sheets(table).items() if key)


async def test_a_player_is_not_shown_an_npcs_stats_in_its_details(tmp_path):
    async with reopened(RELEASE, tmp_path) as table:
        assert "Smashing 7" in await table.gm.do("history", action="2")
        seen = await table.ann.do("history", action="2")
        assert "Ogre" in seen
        assert "Smashing 7" not in seen
