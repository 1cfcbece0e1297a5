"""Attacks: /roll with at and damage, and Act… on a turn order."""

import re

import pytest

from tests.support.game_files import take_on
from tests.support.orders import Order

AXE = {"dice": "1d20+5", "damage": "1d12+3"}


async def ambushed(table, game="dnd5e", goblin="AC 15, HP 7/7"):
    if game:
        await take_on(table, game)
    strength = 16 if game == "dnd5e" else 3
    await table.sheet("Rook", f"Strength {strength}, AC 14, HP 20/20", table.ann, system="any")
    await table.sheet("Goblin", goblin, system="any")
    await table.introduce("Goblin")


async def attack(person, *faces, **options):
    person.table.dice(*faces)
    return await person.opens("roll", **AXE | {"at": "Goblin"} | options)


class TestTheWorkedExample:
    async def test_a_hit(self, table):
        await ambushed(table)
        card = await attack(table.gm, 10, 2)
        assert "Hit for 5" in card
        assert "hurt" in card
        assert "2/7" in await table.shown("Goblin")
        assert "55% to hit" in await table.gm.press(card, "Details")

    async def test_a_miss_rolls_no_more_dice(self, table):
        await ambushed(table)
        assert "Miss" in await attack(table.gm, 9, 12)
        assert list(table.chance.faces) == [12]
        assert "7/7" in await table.shown("Goblin")

    @pytest.mark.parametrize("armour", [15, 30])
    async def test_a_critical_hit(self, table, armour):
        await ambushed(table, goblin=f"AC {armour}, HP 7/7")
        assert "Critical hit for 6" in await attack(table.gm, rolled="20 2 1")
        assert "1/7" in await table.shown("Goblin")


@pytest.mark.parametrize(
    ("game", "options", "faces", "told", "left"),
    [
        ("pf2e", {}, (20, 2), "Critical hit for 10", 30),
        ("pf2e", {"dice": "1d20+10"}, (15, 4), "Critical hit for 14", 26),
        (None, {}, (20, 2), "Hit for 5", 35),
        (None, {}, (9,), "Miss", 40),
        ("dnd5e", {"dice": "1d20+30"}, (1,), "Miss", 40),
        ("dnd5e", {"dice": "1d20+5 adv"}, (3, 20, 2, 1), "Critical hit for 6", 34),
        ("dnd5e", {"dice": "2d20kh1+5"}, (3, 20, 2, 1), "Critical hit for 6", 34),
        ("dnd5e", {"dice": "1d20ro1+5"}, (1, 20, 2, 1), "Critical hit for 6", 34),
        ("dnd5e", {"dice": "1d20+5+1d4"}, (8, 2, 1), "Hit for 4", 36),
        ("dnd5e", {"damage": "2d6kh1+1"}, (20, 1, 4, 6, 2), "Critical hit for 11", 29),
        ("dnd5e", {"damage": "1d4-3"}, (15, 1), "Hit for 0", 40),
        ("dnd5e", {"damage": "4"}, (20,), "Critical hit for 4", 36),
        ("dnd5e", {"target": "17"}, (10,), "Miss", 40),
        ("dnd5e", {"times": 2}, (10, 2, 11, 3), "2 hits out of 2", 29),
        (
            "dnd5e",
            {"dice": "Strength + 2", "damage": "1d8 + Strength", "character": "Rook"},
            (10, 4),
            "Hit for 7",
            33,
        ),
    ],
)
async def test_what_it_deals(table, game, options, faces, told, left):
    await ambushed(table, game, "AC 15, HP 40/40")
    assert told in await attack(table.gm, *faces, **options)
    assert not table.chance.faces
    assert f"{left}/40" in await table.shown("Goblin")


async def test_french_names_with_no_file(table):
    await ambushed(table, None, "CA 15, PV 7/7")
    assert "down" in await attack(table.gm, 10, 12)
    assert "0/7" in await table.shown("Goblin")


async def test_each_target_has_a_roll_and_then_its_damage(table):
    await ambushed(table)
    card = await attack(table.gm, at="Goblin, Wolf (AC 13, HP 11/11), Rook", rolled="10 2 7 9 4")
    assert "2 hits out of 3" in card
    assert "HP 13/20" in card
    assert "11/11" in await table.shown("Wolf")


