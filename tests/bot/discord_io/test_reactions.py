"""What reactions do, and what they must not."""

import pytest

from bot.core.actions import confirming


@pytest.mark.parametrize("emoji", ["✅", "✔️", "✔", "☑️"])
async def test_any_tick_confirms(crew, card, emoji):
    assert card.reactions == ["✅", "❌"]
    await crew.gm.react(card, emoji)
    assert "Confirmed" in card


async def test_a_cross_cancels(crew, card):
    await crew.gm.react(card, "❌")
    assert "Cancelled" in card


async def test_the_gm_reacts_before_the_bot_has_added_its_own(crew):
    crew.env.inject_error("PUT", "*/reactions/*", status=403, code=50013)
    card = await crew.bo.opens("zebra coordinated")
    assert card.reactions == []
    await crew.gm.react(card)
    assert "Confirmed" in card


async def test_other_reactions_and_other_peoples_do_nothing(crew, card):
    before = card.text
    other_bot = crew.person("another bot", crew.admins, bot=True)
    for person, emoji in [(crew.gm, "👍"), (crew.ann, "✅"), (crew.ann, "❌"), (other_bot, "✅")]:
        assert await person.react(card, emoji) == ""
    assert card.text == before


async def test_reacting_again_or_on_a_finished_card_gives_one_result(crew, card):
    await crew.gm.react(card)
    result = card.text
    await crew.gm.unreact(card)
    assert await crew.gm.react(card) + await crew.gm.react(card, "❌") == ""
    assert card.text == result
    assert crew.sql("SELECT count(*) FROM journal WHERE action") == [(1,)]


async def test_a_gm_whose_role_is_taken_away_confirms_nothing(crew, card):
    crew.env.backend.remove_member_role(crew.guild.id, crew.gm.id, crew.admins.id)
    await crew.gm.react(card)
    assert "Waiting" in card


async def test_a_refused_tick_never_fires_later(crew):
    card = await crew.ann.opens("zebra cumulated", mastery="Strength")
    assert "needs a Difficulty" in await crew.gm.react(card)
    await crew.gm.adjust(card, "Task…", difficulty="10")
    await crew.restart()
    assert "Waiting" in card

    await crew.gm.unreact(card)
    await crew.restart(lambda: react_unseen(crew.gm, card))
    assert "Confirmed" in card


async def test_a_players_tick_does_not_fire_once_they_are_a_gm(crew, card):
    await crew.ann.react(card)
    await crew.gm.do("campaign gm", user=crew.ann)
    await crew.restart()
    assert "Waiting" in card


async def test_a_tick_and_a_cross_given_while_away_get_a_question(crew, card):
    await crew.restart(lambda: [react_unseen(crew.gm, card, emoji) for emoji in "✅❌"])
    assert "both ✅ and ❌" in crew.channel.last_message.content
    await crew.restart()
    assert "Waiting" in card
    assert len([it for it in crew.channel.history() if "both" in it.content]) == 1


@pytest.mark.logs_errors
async def test_a_tick_that_meets_a_fault_of_ours_never_fires_later(crew, card, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(confirming, "settle", None)
        assert "#1 is still open. Something went wrong" in await crew.gm.react(card)
    await crew.restart()
    assert "Waiting" in card


async def test_a_tick_on_a_card_that_could_not_be_drawn_shows_its_result(crew, card):
    crew.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await crew.gm.do("action deadline", action="1", after="2 days")
    crew.env.backend.faults.clear()
    await crew.gm.react(card)
    assert "Confirmed" in card


async def test_a_tick_that_is_read_late_does_not_confirm_what_changed_since(crew, card):
    crew.env.inject_error("GET", "/channels/*/messages/*", status=403, code=50001)
    await crew.restart(lambda: react_unseen(crew.gm, card))
    await crew.bo.press(card, "Join")
    await crew.restart()
    assert "Alberto joined" in card
    assert "Confirmed" not in card


async def test_a_spent_tick_does_not_follow_a_card_that_is_posted_anew(crew):
    card = await crew.ann.opens("zebra cumulated", mastery="Strength")
    await crew.gm.react(card)
    await crew.gm.adjust(card, "Task…", difficulty="10")
    anew = await crew.gm.opens("pending", action="1")
    await crew.restart(lambda: react_unseen(crew.gm, anew))
    assert "Confirmed" in anew


async def test_a_tick_that_a_moderator_has_cleared_may_be_given_again(crew):
    card = await crew.ann.opens("zebra cumulated", mastery="Strength")
    await crew.gm.react(card)
    await crew.gm.adjust(card, "Task…", difficulty="10")
    crew.env.backend.clear_reaction(card.channel.id, card.id, "✅")
    await crew.env.settle()
    await crew.restart(lambda: react_unseen(crew.gm, card))
    assert "Confirmed" in card


def react_unseen(person, card, emoji="✅"):
    person.table.env.backend.add_reaction(card.channel.id, card.id, emoji, person.id)
