"""Joining, leaving, adding and adjusting."""


async def test_join_and_leave(crew, card):
    await crew.bo.press(card, "Join")
    assert "Group Mastery 22" in card
    await crew.refuses(crew.bo.press(card, "Join"), "Already on this card: Alberto")
    await crew.ann.press(card, "Leave")
    assert "Berthomeu" not in card
    await crew.refuses(crew.ann.press(card, "Leave"), "no character on this card")


async def test_a_player_with_several_joins_with_the_active_one_and_can_swap(crew, card):
    await crew.sheet("Zoé", "Strength 9", crew.bo)
    answer = await crew.bo.press(card, "Join")
    assert "Zoé Mastery 18" in card
    await crew.bo.choose(answer, "Join as someone else…", "Alberto")
    assert "Alberto" in card
    assert "Zoé" not in card


async def test_whoever_a_gm_put_on_a_card_cannot_leave(crew, card):
    await crew.gm.choose(await crew.gm.press(card, "Manage…"), "Add members…", "Everyone")
    assert "Group Mastery 36" in card
    await crew.refuses(crew.bo.press(card, "Leave"), "Only a GM can take you off")
    await crew.gm.choose(await crew.gm.press(card, "Manage…"), "Remove…", "Alberto")
    assert "Alberto" not in card


async def test_the_opener_adds_players_characters_but_no_npcs(crew, card):
    await crew.sheet("Ogre", "Strength 10")
    await crew.gm.opens("zebra cumulated", mastery="Strength", members="Ogre")
    panel = await crew.ann.press(card, "Manage…")
    offered = [option["label"] for option in panel.note.controls["Add members…"]["options"]]
    assert offered == ["Everyone", "Alberto", "Brilliantine"]
    assert "Remove…" not in panel.note.controls
    assert "Only a GM may add NPCs" in await crew.ann.adjust(
        card, "Members by name…", members="Ogre"
    )
    await crew.ann.adjust(card, "Members by name…", members=crew.bo.mention)
    assert "Alberto" in card
    assert "Ogre" not in card


async def test_a_gm_adds_and_removes_by_name(crew):
    card = await crew.gm.opens("zebra cumulated", mastery="Strength", members="Berthomeu")
    await crew.gm.adjust(card, "Members by name…", members="Guard x2 (Strength 1), Ber: Nerve")
    await crew.gm.adjust(card, "Members by name…", members="Guard x2", **{":remove": "guard 1"})
    assert "Berthomeu Mastery 12\nGuard ×3 Mastery 2" in card


async def test_the_opener_adjusts_only_what_no_gm_has_set(crew, card):
    stale = await crew.ann.manage(card, "Task…")
    await crew.ann.adjust(card, "Task…", bonus="+2")
    assert "Group Mastery 14" in card
    await crew.gm.adjust(card, "Task…", difficulty="20")
    assert "difficulty" not in (await crew.ann.manage(card, "Task…")).form
    assert "changed while your form was open" in await crew.ann.fill(stale, difficulty="1")
    assert "Group Mastery 2" in card


async def test_five_hundred_members_is_the_limit(crew, card):
    await crew.gm.adjust(card, "Members by name…", members="Rower x499 (Strength 1)")
    assert "Rower ×499" in card
    await crew.refuses(crew.bo.press(card, "Join"), "500 members at most")
