"""Confirming, cancelling and going again."""

import pytest

from bot.store import actions


def plays(table):
    return table.sql("SELECT count(*) FROM journal WHERE action")[0][0]


async def test_the_button_the_command_and_now_all_confirm(crew, card):
    await crew.gm.press(card, "Confirm")
    second = (await crew.ann.press(card, "Go again")).card
    await crew.gm.do("confirm")
    options = {"mastery": "Strength", "members": "Alberto", "difficulty": 5, "now": True}
    third = await crew.gm.opens("zebra cumulated", **options)
    assert all("Confirmed by gm" in each for each in (card, second, third))
    assert plays(crew) == 3


async def test_players_cannot_confirm(crew, card):
    await crew.refuses(crew.ann.press(card, "Confirm"), "Only a GM may confirm")
    await crew.refuses(crew.ann.do("confirm", action="1"), "Only a GM may confirm")
    await crew.refuses(crew.ann.do("zebra cumulated", mastery="3", difficulty=1, now=True), "GM")


async def test_confirm_asks_which_when_several_are_open(crew, card):
    await crew.bo.opens("zebra coordinated")
    await crew.refuses(crew.gm.do("confirm"), "Which one: #1 or #2")
    await crew.refuses(crew.gm.do("confirm", action="first"), "Type its number")
    [label] = await crew.gm.complete("confirm", "action", "cumul")
    await crew.gm.do("confirm", action=label)
    assert "Confirmed" in card


async def test_a_player_raises_a_stat_just_before_the_tick(crew, card):
    await crew.ann.do("sheet set", stats="Strength 9")
    assert "#1 has changed: Berthomeu: Strength 5 → 9" in await crew.gm.react(card)
    assert "Berthomeu: Strength 5 → 9" in card
    assert "Group Mastery 20" in card
    assert plays(crew) == 0
    await crew.gm.press(card, "Confirm")
    assert "against 20" in card


async def test_a_stat_that_the_card_does_not_use_asks_nothing(crew, card):
    await crew.ann.do("sheet set", stats="Look 9")
    await crew.gm.react(card)
    assert "Confirmed" in card


@pytest.mark.parametrize("how", ["reaction", "button"])
async def test_a_join_that_the_card_does_not_show_yet_asks_again(crew, card, how):
    crew.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=3)
    crew.env.inject_error("PATCH", "/channels/*", status=400, code=30046)
    crew.env.inject_error("POST", "/channels/*/messages", status=400, code=30046)
    await crew.bo.actor.click(card.message, label="Join")
    crew.env.backend.faults.clear()
    assert "Alberto" not in card

    answer = await (crew.gm.react(card) if how == "reaction" else crew.gm.press(card, "Confirm"))
    assert "#1 has changed: Alberto joined" in answer
    assert "Alberto Mastery 10" in card
    assert plays(crew) == 0
    await crew.gm.press(card, "Confirm")
    assert plays(crew) == 1


async def test_the_card_follows_a_rename_and_names_a_deleted_member(crew, card):
    await crew.bo.press(card, "Join")
    await crew.ann.do("sheet rename", name="Bertha")
    assert "Bertha Mastery 10" in card
    await crew.gm.do("sheet delete", character="Alberto")
    assert "Taking no part, being deleted or dismissed: Alberto" in card
    await crew.gm.react(card)
    assert "against 12" in card
    assert "Taking no part, being deleted or dismissed: Alberto" in card


async def test_a_card_whose_leader_is_deleted_waits_for_another(crew):
    card = await crew.gm.opens("zebra lead", leader="Brilliantine", members="Alberto")
    await crew.gm.do("sheet delete", character="Brilliantine")
    assert "Brilliantine has been deleted" in await crew.gm.react(card)
    await crew.gm.adjust(card, "Coordination…", leader="Berthomeu")
    await crew.gm.press(card, "Confirm")
    assert "Berthomeu leads:" in card


async def test_typed_dice_are_used_and_the_card_says_so(crew, card):
    await crew.refuses(crew.gm.do("confirm", rolled="3 4"), "Too many dice: you typed 2")
    await crew.refuses(crew.gm.do("confirm", rolled="21"), "the group's task roll, cannot be 21")
    await crew.gm.do("confirm", rolled="20")
    assert "Critical Failure" in card
    assert "dice typed in" in card


async def test_typed_dice_are_for_gms_unless_the_campaign_allows_it(crew):
    await crew.refuses(crew.cy.do("zebra lead", members="Alberto", rolled="1"), "typed_dice")
    await crew.gm.do("campaign set", setting="typed_dice", value="anyone")
    await crew.refuses(crew.bo.do("zebra coordinated", rolled="1 2"), "Too many dice")
    card = await crew.bo.opens("zebra coordinated", rolled="1")
    assert "dice typed in: 1" in card

    await crew.ann.reach(card, "Join")
    assert "I also need die 2, a d20 for Berthomeu's coordination roll" in card
    assert "Too few dice" in await crew.gm.react(card)
    await crew.gm.do("confirm", rolled="none")
    assert "Confirmed" in card
    assert "typed" not in card


async def test_the_opener_or_a_gm_may_cancel(crew, card):
    await crew.refuses(crew.bo.press(card, "Manage…"), "someone else opened")
    await crew.ann.manage(card, "Cancel the action")
    assert "Cancelled by ann" in card
    assert not card.controls
    await crew.refuses(crew.gm.do("confirm", action="1"), "#1 is already cancelled")


async def test_go_again_opens_one_card_however_often_it_is_pressed(crew, card):
    await crew.gm.react(card)
    assert "Cumulated action #2" in (await crew.ann.press(card, "Go again")).card
    assert "#2 is open" in (await crew.bo.press(card, "Go again")).note
    assert crew.sql("SELECT count(*) FROM actions") == [(2,)]


async def test_a_result_that_has_scrolled_away_is_linked(crew, card):
    await crew.bo.actor.send(crew.channel, "Heave!")
    crew.dice(5)
    said = await crew.gm.react(card)
    assert said.startswith("Cumulated action #1: Normal Success [Go to the card](https://")
    assert said.endswith(f"/{card.id})")


async def test_so_is_one_that_comes_minutes_later(crew, card):
    await crew.env.advance_time(180)
    assert str(card.id) in await crew.gm.react(card)


async def test_buttons_and_forms_work_after_a_restart(crew, card):
    form = await crew.gm.manage(card, "Task…")
    await crew.restart()
    await crew.gm.fill(form, difficulty="12")
    await crew.bo.press(card, "Join")
    await crew.gm.react(card)
    assert "against 18" in card


async def test_a_confirmation_stands_only_on_the_revision_that_it_read(crew, card, monkeypatch):
    def overtaken(request, flush=actions.flush):
        crew.sql("UPDATE actions SET revision = revision + 1")
        flush(request)

    monkeypatch.setattr(actions, "flush", overtaken)
    await crew.refuses(crew.gm.press(card, "Confirm"), "#1 has just changed")
