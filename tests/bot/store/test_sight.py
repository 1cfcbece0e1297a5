"""What a player may know of: NPCs who have been on no card, and play that they could not see."""

import re

import pytest

LAIR = {"members": "Cultist x2 (Nerve 9)", "mastery": "Nerve", "difficulty": 5}


async def everything(player):
    """All that a player can list, search and export."""
    texts = [(await player.do(command)).text for command in ("history", "pending", "sheet list")]
    texts += [(await player.do("history", action=label)).text for label in ("1", "2", "edit 5")]
    texts += [(await (await player.do("history", export=True)).note.file()).decode()]
    texts += await player.complete("pending", "action")
    texts += await player.complete("sheet show", "character")
    return "\n".join(texts)


async def plot(gm):
    await gm.do("zebra cumulated", task="Ritual", now=True, **LAIR)
    card = await gm.opens("zebra cumulated", task="Ambush", **LAIR)
    await gm.do("sheet set", character="Alberto", stats="Curse 1")
    return card


PLOT = {"Ritual", "Ambush", "Cultist", "Curse"}


def found_out(text):
    return {word for word in PLOT if word in text}


@pytest.mark.parametrize("place", ["channel", "thread of it", "private thread"])
async def test_a_player_reads_nothing_from_a_place_that_they_cannot_see(crew, place):
    lair = crew.restricted("lair", crew.bo)
    if place != "channel":
        private = place == "private thread"
        lair = crew.thread(crew.channel if private else lair, private=private)
    await crew.env.settle()
    await plot(crew.gm.within(lair))

    assert found_out(await everything(crew.ann)) == set()
    assert found_out(await everything(crew.gm)) == PLOT
    for command in ("history", "pending"):
        hidden, absent = [await crew.ann.do(command, action=number) for number in "29"]
        assert hidden.text.replace("#2", "#9") == absent.text
    if place != "private thread":
        assert found_out(await everything(crew.bo)) == PLOT


async def test_a_private_threads_history_is_for_those_who_are_or_were_there(crew):
    thread = crew.thread(crew.channel, private=True)
    crew.env.backend.add_thread_member(thread.id, crew.bo.id)
    await crew.env.settle()
    await crew.gm.within(thread).do("roll", dice="1d6 # before")
    await crew.bo.within(thread).do("roll", dice="1d6 # mine")
    await crew.gm.within(thread).do("roll", dice="1d6 # after")
    assert "after" in await crew.bo.within(thread).do("history")
    outside = await crew.bo.do("history")
    assert re.findall("before|mine|after", outside.text) == ["mine", "before"]
    assert "before" not in await crew.ann.do("history")


async def test_a_card_is_played_where_it_stands_wherever_it_is_confirmed(crew):
    lair = crew.restricted("lair")
    await crew.env.settle()
    hidden = await crew.gm.within(lair).opens("zebra cumulated", task="Ambush", **LAIR)
    await crew.gm.do("zebra cumulated", task="Heave", mastery="Nerve", members="Alb", difficulty=5)
    await crew.gm.react(hidden)
    await crew.gm.within(lair).do("confirm", action="2")
    history = await crew.ann.do("history")
    assert "Heave" in history
    assert "Ambush" not in history

    await crew.gm.manage(await crew.gm.do("history", action="1"), "Correct")
    await crew.gm.do("confirm", action="3")
    assert "Ambush" not in await crew.ann.do("history")


async def test_a_battles_next_round_stays_in_its_room(crew):
    lair = crew.restricted("lair")
    await crew.env.settle()
    sides = {"members": "Cultist x2 (Nerve 1)", "opponents": "Ghoul x2 (Nerve 1)"}
    card = await crew.gm.within(lair).opens("battle start", mastery="Nerve", **sides)
    crew.dice(19, 19, 19, 19)
    await crew.gm.react(card)
    assert "round 2" in await crew.gm.do("pending")
    assert "No card is open" in await crew.ann.do("pending")
    await crew.refuses(crew.ann.do("battle move", move="flee"), "No battle is under way")


async def test_a_card_that_is_posted_in_the_open_is_known_from_then_on(crew):
    lair = crew.restricted("lair")
    await crew.env.settle()
    await plot(crew.gm.within(lair))
    await crew.gm.do("pending", action="2")
    assert found_out(await everything(crew.ann)) == {"Ambush", "Cultist"}


async def test_an_open_card_does_not_say_who_played_in_a_room(crew, card):
    lair = crew.restricted("lair")
    await crew.env.settle()
    await crew.gm.within(lair).do("zebra coordinated", members="Berthomeu", now=True, rolled="1")
    assert "✏️ New numbers, after #2" in card


