"""/play: the panel, its rolls and its sheets."""

import discord
import pytest

from bot.core import known_games
from tests.support import game_files
from tests.support.english import english_in
from tests.support.game_files import take_on
from tests.support.games import REGISTRY, needs
from tests.support.table import posts

BUTTONS = ["Roll…", "My sheet", "Open cards", "Group action…"]
GAMES = {game.key: game for game in known_games.every(REGISTRY)}
WHICH_GAME = "Which game do you play?"


async def panel_of(table, game=None):
    if game:
        needs(GAMES[game].system.TAG)
        choose = take_on if GAMES[game].text else game_files.offered
        await choose(table, game)
    return await table.ann.opens("play")


async def offered(person, answer):
    """The labels of the blue buttons and of every menu's choices, on all pages."""
    labels = []
    while True:
        for label, control in answer.note.controls.items():
            if control.get("style") == discord.ButtonStyle.primary.value:
                labels.append(label)
            labels += (option["label"] for option in control.get("options", ()))
        if "More ▶" not in answer.note.controls:
            return labels
        answer = await person.press(answer, "More ▶")


async def twice(person, note, label):
    """Two presses on a private message, the second made before the first has redrawn it."""
    before = note.stored.components
    await person.press(note, label)
    note.stored.components = before
    await person.press(note, label)


def cards(table):
    return table.sql("SELECT count(*) FROM actions")[0][0]


async def test_a_roll_is_two_taps_and_the_next_is_one(table):
    panel = await panel_of(table, "any")
    assert list(panel.controls) == BUTTONS
    await table.sheet("Rook", "Perception 3, Stealth -1", table.ann)
    await table.ann.do("macro save", name="axe", dice="1d12+2")
    picker = await table.ann.press(panel, "Roll…")
    assert await offered(table.ann, picker) == ["axe", "Perception", "Stealth"]
    table.dice(10, 7, 4, 15)
    assert "13 Perception" in (await table.ann.press(picker, "Perception")).card
    assert "9 axe" in (await table.ann.press(picker, "axe")).card
    await table.ann.press(picker, "Advantage")
    assert "14 Stealth" in (await table.ann.press(picker, "Stealth")).card
    assert list(panel.controls) == BUTTONS


async def test_two_presses_at_once_roll_once(table):
    panel = await panel_of(table, "any")
    await table.sheet("Rook", "Perception 3", table.ann)
    await twice(table.ann, (await table.ann.press(panel, "Roll…")).note, "Perception")
    assert cards(table) == 1


@pytest.mark.parametrize("game", GAMES)
async def test_a_newcomer_fills_in_one_form_and_rolls_in_every_game(table, game):
    panel = await panel_of(table, game)
    form = await table.ann.press(panel, "Roll…")
    value = {"cepheus": 9, "coc7": 50, "dnd5e": 14, "savage": 6}.get(game, 3)
    lines = [f"{line}{value}" for line in form.form[":stats"].splitlines()]
    stats = "\n".join(lines) or ("Cooking Good 5" if game == "synergy" else "Luck 2")
    picker = await table.ann.fill(form, {":name": "Pip", ":stats": stats})
    assert "Pip What do you roll?" in picker, picker
    stat = next(iter(picker.note.controls))
    rolled = await table.ann.press(picker, stat)
    if game == "synergy":
        rolled = await table.ann.fill(rolled, target="3")
    assert stat in rolled.card
    assert "Pip" in rolled.card
    assert "Pip" in await table.ann.press(panel, "My sheet")


async def test_my_sheet_makes_one_and_a_refused_form_keeps_what_was_typed(table):
    panel = await panel_of(table, "bind")
    form = await table.ann.press(panel, "My sheet")
    typed = {":name": "Pip", ":stats": "Strength: lots"}
    refused = await table.refuses(table.ann.fill(form, typed), "Strength")
    again = await table.ann.press(refused, "Try again")
    assert again.form == typed
    sheet = await table.ann.fill(again, {":stats": "Strength: 2"})
    assert "Strength 2" in sheet.note
    assert "Edit…" in sheet.note.controls


