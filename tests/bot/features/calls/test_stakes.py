"""Calls with consequences. Every amount is worked by hand from the faces that are typed."""

import re

import pytest

from bot.cards import signs
from tests.support.counters import held, last
from tests.support.game_files import take_on

FIREBALL = {"roll": "Dexterity", "target": "15", "on_failure": "HP -8d6, Prone"}
FIREBALL |= {"on_success": "half"}
TWENTY_SEVEN = (6, 5, 4, 3, 3, 3, 2, 1)
GOBLINS = "Goblin x4 (Dexterity 10, HP 20/20)"


def faces(*rolls):
    return " ".join(map(str, rolls))


async def prone(table, *names):
    return [name for name in names if "Prone" in await table.shown(name)]


@pytest.fixture
async def pair(table):
    await take_on(table, "dnd5e")
    await table.sheet("Ann", "Dexterity 10, Constitution 14, HP 40/40", table.ann)
    await table.sheet("Bo", "Dexterity 10, Constitution 8, HP 30/30", table.bo)
    return table


async def rolled(table, *rolls, **options):
    return await table.gm.opens("call", now=True, rolled=faces(*rolls), **FIREBALL | options)


async def test_a_failure_takes_all_and_a_success_half_with_no_conditions(pair):
    card = await rolled(pair, 14, 15, *TWENTY_SEVEN)
    assert held(pair, "HP") == {"Ann": 40 - 27, "Bo": 30 - 13}
    assert await prone(pair, "Ann", "Bo") == ["Ann"]
    assert "1 of 2 succeeds · 27 damage" in card
    assert "Ann takes 27 · HP 13/40 · Prone" in card
    assert "Bo takes 13 · HP 17/30\n" in card


async def test_pathfinders_four_outcomes_take_none_half_all_and_double(table):
    await take_on(table, "pf2e")
    members = "Orc x4 (Dexterity 7, HP 60/60)"
    card = await rolled(table, 20, 13, 12, 3, *TWENTY_SEVEN, members=members, target="20")
    assert list(held(table, "HP").values()) == [60, 60 - 13, 60 - 27, 60 - 54]
    assert await prone(table, "Orc 1", "Orc 2", "Orc 3", "Orc 4") == ["Orc 3", "Orc 4"]
    assert "Orc 1 Critical success\n" in card
    assert "Orc 4 takes 54 · hurt · Prone" in card


async def test_without_half_a_critical_takes_as_any_other(table):
    await take_on(table, "pf2e")
    options = {"target": "20", "on_failure": "HP -5", "on_success": "HP -1"}
    await rolled(table, 20, 3, members="Orc x2 (Dexterity 7, HP 60/60)", **options)
    assert list(held(table, "HP").values()) == [59, 55]


async def test_sanity_is_rolled_for_each(table):
    await take_on(table, "coc7")
    for name, sanity, player in [
        ("Ann", 60, table.ann),
        ("Bo", 45, table.bo),
        ("Cy", 30, table.cy),
    ]:
        await table.sheet(name, f"SAN {sanity}/99", player)
    card = await table.gm.opens("call", roll="SAN", on_failure="SAN -1d6 each", on_success="SAN -1")
    assert "On a failure: SAN −1d6 each\nOn a success: SAN −1" in card
    await table.gm.do("confirm", rolled="50 50 50 4 2")
    assert held(table, "SAN") == {"Ann": 59, "Bo": 41, "Cy": 28}
    assert "Bo SAN 41/99 · −4" in card


async def test_a_fireball_on_four_goblins_is_one_command_and_one_tick_and_one_undo(pair):
    card = await pair.gm.opens("call", members=GOBLINS, task="Fireball", **FIREBALL)
    assert "On a failure: HP −8d6, Prone\nOn a success: half" in card
    pair.dice(3, 18, 9, 15, *TWENTY_SEVEN)
    await pair.gm.react(card)
    goblins = [f"Goblin {number}" for number in range(1, 5)]
    assert [held(pair, "HP")[name] for name in goblins] == [0, 7, 0, 7]
    assert "2 of 4 succeed · 27 damage" in card
    assert "Goblin 1 and Goblin 3 take 27 · down · Prone" in card
    assert "Goblin 2 and Goblin 4 take 13 · hurt" in card
    assert "7/20" in await pair.gm.press(card, "Details")

    await pair.gm.unreact(card)
    await pair.gm.react(card)
    assert held(pair, "HP")["Goblin 2"] == 7
    await pair.gm.do("undo", action=last(pair))
    assert [held(pair, "HP")[name] for name in goblins] == [20] * 4
    assert await prone(pair, *goblins) == []


