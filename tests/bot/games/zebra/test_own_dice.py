"""Roll on Lead, Coordinated and Strategic actions.

Brilliantine leads at 13. With familiarity 2, Berthomeu coordinates at 13 and Alberto at 11; their
Dexterity is 12 and 14.
"""

from itertools import permutations

import pytest

from tests.support.releases import FIXTURES, reopened
from tests.support.table import posts

STORM = {"leader": "Brilliantine", "members": "Berthomeu, Alberto", "familiarity": 2}
RESULT = (
    "Brilliantine leads: +3 for all\nCritical Success · rolls 1 against 13\n"
    "Berthomeu +2 Normal Success · leader +3, own −1\nrolls 9 against 14\n"
    "Alberto +4 Normal Failure · leader +3, own +1\nrolls 19 against 18\n"
)


@pytest.fixture
async def storm(crew):
    return await crew.gm.opens("zebra strategic", mastery="Dexterity", **STORM)


async def rolls(person, card, *faces):
    person.table.dice(*faces)
    answer = await person.press(card, "Roll")
    assert not person.table.chance.faces, answer
    return answer


async def confirms(table, card, *faces):
    table.dice(*faces)
    await table.gm.press(card, "Confirm")
    assert "Confirmed by" in card
    assert not table.chance.faces


async def corrected(table, card):
    await table.gm.manage(card, "Correct")
    return [post for post in posts(table.channel) if not post.private][-1]


@pytest.mark.parametrize("order", ["", "a", "c", "ab", "bc", *map("".join, permutations("abc"))])
async def test_the_same_dice_give_the_same_result_whoever_rolls_them(crew, storm, order):
    own = {"c": (crew.cy, [1]), "a": (crew.ann, [15, 9]), "b": (crew.bo, [4, 19])}
    for key in order:
        await rolls(own[key][0], storm, *own[key][1])
    assert "Waiting for the GM" in storm
    in_dice_order = [("c", 1), ("a", 15), ("b", 4), ("a", 9), ("b", 19)]
    await confirms(crew, storm, *(face for key, face in in_dice_order if key not in order))
    assert f"1 of 2 succeeds\n{RESULT}" in storm
    assert "Carries +2" in await crew.shown("Berthomeu")


async def test_the_card_shows_at_once_what_can_be_known(crew, storm):
    assert "Strategic action #1 · Dexterity" in storm
    await rolls(crew.ann, storm, 15, 12)
    # 12 at 12 − 1 needs the leader to succeed, as 13 faces in 20 do.
    assert "Brilliantine leads at 13 · has not rolled" in storm
    assert (
        "Berthomeu 65% to succeed · own −1\ncoordination rolls 15 against 13 · task rolls 12\n"
    ) in storm
    await rolls(crew.cy, storm, 1)
    assert "Berthomeu +2 Normal Success · leader +3, own −1" in storm
    # At 14 + 3: (19 + 10 × 18 + 8 × 16 + 14) / 400, and a second die saves 0 of a 20 at 20.
    assert "Alberto 85% to succeed · leader +3 · has not rolled" in storm


async def test_each_row_has_the_whole_bonus_and_its_parts(crew):
    members = "Berthomeu, Sailor x2 (Cleverness 5, Nerve 5)"
    card = await crew.gm.opens("zebra strategic", **STORM | {"members": members})
    await rolls(crew.cy, card, 5)
    await rolls(crew.ann, card, 15)
    assert "Berthomeu +0 leader +1, own −1" in card
    await confirms(crew, card, 1, 19)
    assert "Berthomeu +0 leader +1, own −1\nrolls 15 against 13" in card
    assert "Sailor ×2 (+0 to +4) leader +1, own −1 to +3" in card


async def test_one_press_rolls_the_leaders_die_and_all_of_a_players_characters(crew):
    await crew.sheet("Polly", "Cleverness 5, Nerve 5, Dexterity 5", crew.ann)
    await crew.ann.do("sheet set", character="Berthomeu", stats="Command 4")
    options = {"leader": "Berthomeu", "members": "Polly, Berthomeu", "mastery": "Dexterity"}
    card = await crew.ann.opens("zebra strategic", **options)
    await rolls(crew.ann, card, 10, 12, 3, 2, 13)
    assert "Berthomeu leads: +1 for all" in card
    assert "Berthomeu +0 Normal Success" in card
    assert "Polly +2 Normal Failure" in card
    await crew.refuses(crew.ann.press(card, "Roll"), "already rolled")