async def test_a_stat_that_a_roll_rests_on_is_asked_for(table):
    panel = await panel_of(table, "dnd5e")
    await table.sheet("Rook", "STR 16", table.ann)
    form = await table.ann.choose(await table.ann.press(panel, "Roll…"), "More…", "Stealth")
    assert "Dexterity" in form.form
    table.dice(10)
    assert "12 Stealth" in (await table.ann.fill(form, Dexterity="14")).card


async def test_other_dice_may_be_typed(table):
    panel = await panel_of(table, "any")
    await table.sheet("Rook", "Luck 2", table.ann)
    form = await table.ann.press(await table.ann.press(panel, "Roll…"), "Other dice…")
    table.dice(3, 4)
    assert "Success: 9" in (await table.ann.fill(form, dice="2d6 + Luck", target="9")).card


async def test_every_one_of_many_macros_and_stats_can_be_reached(table):
    panel = await panel_of(table, "any")
    stats = [f"Lore {first}{second}" for first in "abcdef" for second in "abcdefghijklmnopqrst"]
    await table.sheet("Rook", ", ".join(f"{stat} 1" for stat in stats), table.ann)
    await table.ann.do("macro save", name="axe", dice="1d12")
    picker = await table.ann.press(panel, "Roll…")
    assert await offered(table.ann, picker) == ["axe", *stats]
    table.dice(10)
    last_menu = list(picker.note.controls)[-1]
    assert "11 Lore ft" in (await table.ann.choose(picker, last_menu, "Lore ft")).card

    rest = await table.ann.choose(await table.ann.press(panel, "My sheet"), "Roll…", "More…")
    assert await offered(table.ann, rest) == ["axe", *stats]


async def test_act_reaches_every_macro_too(table):
    await panel_of(table, "any")
    await table.sheet("Rook", "Luck 1", table.ann)
    names = [f"spell {first}{second}" for first in "abcdefg" for second in "abcdefghi"]
    for name in names:
        await table.ann.do("macro save", name=name, dice="1d6")
    order = await table.gm.opens("call", roll="1d20", rule="order", members="Rook", now=True)
    assert await offered(table.ann, await table.ann.press(order, "Act…")) == names[10:]


async def test_a_player_changes_character_and_is_offered_only_their_own(table):
    panel = await panel_of(table, "any")
    await table.sheet("Ogre", "Rage 9")
    await table.sheet("Wren", "Luck 1", table.bo)
    for name in ("Pip", "Rook"):
        await table.sheet(name, "Luck 2", table.ann)
    choice = await table.ann.press(await table.ann.press(panel, "My sheet"), "Another character…")
    assert await offered(table.ann, choice) == ["Rook", "Pip"]
    await table.ann.press(choice, "Pip")
    picker = await table.ann.press(panel, "Roll…")
    assert "Pip" in picker
    assert await offered(table.ann, picker) == ["Luck"]


async def test_a_gm_with_no_sheet_rolls_for_an_npc_or_for_nobody(table):
    panel = await panel_of(table, "any")
    await table.sheet("Ogre", "Rage 9")
    await table.gm.do("macro save", name="weather", dice="1d6", shared=True)
    picker = await table.gm.press(await table.gm.press(panel, "Roll…"), "Ogre")
    table.dice(2, 5)
    assert "11 Rage" in (await table.gm.press(picker, "Rage")).card
    picker = await table.gm.press(await table.gm.press(panel, "Roll…"), "No character")
    assert "5 weather" in (await table.gm.press(picker, "weather")).card


async def test_a_former_gms_menus_give_nothing_away(table):
    panel = await panel_of(table, "any")
    await table.sheet("Ogre", "Rage 9")
    await table.introduce("Ogre")
    await table.gm.do("campaign gm", user=table.ann)
    sheets = await table.ann.press(panel, "My sheet")
    rolls = await table.ann.press(await table.ann.press(panel, "Roll…"), "Ogre")
    await table.gm.do("campaign gm", user=table.ann, remove=True)
    await table.refuses(table.ann.press(sheets, "Ogre"), "Only a GM")
    for label in ("Rage", "Advantage"):
        await table.refuses(table.ann.press(rolls, label), "Only a GM")


