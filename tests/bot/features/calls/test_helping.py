"""A leader and helpers. Faces, outcomes and chances are worked from the games' rules."""

import pytest

from tests.support.game_files import take_on


async def party(table, game, *stats):
    """Ann leads, and Bo, Cy, Di and Ed may help."""
    await take_on(table, game)
    players = [table.ann, table.bo, table.cy, table.person("di"), table.person("ed")]
    for name, player, own in zip(("Ann", "Bo", "Cy", "Di", "Ed"), players, stats, strict=False):
        await table.sheet(name, own, player, system="any")


@pytest.fixture
async def crew(table):
    await party(table, "blades", "Prowl 2", "Prowl 3", "Prowl 1")
    return table


async def prowl(table, **options):
    return await table.gm.opens("call", roll="Prowl", leader="Ann", **options)


@pytest.mark.parametrize(
    ("game", "stat", "scores", "target", "odds", "faces", "told"),
    [
        # 11 or more on one d20, and on either of two.
        ("dnd5e", "Stealth", [4, 0], "15", (50, 75), "3 11", "Ann: 15 · Success"),
        ("pf2e", "Athletics", [7, 5, 5, 5], "20", (40, 45), "20 10 1 12", "Ann: 20 · Success"),
        ("blades", "Prowl", [2, 0], None, (75, 88), "1 2 6", "Ann: 6 · Full success"),
        # 21/36 alone; the helper makes it 26/36 in 21 of 36.
        ("pbta", "Cool", [0, 0], None, (58, 66), "3 4 3 3", "Ann: 7 · Weak hit"),
        # 4dF is +1 or more in 31 of 81, and −1 or more in 66.
        ("fate", "Fight", [2, 1, 1, 2, 0], "3", (38, 81), "-1 0 0 0", "Ann: 3 · Tie"),
        ("savage", "Fighting", [6, 4], None, None, "1 6 2 2 1", "Ann: 4 · Success"),
        # Two dice give 3 only as two tens. Three also do if all succeed: 1/8 + 3 × 5/1000.
        ("vampire5", "Brawl", [2, 1], "3", (1, 14), "6 7 8", "Ann: 3 · Success"),
        ("gurps", "Guns", [10, 12], None, None, "4 4 4 4 4 3", "Ann: 11 · Success"),
        ("cepheus", "Recon", [1, 0], None, None, "3 4 3 4", "Ann: 7 · Failure"),
    ],
)
async def test_a_helped_check_of_each_game(table, game, stat, scores, target, odds, faces, told):
    await party(table, game, *(f"{stat} {score}" for score in scores))
    helpers = ", ".join(["Bo", "Cy", "Di", "Ed"][: len(scores) - 1])
    aimed = {"target": target} if target else {}
    card = await table.gm.opens("call", roll=stat, leader="Ann", members=helpers, **aimed)
    assert "with help" in card
    if odds:
        assert "{}% to succeed alone, {}% with help".format(*odds) in card
    await table.gm.do("confirm", rolled=faces)
    assert told in card


async def test_shadowruns_help_is_capped_at_the_leaders_skill(table):
    await party(table, "shadowrun", "Agility 1, Stealth 1", "Agility 2, Stealth 1")
    options = {"leader": "Ann", "members": "Bo", "target": "2"}
    card = await table.gm.opens("call", roll="Agility + Stealth", **options)
    assert "11% to succeed alone, 22% with help" in card, "1/9, and 157/729"
    await table.gm.do("confirm", rolled="5 6 5 1 1 6")
    assert "Ann: 1 · Failure · Glitch" in card
    assert "Bo gives +3" in card


async def test_a_game_with_no_rule_for_helping_lists_those_that_work(table):
    working = "each, all, any, half, best, worst, total and order"
    await table.sheet("Ann", "Listen 60", table.ann, system="any")
    await table.refuses(table.gm.do("call", roll="Listen", leader="Ann"), f"has none.*{working}")
    await take_on(table, "coc7")
    await table.refuses(
        table.gm.do("call", roll="Listen", leader="Ann"), f"no rule for helping.*{working}"
    )
    card = await table.gm.opens("call", roll="Listen", target="Hard", leader="Ann", rule="best")
    assert "30% to succeed" in card


