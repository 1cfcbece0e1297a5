"""A first evening, in which nobody has a sheet or knows a command."""

import pytest

from tests.bot.features.play.test_panel import BUTTONS, panel_of
from tests.support.games import needs

POST = "Post a panel to play from"
SWORD = {"name": "sword", "dice": "1d20+5", "damage": "1d8+3"}


async def opened(table, game, kind):
    panel = await panel_of(table, game)
    return await table.gm.press(await table.gm.press(panel, "Group action…"), kind)


def listed(answer, menu):
    return {
        each["label"]: each.get("description") for each in answer.note.controls[menu]["options"]
    }


@pytest.mark.parametrize("game", ["bind", "blades"])
async def test_choosing_the_game_by_command_offers_the_panel(table, game):
    needs("bind", "any")
    chosen = await table.gm.do("campaign game", name=game)
    if game == "blades":
        chosen = await table.gm.press(chosen, "Play it")
    panel = (await table.ann.press(chosen.card, POST)).posts[-1]
    assert not panel.private
    assert panel.buttons == BUTTONS
    assert ":stats" in (await table.ann.press(panel, "Roll…")).form


async def test_choosing_it_under_help_does_so_too(table):
    needs("bind")
    chosen = await table.gm.choose(await table.gm.do("help"), "Which game do you play?", "BIND")
    assert (await table.gm.press(chosen, POST)).card.buttons == BUTTONS


async def test_set_up_says_why_it_has_no_menu_of_leaders(table):
    menus = await opened(table, "zebra", "Strategic action")
    assert "Leader…" not in menus.note.controls
    assert "no character to pick yet" in menus.note
    await table.sheet("Pip", "Nerve 5", table.ann)
    again = await table.gm.press(menus.card, "Set up…")
    assert "Leader…" in again.note.controls
    assert "no character to pick" not in again


@pytest.mark.parametrize("kind", ["Battle", "Melee", "Fight", "Contest", "Cumulated action"])
async def test_set_up_does_not_send_anyone_to_itself(table, kind):
    menus = await opened(table, "zebra", kind)
    assert "⚠️" in menus.note
    assert "Press Set up" not in menus.note
    assert menus.note.text.count("Press Join") == menus.note.text.count("Press Join on the card")


async def test_a_calls_menus_are_in_order_and_explain_themselves(table):
    menus = await opened(table, "dnd5e", "Call")
    rolls = [menu for menu in menus.note.controls if menu.startswith("Stat")]
    stats = [stat.lower() for menu in rolls for stat in listed(menus, menu)]
    assert "strength" in stats
    assert stats == sorted(stats)
    rules = listed(menus, "Rule…")
    assert all(rules.values())
    assert rules["order"] == "A turn order, for a fight"
    assert "Under Roll…: Target, Bands" in menus.note


async def test_a_battle_waits_for_a_player_who_lacks_its_stat(table):
    menus = await opened(table, "zebra", "Battle")
    card = menus.card
    await table.sheet("Pip", "Nerve 5", table.ann)
    await table.gm.choose(menus, "Add members…", "Everyone")
    assert "Pip" in card.text.splitlines()
    await table.gm.choose(menus, "Mastery…", "Dexterity")
    await table.gm.adjust(card, "Members by name…", opponents="Guard x2 (Dexterity 5)")
    assert "Pip has no Dexterity" in card
    assert "cannot confirm" in await table.gm.react(card)
    await table.ann.do("sheet set", stats="Dexterity 6")
    assert "1 against 2" in card
    assert "has no Dexterity" not in card


async def test_what_an_npc_lacks_is_told_to_the_gm_alone(table):
    await table.sheet("Pip", "Dexterity 6", table.ann)
    card = await table.gm.opens("battle start", members="Pip", mastery="Dexterity")
    for typed, told in [("Guard x2 (Nerve 5)", "has no Dexterity"), ("Guard x2", "in brackets")]:
        refused = await table.gm.adjust(card, "Members by name…", opponents=typed)
        assert told in refused.note
        assert "Guard" not in card


@pytest.fixture
async def order(table):
    """Rook, and then two goblins, from the panel."""
    panel = await panel_of(table, "dnd5e")
    form = await table.ann.press(panel, "My sheet")
    await table.ann.fill(form, {":name": "Rook", ":stats": "Dexterity 12, AC 15, HP 14"})
    kinds = await table.gm.press(panel, "Group action…")
    card = (await table.gm.press(kinds, "Turn order")).card
    await table.gm.adjust(card, "Members by name…", members="Goblin x2 (AC 13, HP 7)")
    table.dice(15, 9, 4)
    await table.gm.react(card)
    return card


async def new_macro(person, order):
    return await person.press(await person.press(order, "Act…"), "New macro…")


async def test_a_fight_is_played_from_the_panel_with_no_command(table, order):
    assert "Rook (16) · Goblin 1 (9) · Goblin 2 (4)" in order
    acts = await table.ann.fill(await new_macro(table.ann, order), SWORD)
    table.dice(8, 2)
    attack = await table.ann.press(await table.ann.press(acts, "sword"), "Goblin 2")
    assert "Hit for 5" in attack.card


async def test_in_a_game_with_no_initiative_the_turn_order_asks_what_to_roll(table):
    menus = await opened(table, "pf2e", "Turn order")
    assert "Still to be set up: Roll" in menus.card
    rules = menus.note.controls["Rule…"]["options"]
    assert [rule["label"] for rule in rules if rule.get("default")] == ["order"]


async def test_one_form_arms_a_whole_squad_and_one_undo_disarms_it(table, order):
    order = (await table.gm.press(order, "Next")).posts[-1]
    await table.gm.fill(await new_macro(table.gm, order), SWORD)
    order = (await table.gm.press(order, "Next")).posts[-1]
    acts = await table.gm.press(order, "Act…")
    assert "Goblin 2" in acts
    assert "sword" in acts.note.buttons
    assert "sword" not in await table.ann.do("macro list")
    await table.gm.do("undo", action=list(table.labels().values())[-1])
    assert "Goblin 2 has no macros" in await table.gm.press(order, "Act…")


async def test_a_macro_that_is_sent_after_the_turn_is_kept(table, order):
    form = await new_macro(table.ann, order)
    await table.gm.press(order, "Next")
    assert "sword is saved" in await table.ann.fill(form, SWORD)
    assert "1d8+3" in await table.ann.do("macro list")


async def test_a_macro_is_refused_for_bad_dice_or_a_sheet_that_was_given_away(table, order):
    form = await new_macro(table.ann, order)
    assert "Try again" in (await table.ann.fill(form, SWORD, dice="1d20+")).note.buttons
    form = await new_macro(table.ann, order)
    await table.gm.do("sheet give", character="Rook", player=table.bo)
    assert "Only a GM may change Rook" in await table.ann.fill(form, SWORD)
    assert "sword" not in await table.bo.do("macro list")


async def test_a_call_to_a_table_with_no_sheets_is_not_ended_by_the_first_to_roll(table):
    await panel_of(table, "dnd5e")
    card = await table.gm.opens("call", roll="Perception", target="12")
    table.dice(15, 3)
    for player, name in [(table.ann, "Rook"), (table.bo, "Wren")]:
        await player.fill(await player.press(card, "Roll"), {":name": name, "Wisdom": "10"})
        assert "Waiting for the GM's ✅" in card
    await table.gm.react(card)
    assert "1 of 2" in card

    again = (await table.gm.press(card, "Go again")).posts[-1]
    await table.ann.press(again, "Roll")
    await table.bo.press(again, "Roll")
    assert "Done by bo" in again