async def test_a_players_is_shown_at_once_and_lands_at_the_tick(table):
    await ambushed(table)
    card = await attack(table.ann, 10, 12)
    assert "Hit for 15" in card
    assert "down" not in card
    await table.refuses(table.ann.press(card, "Manage…"), "once anyone has rolled")
    await table.ann.react(card)
    assert "7/7" in await table.shown("Goblin")
    await table.restart()
    await table.gm.react(card)
    await table.gm.unreact(card)
    await table.gm.react(card)
    assert "Hit for 15" in card
    assert "down" in card
    await table.gm.do("undo")
    assert "7/7" in await table.shown("Goblin")


async def test_two_waiting_attacks_each_need_one_tick(table):
    await ambushed(table, goblin="AC 15, HP 30/30")
    for card in [await attack(table.ann, 10, 2), await attack(table.bo, 12, 4)]:
        await table.gm.react(card)
    assert "18/30" in await table.shown("Goblin")


async def test_a_players_miss_needs_no_tick(table):
    await ambushed(table)
    assert "Confirm" not in (await attack(table.ann, 9)).controls


@pytest.mark.parametrize("who", ["gm", "ann"])
@pytest.mark.parametrize(("said", "left"), [("Hit", "2/7"), ("Miss", "7/7")])
async def test_the_gm_is_asked_if_the_target_lacks_the_number(table, who, said, left):
    await ambushed(table, goblin="HP 7/7")
    card = await attack(getattr(table, who), 10, 2)
    assert "15 to hit" in card
    await table.gm.react(card)
    await table.refuses(table.ann.press(card, "Hit"), "Only a GM")
    assert "7/7" in await table.shown("Goblin")
    await table.gm.press(card, said)
    assert "Confirmed" in card
    assert left in await table.shown("Goblin")


async def test_a_natural_20_needs_no_number_and_pathfinder_asks_how_well(table):
    await ambushed(table, goblin="HP 40/40")
    assert "Critical hit for 6" in await attack(table.gm, 20, 2, 1)
    other = await table.another_server()
    await ambushed(other, "pf2e", "HP 40/40")
    card = await attack(other.gm, 10, 2)
    await other.gm.press(await other.gm.press(card, "Hit"), "Critical hit")
    assert "30/40" in await other.shown("Goblin")


@pytest.mark.parametrize(
    ("goblin", "choice", "left"),
    [("AC 15, Wounds 9/9", "Wounds", "4/9"), ("AC 15, HP 7", "Make HP a counter", "2/7")],
)
async def test_with_no_health_it_asks_which_counter(table, goblin, choice, left):
    await table.sheet("Goblin", goblin, system="any")
    card = await attack(table.gm, 10, 2)
    await table.gm.press(await table.gm.press(card, "Which counter…"), choice)
    assert left in await table.shown("Goblin")


async def test_correct_keeps_the_dice_for_another_number_or_another_target(table):
    await ambushed(table)
    await table.sheet("Wolf", "AC 13, HP 11/11")
    card = await attack(table.ann, 10, 2)
    await table.gm.react(card)
    second = (await table.gm.manage(card, "Correct")).card
    await table.gm.adjust(second, "Dice…", target="16")
    await table.gm.react(second)
    assert "Miss" in second
    assert "7/7" in await table.shown("Goblin")

    card = await attack(table.gm, 10, 2)
    second = (await table.gm.manage(card, "Correct")).card
    await table.gm.choose(await table.gm.press(second, "Manage…"), "Add targets…", "Wolf")
    await table.gm.choose(await table.gm.press(second, "Manage…"), "Remove…", "Goblin")
    await table.gm.react(second)
    assert "7/7" in await table.shown("Goblin")
    assert "6/11" in await table.shown("Wolf")


async def test_a_saved_attack_rolls_anew(table):
    await ambushed(table)
    await attack(table.gm, 10, 1)
    await table.gm.do("action save", name="Trap", action="1")
    table.dice(15, 12)
    assert "Hit for 15" in await table.gm.opens("action open", name="Trap", now=True)