async def test_help_costs_and_the_leaders_roll_finishes_it(crew):
    card = await prowl(crew)
    assert card.text.startswith("Call #1 · Prowl\n75% to succeed alone\n")
    assert list(card.controls) == ["Help", "Roll", "Roll with…", "Confirm", "Manage…"]
    await crew.bo.press(card, "Help")
    await crew.cy.press(card, "Help")
    assert "Bo gives +1 · Stress +1" in card
    assert "Cy sits out: the others give all the help that counts" in card
    assert "Stress 0/9" in await crew.shown("Bo"), "it is paid at confirmation"
    crew.dice(1, 2, 5)
    await crew.ann.press(card, "Roll")
    assert "Ann: 5 · Partial success" in card
    assert "Stress 1/9" in await crew.shown("Bo")
    assert "Stress 0/9" in await crew.shown("Cy")
    await crew.gm.do("undo")
    assert "Stress 0/9" in await crew.shown("Bo")


async def test_a_helper_who_cannot_pay_sits_out_and_the_next_helps(crew):
    card = await prowl(crew, members="Bo, Cy")
    await crew.gm.do("counter change", amounts="Stress +9", on="Bo")
    assert "Bo sits out: no room for more Stress" in card
    assert "Cy gives +1" in card


async def test_a_second_press_offers_to_leave(crew):
    card = await prowl(crew)
    await crew.bo.press(card, "Help")
    await crew.cy.press(card, "Help")
    assert "Bo" in card
    await crew.bo.press(await crew.bo.press(card, "Help"), "Leave")
    assert "Bo" not in card
    assert "Cy gives +1" in card


async def test_helpers_roll_first_and_nobody_joins_after_the_leader(table):
    await party(table, "pf2e", *["Athletics 5"] * 4)
    card = await table.ann.opens("call", roll="Athletics", target="20", leader="Ann")
    table.dice(10)
    await table.bo.press(card, "Roll")
    assert "Bo gives +1" in card
    assert "30% to succeed alone, 35% with help" in card
    await table.cy.press(card, "Help")
    await table.restart()
    table.dice(20, 13)
    await table.ann.press(card, "Roll")
    assert "Cy gives +2" in card
    assert "Ann: 20 · Success" in card
    latecomer = table.person("late")
    await table.sheet("Late", "Athletics 9", latecomer, system="any")
    for button in ("Help", "Roll"):
        await table.refuses(latecomer.press(card, button), "nobody can join")
    await table.gm.react(card)
    assert "Ann: 20 · Success" in card
    assert "Confirmed by" in card


async def test_roll_with_for_a_helper_and_a_helpers_own_formula(table):
    await party(table, "pf2e", "Athletics 5", "Athletics 0, Crafting 9")
    options = {"target": "20", "leader": "Ann", "members": "Bo: Crafting"}
    card = await table.gm.opens("call", roll="Athletics", **options)
    table.dice(14)
    await table.bo.fill(await table.bo.press(card, "Roll with…"), bonus="+2")
    assert "Bo gives +2" in card, "14 + 9 + 2 is 10 over 15"


async def test_the_highest_score_leads(crew):
    card = await crew.gm.opens("call", roll="Prowl", rule="help", members="Ann, Bo")
    assert "Bo leads" in card
    assert "88% to succeed alone, 94% with help" in card


async def test_a_player_names_only_their_own(crew):
    opening = crew.ann.do("call", roll="Prowl", leader="Ann", members="Bo")
    await crew.refuses(opening, "Only a GM may have Bo help")
    card = await crew.bo.opens("call", roll="Prowl", leader="Ann", members="Bo")
    adding = crew.bo.choose(await crew.bo.press(card, "Manage…"), "Add members…", "Cy")
    await crew.refuses(adding, "Only a GM may have Cy help")
    assert "Bo" not in await crew.ann.opens("call", roll="Prowl", rule="help")


async def test_other_dice_and_bands_are_refused(crew):
    await crew.refuses(crew.gm.do("call", roll="1d8", leader="Ann"), "add to the check of Blades")
    await crew.refuses(crew.gm.do("call", roll="2", leader="Ann", bands="3- a, 4+ b"), "no bands")


async def test_a_leader_under_another_rule_pays_for_each_bad_outcome(crew):
    card = await prowl(crew, rule="best", members="Bo, Cy")
    assert "Ann leads" in card
    await crew.gm.do("confirm", rolled="1 2  6 1 1  3")
    assert "Full success · 6" in card
    assert "Stress 2/9" in await crew.shown("Ann"), "for herself and for Cy"
    await prowl(crew, now=True, rolled="1 1")
    await crew.gm.opens("call", roll="Prowl", members="Ann", now=True, rolled="1 1")
    assert "Stress 2/9" in await crew.shown("Ann"), "not under help, nor with no leader"


