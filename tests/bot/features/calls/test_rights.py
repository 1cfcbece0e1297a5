"""The dice stand, each player rolls once, and a call gives away none of an NPC's numbers."""

import pytest

from tests.bot.features.calls.test_turns import delete, fight, remove

ONCE = "Each player rolls once, and Ann has that roll"
SNEAK = {"roll": "1d20 + Stealth", "target": "13"}


@pytest.fixture
async def failed(party):
    """Ann has opened a call that all must pass, and has failed it. Bo has yet to roll."""
    card = await party.ann.opens("call", members="Ann, Bo", rule="all", **SNEAK)
    party.dice(2)
    await party.ann.press(card, "Roll")
    return card


async def still_fails(party, card):
    party.dice(19)
    await party.bo.press(card, "Roll")
    await party.gm.do("confirm")
    if "Roll" in card.controls:
        await party.gm.do("confirm")
    assert "Failure\nAll must succeed · 1 of 2 succeed" in card


async def test_neither_leave_nor_cancel_takes_a_failure_back(party, failed):
    await party.refuses(party.ann.reach(failed, "Leave"), "the dice stand")
    assert (await party.ann.press(failed, "Manage…")).note.buttons == ["Join", "Leave"]
    await party.ann.react(failed, "❌")
    await still_fails(party, failed)


async def test_nor_does_another_character(party, failed):
    await party.sheet("Twin", "Stealth 5", party.ann)
    for button in ("Roll", "Roll with…"):
        await party.refuses(party.ann.reach(failed, button), "the dice stand")
    await party.refuses(party.ann.reach(failed, "Join"), ONCE)
    await party.ann.do("sheet use", character="Ann")
    menu = await party.ann.reach(failed, "Join")
    await party.refuses(party.ann.choose(menu, "Join with another…", "Twin"), ONCE)
    await still_fails(party, failed)


async def test_nor_does_deleting_the_sheet(party, failed):
    await delete(party, "Ann")
    await party.refuses(party.ann.press(failed, "Roll"), "the dice stand")
    form = await party.ann.reach(failed, "Join")
    assert ONCE in await party.ann.fill(form, {":name": "Twin"})
    await party.sheet("Ann", "Stealth 5", party.ann)
    await party.refuses(party.ann.reach(failed, "Join"), ONCE)
    await still_fails(party, failed)
    assert "Taking no part" not in failed


async def test_nor_does_renaming_it(party, failed):
    await party.ann.fill(await party.ann.do("sheet edit"), name="Anna")
    await party.refuses(party.ann.press(failed, "Roll"), "Anna has already rolled")
    await still_fails(party, failed)


async def test_nor_does_a_menu_or_a_form_from_before_the_roll(party):
    card = await party.ann.opens("call", members="Bo", rule="all", **SNEAK)
    await party.sheet("Twin", "Stealth 5", party.ann)
    await party.ann.do("sheet use", character="Ann")
    swap, panel = await party.ann.reach(card, "Join"), await party.ann.press(card, "Manage…")
    form = await party.ann.press(card, "Roll with…")
    party.dice(2)
    await party.ann.press(card, "Roll")
    await party.refuses(party.ann.choose(swap, "Join as someone else…", "Twin"), ONCE)
    await party.refuses(party.ann.press(panel, "Cancel the action"), "once anyone has rolled")
    await party.refuses(party.ann.fill(form, bonus="9"), "the dice stand")
    await still_fails(party, card)


async def test_a_player_cannot_seat_two_before_rolling(party):
    await party.sheet("Twin", "Stealth 5", party.ann)
    await party.refuses(party.ann.do("call", members="Ann, Twin", **SNEAK), ONCE)
    card = await party.ann.opens("call", members="Ann", **SNEAK)
    panel = await party.ann.press(card, "Manage…")
    await party.refuses(party.ann.choose(panel, "Add members…", "Twin"), ONCE)
    assert ONCE in await party.ann.adjust(card, "Members by name…", members="Twin")
    await party.ann.reach(card, "Join")
    assert "Twin 65%" in card
    assert "Ann 65%" not in card


async def test_a_gm_may_seat_another(party, failed):
    await party.sheet("Twin", "Stealth 5", party.ann)
    await party.gm.choose(await party.gm.press(failed, "Manage…"), "Remove…", "Ann")
    await party.gm.adjust(failed, "Members by name…", members="Twin")
    party.dice(10)
    await party.ann.press(failed, "Roll")
    assert "Twin 15 · Success" in failed


