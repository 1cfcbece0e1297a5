"""YiffieMon Synergy, played through the bot."""

import pytest


@pytest.fixture
async def kitchen(table):
    """The group of the worked examples, as its post."""
    await table.sheet("Ada", "Cooking Expert 5, Baking: good 4", table.ann, system="synergy")
    await table.sheet("Bo", "cooking Good 3; Baking Poor 1", table.bo, system="synergy")
    await table.sheet("Cy", "Cooking Average 1, Cooking BOK 3", table.cy, system="synergy")
    return await table.gm.opens(
        "synergy form", name="Kitchen", skill="cook", assist="Ada, Bo", qa="Cy"
    )


async def act(table, *faces, **options):
    card = await table.ann.opens("synergy act", group="Kitchen", dl=3, **options)
    table.dice(*faces)
    await table.gm.react(card)
    return card


@pytest.mark.parametrize(
    ("faces", "story"),
    [
        ((70, 20, 75), ["Normal Success\nAda rolls 75 → 45", "Bo Normal Success · helps by 30"]),
        ((70, 45, 62), ["But Success\nAda rolls 62 → 57", "helps by 5", "Bo Assist level 1 → 0"]),
        ((70, 99, 12, 55), ["Ada rolls 55 → 45", "helps by 10", "QA turns it into a Normal"]),
        ((70, 99, 80, 20), ["Normal Failure\nAda rolls 20 → 69", "hinders by 49", "QA cannot"]),
        ((70, 3, 10), ["Critical Success\nAda rolls 10 → −37", "Deadly Hit"]),
    ],
)
async def test_the_worked_examples_are_told_in_order(table, kitchen, faces, story):
    card = await act(table, *faces)
    places = [card.text.index(each) for each in story]
    assert places == sorted(places)
    assert "Ada leads Kitchen: highest rank" in await table.bo.press(card, "Details")


async def test_one_button_restores_the_levels_that_actions_have_changed(table, kitchen):
    await table.gm.do("synergy levels", group="Kitchen", character="Bo", assist=3)
    for _ in range(2):
        await act(table, 70, 45, 62)
    assert "Bo Assist 1" in kitchen
    await table.refuses(table.bo.press(kitchen, "Restore levels"), "Only a GM")
    await table.gm.press(kitchen, "Restore levels")
    assert "Bo Assist 3" in kitchen
    assert "Nothing changed" in await table.gm.press(kitchen, "Restore levels")


async def test_a_role_is_taken_only_after_a_warning(table, kitchen):
    dee = table.person("dee")
    await table.sheet("Di", "Cooking Good 2", dee, system="synergy")
    asked = await table.refuses(dee.press(kitchen, "QA"), "A role is for good")
    await dee.press(asked, "Join as QA")
    assert "Di QA 1" in kitchen


async def test_a_failure_with_no_qa_round_says_why(table, kitchen):
    await table.cy.press(kitchen, "Leave")
    assert "no QA round: nobody else has a QA level" in await act(table, 70, 60, 50)


async def test_the_open_card_says_that_its_odds_are_simulated(table, kitchen):
    card = await table.ann.opens("synergy act", group="Kitchen")
    assert "Kitchen needs a difficulty" in await table.gm.react(card)
    await table.gm.adjust(card, "Numbers…", dl="3")
    assert "About" in card
    assert "Ada Assist, needs 60 or less" in card
    details = await table.gm.press(card, "Details")
    assert "Cy QA 1 · QA, needs 50 or less\nAverage, expertise 1 · BOK 3" in details
    assert "times: give or take" in details


async def test_levels_last_and_undo_restores_them(table, kitchen):
    await act(table, 70, 45, 62)
    assert "Bo no levels" in await table.ann.do("synergy show")
    alone = await table.ann.opens("synergy act", group="Kitchen", dl=3)
    assert "60% to succeed" in alone
    assert "Sitting out, having no levels: Bo" in alone
    await table.gm.do("undo")
    assert "Bo Assist 1" in await table.ann.press(kitchen, "Levels now")
    assert "Bo Assist, needs 50" in alone


async def test_leaving_and_joining_again_wins_no_level_back(table, kitchen):
    await act(table, 70, 45, 62)
    await table.bo.press(kitchen, "Leave")
    assert "Bo" not in kitchen
    await table.bo.press(kitchen, "QA")
    assert "Bo no levels" in kitchen
    await table.refuses(table.bo.press(kitchen, "Assist"), "already in Kitchen")
    await table.refuses(
        table.bo.do("synergy levels", group="Kitchen", character="Bo", assist=1), "GM"
    )
    assert "Bo no levels → QA 2" in await table.gm.do(
        "synergy levels", group="Kit", character="Bo", qa=2
    )