async def test_correct_with_another_target_lands_the_same_dice_anew(pair):
    card = await rolled(pair, 12, 9, *TWENTY_SEVEN)
    fixed = (await pair.gm.manage(card, "Correct")).card
    await pair.gm.adjust(fixed, "Roll…", target="10")
    await pair.gm.react(fixed)
    assert held(pair, "HP") == {"Ann": 40 - 13, "Bo": 30 - 27}
    assert await prone(pair, "Ann", "Bo") == ["Bo"]
    assert "newly rolled" not in fixed


async def test_correct_keeps_the_damage_when_a_consequence_is_put_before_it(pair):
    card = await rolled(pair, 12, 19, *TWENTY_SEVEN)
    fixed = (await pair.gm.manage(card, "Correct")).card
    await pair.gm.adjust(fixed, "Consequences…", on_failure="Stunned, HP -8d6", on_success="")
    await pair.gm.react(fixed)
    assert held(pair, "HP") == {"Ann": 13, "Bo": 30}
    assert await prone(pair, "Ann") == []
    assert "Stunned" in await pair.shown("Ann")


@pytest.mark.parametrize(
    ("rule", "target", "change"),
    [
        ("all", "15", -3),
        ("any", "15", 1),
        ("half", "15", 1),
        ("best", "15", 1),
        ("worst", "15", -3),
        ("total", "20", 1),
        ("total", "21", -3),
    ],
)
async def test_under_a_groups_rule_its_outcome_decides_for_all(pair, rule, target, change):
    options = {"on_failure": "Luck -3", "on_success": "Luck +1"}
    card = await pair.gm.opens("call", roll="Dexterity", rule=rule, target=target, **options)
    assert "For all, on a failure: Luck −3" in card
    await pair.gm.do("confirm", rolled="4 16")
    assert held(pair, "Luck") == {"Ann": change, "Bo": change}


async def test_a_leaders_outcome_lands_on_helpers_too_beside_their_cost(table):
    await take_on(table, "blades")
    await table.sheet("Ann", "Prowl 1", table.ann)
    await table.sheet("Bo", "Prowl 1", table.bo)
    options = {"leader": "Ann", "members": "Bo", "on_failure": "Stress +2, Hidden none, Prone"}
    card = await table.gm.opens("call", roll="Prowl", **options)
    assert "For all, on a failure: Stress +2" in card
    await table.gm.do("confirm", rolled="1 2")
    assert held(table, "Stress") == {"Ann": 2, "Bo": 3}
    assert await prone(table, "Ann", "Bo") == ["Ann", "Bo"]
    assert "Ann Stress 2/9 · +2 · Prone" in card


async def test_a_python_games_own_check_has_consequences_too(table):
    await table.sheet("Ann", "Strength 5, HP 9/9", table.ann)
    await table.sheet("Bo", "Strength 5, HP 9/9", table.bo)
    options = {"roll": "Strength", "target": "10", "on_failure": "HP -4", "on_success": "HP -1"}
    await table.gm.opens("call", now=True, rolled="1 20", **options)
    assert held(table, "HP") == {"Ann": 8, "Bo": 5}


async def test_the_last_players_roll_lands_it_across_a_restart_and_a_new_name(pair):
    card = await pair.gm.opens("call", **FIREBALL)
    pair.dice(2)
    await pair.ann.press(card, "Roll")
    assert held(pair, "HP") == {"Ann": 40, "Bo": 30}
    await pair.restart()
    await pair.ann.do("sheet rename", name="**Ann_**")
    pair.dice(20, *TWENTY_SEVEN)
    await pair.bo.press(card, "Roll")
    assert held(pair, "HP") == {"**Ann_**": 13, "Bo": 17}
    assert "**Ann_** takes 27" in card


async def test_a_removal_waits_for_the_gm_since_it_may_ask_what_becomes_of_the_loot(pair):
    await pair.sheet("Ogre", "Dexterity 10")
    await pair.gm.do("counter change", amounts="Gold +731", on="Ogre")
    options = {"roll": "Dexterity", "target": "30", "members": "Ann, Ogre"}
    card = await pair.gm.opens("call", on_failure="Gold none", **options)
    assert "731" not in await pair.ann.press(card, "Roll")
    assert "Waiting for the GM" in card
    assert "731" not in await pair.gm.react(card)
    await pair.gm.press(await pair.gm.press(card, "Confirm"), "Give it up")
    assert held(pair, "Gold") == {}