async def test_whoever_a_gm_removed_comes_back_with_the_same_dice(party, failed):
    await party.gm.choose(await party.gm.press(failed, "Manage…"), "Remove…", "Ann")
    await party.sheet("Twin", "Stealth 5", party.ann)
    await party.refuses(party.ann.reach(failed, "Join"), ONCE)
    await party.ann.press(failed, "Roll")
    await still_fails(party, failed)


async def test_a_turn_order_takes_one_roll_from_each_player(party):
    card = await fight(party, "Ann, Bo", "2 10")
    await party.sheet("Twin", "Stealth 5", party.ann)
    await party.refuses(party.ann.reach(card, "Join"), "already in this order")
    await remove(party, card, "Ann")
    await party.ann.reach(card, "Join")
    assert "Ann (2)" in card
    await delete(party, "Ann")
    await party.refuses(party.ann.reach(card, "Join"), ONCE)


async def test_a_roll_for_initiative_stands_through_a_removal_from_the_call(party):
    card = await party.gm.opens("call", roll="1d20", rule="order", members="Ann, Bo")
    party.dice(2, 10, 20)
    await party.ann.press(card, "Roll")
    await party.gm.choose(await party.gm.press(card, "Manage…"), "Remove…", "Ann")
    await party.bo.press(card, "Roll")
    await party.ann.reach(card, "Join")
    assert "Initiative: Bo (10) · Ann (2)" in card


BANDS = "1- low, 2+ high"


@pytest.mark.parametrize("members", ["Ann, Ogre", "Ann, Ogre x2"])
@pytest.mark.parametrize(
    "terms",
    [
        *({"rule": rule, "target": "9"} for rule in ("each", "half", "best", "total")),
        *({"rule": rule, "bands": BANDS} for rule in ("each", "best", "total")),
        {"rule": "worst", "target": "<= 99"},
        {"rule": "best", "target": "<= Stealth * 9"},
    ],
    ids=str,
)
async def test_players_see_the_same_whatever_the_npcs_stat_and_dice(party, terms, members):
    await party.sheet("Ogre", "Stealth 1")
    seen = []
    for number, stat, face in ((1, 20, 9), (2, 31, 20)):
        await party.gm.do("sheet set", character="Ogre", stats=f"Stealth {stat}")
        card = await party.gm.opens("call", roll="1d20 + Stealth", members=members, **terms)
        texts = [card.text, (await party.bo.press(card, "Details")).text]
        party.dice(7, face, face)
        await party.ann.press(card, "Roll")
        party.chance.faces.clear()
        texts += [card.text, (await party.bo.press(card, "Details")).text]
        texts.append((await party.bo.do("history", action=str(number))).text)
        seen.append("\n".join(texts).replace(f"#{number}", "#"))
        assert f"Total: {stat + face}" in await party.gm.press(card, "Details")
    assert seen[0] == seen[1]


async def test_a_sum_with_no_target_is_shown(party):
    options = {"members": "Ann, Ogre (Stealth 7)", "rule": "total", "now": True, "rolled": "1 2"}
    assert "15\nThe totals add up" in await party.gm.opens("call", roll="Stealth", **options)
    card = await party.gm.opens("call", roll="Stealth", target="15", **options)
    assert "Success\nThe totals add up\nAnn 6" in card
    assert "Ogre has rolled" in card
    assert "Total: 15" in await party.gm.press(card, "Details")


async def test_a_games_own_check_gives_nothing_away_either(table):
    await table.sheet("Ogre", "Dexterity 1", system="bind")
    seen = []
    for number, stat, rolled in ((1, 2, "1 4 4"), (2, 3, "4 5 6")):
        await table.gm.do("sheet set", character="Ogre", stats=f"Dexterity {stat}")
        options = {"members": "Ogre", "target": "Dexterity + 5", "rolled": rolled}
        card = await table.gm.opens("call", roll="Dexterity + 1d4", **options)
        texts = [card.text, (await table.bo.press(card, "Details")).text]
        await table.gm.react(card)
        texts += [card.text, (await table.bo.press(card, "Details")).text]
        seen.append("\n".join(texts).replace(f"#{number}", "#"))
    assert "Ogre Success" in seen[0]
    assert seen[0] == seen[1]


async def test_the_end_of_a_secret_orders_scene_tells_of_nobody_in_it(party):
    await party.sheet("Ogre", "HP 7/7")
    await party.gm.do("call", roll="d20", rule="order", members="Ogre", secret=True, now=True)
    card = (await party.gm.do("scene end")).card
    asked = [party.ann.press(card, "Details"), party.ann.do("history"), party.ann.do("sheet list")]
    seen = card.text + "".join([(await answer).text for answer in asked])
    assert "The scene is over" in seen
    assert "Ogre" not in seen
    assert "Turn order" not in seen
