"""Where the menus that set a card up meet secrets, saved actions, helpers and odd names."""

import pytest

from tests.support.game_files import take_on


@pytest.mark.parametrize(
    ("command", "option"), [("zebra fight", "opponent"), ("battle start", "opponents")]
)
async def test_a_cards_buttons_do_not_tell_what_an_npc_lacks(crew, command, option):
    await crew.sheet("Ogre", "Strength 9")
    await crew.introduce("Ogre")
    has, lacks = [
        await crew.ann.opens(command, mastery=stat, **{option: "Ogre"})
        for stat in ("Strength", "Dexterity")
    ]
    assert "Ogre has no Dexterity" in await crew.gm.do("pending")
    assert has.buttons == lacks.buttons


@pytest.fixture
async def scoundrels(table):
    await take_on(table, "blades")
    for name, player in {"Ann": table.ann, "Bo": table.bo, "Cy": table.cy}.items():
        await table.sheet(name, "Prowl 2", player, system="any")
    return table


async def set_up(person, card, menu, *labels):
    """Pick from a menu, on whichever page it is."""
    panel = await person.reach(card, "Set up…")
    while menu not in panel.note.controls:
        panel = await person.press(panel, "More ▶")
    return await person.choose(panel, menu, *labels)


@pytest.mark.parametrize("rule_first", [False, True])
async def test_picking_a_leader_makes_nobody_pay_for_help(scoundrels, rule_first):
    gm = scoundrels.gm
    typed = await gm.opens("call", roll="Prowl", leader="Ann")
    card = await gm.opens("call", roll="Prowl")
    if rule_first:
        await set_up(gm, card, "Rule…", "help")
    await set_up(gm, card, "Leader…", "Ann")
    assert "Stress" not in card
    assert card.text == typed.text.replace("#1", "#2")


async def test_members_whom_a_gm_named_stay_to_help(scoundrels):
    card = await scoundrels.gm.opens("call", roll="Prowl", members="Ann, Bo")
    await set_up(scoundrels.gm, card, "Leader…", "Ann")
    assert "Bo gives" in card


async def test_a_player_can_pick_help_and_offers_only_their_own(scoundrels):
    ann = scoundrels.ann
    typed = await ann.opens("call", roll="Prowl", rule="help")
    card = await ann.opens("call", roll="Prowl")
    await set_up(ann, card, "Rule…", "help")
    assert card.text == typed.text.replace("#1", "#2")


async def test_everyone_from_a_menu_is_read_anew_by_a_saved_action(crew):
    card = await crew.gm.opens("zebra cumulated", mastery="Strength", difficulty=8)
    await set_up(crew.gm, card, "Add members…", "Everyone")
    await crew.gm.do("action save", name="Heave", action="1")
    await crew.sheet("Dee", "Strength 4", crew.person("dee"))
    assert "Dee" in await crew.gm.opens("action open", name="Heave")


@pytest.mark.parametrize("command", ["battle start", "zebra melee"])
async def test_weapons_picked_before_the_fighters_arm_them_as_if_all_were_typed(crew, command):
    gm, guards = crew.gm, "Guard x2 (Dexterity 5, Katana)"
    await gm.do("weapon wield", name="Dagger", members="Alberto")
    arms = {"mastery": "Dexterity", "weapon": "Sabre", "opponent_weapon": "Dagger"}
    card = await gm.opens(command, **arms)
    panel = await set_up(gm, card, "Add members…", "Alberto")
    await gm.fill(await gm.press(panel, "Members by name…"), opponents=guards)
    await gm.react(card)
    assert "Sabre" in await crew.shown("Alberto")
    assert "Katana" in await crew.shown("Guard 1")
