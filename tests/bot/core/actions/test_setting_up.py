"""Cards that open with no options, and are set up from menus."""

import pytest

from bot.core.actions.kind import kinds
from tests.bot.games.zebra.test_stored_rounds import press_old
from tests.support.game_files import take_on
from tests.support.games import REGISTRY


def choices(answer, menu):
    return [option["label"] for option in answer.note.controls[menu]["options"]]


def ticked(answer, menu):
    options = answer.note.controls[menu]["options"]
    return [option["label"] for option in options if option.get("default")]


@pytest.fixture
async def bind(table):
    await table.sheet("Ann", "Dexterity 2, Stealth 1, Strength 0", table.ann, system="bind")
    await table.sheet("Bo", "Dexterity 0, Stealth 1, Strength 3", table.bo, system="bind")
    return table


@pytest.fixture
async def sea(table):
    await table.sheet("Ann", "Seamanship 5", table.ann, system="seas")
    await table.gm.do("zone set", name="Strait", rating=2)
    await table.gm.do("zone set", name="Reef", rating=3, borders="Strait")
    await table.gm.do("zone set", name="Deep", rating=1, borders="Reef")
    await table.gm.do("fleet create", name="Convoy", admiral="Ann", ships="Gull", port="Lohwand")
    await table.gm.do("fleet create", name="Ghosts", admiral="Ann", ships="Wraith", port="Lohwand")
    return table


async def test_only_a_command_that_rolls_at_once_needs_an_option(table):
    at_once = {"zebra check", "bind check", "synergy check", "seas fate"}
    opening = {
        command.qualified_name: [option.name for option in command.parameters if option.required]
        for cog in table.env.bot.cogs.values()
        for command in cog.walk_app_commands()
        if "rolled" in {option.name for option in getattr(command, "parameters", ())}
    }
    needing = {name for name, required in opening.items() if required}
    assert needing == at_once | {"roll", "action open"}
    assert len(opening) >= sum(kind.has_menus() for kind in kinds(REGISTRY).values())


@pytest.mark.parametrize(
    ("command", "lacks"),
    [
        ("zebra fight", ["Opponent and Character"]),
        ("zebra melee", ["Nobody has joined", "no opponent yet"]),
        ("zebra contest", ["set up: Mastery", "Nobody has joined", "no opponent yet"]),
        ("battle start", ["It takes two sides"]),
        ("bind group", ["set up: Score", "Nobody has joined"]),
        ("bind team", ["set up: Score", "Nobody has joined"]),
        ("call", ["set up: Roll", "Nobody has joined"]),
    ],
)
async def test_a_bare_card_tells_all_that_it_lacks_and_cannot_be_confirmed(table, command, lacks):
    opened = await table.gm.do(command)
    assert not opened.text.startswith("⚠️"), opened
    for told in (opened.card, opened.note):
        assert all(words in told for words in lacks), told
    assert opened.card.controls["Confirm"]["disabled"]
    assert lacks[0] in await table.gm.react(opened.card)
    await table.refuses(table.gm.do(command, now=True), lacks[0])


async def test_a_group_roll_from_menus_is_the_one_that_would_be_typed(bind):
    typed = await bind.gm.opens("bind group", members="everyone", score="Dexterity + Stealth")
    opened = await bind.gm.do("bind group")
    panel = await bind.gm.choose(opened, "Add members…", "Everyone")
    panel = await bind.gm.choose(panel, "Score…", "Dexterity", "Stealth")
    assert ticked(panel, "Score…") == ["Dexterity", "Stealth"]
    assert "Nothing is missing" in panel.note
    assert "Group roll #2 · Dexterity + Stealth against 7" in opened.card
    assert opened.card.text.replace("#2", "#1") == typed.text
    assert "Set up…" not in opened.card.controls

    await bind.gm.choose(panel, "Score…", "Strength")
    assert "Strength against 7" in opened.card


