"""Secret actions, and NPCs' numbers."""

import re

import pytest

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
    await crew.introduce("Ogre")
    card = await crew.ann.opens(
        "zebra cumulated", mastery="Strength", members="Ogre", difficulty=20
    )
    seen = card.text + (await crew.ann.press(card, "View")).text
    assert "Ogre NPC" in card
    assert not re.search(r"\b(9|18|8)\b|%", seen)
    assert "Strength 9 × 2 = 18" in await crew.gm.press(card, "View")

    await crew.gm.do("sheet set", character="Ogre", stats="Strength 7")
    assert "New numbers for Ogre, after an edit" in card
    await crew.refuses(crew.ann.do("sheet show", character="Ogre"), "Only a GM may read")
    assert await crew.ann.complete("zebra check", "mastery", "Smash") == []
    assert "Smashing" not in await crew.ann.do("zebra check", mastery="Smashng")

    await crew.gm.react(card)
    assert "Ogre adds 14" in card


async def test_an_npc_leader_gives_nothing_away_through_the_odds(crew):
    await crew.sheet("Admiral", "Nerve 9, Command 8")
    await crew.introduce("Admiral")
    card = await crew.ann.opens("zebra lead", leader="Admiral", mastery="Strength")
    assert not re.search(r"17|%", card.text)


async def test_an_open_card_does_not_say_who_was_in_a_secret_action(crew, card):
    options = {"members": "Berthomeu", "secret": True, "now": True, "rolled": "1"}
    await crew.gm.do("zebra coordinated", **options)
    assert "✏️ New numbers, after #2" in card


async def test_a_veiled_fight_shows_the_weapon_that_a_player_chose_for_the_npc(crew):
    await crew.sheet("Ogre", "Strength 9")
    await crew.introduce("Ogre")
    options = {"opponent": "Ogre", "mastery": "Strength", "opponent_weapon": "Sabre"}
    assert "Opponent's weapon: Sabre" in await crew.ann.opens("zebra fight", **options)


@pytest.mark.parametrize(
    ("command", "options", "stats"),
    [
        (
            "zebra lead",
            {"leader": "N", "members": "N", "mastery": "Look + Rum"},
            "Nerve 9, Look 3, Rum 7",
        ),
        ("zebra coordinated", {"members": "N"}, "Nerve 9, Cleverness 3"),
        (
            "zebra fight",
            {"character": "N", "opponent": "Alb", "mastery": "Nerve + Rum"},
            "Nerve 9, Rum 7",
        ),
        ("bind group", {"members": "N", "score": "Wits + Rum"}, "Wits 3, Rum 7"),
        ("bind team", {"members": "N", "score": "Wits + Rum"}, "Wits 3, Rum 7"),
    ],
)
async def test_details_give_a_player_none_of_an_npcs_stats(crew, command, options, stats):
    await crew.sheet("N", stats, system=command.split()[0])
    card = await crew.gm.opens(command, **options)
    for _ in ("open", "confirmed"):
        gms = await crew.gm.press(card, "Details")
        seen = card.text + (await crew.ann.press(card, "Details")).text
        assert all(it in gms and it not in seen for it in stats.split(", "))
        assert "\nN:" not in seen
        await crew.gm.react(card)
    log = await (await crew.ann.do("history", export=True)).note.file()
    assert not any(it.encode() in log for it in stats.split(", "))


async def test_nor_an_npcs_rank_or_seamanship(crew):
    await crew.sheet("Chef", "Cooking Master 8, Seamanship Good 7", system="synergy")
    await crew.gm.do("zone set", name="Strait", rating=0)
    await crew.gm.do("fleet create", name="Convoy", admiral="Chef", ships="Gull")
    for card, secret in [
        (
            await crew.gm.opens("synergy check", character="Chef", skill="Cooking", dl=1),
            "expertise 8",
        ),
        (await crew.gm.opens("seas sail", fleet="Convoy", route="Strait"), "skill 7"),
    ]:
        assert secret in await crew.gm.press(card, "Details")
        assert secret not in card.text + (await crew.ann.press(card, "Details")).text


async def test_a_player_is_not_told_of_the_gms_stand_ins(crew):
    await crew.gm.do("party save", name="Ambush", members="Assassin x4 (Nerve 9)")
    await crew.gm.do("party save", name="Escort", members="Alberto, Spy (Nerve 9)")
    await crew.gm.do("party save", name="Escort", members="Alberto, Mole (Nerve 9)")
    await crew.gm.do("zebra cumulated", mastery="Nerve", members="Guard x2 (Nerve 1)")
    seen = [(await crew.ann.do(it)).text for it in ("sheet list", "party list", "history")]
    assert not re.search("Assassin|Spy|Mole|Guard", "".join(seen))
    assert seen[1] == "Parties\nEscort Alberto"
    assert await crew.ann.complete("sheet show", "character", "ass") == []
    assert "Assassin ×4" in await crew.gm.do("sheet list")


async def test_a_player_sees_their_own_part_of_an_import(crew):
    await crew.sheet("Ogre", "Strength 9")
    file = ("crew.csv", b"Name,Strength\nBerthomeu,6\nOgre,10")
    await crew.gm.press(await crew.gm.do("sheet import", file=file), "Import")
    log = (await (await crew.ann.do("history", export=True)).note.file()).decode()
    for seen in (await crew.ann.do("history"), await crew.ann.do("history", action="edit 5"), log):
        assert "Strength 5 → 6" in seen
        assert "Ogre" not in seen
