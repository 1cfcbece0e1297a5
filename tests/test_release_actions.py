"""Each kind of action that a release stored can be corrected and undone."""

import json
from fractions import Fraction

import pytest

from tests.support.releases import FIXTURES, imported, reopened

FIRST, SECOND = FIXTURES / "1-every-kind", FIXTURES / "2-every-kind"
STORED = [
    pytest.param(release, entry, id=f"{release.name}-{play['action']}-{play['kind']}")
    for release in (FIRST, SECOND)
    for entry in json.loads((release / "campaign.json").read_bytes())["journal"]
    if (play := entry.get("play")) and "undone" not in entry
]
REWORDED = {
    "−1 to +1, carried until the scene ends": "−1 to +1 for this scene",
    "Nobody left as dead; still standing, 2 against 2": "Still standing: 2 against 2",
    "Success: 7 against TN 7": "Success",
    "Success: 8 against TN 7": "Success",
    "Critical Failure: 109 against 60": "Critical Failure",
    "2 arrived, 1 late, 0 turned back, 1 Lost": "3 of 4 ships arrive",
    "15, 17 for the rum": "15, 17",
    "Failure Wits": "Failure: 6 Wits",
    "Scout: Failure": "Scout: 5 · Failure",
    "strong · 20": "strong",
}
"""Stored headlines, each with today's words for the same result."""
both_ways = pytest.mark.parametrize("opened", [reopened, imported])


def sheets(table):
    return {key: json.loads(body) for key, body in table.sql("SELECT id, body FROM things")}


def outcome(entry, series):
    """An action's faces, lots and effects, but for its number, any new thing and any `series`.

    A series of rounds held nothing then, and tests/bot/games/zebra follows what it holds now.
    """
    play = entry["play"]
    left = {
        (effect["thing"], *effect["path"]): (
            Fraction(effect.get("after", 0)) - Fraction(effect.get("before", 0))
            if effect.get("tally")
            else effect.get("after")
        )
        for effect in entry.get("effects", ())
        if effect["thing"] not in series
        if effect["path"][-1] not in {"action", "voyage", "gone"} or effect.get("after") is True
    }
    faces = [(sides, face) for _, _, sides, faces in play["rolls"] for face in faces]
    lots = [names for _, names in play.get("lots", ())]
    effects = str(sorted(left.items())).replace(f"'action': {play['action']}", "")
    return faces, lots, effects


@both_ways
@pytest.mark.parametrize(("release", "stored"), STORED)
async def test_correct_with_no_change_gives_what_was_stored(tmp_path, opened, release, stored):
    async with opened(release, tmp_path) as table:
        shown = await table.gm.do("history", action=str(stored["play"]["action"]))
        answer = await table.gm.manage(shown, "Correct")
        if agree := [label for label in answer.note.controls if label.startswith("Undo all")]:
            await table.gm.press(answer, *agree)
        table.dice(1)
        [(number,)] = table.sql("SELECT max(number) FROM actions")
        await table.gm.do("confirm", action=str(number))
        [(body,)] = table.sql("SELECT body FROM journal WHERE action = ?", number)
        again = json.loads(body)
        assert again["play"]["action"] != stored["play"]["action"]
        series = {key for (key,) in table.sql("SELECT id FROM things WHERE name LIKE '#%'")}
        assert outcome(again, series) == outcome(stored, series)
        headline = stored["play"]["result"]["headline"]
        assert again["play"]["result"]["headline"] in {headline, REWORDED.get(headline)}
        assert list(table.chance.faces) == [1], "nothing was rolled"


@both_ways
@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda release: release.name)
async def test_everything_can_be_undone(tmp_path, opened, release):
    async with opened(release, tmp_path) as table:
        for label in reversed(table.labels().values()):
            assert "Undone" in await table.gm.do("undo", action=label)
        assert all(thing.get("gone") for key, thing in sheets(table).items() if key)


@both_ways
async def test_a_player_is_not_shown_an_npcs_stats_in_its_details(tmp_path, opened):
    async with opened(FIRST, tmp_path) as table:
        assert "Smashing 7" in await table.gm.do("history", action="2")
        seen = await table.ann.do("history", action="2")
        assert "Ogre" in seen
        assert "Smashing 7" not in seen