async def test_open_cards_keeps_a_secret(table):
    panel = await panel_of(table, "any")
    await table.sheet("Rook", "Luck 2", table.ann)
    await table.gm.do("call", roll="Luck", task="Spot the assassin", secret=True)
    await table.gm.do("call", roll="Luck", task="Win at dice")
    listed = (await table.ann.press(panel, "Open cards")).note
    assert "Win at dice" in listed
    assert "assassin" not in listed


async def test_after_a_change_of_game_the_old_sheet_plays_until_there_is_a_new_one(table):
    panel = await panel_of(table, "zebra")
    await table.sheet("Berthomeu", "Nerve 6", table.ann)
    await panel_of(table, "bind")
    picker = await table.ann.press(panel, "Roll…")
    assert "Berthomeu is from another game. For BIND" in picker
    choice = await table.ann.press(picker, "Another character…")
    form = await table.ann.press(choice, "New character…")
    await table.ann.fill(form, {":name": "Scout", ":stats": "Wits 1"})
    assert await offered(table.ann, await table.ann.press(panel, "Roll…")) == ["Wits"]


async def test_it_outlives_a_restart_and_its_campaign(table):
    panel = await panel_of(table, "any")
    await table.sheet("Rook", "Luck 2", table.ann)
    export = await (await table.gm.do("campaign export")).note.file()
    await table.restart()
    assert "Rook" in await table.ann.press(panel, "My sheet")
    await table.gm.press(await table.gm.do("campaign delete"), "Delete it for good")
    assert ":name" in (await table.ann.press(panel, "My sheet")).form
    await table.gm.do("campaign import", file=("c.json", export))
    assert "Rook" in await table.ann.press(panel, "My sheet")
    await table.gm.do("campaign create", name="Tuesday")
    assert ":name" in (await table.ann.press(panel, "My sheet")).form


async def greeting_of(table):
    await table.env.bot.on_guild_join(table.env.bot.get_guild(table.guild.id))
    return posts(table.channel)[-1]


async def test_the_greeting_becomes_the_panel(table):
    needs("bind")
    greeting = await greeting_of(table)
    await table.refuses(table.ann.choose(greeting, WHICH_GAME, "BIND"), "Only a GM")
    assert list(greeting.controls) == [WHICH_GAME]
    await table.gm.choose(greeting, WHICH_GAME, "BIND")
    assert list(greeting.controls) == BUTTONS
    assert "Wits" in (await table.ann.press(greeting, "Roll…")).form[":stats"]


async def test_for_a_game_file_it_does_so_once_the_preview_is_accepted(table):
    needs("any")
    greeting = await greeting_of(table)
    await table.gm.press(await table.gm.choose(greeting, WHICH_GAME, "Fate"), "Cancel")
    assert list(greeting.controls) == [WHICH_GAME]
    preview = await table.gm.choose(greeting, WHICH_GAME, "Fate")
    await table.restart()
    await table.gm.press(preview, "Play it")
    assert list(greeting.controls) == BUTTONS


async def test_in_french(table):
    await panel_of(table, "bind")
    await table.gm.do("campaign set", setting="language", value="fr")
    panel = await table.ann.opens("play")
    form = await table.ann.press(panel, "Lancer…")
    picker = await table.ann.fill(form, {":name": "Pip", ":stats": "Force 2"})
    await table.ann.press(picker, "Force")
    await table.ann.press(picker, "Autre personnage…")
    for label in list(panel.controls)[1:]:
        await table.gm.press(panel, label)
    for post in (post for post in posts(table.channel) if post.id >= panel.id):
        assert not english_in("\n".join([post.raw, *post.controls]))
