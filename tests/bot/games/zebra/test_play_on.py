"""Play on: many rounds of a battle for one press, each still an action of its own."""

import pytest

from tests.support.releases import FIXTURES, reopened
from tests.support.table import posts

DUEL = {"members": "Berthomeu", "opponents": "Guard (Dexterity 5)", "mastery": "Dexterity"}
NPCS = {
    "members": "Sailor x9 (Dexterity 5, Sabre)",
    "opponents": "Guard x9 (Dexterity 5, Sabre)",
    "mastery": "Dexterity",
}
MISS = [19, 19]
HE_HITS = [5, 19]
HE_IS_HIT = [19, 5]


def cards(table):
    return [post for post in posts(table.channel) if "Manage…" in post.controls]


def states(table):
    return [state for (state,) in table.sql("SELECT state FROM actions ORDER BY number")]


@pytest.fixture
async def played(crew):
    """A duel in which Berthomeu hits in round 2, and is hit in round 4."""
    card = await crew.gm.opens("battle start", **DUEL)
    crew.dice(*MISS, *HE_HITS, *MISS, *HE_IS_HIT)
    await crew.gm.press(card, "Play on")
    return card


async def test_it_stops_when_a_players_character_is_hit_and_tells_it_all_on_one_card(crew, played):
    assert (
        "Berthomeu is hit\nRound 1: Nobody is hurt\nRound 2: 1 is hurt\n"
        "Berthomeu hits Guard: 1 Skull at level 1\nRound 3: Nobody is hurt\nRound 4: 1 is hurt"
    ) in played
    assert "Berthomeu takes 1 Skull at level 1" in played
    assert states(crew) == [*["confirmed"] * 4, "open"]
    await crew.restart()
    first, following = cards(crew)
    assert first.id == played.id
    assert "Battle #5 · round 5" in following


async def test_a_notice_is_only_for_a_buried_card_and_tells_how_the_rounds_ended(crew, played):
    assert not [post for post in posts(crew.channel) if "Go to the card" in post]
    following = cards(crew)[-1]
    await crew.bo.actor.send(crew.channel, "Brace!")
    crew.dice(*MISS, *HE_IS_HIT)
    answer = await crew.gm.press(following, "Play on")
    assert "Battle #5 · round 5: Berthomeu is hit" in answer


async def test_a_hit_in_the_first_round_makes_it_a_plain_confirmation(crew):
    card = await crew.gm.opens("battle start", **DUEL)
    crew.dice(*HE_IS_HIT)
    await crew.gm.press(card, "Play on")
    assert states(crew) == ["confirmed", "open"]
    assert "Details" in card.controls


async def test_it_stops_after_ten_rounds(crew):
    card = await crew.gm.opens("battle start", **DUEL)
    crew.dice(*MISS * 11)
    await crew.gm.press(card, "Play on")
    assert "10 rounds are played" in card
    assert "Battle #11 · round 11" in cards(crew)[1]
    assert len(crew.chance.faces) == 2


async def test_it_stops_when_one_of_three_sides_is_gone(crew):
    card = await crew.gm.opens("battle start", **DUEL)
    await crew.gm.do("battle add", members="Shark (Dexterity 1, Nimbleness 5)", side="Sharks")
    await crew.gm.do("battle move", move="flee", members="Shark")
    crew.dice(*MISS, 19, *MISS, 5)
    await crew.gm.press(card, "Play on")
    assert "Sharks: nobody is left standing" in card
    assert states(crew) == ["confirmed", "confirmed", "open"]


async def test_five_presses_confirm_a_whole_boarding(crew):
    await crew.gm.opens("battle start", **NPCS)
    for _ in range(5):
        if "Play on" in (card := cards(crew)[-1]).controls:
            await crew.gm.press(card, "Play on")
    assert "open" not in states(crew)
    assert len(cards(crew)) < len(states(crew))
    assert "Won by" in card
    healed = await crew.gm.choose(card, "Heal one side…", "Heal Guard's side: everything")
    assert not healed.text.startswith("⚠️")


async def test_the_same_dice_leave_the_same_wounds_as_a_tick_a_round(crew, played):
    other = await crew.another_server()
    await other.sheet("Berthomeu", "Cleverness 7, Nerve 6, Dexterity 6, Strength 5", other.ann)
    await other.gm.opens("battle start", **DUEL)
    for faces in (MISS, HE_HITS, MISS, HE_IS_HIT):
        other.dice(*faces)
        await other.gm.react(cards(other)[-1])
    for name in ("Berthomeu", "Guard"):
        here, there = await crew.shown(name), await other.shown(name)
        assert here.partition("Skulls")[2] == there.partition("Skulls")[2] != ""
    assert cards(crew)[-1].text == cards(other)[-1].text


async def test_each_round_has_details_that_hide_an_npcs_numbers(crew, played):
    told = await crew.bo.choose(played, "Details of a round…", "Battle #2 · round 2")
    assert "5 against 12" in told
    assert "against 10" not in told.text + played.text
    assert "Manage…" not in told.note.controls
    assert "Battle · round 3" in await crew.bo.do("history")