async def test_roll_joins_after_one_form_for_a_player_with_no_sheet(crew):
    await crew.ann.do("sheet set", stats="Gunnery 3")
    card = await crew.gm.opens("zebra strategic", leader="Bri", mastery="Dexterity + Gunnery")
    dee = crew.person("dee")
    form = await dee.press(card, "Roll")
    assert list(form.form) == [":name", "Cleverness", "Nerve", "Dexterity", "Gunnery"]
    crew.dice(9, 4)
    await dee.fill(form, {":name": "Pip"}, Cleverness="5", Nerve="5", Dexterity="5")
    assert "Pip 95% to succeed · own +1" in card

    form = await crew.bo.press(card, "Roll")
    assert list(form.form) == ["Gunnery"]
    crew.dice(15, 2)
    await crew.bo.fill(form)
    assert "task rolls 2 · no Gunnery on the sheet, counts 0" in card


async def test_a_leader_is_asked_for_command_and_does_not_become_a_member(crew):
    card = await crew.gm.opens("zebra lead", leader="Alberto", members="Berthomeu")
    form = await crew.bo.press(card, "Roll")
    crew.dice(11)
    await crew.bo.fill(form, Command="3")
    assert "Alberto leads: +1 for all\nNormal Success · rolls 11 against 11\nBerthomeu +1\n" in card
    await crew.refuses(crew.ann.press(card, "Roll"), "Berthomeu has no die to roll here")
    assert "has joined, and has no die" in await crew.cy.press(card, "Roll")
    await crew.cy.manage(card, "Leave")
    assert "Brilliantine" not in card


async def test_dice_stand_through_leaving_and_a_restart(crew):
    card = await crew.gm.opens("zebra coordinated", familiarity=2)
    await rolls(crew.ann, card, 20)
    await crew.refuses(crew.ann.manage(card, "Leave"), "the dice stand")
    await crew.gm.choose(await crew.gm.press(card, "Manage…"), "Remove…", "Berthomeu")
    assert "Berthomeu" not in card
    await crew.restart()
    await rolls(crew.ann, card)
    await confirms(crew, card)
    assert "Berthomeu −3 rolls 20 against 13" in card


async def test_dice_stand_through_a_changed_leader_and_a_correction(crew, storm):
    await crew.bo.do("sheet set", stats="Command 2")
    await rolls(crew.cy, storm, 1)
    await rolls(crew.ann, storm, 15, 9)
    await rolls(crew.bo, storm, 4, 19)
    await crew.gm.adjust(storm, "Coordination…", leader="Alberto")
    assert "Alberto leads at 10 · has not rolled" in storm
    await rolls(crew.bo, storm, 11)
    await confirms(crew, storm)
    assert "Berthomeu −2 Normal Success · leader −1, own −1\nrolls 9 against 10" in storm

    correction = await corrected(crew, storm)
    assert "Roll" not in correction.controls
    await crew.gm.adjust(correction, "Coordination…", leader="Brilliantine")
    await confirms(crew, correction)
    assert RESULT in correction
    assert "newly rolled" not in correction


async def test_a_task_that_is_set_later_leaves_only_its_own_die_to_roll(crew):
    card = await crew.gm.opens("zebra strategic", **STORM)
    await rolls(crew.ann, card, 15)
    await rolls(crew.bo, card, 4)
    await crew.gm.adjust(card, "Task…", mastery="Dexterity")
    await rolls(crew.ann, card, 9)
    await confirms(crew, card, 1, 19)
    assert RESULT in card


