"""Where the menus that set a card up meet secrets, saved actions, helpers and odd names."""

import pytest

from rules.names import fold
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
    assert "has no Dexterity" not in await crew.ann.manage(lacks, "Set up…")
    assert "has no Dexterity" in await crew.gm.manage(lacks, "Set up…")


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


def choices(answer, menu):
    return [option["label"] for option in answer.note.controls[menu]["options"]]


async def test_a_pick_asks_before_it_drops_what_was_typed(crew):
    gm = crew.gm
    card = await gm.opens("zebra cumulated", members="Alberto", mastery="Strength + 2")
    asked = await set_up(gm, card, "Mastery…", "Dexterity")
    assert "“Dexterity” would replace all of “Strength + 2”" in asked
    assert "Mastery: Strength + 2" in card
    panel = await gm.press(asked, "Replace it")
    assert "Set up Cumulated action #1 · Dexterity" in panel
    assert "#1 · Nerve" in await gm.choose(panel, "Mastery…", "Nerve")


@pytest.mark.parametrize("language", ["en", "fr"])
async def test_stats_are_in_the_order_that_their_menus_are_called_after(table, language):
    await take_on(table, "dnd5e")
    await table.gm.do("campaign set", setting="language", value=language)
    opened = await table.gm.do("call")
    menus = [label for label in opened.note.controls if " – " in label]
    listed = [fold(stat) for menu in menus for stat in choices(opened, menu)]
    assert len(listed) == 33
    assert listed == sorted(listed)


async def test_a_fight_is_set_up_against_a_stand_in_or_an_npc_who_is_known(crew):
    opened = await crew.gm.do("zebra fight", character="Alberto", mastery="Dexterity")
    await crew.gm.fill(await crew.gm.press(opened, "Fighters…"), opponent="Guard (Dexterity 5)")
    assert "Alberto against Guard" in opened.card

    await crew.sheet("Kraken", "Dexterity 9")
    opened = await crew.ann.do("zebra fight", mastery="Dexterity")
    assert choices(opened, "Opponent…") == ["Alberto", "Berthomeu", "Brilliantine", "Guard"]
    await crew.ann.choose(opened, "Opponent…", "Guard")
    assert "The numbers are hidden" in opened.card


@pytest.fixture
async def sea(table):
    await table.sheet("Ann", "Seamanship 5", table.ann, system="seas")
    await table.gm.do("fleet create", name="Convoy", admiral="Ann", ships="Gull", port="Lohwand")
    return table


async def test_a_route_has_the_very_zones_that_were_picked(sea):
    route = ["Ash -> Bay", "Bay (north", "Cape :)"]
    for name in route:
        await sea.gm.do("zone set", name=name, rating=1)
    opened = await sea.gm.do("seas sail")
    for name in route:
        await sea.gm.choose(opened, "Add a zone to the route…", f"{name} · Peril 1")
    assert (await sea.gm.press(opened, "Course…")).form["route"] == ", ".join(route)


async def test_the_menus_say_why_a_card_has_become_secret(sea):
    await sea.gm.do("zone set", name="Deep", rating=1)
    await sea.gm.do("seas sail", route="Deep", destination="Lair", secret=True, now=True)
    opened = await sea.gm.do("seas sail")
    assert "last voyage, #1, is secret" in opened.note
    assert "Reveal would show both" in opened.note


async def test_a_correction_waits_for_nobodys_dice(crew):
    card = await crew.gm.opens(
        "zebra lead", leader="Brilliantine", members="Alberto, Berthomeu", mastery="Strength"
    )
    await crew.ann.press(card, "Roll")
    assert "has not rolled" in card
    await crew.gm.react(card)
    correction = (await crew.gm.manage(card, "Correct")).card
    assert "has not rolled" not in correction
    await crew.gm.react(correction)
    again = (await crew.gm.press(correction, "Go again")).card
    await crew.ann.press(again, "Roll")
    assert "has not rolled" in again


@pytest.mark.parametrize("command", ["zebra cumulated", "zebra melee", "battle start"])
async def test_a_newcomer_who_joins_before_the_formula_is_picked_gives_their_stats(table, command):
    card = await table.gm.opens(command)
    form = await table.ann.press(card, "Join")
    assert "Strength: " in form.form[":stats"]
    await table.ann.fill(form, {":name": "Ann", ":stats": "Strength: 6\nNerve: "})
    await set_up(table.gm, card, "Mastery…", "Strength")
    assert "Mastery: Strength" in card


async def test_a_saved_action_is_not_taken_for_another_of_its_kind_that_was_just_opened(crew):
    gm = crew.gm
    for number, stat in enumerate(("Strength", "Dexterity"), 1):
        await gm.do("zebra cumulated", members="Alberto", mastery=stat, difficulty=9, now=True)
        await gm.do("action save", name=stat, action=str(number))
    panel = await gm.opens("play")
    first, second = [await gm.press(panel, "Group action…") for _ in range(2)]
    assert "#3 · Strength" in await gm.choose(first, "Saved actions", "Strength")
    assert "#4 · Dexterity" in await gm.choose(second, "Saved actions", "Dexterity")


async def test_a_leader_who_is_picked_before_a_groups_rule_leads_everyone(scoundrels):
    gm = scoundrels.gm
    typed = await gm.opens("call", roll="Prowl", leader="Ann", rule="best")
    card = await gm.opens("call", roll="Prowl")
    await set_up(gm, card, "Leader…", "Ann")
    await set_up(gm, card, "Rule…", "best")
    assert "Cy" in card
    assert card.text == typed.text.replace("#1", "#2")


async def test_the_panel_says_which_menu_is_which_once_they_show_their_picks(crew):
    opened = await crew.gm.do("zebra fight", weapon="Sabre")
    await crew.gm.choose(opened, "Opponent…", "Alberto")
    panel = await crew.gm.choose(opened, "Character…", "Berthomeu")
    assert "Opponent: Alberto · Character: Berthomeu · Weapon: Sabre" in panel