async def test_a_prepared_npc_is_unknown_until_a_public_card_shows_it(crew):
    ann, options = crew.ann, {"members": "Dragon", "mastery": "Nerve", "difficulty": 5}
    asks = [
        ("sheet show", {"character": "Dragon"}),
        ("sheet show", {"character": "Drag"}),
        ("sheet show", {"character": "Dargon"}),
        ("sheet list", {}),
        ("counter show", {"on": "Dragon"}),
        ("history", {"character": "Dragon"}),
        ("zebra cumulated", options),
        ("zebra cumulated", options | {"members": "Dragon x2"}),
        ("zebra check", {"mastery": "Breath"}),
        ("odds", {"dice": "1d20 + Breath"}),
    ]
    before = [(await ann.do(command, **given)).text for command, given in asks]
    await crew.sheet("Dragon", "Nerve 9, Breath 7")
    secret = await crew.gm.do("zebra cumulated", secret=True, **options)
    assert [(await ann.do(command, **given)).text for command, given in asks] == before
    assert await ann.complete("sheet show", "character", "Dr") == []
    await crew.refuses(ann.do("sheet create", name="Dragon", stats="Nerve 1"), "already")

    await crew.gm.press(secret.card, "Reveal")
    await crew.restart()
    assert await ann.complete("sheet show", "character", "Dr") == ["Dragon"]
    assert "Dragon NPC" in await ann.do("sheet list")


async def test_a_gms_party_gives_away_none_of_its_npcs(crew):
    await crew.sheet("Traitor", "Nerve 9")
    await crew.gm.do("party save", name="Villains", members="Traitor, Thug x2 (Nerve 3)")
    await crew.gm.do("party save", name="Escort", members="Alberto, Traitor, Spy (Nerve 3)")
    await crew.gm.do("counter change", amounts="Gold 5", on="Villains")
    assert await crew.ann.complete("zebra lead", "members", "Vil") == []
    card = await crew.ann.opens("zebra cumulated", members="Escort", mastery="Nerve", difficulty=5)
    seen = [card, await crew.ann.do("party list"), await crew.ann.do("history")]
    seen.append(await crew.ann.do("counter show", on="Escort"))
    assert not re.search("Traitor|Thug|Spy|Villains", "".join(answer.text for answer in seen))
    await crew.refuses(crew.ann.do("party save", name="Villains", members="Alberto"), "already")


async def test_a_refusal_does_not_say_what_an_npc_lacks(crew):
    await crew.sheet("Ogre", "Nerve 9")
    await crew.sheet("Troll", "Nerve 9, Strength 9")
    await crew.introduce("Ogre, Troll")
    cards = [
        await crew.ann.opens("zebra cumulated", members=name, mastery="Strength", difficulty=5)
        for name in ("Ogre", "Troll")
    ]
    assert cards[0].text.replace("Ogre", "Troll").replace("#1", "#2") == cards[1].text
    assert "Ogre" not in await crew.ann.do("pending")
    assert "Ogre has no Strength" in await crew.gm.press(cards[0], "View")
    await crew.refuses(
        crew.ann.do("zebra cumulated", members="Ogre, Berthomeu", mastery="Look", difficulty=5),
        "Berthomeu has no Look",
    )


@pytest.mark.parametrize("dexterity", [11, 12, 13])
async def test_a_battle_tells_the_chance_of_being_hurt_only_in_fifths(crew, dexterity):
    """A d20 at or under a Mastery of 11, 12 or 13 is 55%, 60% or 65%: all about 3 in 5."""
    guard = f"Guard (Dexterity 6, Fencing {dexterity - 6}, Sabre)"
    card = await crew.gm.opens(
        "battle start", members="Berthomeu", opponents=guard, mastery="Dexterity + Fencing"
    )
    await crew.ann.do("battle move", move="wait")
    seen = card.text + (await crew.ann.reach(card, "Details")).text
    assert "Berthomeu about 3 in 5 to be hurt" in seen
    assert "%" not in seen
    assert f"{5 * dexterity}% to be hurt" in await crew.gm.reach(card, "Details")


async def test_the_end_of_a_scene_names_no_stand_in_from_a_room(crew):
    lair = crew.restricted("lair")
    await crew.env.settle()
    await crew.gm.within(lair).do("zebra cumulated", now=True, **LAIR)
    await crew.gm.do("zebra cumulated", now=True, **LAIR | {"members": "Guard (Nerve 1)"})
    card = (await crew.gm.do("scene end")).card
    assert "Dismissed: Guard" in card
    assert "Cultist" not in card.text + (await crew.ann.press(card, "Details")).text


async def test_who_has_been_seen_goes_out_and_comes_back(crew):
    lair = crew.restricted("lair")
    await crew.env.settle()
    await plot(crew.gm.within(lair))
    for name in ("Ogre", "Troll"):
        await crew.sheet(name, "Nerve 9")
    await crew.introduce("Ogre")
    export = await (await crew.gm.do("campaign export")).note.file()
    other = await crew.another_server()
    await other.gm.do("campaign import", file=("c.json", export))
    seen = await everything(other.ann)
    assert "Ogre" in seen
    assert "Troll" not in seen
    assert found_out(seen) == set()


@pytest.mark.parametrize("npc_has", ["Gunnery 4", "Cooking 4"])
async def test_a_player_may_roll_a_skill_that_no_player_has(crew, npc_has):
    await crew.sheet("Gunner", npc_has)
    asked = await crew.ann.do("zebra check", mastery="Dexterity + Gunnery")
    assert "no stat called “Gunnery”" in asked
    crew.dice(5)
    rolled = await crew.ann.press(asked, "Use Gunnery, which counts 0 for whoever lacks it")
    assert "5 against 6" in rolled.card, "Dexterity 6 + 0"
