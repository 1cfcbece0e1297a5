"""Stand-ins keep the stats that they were given, and a squad's name means the squad."""

import pytest

from tests.bot.core.test_members import heave


async def test_a_saved_action_and_a_party_open_with_the_stats_that_they_were_saved_with(crew):
    await heave(crew, "Guard x3 (Strength 3)")
    await crew.gm.do("confirm")
    await crew.gm.do("party save", name="Watch", members="Guard")
    await heave(crew, "Guard x3 (Strength 9)")
    await crew.gm.do("action save", name="Heave", action="1")
    for ended in (False, True):
        assert "Guard ×3 Mastery 6" in await crew.gm.opens("action open", name="Heave")
        await heave(crew, "Guard x3 (Strength 9)")
        if ended:
            await crew.gm.press(await crew.gm.do("scene end"), "End the scene")
        assert "Guard ×3 Mastery 6" in await heave(crew, "Watch")
        await heave(crew, "Guard x3 (Strength 9)")
        await crew.gm.press(await crew.gm.do("scene end"), "End the scene")


async def test_saving_a_party_changes_nobody_in_the_scene(crew):
    card = await heave(crew, "Guard x2 (Strength 3)")
    await crew.gm.do("party save", name="Elite", members="Guard x2 (Strength 9)")
    assert "Guard ×2 Mastery 6" in card
    assert "Guard ×2 Mastery 18" in await heave(crew, "Elite")


@pytest.mark.parametrize(
    ("entries", "sailors", "strength"),
    [
        (["Port", "Starboard"], 10, 5 * 2 + 5 * 4),
        (["Port", "Sailor x2 (Strength 1)"], 7, 5 * 2 + 2),
        (["Port", "Port"], 5, 5 * 2),
        (["Sailor 2 (Strength 9)", "Port"], 6, 9 + 5 * 2),
    ],
)
async def test_counts_add_up_in_any_order(crew, entries, sailors, strength):
    await crew.gm.do("party save", name="Port", members="Sailor x5 (Strength 2)")
    await crew.gm.do("party save", name="Starboard", members="Sailor x5 (Strength 4)")
    for order in (entries, entries[::-1]):
        card = await heave(crew, ", ".join(order))
        assert f"Sailor ×{sailors} " in card
        assert f"Group Mastery {2 * strength}\n" in card


@pytest.mark.parametrize("entry", ["Guard (Nerve 4)", "Guard x2 (Nerve 4)"])
async def test_brackets_change_only_the_stats_that_they_name(crew, entry):
    await heave(crew, "Guard x2 (Strength 5, Nerve 1)")
    await crew.gm.do("sheet set", character="Guard 2", stats="Strength 7")
    assert "Guard ×2 Mastery 10 to 14" in await heave(crew, entry)
    assert "Strength 7 · Nerve 4" in await crew.shown("Guard 2")


async def test_a_squads_name_means_the_squad_everywhere(crew):
    await crew.sheet("Sailor", "Strength 4")
    card = await heave(crew, "Berthomeu, Sailor x3, Guard x2 (Strength 1)")
    assert "Sailor ×3 Mastery 8" in await heave(crew, "Sailor")
    assert "Sailor Mastery 8" in await heave(crew, '"Sailor"')

    await crew.gm.do("wounds add", members="Sailor, Berthomeu", level=5)
    assert (await crew.gm.do("wounds show")).text.count("left as dead") == 4
    for members in ("Sailor", "everyone"):
        await crew.gm.do("wounds heal", members=members, up_to_level=4)
    assert "Nobody is wounded" in await crew.gm.do("wounds show")

    await crew.gm.do("sheet set", character="Guard", stats="Strength 2")
    assert "Guard ×2 Mastery 4" in card
    await crew.gm.adjust(card, "Members by name…", **{":remove": "Guard"})
    assert "Guard ×2 Mastery" not in card
    assert "Guard 1 and Guard 2 are deleted" in await crew.gm.do("sheet delete", character="Guard")


async def test_a_party_of_500_named_500_times_is_read_once(crew, monkeypatch):
    from bot.core import stand_ins

    await crew.gm.do("party save", name="P", members="Rower x500 (Strength 1)")
    calls, as_saved = [], stand_ins.as_saved
    monkeypatch.setattr(stand_ins, "as_saved", lambda *it: calls.append(1) or as_saved(*it))
    assert "Rower ×500" in await heave(crew, "P," * 500)
    assert len(calls) == 1
    assert "Rower 1" in await crew.gm.do("wounds show", members="P," * 500)