async def test_a_task_may_be_set_that_a_player_has_no_stat_for_yet(crew):
    card = await crew.gm.opens("zebra coordinated", members="Berthomeu", familiarity=2)
    await rolls(crew.ann, card, 15)
    await crew.gm.adjust(card, "Task…", mastery="Look")
    assert "Berthomeu has no Look. Roll asks their player for it." in card
    form = await crew.ann.press(card, "Roll")
    crew.dice(9)
    await crew.ann.fill(form, Look="5")
    assert "Berthomeu −1 Normal Success" in card
    assert "Look" in await crew.gm.press(card, "Confirm"), "it was typed after a die was seen"


async def test_the_one_die_of_a_cumulated_task_is_the_gms(crew):
    task = {"mastery": "Strength", "resolve_as": "cumulated", "difficulty": 20}
    card = await crew.gm.opens("zebra strategic", **STORM, **task)
    for person, face in ((crew.cy, 1), (crew.ann, 15), (crew.bo, 4)):
        await rolls(person, card, face)
    assert "80% to succeed\nGroup Mastery 16\n" in card
    await confirms(crew, card, 17)
    assert "The group rolls 17 against 16" in card
    assert "Berthomeu +2 adds 12 · leader +3, own −1" in card


async def test_a_second_die_that_the_leader_may_call_for_is_rolled_with_the_first(crew):
    card = await crew.gm.opens("zebra lead", leader="Bri", members="Alberto", mastery="Dex + 5")
    await rolls(crew.bo, card, 20, 2)
    await confirms(crew, card, 1)
    assert "Normal Success\nrolls 20 then 2 against 22" in card


async def test_typed_dice_skip_those_who_have_rolled(crew, storm):
    await rolls(crew.ann, storm, 15, 9)
    await crew.refuses(crew.gm.do("confirm", rolled="1 15 4 9 19"), "Too many dice")
    await crew.gm.do("confirm", rolled="1 4 19")
    assert RESULT in storm


async def test_a_player_cannot_roll_over_dice_that_were_typed_for_them(crew):
    card = await crew.gm.opens("zebra coordinated", members="Berthomeu", rolled="20")
    await crew.refuses(crew.ann.press(card, "Roll"), "were typed in")
    await rolls(crew.bo, card, 4)
    await confirms(crew, card)
    assert "Berthomeu −3 rolls 20 against 11\nAlberto +1 rolls 4 against 9" in card


async def test_a_bad_die_cannot_be_escaped(crew):
    card = await crew.ann.opens("zebra coordinated", members="Berthomeu, Alberto")
    await rolls(crew.ann, card, 20)
    await crew.refuses(crew.ann.press(card, "Roll"), "already rolled")
    panel = await crew.ann.press(card, "Manage…")
    assert not {"Cancel the action", "Task…", "Coordination…"} & set(panel.note.controls)
    await crew.sheet("Polly", "Cleverness 9, Nerve 1", crew.ann)
    await crew.refuses(crew.ann.press(panel, "Join"), "Each player rolls once")
    await crew.refuses(crew.ann.press(card, "Roll"), "already rolled")
    await crew.ann.do("sheet delete", character="Berthomeu")
    await crew.refuses(crew.ann.press(card, "Roll"), "already rolled")
    await confirms(crew, card, 4)
    assert "Berthomeu −3 rolls 20 against 11" in card


async def test_a_stat_that_is_edited_after_the_roll_is_put_to_the_gm(crew, storm):
    await rolls(crew.ann, storm, 15, 9)
    await crew.ann.do("sheet set", stats="Cleverness 9")
    await rolls(crew.bo, storm, 4, 19)
    assert "Cleverness 7 → 9" in await crew.gm.press(storm, "Confirm")
    assert "Waiting for the GM" in storm


async def test_a_form_that_was_kept_open_cannot_change_a_stat_unseen(crew):
    await crew.ann.do("sheet set", stats="Gunnery 3")
    card = await crew.gm.opens("zebra coordinated", mastery="Gunnery")
    first, second = [await crew.bo.press(card, "Roll") for _ in range(2)]
    crew.dice(4, 9)
    await crew.bo.fill(first, Gunnery="2")
    await crew.bo.fill(second, Gunnery="10")
    assert "Gunnery 2 → 10" in await crew.gm.press(card, "Confirm")