async def test_only_a_gm_sets_consequences_or_goes_again_with_them(pair):
    for option in ("on_failure", "on_success"):
        asked = pair.ann.do("call", roll="Dexterity", target="5", **{option: "Gold +100"})
        await pair.refuses(asked, "Only a GM")
    card = await rolled(pair, 1, 20, on_failure="HP -6")
    await pair.refuses(pair.ann.press(card, "Go again"), "Only a GM")
    again = (await pair.gm.press(card, "Go again")).card
    pair.dice(20, 1)
    await pair.gm.react(again)
    assert held(pair, "HP") == {"Ann": 40 - 6 - 3, "Bo": 30 - 3 - 6}


async def test_a_saved_action_keeps_them(pair):
    await rolled(pair, 1, 20, on_failure="HP -6")
    await pair.gm.do("action save", name="Trap", action="1")
    await pair.gm.opens("action open", name="Trap", now=True, rolled="1 1")
    assert held(pair, "HP") == {"Ann": 28, "Bo": 21}


async def test_an_open_call_goes_out_and_comes_back_in_an_export(pair):
    await pair.gm.opens("call", **FIREBALL)
    export = await (await pair.gm.do("campaign export")).note.file()
    other = await pair.another_server()
    await other.gm.do("campaign import", file=("c.json", export))
    await other.gm.do("confirm", rolled=faces(1, 20, *TWENTY_SEVEN))
    assert "13/40" in await other.shown("Ann")
    assert "17/30" in await other.shown("Bo")


async def test_a_condition_for_some_rounds_ends_with_the_scene(pair):
    await rolled(pair, 1, 20, on_failure="Stunned 2 rounds, Prone", on_success="none")
    assert "Stunned 2 rounds" in await pair.shown("Ann")
    await pair.gm.do("scene end")
    assert "Stunned" not in await pair.shown("Ann")
    assert await prone(pair, "Ann", "Bo") == ["Ann"]


async def test_a_member_who_is_deleted_after_rolling_is_left_as_they_are(pair):
    card = await pair.gm.opens("call", **FIREBALL | {"on_failure": "HP -6"})
    pair.dice(1, 1)
    await pair.ann.press(card, "Roll")
    await pair.gm.do("sheet delete", character="Ann")
    await pair.gm.react(card)
    assert held(pair, "HP") == {"Bo": 24}
    assert "Ann 1 · Failure" in card


async def test_a_secret_call_tells_neither_the_stakes_nor_the_result(pair):
    card = await pair.gm.opens("call", secret=True, **FIREBALL)
    assert "8d6" not in card
    await pair.gm.do("confirm", rolled=faces(1, 20, *TWENTY_SEVEN))
    assert held(pair, "HP") == {"Ann": 13, "Bo": 17}
    seen = card.text + (await pair.ann.press(card, "View")).text
    assert not re.search("8d6|takes|Prone", seen + (await pair.ann.do("history")).text)
    await pair.gm.press(card, "Reveal")
    assert "Ann takes 27" in card


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"on_success": "half"}, "Half is for a success"),
        ({"on_failure": "half"}, "Half is for a success"),
        ({"on_failure": "Prone", "on_success": "half"}, "Half is for a success"),
        ({"on_failure": "8d6"}, "I cannot read"),
        ({"on_failure": "HP -1/1d6"}, "could be a division"),
        ({"on_failure": "HP -101d6"}, "100 dice at most"),
        ({"on_success": "HP -101d6 each"}, "100 dice at most"),
        ({"on_failure": ", ".join(["HP -1"] * 11)}, "10 consequences at most"),
        ({"on_failure": "HP -1", "target": "", "rule": "order"}, "no success or failure"),
        ({"on_failure": "HP -1", "target": "", "bands": "9- low, 10+ high"}, "no success or fail"),
    ],
)
async def test_what_cannot_land_is_refused_when_it_is_typed(pair, options, message):
    typed = {name: text for name, text in ({"target": "9"} | options).items() if text}
    await pair.refuses(pair.gm.do("call", roll="Dexterity", **typed), message)


@pytest.mark.parametrize("more", [{}, {"rule": "total"}, {"rule": "best"}, {"leader": "Ann"}])
async def test_with_no_target_the_card_waits_for_one(pair, more):
    card = await pair.gm.opens("call", roll="Dexterity", on_failure="HP -1", **more)
    assert "This needs a target" in card
    assert card.controls["Confirm"]["disabled"]


async def test_a_success_may_take_half_and_something_of_its_own(pair):
    await rolled(pair, 1, 20, 5, 2, on_failure="HP -1d6", on_success="Luck +1d4, half damage")
    assert (held(pair, "HP"), held(pair, "Luck")) == ({"Ann": 35, "Bo": 28}, {"Bo": 2})


