"""BIND, played through the bot."""

import pytest


def listed(scores):
    return ", ".join(f"{name} (Wits {score})" for name, score in zip("ABCD", scores, strict=False))


async def confirmed(table, command, scores, *faces, **options):
    card = await table.gm.opens(command, score="Wits", members=listed(scores), **options)
    table.dice(*faces)
    await table.gm.react(card)
    return card


@pytest.mark.parametrize(
    ("scores", "faces", "tn", "headline", "totals", "lowest"),
    [
        ([2, 2, -1], [1, 3], 7, "Failure", [6, 6, 3], "C"),
        ([5, 2, "−1"], [4, 4], 7, "Success", [13, 10, 7], "C"),
        ([0, "+2", 4], [3, 4], 10, "Failure", [7, 9, 11], "A"),
    ],
)
async def test_the_group_examples(table, scores, faces, tn, headline, totals, lowest):
    card = await confirmed(table, "bind group", scores, *faces, tn=tn)
    assert f"#1\n{headline}\n" in card
    assert f"= {min(totals)} against TN {tn}\nThe lowest total counts: {lowest}\n" in card
    for name, total in zip("ABC", totals, strict=True):
        assert f"\n{name} {'Success' if total >= tn else 'Failure'} · total {total}\n" in card


async def test_the_team_examples(table):
    examples = {
        (3, 3, 2, 1): 6,
        (4, 2, 2): 6,
        (4, 3): 6,
        (3, 2): 4,
        (2, 2): 3,
        (2, 1): 3,
        (5, 4, 2): 8,
    }
    for scores, total in examples.items():
        card = await confirmed(table, "bind team", scores, total_only=True)
        assert f"Team score {total}\n" in card
        assert "Dice" not in await table.gm.press(card, "Details")


async def test_a_team_card_shows_each_share_under_both_roundings(table):
    card = await confirmed(table, "bind team", [1, 3, 2, 3], 2, 3, opponent_score=4)
    assert "Success\nThe team rolls 2d6 (2, 3) + 6 = 11 against TN 11" in card
    assert all(it in card for it in ("B adds 3", "D adds 2", "C adds 1", "A adds nothing"))

    await table.gm.do("campaign set", setting="bind.rounding", value="total")
    await table.gm.do("campaign set", setting="bind.tie", value="tie")
    card = await confirmed(table, "bind team", [1, 3, 2, 3], 3, 3, tn=11)
    assert "Tie\nThe team rolls 2d6 (3, 3) + 5 = 11 against TN 11" in card
    assert all(it in card for it in ("D adds 1½", "C adds ½", "A adds 1/8"))


async def test_players_join_and_the_odds_follow_the_weakest(table):
    await table.gm.do("campaign set", setting="system", value="bind")
    await table.sheet("Scout", "Dexterity 2, Stealth 1", table.ann)
    card = await table.ann.opens("bind group", score="dex + stealth")
    assert "92% to succeed\nTN 7" in card, "2d6 of 4 or more: 33 in 36"
    await table.bo.fill(await table.bo.press(card, "Join"), {":name": "Oaf"}, Dexterity="-1")
    assert "42% to succeed" in card, "8 or more: 15 in 36"
    assert "Oaf −1 · weakest\nno Stealth on the sheet, counts 0" in card
    assert "Dexterity −1 + Stealth 0 (not on the sheet) = −1" in await table.bo.press(
        card, "Details"
    )

    answer = await table.gm.do("bind check", score="Dexterity", character="Scout", rolled="2 2")
    assert "Scout: Failure\nScout rolls 2d6 (2, 2) + 2 = 6 against TN 7" in answer


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"score": "Wist"}, "Did you mean Wits"),
        (
            {"members": "Alberto"},
            "Alberto's sheet is for Zebra Island, and this needs one for BIND",
        ),
        ({"tn": 9, "opponent_score": 1}, "only one of the two"),
        ({"rolled": "7 1"}, "the group's roll, cannot be 7"),
    ],
)
async def test_refusals(crew, options, message):
    options = {"score": "Wits", "members": "A (Wits 1)"} | options
    await crew.refuses(crew.gm.do("bind group", **options), message)