async def test_a_secret_card_shows_a_player_nothing(crew):
    card = await crew.gm.opens("zebra strategic", mastery="Dexterity", secret=True, **STORM)
    answer = await rolls(crew.ann, card, 15, 9)
    assert answer.note.text == "Berthomeu has rolled, in secret."
    assert "15" not in card
    await crew.refuses(crew.person("dee").press(card, "Roll"), "no character who can roll")
    await confirms(crew, card, 1, 4, 19)
    await crew.gm.press(card, "Reveal")
    assert RESULT in card


async def test_a_players_roll_tells_nothing_of_an_npc_whom_they_made_leader(crew):
    await crew.sheet("Ogre", "Command 9")
    await crew.introduce("Ogre")
    card = await crew.ann.opens("zebra lead", leader="Ogre", mastery="Dexterity")
    answer = await rolls(crew.ann, card, 20)
    assert "hidden until the GM confirms" in answer
    assert "Nerve" not in answer.text + card.text
    await crew.gm.do("sheet set", character="Ogre", stats="Nerve 2")
    await confirms(crew, card, 11)
    assert "Berthomeu +1 Critical Failure" in card


async def test_go_again_and_a_saved_action_have_new_dice(crew, storm):
    await rolls(crew.ann, storm, 15, 9)
    await confirms(crew, storm, 1, 4, 19)
    await crew.gm.do("action save", name="Storm", action="1")
    again = (await crew.gm.press(storm, "Go again")).card
    for card in (again, await crew.gm.opens("action open", name="Storm")):
        await rolls(crew.ann, card, 2, 3)
        assert "coordination rolls 2 against 13" in card


async def test_dice_go_out_and_come_back_in_an_export(crew, storm):
    await rolls(crew.ann, storm, 15, 9)
    exported = await (await crew.gm.do("campaign export")).posts[0].file()
    other = await crew.another_server()
    await other.gm.do("campaign import", file=("c.json", exported))
    assert RESULT in await other.gm.do("confirm", rolled="1 4 19")


@pytest.mark.parametrize(
    ("command", "lacks"),
    [
        ("lead", "Leader"),
        ("strategic", "Leader"),
        ("cumulated", "Mastery"),
        ("coordinated", "Nobody"),
    ],
)
async def test_no_command_needs_an_option(crew, command, lacks):
    card = await crew.gm.opens(f"zebra {command}")
    assert lacks in card
    assert "Nobody has joined" in card
    assert len(card.controls) <= 5


async def test_a_strategic_action_is_set_up_from_menus(crew):
    answer = await crew.gm.do("zebra strategic")
    card = answer.card
    assert "Roll" not in card.controls
    answer = await crew.gm.choose(answer, "Leader…", "Brilliantine")
    assert "Strategic action #1 · Nerve + Command and Cleverness − Nerve + 10" in card
    await crew.gm.choose(answer, "Mastery…", "Dexterity")
    await rolls(crew.ann, card, 15, 9)
    await confirms(crew, card, 1)
    assert "Berthomeu +2 Normal Success" in card


async def test_an_action_that_a_release_stored_takes_rolls_when_it_goes_again(tmp_path):
    async with reopened(FIXTURES / "2-every-kind", tmp_path) as table:
        [(number,)] = table.sql(
            "SELECT min(number) FROM actions WHERE json_extract(body, '$.kind') = 'zebra.strategic'"
        )
        await table.gm.do("action save", name="Old", action=str(number))
        card = await table.gm.opens("action open", name="Old")
        dee = table.person("dee")
        form = await dee.press(card, "Roll")
        table.dice(1, 1)
        await dee.fill(form, dict.fromkeys(form.form, "5") | {":name": "Dee"})
        assert "own +3" in card


async def test_the_only_member_still_counts_after_deleting_their_sheet(crew):
    card = await crew.gm.opens("zebra coordinated")
    assert "Press Roll" in card
    await rolls(crew.ann, card, 20)
    await crew.ann.do("sheet delete", character="Berthomeu")
    await confirms(crew, card)
    assert "Berthomeu −3" in card
