"""Secret actions, and NPCs' numbers."""

import re

from tests.support.table import posts


def public(table):
    return "\n".join(post.text for post in posts(table.channel) if not post.private)


async def test_a_secret_action_shows_only_a_stub_until_it_is_revealed(crew):
    options = {
        "leader": "Bri",
        "members": "Assassin x2 (Nerve 9)",
        "task": "Poison",
        "secret": True,
    }
    answer = await crew.gm.do("zebra lead", **options)
    stub = answer.card
    assert "Assassin 1" in answer.note
    assert stub.message.interaction_metadata is None, "a reply would show the command's options"

    crew.dice(1)
    await crew.bo.actor.send(crew.channel, "What is the GM up to?")
    await crew.gm.react(stub)
    assert "Secret action #1: confirmed" in public(crew)
    assert not re.search("Poison|Assassin|Brilliantine|Lead|Success", public(crew))
    for label in ("View", "Reveal", "Manage…"):
        await crew.refuses(crew.ann.press(stub, label), "Only a GM")
    assert await crew.ann.complete("sheet show", "character", "ass") == []
    assert "Assassin" not in await crew.ann.do("sheet list")
    assert "Critical Success" in await crew.gm.press(stub, "View")

    await crew.gm.press(stub, "Reveal")
    assert "Lead action #1 · Poison" in stub
    assert "Assassin ×2 (+3)" in stub
    assert await crew.ann.complete("sheet show", "character", "ass") == ["Assassin 1", "Assassin 2"]


async def test_a_players_secret_check_is_for_the_gm(crew):
    answer = await crew.ann.do("zebra check", mastery="Nerve", secret=True)
    assert "against" not in answer
    assert "against 12" in await crew.gm.press(answer.card, "View")


async def test_why_a_secret_card_cannot_be_confirmed_stays_secret(crew):
    answer = await crew.gm.do("zebra cumulated", mastery="Nerve", members="Alberto", secret=True)
    assert "Press View to see why" in await crew.gm.react(answer.card)
    assert "Difficulty" not in public(crew)
    assert "Difficulty" not in await crew.ann.do("pending")
    assert await crew.ann.complete("pending", "action") == ["#1 Secret action"]


async def test_a_player_opens_a_card_with_an_npc_only_to_read_its_numbers(crew):
    await crew.sheet("Ogre", "Strength 9, Smashing 7")
    card = await crew.ann.opens(
        "zebra cumulated", mastery="Strength", members="Ogre", difficulty=20
    )
    seen = card.text + (await crew.ann.press(card, "View")).text
    assert "Ogre NPC" in card
    assert not re.search(r"\b(9|18|8)\b|%", seen)
    assert "Strength 9 × 2 = 18" in await crew.gm.press(card, "View")

    await crew.gm.do("sheet set", character="Ogre", stats="Strength 7")
    assert "Ogre: changed" in card
    await crew.refuses(crew.ann.do("sheet show", character="Ogre"), "Only a GM may read")
    assert await crew.ann.complete("zebra check", "mastery", "Smash") == []
    assert "Smashing" not in await crew.ann.do("zebra check", mastery="Smashng")

    await crew.gm.react(card)
    assert "Ogre adds 14" in card


async def test_an_npc_leader_gives_nothing_away_through_the_odds(crew):
    await crew.sheet("Admiral", "Nerve 9, Command 8")
    card = await crew.ann.opens("zebra lead", leader="Admiral", mastery="Strength")
    assert not re.search(r"17|%", card.text)


async def test_an_open_card_does_not_say_who_was_in_a_secret_action(crew, card):
    options = {"members": "Berthomeu", "secret": True, "now": True, "rolled": "1"}
    await crew.gm.do("zebra coordinated", **options)
    assert "✏️ Changed by #2" in card


async def test_a_veiled_fight_shows_the_weapon_that_a_player_chose_for_the_npc(crew):
    await crew.sheet("Ogre", "Strength 9")
    options = {"opponent": "Ogre", "mastery": "Strength", "opponent_weapon": "Sabre"}
    assert "Opponent's weapon: Sabre" in await crew.ann.opens("zebra fight", **options)
