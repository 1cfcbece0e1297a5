"""A party that was saved with `everyone`."""


async def test_everyone_is_read_when_the_party_is_used(crew):
    await crew.gm.do("party save", name="Crew", members="Sailor x2 (Strength 1), everyone")
    await crew.gm.do("party save", name="Fleet", members="Crew")
    newcomer = crew.person("dee")
    await crew.sheet("Dee", "Strength 3", newcomer)
    await crew.sheet("Zed", "Strength 2", crew.ann)
    for party in ("Crew", "Fleet"):
        card = await crew.gm.opens("zebra lead", leader="Brilliantine", members=party)
        assert all(name in card for name in ("Sailor ×2", "Alberto", "Dee", "Zed"))
        assert "Berthomeu" not in card, "Zed is now that player's active character"
    assert "Crew everyone and Sailor ×2" in await crew.gm.do("party list")
    assert "Gold 5" in await newcomer.do("counter change", amounts="Gold +5", on="Crew")


async def test_everyone_keeps_its_formula(crew):
    await crew.gm.do("party save", name="Crew", members="everyone: Nerve")
    card = await crew.gm.opens("zebra cumulated", members="Crew", mastery="Strength", difficulty=5)
    assert "Nerve 8" in await crew.gm.press(card, "Details")