async def test_a_newcomer_joins_by_a_form(table, kitchen):
    dee = table.person("dee")
    form = await dee.press(kitchen, "QA")
    refused = await table.refuses(dee.fill(form, name="Di", skill="Poor 2"), "Di is below Average")
    await dee.fill(await dee.press(refused, "Try again"), skill="Good 2", bok="4")
    assert "Di QA 1 · Good 2" in await dee.press(kitchen, "Levels now")
    assert "Cooking Good 2 · Cooking BOK 4" in await table.shown("Di")


async def test_another_skill_and_every_setting(table, kitchen):
    card = await act(table, 1, 55, skill="Baking")
    assert "Sitting out, being below Average in this skill: Bo and Cy" in card
    assert "But Success\nAda rolls 55 against 55" in card

    rulings = {"qa_on": "critical", "bands": "0.1 0.3 1", "ranks": "Poor, Average, Expert, Good"}
    for name, value in rulings.items():
        await table.gm.do("campaign set", setting=f"synergy.{name}", value=value)
    card = await act(table, 70, 1, 50)
    assert "no QA round: here QA answers only a Critical Failure" in card
    assert "Normal Success\nBo rolls 50 against 50" in card


async def test_a_sheet_is_edited_in_parts_and_checked_alone(table, kitchen):
    changed = await table.cy.do("sheet set", stats="Cooking Master, Cooking BOK none, Lore Poor -1")
    assert "Cooking Average 1 → Master 1, Cooking BOK 3 → none, Lore none → Poor −1" in changed
    assert "Nothing changed" in await table.cy.fill(await table.cy.do("sheet edit"))
    table.dice(12)
    assert "Cy: Severe Success\nCy rolls 12 against 40" in await table.cy.do(
        "synergy check", skill="Cooking", dl=3
    )


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("synergy form", {"skill": "Baking", "assist": "Ada, Bo"}, "Bo is below Average in Baking"),
        ("synergy form", {"skill": "Baking", "qa": "Cy"}, "Cy is Untrained in Baking"),
        ("synergy form", {"skill": "Cookign"}, "Did you mean Cooking"),
        ("synergy form", {"skill": "Cooking", "assist": "Alberto"}, "Alberto's sheet is for Zebra"),
        ("synergy form", {"skill": "Cooking", "assist": "Ada", "qa": "Ada"}, "Ada is already in"),
        ("synergy act", {"group": "Kitchen", "now": True}, "Kitchen needs a difficulty"),
        ("synergy levels", {"group": "Kitchen", "character": "Bo", "qa": -1}, "from 0 to"),
        (
            "sheet set",
            {"character": "Bo", "stats": "Singing 4"},
            "needs a rank and then an expertise level",
        ),
        ("sheet set", {"character": "Bo", "stats": "Cooking: Grand 4"}, "must be Untrained, Poor"),
    ],
)
async def test_refusals(crew, kitchen, command, options, message):
    named = {"name": "Second"} if command == "synergy form" else {}
    await crew.refuses(crew.gm.do(command, **named, **options), message)


async def test_no_assistant_left(table, kitchen):
    for name in ("Ada", "Bo"):
        await table.gm.do("synergy levels", group="Kitchen", character=name, assist=0)
    act = table.gm.do("synergy act", group="Kitchen", dl=3)
    await table.refuses(act, "no Assist level: Ada, Bo and Cy.*/synergy levels")
    dee = table.person("dee")
    form = await dee.press(kitchen, "Assist")
    await table.gm.do("synergy disband", group="Kitchen")
    late = dee.fill(form, name="Di", skill="Good 2")
    await table.refuses(late, "not in this campaign any more")


async def test_a_groups_posts_stay_current(table, kitchen):
    second = await table.ann.opens("synergy show")
    await table.restart()
    await act(table, 70, 45, 62)
    assert "Bo no levels" in kitchen
    assert second.text == kitchen.text
    await table.gm.do("undo")
    await table.bo.do("sheet rename", name="Bob")
    assert "Bob Assist 1" in kitchen
    await table.gm.do("synergy disband", group="Kitchen")
    assert "deleted" in kitchen
    assert not kitchen.controls
    await table.gm.do("undo", action=max(table.labels().items())[1])
    assert "Assist" in kitchen.controls


async def test_a_post_of_the_first_release_is_kept_current_once_it_is_pressed(table, kitchen):
    table.sql("DELETE FROM live")
    await table.restart()
    await table.cy.press(kitchen, "Leave")
    assert "Cy" not in kitchen
    await table.gm.do("synergy levels", group="Kitchen", character="Bo", assist=3)
    assert "Bo Assist 3" in kitchen