async def test_an_amount_reads_each_members_stat_as_the_game_counts_it(pair):
    await rolled(pair, 1, 1, 6, on_failure="HP -1d6+Constitution")
    assert held(pair, "HP") == {"Ann": 40 - 6 - 2, "Bo": 30 - 6 + 1}


async def test_someone_with_no_hit_points_written_down_is_not_left_down(pair):
    await pair.sheet("Cy", "Dexterity 10", pair.cy)
    card = await rolled(pair, 1, *TWENTY_SEVEN, members="Cy")
    assert "Cy takes 27 · Prone" in card
    assert "no HP on the sheet" in card
    assert "Cy" not in held(pair, "HP")


async def test_hit_points_that_are_a_stat_are_asked_about_and_a_latecomers_follow(party):
    await party.ann.do("sheet set", stats="HP 10")
    await party.bo.do("sheet set", stats="HP 8")
    options = {"roll": "1d20", "target": "21", "members": "Ann", "on_failure": "HP -3"}
    asked = await party.gm.do("call", **options)
    card = (await party.gm.press(asked, "A counter with a maximum, like 10/10")).card
    await party.bo.press(card, "Roll")
    await party.gm.react(card)
    assert "Ann takes 3 · HP 7/10" in card
    assert "Bo takes 3 · HP 5/8" in card


async def test_players_see_the_same_of_npcs_whose_numbers_differ(table):
    seen = []
    ogres = ["Dexterity 8, Constitution 12, HP 61/70", "Dexterity 12, Constitution 18, HP 98/99"]
    luck = ["Luck 1/3", "Luck 44/50"]
    for each, ogre, own in zip((table, await table.another_server()), ogres, luck, strict=True):
        await take_on(each, "dnd5e")
        await each.sheet("Ann", "Dexterity 10, Constitution 10, HP 40/40", each.ann)
        await each.sheet("Ogre", f"{ogre}, {own}")
        members = f"Ann, Ogre, Imp x2 (Dexterity 10, Constitution 10, HP {len(own)}/12)"
        stakes = {"on_failure": "HP -8d6, Luck -1d4 each, HP -Constitution, Prone"}
        card = await each.gm.opens("call", members=members, **FIREBALL | stakes)
        told = [card.raw, await each.ann.press(card, "Details")]
        await each.gm.do("confirm", rolled=faces(2, 3, 19, 4, *TWENTY_SEVEN, 1, 4, 2, 3))
        assert "Ogre takes 27 · hurt · Luck −4 · HP −? · Prone" in card
        told += [card.raw, await each.ann.press(card, "Details"), await each.ann.do("history")]
        told += [await each.ann.do("history", action="1")]
        told += [await (await each.ann.do("history", export=True)).note.file()]
        await each.gm.do("undo", action="1")
        told += [card.raw, await each.ann.do("history", action="1")]
        seen.append([re.sub(r"\d{10,}|\d\d:\d\d", "", str(text)) for text in told])
    assert seen[0] == seen[1]


async def test_500_members_fit_and_each_result_can_be_reached(pair):
    name = "G" * 60
    members = f"{name} x500 (Dexterity 10, HP 500/500)"
    options = FIREBALL | {"on_failure": "HP -1d100 each, Prone"}
    card = await pair.gm.opens("call", members=members, **options)
    await pair.gm.react(card)
    assert "of 500 succeed" in card
    details = await pair.ann.all_pages(await pair.ann.press(card, "Details"))
    taken = {who: int(damage) for who, damage in re.findall(r"(G+ \d+) takes (\d+)", details)}
    left = held(pair, "HP")
    assert len(taken) == 500
    assert all(left[who] == 500 - damage for who, damage in taken.items())


async def test_in_french_and_in_the_plain_style(party):
    await party.ann.do("counter change", amounts="HP 40/40")
    await party.gm.do("campaign set", setting="style", value="plain")
    await party.gm.do("campaign set", setting="language", value="fr")
    options = FIREBALL | {"on_failure": "HP -8d6, À terre", "on_success": "moitié", "roll": "1d20"}
    card = await party.gm.opens("call", members=f"Ann, {GOBLINS}", **options)
    assert "En cas de réussite : moitié" in card
    opened = card.raw
    await party.gm.do("confirm", rolled=faces(20, 1, 1, 1, 1, *TWENTY_SEVEN))
    assert "27 dégâts" in card
    assert "Ann subit 13" in card
    assert "Goblin ×4 subissent 27 · hors de combat · À terre" in card
    assert "Échec" in card
    assert not {signs.SUCCESS, signs.FAILURE, "▰"} & set(opened + card.raw)