async def test_a_card_half_set_up_outlasts_a_restart_an_export_and_saving(bind):
    opened = await bind.gm.do("bind team")
    await bind.ann.press(opened.card, "Join")
    await bind.gm.do("action save", name="Heave", action="1")
    await bind.restart()
    assert "set up: Score" in (await bind.gm.do("action open", name="Heave")).note
    panel = await bind.gm.press(opened.card, "Set up…")
    await bind.gm.choose(panel, "Score…", "Dexterity")
    bind.dice(3, 3)
    await bind.gm.react(opened.card)
    assert "Success" in opened.card  # 3 + 3 + 2 beats 7.


async def test_only_the_opener_or_a_gm_sets_a_card_up_and_a_gms_pick_stands(bind):
    opened = await bind.ann.do("bind group")
    await bind.refuses(bind.bo.press(opened.card, "Set up…"), "Only a GM may manage")
    await bind.gm.choose(await bind.gm.press(opened.card, "Set up…"), "Score…", "Strength")
    await bind.refuses(bind.ann.choose(opened, "Score…", "Dexterity"), "since a GM set it")
    assert "Score…" not in (await bind.ann.manage(opened.card, "Set up…")).note.controls


async def test_a_players_menus_name_no_npc_and_none_of_their_stats(crew):
    await crew.sheet("Kraken", "Strength 9, Tentacles 8")
    opened = await crew.ann.do("zebra fight")
    assert choices(opened, "Opponent…") == ["Alberto", "Berthomeu", "Brilliantine"]
    assert "Tentacles" not in choices(opened, "Mastery…")
    assert "Kraken" in choices(await crew.gm.press(opened.card, "Set up…"), "Opponent…")


async def test_nobody_rolls_on_a_call_until_it_says_what_is_rolled(table):
    await take_on(table, "dnd5e")
    await table.sheet("Rook", "Dexterity 16", table.ann)
    opened = await table.gm.do("call", target="13")
    assert "Roll" not in opened.card.controls
    menu = next(
        label
        for label, control in opened.note.controls.items()
        if "Stealth" in [option["label"] for option in control.get("options", ())]
    )
    await table.gm.choose(opened, menu, "Stealth")
    assert "Call #1 · Stealth against 13" in opened.card
    table.dice(10)
    await table.ann.press(opened.card, "Roll")
    assert "Rook: 13 · Success" in opened.card


async def test_a_formula_keeps_what_was_picked_in_its_other_menus(bind):
    await bind.gm.do(
        "sheet set",
        character="Ann",
        stats=", ".join(f'"Zeal{x}" 1' for x in "abcdefghijklmnopqrstuvwxyz"),
    )
    opened = await bind.gm.do("bind group", members="Ann")
    first, *_, last = (label for label in opened.note.controls if label.startswith("Score ("))
    panel = await bind.gm.choose(opened, first, "Dexterity")
    asked = await bind.gm.choose(panel, last, "Zealz")
    assert asked.note.buttons == ["Dexterity + Zealz", "Zealz"]
    panel = await bind.gm.press(asked, "Dexterity + Zealz")
    assert "Dexterity + Zealz against 7" in opened.card
    await bind.gm.choose(panel, first, "Charisma")
    assert "Zealz + Charisma against 7" in opened.card


async def test_a_route_is_picked_zone_by_zone_along_the_borders(sea):
    opened = await sea.gm.do("seas sail")
    assert "set up: Fleet and Route" in opened.card
    add = "Add a zone to the route…"
    panel = await sea.gm.choose(opened, "Fleet…", "Convoy")
    panel = await sea.gm.choose(panel, add, *(it for it in choices(panel, add) if "Strait" in it))
    back, reef, strait = choices(panel, add)
    assert (back, reef[:4], strait[:6]) == ("Take back Strait", "Reef", "Strait")
    panel = await sea.gm.choose(panel, add, reef)
    assert "Voyage #1 · Convoy to Reef" in opened.card
    typed = await sea.gm.opens("seas sail", fleet="Convoy", route="Strait, Reef")
    assert opened.card.text == typed.text.replace("#2", "#1")
    panel = await sea.gm.choose(panel, add, "Take back Reef")
    await sea.gm.choose(panel, add, "Take back Strait")
    assert "set up: Route" in opened.card