async def test_the_card_follows_a_target_who_is_renamed_or_deleted(table):
    await ambushed(table)
    card = await attack(table.ann, 10, 2)
    await table.gm.do("sheet rename", character="Goblin", name="**Ann_** @everyone")
    assert "**Ann_** @everyone" in card
    answer = await table.gm.do("sheet delete", character="**Ann_**")
    if answer.text.startswith("⚠️"):
        await table.gm.press(answer, next(iter(answer.note.controls)))
    assert "no target" in card


async def test_an_open_attack_goes_out_and_comes_back(table):
    await ambushed(table)
    await attack(table.ann, 10, 2)
    data = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    await other.gm.do("campaign import", file=("campaign.json", data))
    await other.gm.do("confirm", action="1")
    assert "2/7" in await other.shown("Goblin")


async def test_500_targets(table):
    await take_on(table, "dnd5e")
    name = "G" * 60
    card = await attack(table.gm, at=f"{name} x500 (AC 1, HP 7/7)", damage="4")
    assert "out of 500" in card
    assert f"{name} 500" in await table.gm.all_pages(await table.gm.press(card, "Details"))


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"secret": True}, "always public"),
        ({"character": "Goblin"}, "Only a GM"),
        ({"at": "Goblin x9"}, "not in this scene"),
        ({"dice": "1d20+5 >= 12"}, "one target"),
        ({"dice": "1d20; 1d6; 1d8"}, "one roll, or that and its damage"),
        ({"damage": "1d6; 1d8"}, "Damage is one roll"),
        ({"damage": "1d6/0"}, "zero"),
        ({"rolled": "20 1 1"}, "Only a GM may type"),
    ],
)
async def test_refusals(table, options, why):
    await ambushed(table)
    await table.refuses(table.ann.do("roll", **AXE | {"at": "Goblin"} | options), why)


async def test_a_game_with_no_attacks_points_to_on_failure(table):
    await take_on(table, "blades")
    await table.sheet("Thug", "Prowl 1")
    await table.refuses(table.gm.do("roll", dice="2", at="Thug"), "on_failure")


@pytest.mark.parametrize(
    "saved", [AXE, {"dice": "1d20+5 to hit; 1d12+3 damage"}, AXE | {"dice": "1d20+5 # to hit"}]
)
async def test_a_macro_with_damage(table, saved):
    await ambushed(table)
    await table.ann.do("macro save", name="axe", **saved)
    table.dice(3, 10, 2)
    assert "Hit for 5" in await table.ann.opens("roll", dice="axe adv", at="Goblin")
    table.dice(10, 2)
    assert "15, 5" in await table.ann.opens("roll", dice="axe")
    asked = await table.ann.do("roll", dice="axe", at="Goblin", damage="1d6")
    table.dice(10, 2, 6)
    assert "Hit for 11" in await table.ann.press(asked, "Add to it")


class TestAct:
    @pytest.fixture
    async def order(self, table):
        await ambushed(table)
        await table.ann.do("macro save", name="axe", **AXE)
        await table.ann.do("macro save", name="potion", dice="2d4+2")
        await table.gm.do("macro save", name="stab", dice="1d20+4", damage="2", character="Goblin")
        call = {"roll": "1d20", "rule": "order", "members": "Rook, Goblin x2", "now": True}
        return Order(await table.gm.opens("call", **call, rolled="20 10 5"))

    async def test_three_taps_and_a_goblin_who_drops_is_passed_over(self, table, order):
        ann = table.ann
        table.dice(10, 12)
        targets = await ann.press(await ann.press(order, "Act…"), "axe")
        await table.gm.react((await ann.press(targets, "Goblin 1")).card)
        await ann.press(order, "Next")
        assert "Round 1: Goblin 2" in order
        await table.refuses(ann.press(order, "Act…"), "Goblin 2's turn")
        targets = await table.gm.press(await table.gm.press(order, "Act…"), "stab")
        assert "Goblin 1" not in targets.note.controls
        table.dice(10)
        assert "Hit for 2" in await table.gm.press(targets, "Rook")
        assert "18/20" in order

    @pytest.mark.parametrize(("edge", "told"), [("Advantage", "Hit for"), ("Disadvantage", "Miss")])
    async def test_an_edge_is_one_more(self, table, order, edge, told):
        panel = order
        table.dice(2, 15)
        for label in ("Act…", "axe", edge, "Goblin 2"):
            panel = await table.ann.press(panel, label)
        assert told in panel.card

    async def test_several_targets_and_a_macro_that_is_no_attack(self, table, order):
        ann = table.ann
        targets = await ann.press(await ann.press(order, "Act…"), "axe")
        table.dice(10, 1, 2)
        assert "1 hit out of 2" in await ann.choose(targets, "Several…", "Goblin 1", "Goblin 2")
        table.dice(1, 3)
        assert "6 potion" in await ann.press(await ann.press(order, "Act…"), "potion")

    async def test_a_double_tap_attacks_once(self, table, order):
        ann = table.ann
        panels = [await ann.press(await ann.press(order, "Act…"), "axe") for _ in range(2)]
        for panel in panels:
            assert "Rolled, in #2" in await ann.press(panel, "Goblin 1")
        assert table.sql("SELECT count(*) FROM actions") == [(2,)]


