"""Cards that cannot be drawn as usual."""

import discord
import pytest

from tests.support.table import posts


async def test_a_deleted_card_is_listed_and_can_be_confirmed(crew, card):
    crew.env.backend.delete_message(crew.channel.id, card.id)
    assert "#1 Cumulated action" in await crew.gm.do("pending")
    assert "Confirmed by" in (await crew.gm.do("confirm")).card


async def test_so_can_one_whose_channel_is_deleted(crew):
    other = crew.guild.create_text_channel("side")
    await crew.bo.within(other).opens("zebra coordinated")
    crew.env.backend.delete_channel(other.id)
    await crew.restart()
    assert "its card is gone" in await crew.gm.do("pending")
    answer = await crew.gm.do("confirm", action="1")
    assert [post.private for post in answer.posts] == [True], "that channel may have been private"
    assert "Confirmed by" in (await crew.gm.press(answer, "Post it here")).card


async def test_pending_posts_a_card_anew_and_takes_the_old_one_down(crew, card):
    await crew.refuses(crew.bo.do("pending", action="1"), "someone else opened")
    anew = await crew.gm.opens("pending", action="1")
    assert card.id not in [post.id for post in posts(crew.channel)]
    await crew.gm.react(anew)
    assert "Confirmed" in anew


async def test_a_card_that_cannot_be_moved_goes_on_where_it_is(crew):
    options = {"members": "Alberto", "secret": True}
    stub = (await crew.gm.do("zebra coordinated", **options)).card
    there = crew.gm.within(without(crew, send_messages=False))
    assert "could not post #1 here" in await there.do("pending", action="1")
    await crew.gm.react(stub)
    assert "Confirmed" in stub


async def test_discord_fails_the_reply_after_the_commit(crew, card):
    crew.env.inject_error("PATCH", "/channels/*", status=400, code=30046, times=2)
    crew.dice(7, 20)
    await crew.gm.react(card)
    assert "Waiting" in card
    await crew.env.advance_time(16)
    assert "Waiting" in card
    await crew.env.advance_time(16)
    assert "rolls 7 against 12" in card
    assert list(crew.chance.faces) == [20]


async def test_a_result_whose_first_post_failed_is_posted_after_a_restart(crew):
    crew.env.inject_error("POST", "*", status=503, times=None)
    crew.dice(7)
    await crew.ann.actor.slash(crew.channel, "zebra check", mastery="Nerve")
    crew.env.backend.faults.clear()
    await crew.restart()
    assert "rolls 7 against 12" in posts(crew.channel)[-1]


async def test_a_refused_request_is_not_repeated(crew, card):
    crew.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await crew.gm.react(card)
    tried = len(crew.env.http_requests)
    await crew.env.advance_time(120)
    assert len(crew.env.http_requests) == tried


def without(table, **denied):
    overwrites = {table.guild.me: discord.PermissionOverwrite(**denied)}
    return table.guild.create_text_channel("strict", overwrites=overwrites)


@pytest.mark.parametrize("name", ["Add Reactions", "Embed Links", "Read Message History"])
async def test_a_missing_permission_is_named_and_the_rest_works(crew, name):
    channel = without(crew, **{name.lower().replace(" ", "_"): False})
    answer = await crew.bo.within(channel).do("zebra coordinated", familiarity=0)
    assert f"Without {name}," in answer.note
    assert answer.note.text.count("Without") == 1
    await crew.gm.react(answer.card)
    assert "Confirmed" in answer.card
    assert bool(answer.card.message.embeds) == (name != "Embed Links")


@pytest.mark.parametrize("embeds", [True, False])
async def test_five_hundred_long_names_fit_and_every_result_can_be_reached(crew, embeds):
    names = [f"{number:03} {'*_' * 30}" for number in range(500)]
    gm = crew.gm.within(without(crew, embed_links=embeds))
    card = await gm.opens("zebra lead", leader="Bri", mastery="Strength", task="_" * 100)
    for start in range(0, 500, 50):
        listed = ", ".join(f"{name} (Strength 5)" for name in names[start : start + 50])
        await gm.adjust(card, "Members by name…", members=listed)
    await gm.react(card)
    assert "of 500 succeed" in card
    assert "more. Press Details" in card
    assert len(card.raw) <= (4096 + 256 if embeds else 2000)

    details = await gm.press(card, "Details")
    file = (await (await gm.press(details, "As a file")).note.file()).decode()
    assert all(f"{name} modifier" in file for name in names)
    assert names[7] in await gm.press(details, "More ▶") or names[7] in details