@pytest.mark.parametrize(("number", "left"), [(4, "3 rounds are played"), (2, "Nobody is hurt")])
async def test_an_undo_takes_rounds_off_the_card(crew, played, number, left):
    answer = await crew.gm.do("undo", action=str(number))
    if number < 4:
        await crew.gm.press(answer, next(iter(answer.note.controls)))
    assert left in played
    assert "Berthomeu is hit" not in played
    assert f"Round {number}" not in played
    assert "1 of 3 at level 1" not in await crew.shown("Berthomeu")
    assert len(cards(crew)) == 2
    assert f"Battle #6 · round {number}" in cards(crew)[-1]


async def test_a_round_is_corrected_with_its_own_dice(crew, played):
    details = await crew.gm.choose(played, "Details of a round…", "Battle #4 · round 4")
    await crew.gm.press(await crew.gm.press(details, "Manage…"), "Correct")
    correction = cards(crew)[-1]
    await crew.gm.do("sheet set", character="Berthomeu", stats="Dexterity 10")
    await crew.gm.react(correction)
    assert "Berthomeu hits Guard" in correction
    assert "rolls 19 against 20" in correction
    assert "3 rounds are played" in played


async def test_only_a_gm_plays_on_and_only_what_they_saw_and_once(crew):
    card = await crew.gm.opens("battle start", **DUEL)
    await crew.refuses(crew.ann.press(card, "Play on"), "Only a GM")
    stale = card.controls["Play on"]["custom_id"]
    await crew.bo.reach(card, "Join")
    fresh = card.controls["Play on"]["custom_id"]

    async def press(custom_id):
        card.stored.components = [
            {
                "type": 1,
                "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": custom_id}],
            }
        ]
        return await crew.gm.press(card, "Go")

    assert stale != fresh
    assert "Alberto joined" in await press(stale)
    assert states(crew) == ["open"]
    fresh = card.controls["Play on"]["custom_id"]
    await press(fresh)
    await crew.refuses(press(fresh), "already confirmed")


async def test_a_secret_battle_is_told_to_the_gm_alone(crew):
    card = await crew.gm.opens("battle start", secret=True, **DUEL)
    crew.dice(*MISS, *HE_IS_HIT)
    answer = await crew.gm.manage(card, "Play on")
    assert "Berthomeu is hit" in answer.note
    await crew.gm.press(card, "Reveal")
    assert "Nobody is hurt" in card
    assert "hit\n" not in card


async def test_the_rounds_go_out_and_come_back_in_an_export(crew, played):
    exported = await (await crew.gm.do("campaign export")).posts[0].file()
    other = await crew.another_server()
    assert "is now played here" in await other.gm.do("campaign import", file=("c.json", exported))
    assert "Undone" in await other.gm.do("undo")
    assert "1 of 3 at level 1" in await crew.shown("Berthomeu")
    assert "1 of 3 at level 1" not in await other.shown("Berthomeu")


async def test_a_very_large_battle_plays_fewer_rounds(crew, monkeypatch):
    monkeypatch.setattr("bot.games.zebra.battle.playing_on.MOST_TURNS", 40)
    await crew.gm.press(await crew.gm.opens("battle start", **NPCS), "Play on")
    assert states(crew) == ["confirmed", "confirmed", "open"]


async def test_a_battle_that_a_release_left_open_is_played_on(tmp_path):
    async with reopened(FIXTURES / "3-evening", tmp_path) as table:
        card = await table.gm.opens("pending", action="5")
        before = states(table).count("confirmed")
        table.dice(*[19] * 200)
        await table.gm.press(card, "Play on")
        assert states(table).count("confirmed") == before + 10


async def test_a_round_with_no_card_is_corrected_among_the_same_readers(crew):
    hold = crew.restricted("hold", crew.ann)
    gm = crew.gm.within(hold)
    card = await gm.opens("battle start", **DUEL)
    crew.dice(*MISS, *HE_IS_HIT)
    await gm.press(card, "Play on")
    details = await crew.gm.do("history", action="2")
    await crew.gm.manage(details, "Correct")
    assert not cards(crew)
    assert any("corrects #2" in post for post in posts(hold))


async def test_the_telling_keeps_an_npc_leaders_mastery_to_the_gm(crew):
    guard = "Guard (Dexterity 5, Cleverness 5, Nerve 5)"
    sides = {"opponents": guard, "opponent_leader": "Captain (Nerve 9, Command 8)"}
    card = await crew.gm.opens("battle start", **DUEL | sides)
    crew.dice(5, 5, *MISS, *HE_IS_HIT)
    await crew.gm.press(card, "Play on")
    assert "Round 2:" in card
    assert "Captain leads" in card
    assert "against 17" not in card
    assert "against 17" in await crew.gm.choose(card, "Details of a round…", "Battle #1 · round 1")