async def test_a_players_apply_to_someone_else_waits_for_the_tick(table):
    await ambushed(table)
    await table.sheet("Dragon", "HP 99/99")
    ann, take = table.ann, "Take 5 HP from…"
    roll = await ann.opens("roll", dice="1d1+4")
    panel = await ann.press(roll, "Apply to…")
    assert [each["label"] for each in panel.note.controls[take]["options"]] == ["Rook", "Goblin"]
    card = (await ann.choose(panel, take, "Goblin")).card
    await table.refuses(ann.choose(panel, take, "Goblin"), "already waiting")
    assert "7/7" in await table.shown("Goblin")
    await table.gm.react(card)
    assert "Goblin hurt" in card
    assert "2/7" not in await ann.press(card, "Details")
    assert "2/7" in await table.shown("Goblin")
    await table.refuses(ann.choose(panel, take, "Goblin"), "already been applied")
    await table.gm.choose(await table.gm.press(roll, "Apply to…"), take, "Rook", "Dragon")
    assert "Applied to Goblin and Rook" in roll.controls
    await table.gm.do("undo", action="2")
    assert "Applied to Rook" in roll.controls


async def test_in_french_and_the_plain_style(table):
    await ambushed(table)
    await table.gm.do("campaign set", setting="style", value="plain")
    await table.gm.do("campaign set", setting="language", value="fr")
    card = await attack(table.gm, 10, 2)
    assert "Touché, dégâts" in card
    assert "15 pour toucher" in card
    assert all(ord(char) < 0x2300 for char in card.raw)


async def test_players_see_no_dice_of_an_npcs_attack(table):
    await ambushed(table, goblin="Strength 18, AC 15, HP 7/7")
    options = {"dice": "Strength", "damage": "1d12 + Strength", "character": "Goblin", "at": "Rook"}
    card = await attack(table.gm, 13, 7, **options)
    assert "Hit for 11" in card
    assert "Strength 4" in await table.gm.press(card, "Details")
    told = card.text + (await table.ann.press(card, "Details")).text
    assert not re.search(r"Strength|\b(13|7)\b", told)


class TestALaterHitThatStoppedAtZero:
    async def test_is_in_the_way_of_an_undo(self, table):
        await ambushed(table)
        await attack(table.gm, 10, 12)
        await attack(table.gm, 10, 2)
        assert "#2" in await table.gm.do("undo", action="1")
        assert "0/7" in await table.shown("Goblin")

    async def test_is_in_the_way_of_a_correction(self, table):
        await ambushed(table)
        first = await attack(table.gm, 10, 1)
        await attack(table.gm, 10, 12)
        await table.refuses(table.gm.manage(first, "Correct"), "#2")
        assert "0/7" in await table.shown("Goblin")

    async def test_but_one_that_landed_whole_is_not(self, table):
        await ambushed(table, goblin="AC 15, HP 40/40")
        await attack(table.gm, 10, 1)
        await attack(table.gm, 10, 12)
        await table.gm.do("undo", action="1")
        assert "25/40" in await table.shown("Goblin")
