"""Group action… on the panel."""

import pytest

from tests.bot.features.play.test_panel import cards, offered, panel_of, twice

ZEBRA = ["Cumulated action", "Lead action", "Coordinated action", "Strategic action"]
KINDS = {
    "zebra": [*ZEBRA, "Fight", "Melee", "Contest", "Battle", "Call"],
    "bind": ["Group roll", "Team roll", "Call"],
    "seas": ["Voyage", "Call"],
    "synergy": ["Synergy action", "Call"],
    "dnd5e": ["Call", "Turn order"],
    "any": ["Call", "Turn order"],
}


@pytest.mark.parametrize("game", KINDS)
async def test_each_kind_of_a_game_opens_in_public_with_menus_for_its_opener(table, game):
    panel = await panel_of(table, game)
    if game == "seas":
        await table.gm.do("fleet create", name="Convoy", admiral="6", ships="Gull")
    if game == "synergy":
        await table.sheet("Ada", "Cooking Good 5", table.ann)
        await table.gm.do("synergy form", name="Kitchen", skill="Cooking", assist="Ada")
    for person in (table.gm, table.ann):
        for title in KINDS[game]:
            kinds = await person.press(panel, "Group action…")
            assert list(kinds.note.controls) == KINDS[game]
            opened = await person.press(kinds, title)
            kind = "Call" if title == "Turn order" else title
            assert f"Set up {kind}" in opened.note
            assert opened.card.text.startswith(kind)
            assert opened.card.reactions == ["✅", "❌"]


async def test_two_presses_at_once_open_one_card(table):
    panel = await panel_of(table, "bind")
    await twice(table.gm, (await table.gm.press(panel, "Group action…")).note, "Team roll")
    assert cards(table) == 1


async def test_two_people_who_pick_one_kind_at_once_get_a_card_each(table):
    panel = await panel_of(table, "bind")
    offers = [
        (person, await person.press(panel, "Group action…")) for person in (table.ann, table.bo)
    ]
    for person, kinds in offers:
        assert "Set up Team roll" in await person.press(kinds, "Team roll")
    assert cards(table) == 2


async def test_a_kind_of_the_former_game_is_not_opened(table):
    panel = await panel_of(table, "bind")
    kinds = await table.gm.press(panel, "Group action…")
    await panel_of(table, "seas")
    await table.refuses(table.gm.press(kinds, "Team roll"), "not there any more")
    assert list((await table.gm.press(panel, "Group action…")).note.controls) == KINDS["seas"]


async def test_only_a_gm_is_offered_the_saved_actions_and_can_reach_them_all(table):
    panel = await panel_of(table, "any")
    await table.gm.opens(
        "call", roll="1d20", members="Ogre (Rage 3)", task="The ambush", secret=True
    )
    names = [f"Trap {number}" for number in range(1, 53)]
    for name in names:
        await table.gm.do("action save", name=name, action="1")
    assert list((await table.ann.press(panel, "Group action…")).note.controls) == [
        "Call",
        "Turn order",
    ]

    saved = await table.gm.press(panel, "Group action…")
    assert await offered(table.gm, saved) == names
    opened = await table.gm.choose(saved, "More, from Trap 51…", "Trap 52")
    assert "Secret action #2" in opened.card
    assert "ambush" not in opened.card
    assert "The ambush" in opened.note


async def test_a_saved_action_opens_in_public_but_not_for_a_former_gm(table):
    panel = await panel_of(table, "any")
    await table.gm.opens("call", roll="1d20", members="Ogre (Rage 3)", task="The ambush")
    await table.gm.do("action save", name="Trap", action="1")
    await table.gm.do("campaign gm", user=table.ann)
    hers = await table.ann.press(panel, "Group action…")
    await table.gm.do("campaign gm", user=table.ann, remove=True)
    await table.refuses(table.ann.choose(hers, "Saved actions", "Trap"), "Only a GM")

    his = await table.gm.press(panel, "Group action…")
    opened = await table.gm.choose(his, "Saved actions", "Trap")
    assert "Call #2" in opened.card
    assert "The ambush" in opened.card
    assert not opened.note.controls