async def test_a_newcomer_makes_a_sheet_and_helps(crew):
    card, di = await prowl(crew), crew.person("di")
    await di.fill(await di.press(card, "Help"), {":name": "**Di_**", "Prowl": "1"})
    assert "**Di_** gives +1" in card


async def test_a_stat_with_no_default_is_asked_for(table):
    await party(table, "dnd5e", "Dexterity 12")
    card = await table.gm.opens("call", roll="Strength", target="10", leader="Ann")
    form = await table.ann.press(card, "Roll")
    table.dice(7)
    await table.ann.fill(form, Strength="16")
    assert "Ann: 10 · Success" in card


async def test_the_card_follows_a_deleted_leader_and_a_new_file(crew):
    card = await prowl(crew, members="Bo")
    await take_on(crew, "coc7")
    assert "no rule for helping" in card
    await take_on(crew, "blades")
    await crew.gm.do("sheet delete", character="Ann")
    assert "cannot lead" in card
    await crew.gm.adjust(card, "Roll…", leader="Bo")
    assert "Bo leads" in card


async def test_correct_after_the_file_has_changed(crew):
    card = await prowl(crew, members="Bo", now=True, rolled="1 2 6")
    await take_on(crew, "pbta")
    correction = (await crew.gm.manage(card, "Correct")).card
    await crew.gm.react(correction)
    assert "Ann: 6 · Full success" in correction
    assert "Stress 1/9" in await crew.shown("Bo")


async def test_a_saved_call_asks_for_help_anew(crew):
    card = await prowl(crew, members="Cy")
    await crew.bo.press(card, "Help")
    await crew.gm.do("action save", name="Sneak", action="1")
    again = await crew.gm.opens("action open", name="Sneak")
    assert "Cy gives +1" in again, "the GM named Cy"
    assert "Bo" not in again


async def test_going_again_asks_for_help_anew(crew):
    card = await prowl(crew)
    await crew.bo.press(card, "Help")
    await crew.ann.press(card, "Roll")
    again = (await crew.gm.press(card, "Go again")).card
    assert "Ann leads" in again
    assert "Bo" not in again


@pytest.mark.parametrize(("leader", "helper"), [("Ogre", "Ann, Bo"), ("Ann", "Ogre, Bo")])
async def test_players_see_the_same_whatever_an_npcs_numbers(table, leader, helper):
    await party(table, "fate", "Fight 1", "Fight 1")
    await table.sheet("Ogre", "Fight 0", system="any")
    seen = []
    for fight in (0, 4):
        await table.gm.do("sheet set", character="Ogre", stats=f"Fight {fight}")
        options = {"leader": leader, "members": helper, "target": "2"}
        card = await table.gm.opens("call", roll="Fight", **options)
        details = await table.bo.press(await table.bo.press(card, "Help"), "Details")
        seen.append([text.partition("\n")[2] for text in (card.text, details.text)])
        await table.gm.react(card, "❌")
    assert seen[0] == seen[1]


async def test_an_npcs_helpers_do_not_finish_the_card(table):
    await party(table, "pbta", "Cool 1")
    await table.sheet("Guide", "Cool 2", system="any")
    card = await table.gm.opens("call", roll="Cool", leader="Guide")
    await table.ann.press(card, "Roll")
    assert "Waiting for the GM" in card


async def test_499_helpers_fit(table):
    await party(table, "savage", "Fighting 6")
    name = "H" * 58
    card = await table.gm.opens(
        "call", roll="Fighting", leader="Ann", members=f"{name} x499 (Fighting 4)"
    )
    await table.gm.react(card)
    assert f"{name} ×499" in card
    assert f"{name} 499" in await table.gm.all_pages(await table.gm.press(card, "Details"))


async def test_in_french(crew):
    await crew.gm.do("campaign set", setting="language", value="fr")
    card = await prowl(crew, members="Bo, Cy")
    assert "Aider" in card.controls
    for english in ("alone", "gives", "leads", "sits out", "success"):
        assert english not in card


async def test_manage_has_the_buttons_for_which_the_card_has_no_room(crew):
    card = await prowl(crew)
    await crew.bo.press(card, "Help")
    assert list((await crew.bo.press(card, "Manage…")).note.controls) == ["Leave", "Details"]
    assert "Bo gives +1" in await crew.gm.manage(card, "Details")