async def test_picking_a_fleet_that_sailed_in_secret_makes_the_card_secret(sea):
    await sea.gm.do(
        "seas sail", fleet="Ghosts", route="Deep", destination="Lair", secret=True, now=True
    )
    opened = await sea.gm.do("seas sail", route="Deep")
    await sea.gm.choose(opened, "Fleet…", "Ghosts")
    assert opened.card.text.startswith("Secret action #2")
    assert "Lair" not in opened.card


async def test_a_synergy_action_takes_the_only_group_and_waits_for_its_difficulty(table):
    await table.sheet("Ada", "Cooking Expert 5", table.ann, system="synergy")
    await table.sheet("Bo", "Cooking Good 3", table.bo, system="synergy")
    await table.gm.do("synergy form", name="Kitchen", skill="Cooking", assist="Ada, Bo")
    opened = await table.gm.do("synergy act")
    await table.gm.fill(await table.gm.press(opened, "Numbers…"), dl="3")
    assert "Synergy action #1 · Cooking against 3" in opened.card
    await table.gm.do("synergy form", name="Cellar", skill="Cooking")
    other = await table.gm.do("synergy act")
    assert "set up: Group" in other.card
    assert "needs a difficulty" in other.card
    assert choices(other, "Group…") == ["Cellar", "Kitchen"]


async def test_a_battle_made_up_in_steps_has_the_targets_of_one_that_is_typed_whole(crew):
    sailors, guards = "Sailor x2 (Dexterity 5)", "Guard x4 (Dexterity 5)"
    typed = await crew.gm.opens(
        "battle start",
        members=f"Alberto, Berthomeu, {sailors}",
        opponents=guards,
        mastery="Dexterity",
    )
    opened = await crew.gm.do("battle start")
    assert "Nobody is left" not in opened.card
    panel = await crew.gm.choose(opened, "Add members…", "Alberto", "Berthomeu")
    panel = await crew.gm.choose(panel, "Mastery…", "Dexterity")
    panel = await crew.gm.fill(await crew.gm.press(panel, "Members by name…"), opponents=guards)
    await crew.gm.fill(await crew.gm.press(panel, "Members by name…"), members=sailors)
    assert "Guard ×4 on Alberto, Berthomeu and Sailor ×2" in opened.card
    assert opened.card.text == typed.text.replace("#1", "#2")


async def test_a_battles_footer_drops_a_weapon_that_not_all_of_its_side_hold(crew):
    card = await crew.gm.opens(
        "battle start",
        members="Alberto, Berthomeu",
        opponents="Guard x2 (Dexterity 5)",
        mastery="Dexterity",
        weapon="Sabre",
        opponent_weapon="Dagger",
    )
    assert "Weapon: Sabre" in card
    await crew.ann.do("battle move", move="attack", weapon="Katana")
    assert "Sabre" not in card
    assert "Opponent's weapon: Dagger" in card


async def test_a_roll_button_that_is_left_over_rolls_nothing_on_a_card_with_a_blank(crew):
    await crew.gm.do("zebra strategic", members="Alberto")
    refused = await press_old(crew, "call-roll", 1)
    assert "not set up yet" in refused


async def test_join_and_leave_work_on_a_card_that_was_posted_with_them(crew):
    await crew.sheet("Mate", "Cleverness 5, Nerve 5", crew.gm)
    card = await crew.gm.opens("zebra coordinated", members="Alberto")
    assert {"Join", "Leave"}.isdisjoint(card.buttons)
    await press_old(crew, "join", 1)
    assert "Mate" in card
    await press_old(crew, "leave", 1)
    assert "Mate" not in card


async def test_a_secret_cards_title_does_not_say_what_is_rolled(bind):
    card = await bind.gm.opens("bind group", members="Ann", score="Stealth", tn=11, secret=True)
    assert card.message.embeds[0].title == "Secret action #1"
