"""A turn order that runs a fight."""

from importlib.resources import files

import discord

from tests.support.counters import last
from tests.support.game_files import take_on
from tests.support.orders import Order
from tests.support.table import posts


async def fight(table, members="Ann, Goblin x2 (HP 7/7), Bo", rolled="20 15 10 5", gm=None, **more):
    options = {"roll": "1d20", "rule": "order", "now": True, **more}
    return await (gm or table.gm).opens("call", members=members, rolled=rolled, **options)


async def change(table, amounts, on):
    await table.gm.do("counter change", amounts=amounts, on=on)


def with_buttons(table):
    return [post.id for post in posts(table.channel) if "Next" in post.controls]


async def test_each_member_has_one_line(party):
    await change(party, "HP 11/14, Gold 9, Blessed 3 rounds", "Ann")
    await change(party, "HP 0/9", "Bo")
    await change(party, "Stress 2/9", "Cy")
    card = Order(await fight(party, "Ann, Goblin x3 (HP 7/7), Bo, Cy", "20 15 10 9 5 1"))
    assert "Initiative: Ann (20) · Goblin 1 (15) · Goblin 2 (10)" in card
    await change(party, "HP -3, Prone", "Goblin 1")
    await change(party, "HP -9", "Goblin 2")
    for name in ("Goblin 1", "Goblin 3", "Bo", "Cy"):
        await party.gm.press(card, "Next")
        assert f"Round 1: {name}\n" in card
    assert card.message.embeds[0].description.replace("**", "").splitlines() == [
        "## Round 1: Cy",
        "🔹 Ann ▰▰▰▰▱ 11/14 · Blessed 2",
        "🔹 Goblin 1 hurt · Prone",
        "☠️ Goblin 2 down",
        "🔹 Goblin 3",
        "☠️ Bo ▱▱▱▱▱ 0/9 · down",
        "👉 Cy Stress ▰▱▱▱▱ 2/9",
    ]
    assert list(card.controls) == ["Act…", "Next", "Back", "Join", "Manage…"]
    await party.gm.do("campaign set", setting="style", value="plain")
    assert "Cy Stress 2/9 · their turn" in card


async def test_next_follows_the_talk(party):
    first = await fight(party)
    assert len((await party.ann.press(first, "Next")).posts) == 1
    assert with_buttons(party) == [first.id]
    await party.bo.do("roll", dice="1d6")
    answer = await party.gm.press(first, "Next")
    foot = posts(party.channel)[-1]
    assert not any(post.private for post in answer.posts)
    assert with_buttons(party) == [foot.id]
    assert not first.controls
    assert "Round 1: Goblin 2" in foot
    await party.restart()
    await change(party, "HP -1", "Goblin 1")
    assert ("Goblin 1 hurt" in foot, "hurt" in first) == (True, False)
    await party.gm.do("undo", action=last(party))
    await party.gm.do("undo", action="1")
    assert "Undone" in foot


async def test_a_second_press_on_the_older_post_passes_no_turn(party):
    card = await fight(party)
    await party.bo.do("roll", dice="1d6")
    buttons = card.stored.components
    await party.ann.press(card, "Next")
    card.stored.components = buttons  # as they still are on a slow phone
    foot = Order(card).id
    await party.gm.press(card, "Next")
    assert Order(card).id == foot
    assert "Round 1: Goblin 1" in Order(card)


async def test_health_is_what_the_game_file_names(party):
    text = (files("bot.games.any") / "files" / "dnd5e.toml").read_text("utf-8")
    await take_on(party, text=text.replace("HP", "Vigor"))
    card = await fight(party, "Rat (Vigor 0/3, HP 5/5), Imp (Vigor 1/3, HP 0/5)", "9 5")
    assert "Round 1: Imp\nRat down\nImp hurt\n" in card


async def test_a_ping_does_not_bury_it(party):
    await party.bo.do("notify", on=True)
    card = await fight(party, "Ann, Bo, Cy", "3 2 1")
    await party.gm.press(card, "Next")
    assert "needs you" in posts(party.channel)[-1]
    await party.gm.press(card, "Next")
    assert with_buttons(party) == [card.id]


async def test_it_needs_no_right_to_post(party):
    rights = {party.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    gm = party.gm.within(party.guild.create_text_channel("mute", overwrites=rights))
    card = await fight(party, gm=gm)
    await gm.do("roll", dice="1d6")
    await gm.press(card, "Next")
    assert "Round 1: Goblin 1" in Order(card)
    assert ("Next" in Order(card).controls, "Next" in card.controls) == (True, False)


async def test_manage_shows_each_what_they_may_do_and_end_can_be_undone(party):
    card = await fight(party)
    await party.gm.press(card, "Next")
    mine, panel = [await who.press(card, "Manage…") for who in (party.ann, party.gm)]
    assert "Initiative: Ann (20)" in mine
    assert not {"End", "Members…", "Undo"} & mine.note.controls.keys()
    assert "Dice, in order" in await party.ann.press(mine, "Details")
    assert "has ended" in await party.gm.press(panel, "End")
    assert "Ended in round 1" in card
    assert "Next" not in card.controls
    assert "No card is open" in await party.gm.do("pending")
    assert "Goblin" in await party.gm.do("scene show")
    await party.gm.do("undo", action=last(party))
    assert "Round 1: Goblin 1" in card


async def test_pending_lists_it_for_those_who_may_read_it_and_posts_it_anew(party):
    card = await fight(party)
    lair = party.gm.within(party.restricted("lair"))
    await party.env.settle()
    await fight(party, "Lich (HP 9/9)", "5", lair)
    await fight(party, "Spy (HP 9/9)", "5", secret=True)
    assert (await party.gm.do("pending")).text.count("Round 1") == 3
    told = await party.ann.do("pending")
    assert (told.text.count("Round 1"), "Round 1: Ann" in told) == (1, True)
    assert [label[:2] for label in await party.ann.complete("pending", "action")] == ["#1"]
    await card.message.delete()
    assert "Round 1: Ann" in (await party.gm.do("pending", action="1")).card


async def test_the_longest_fits(party):
    name = "G" * 60
    card = Order(await fight(party, f"{name} x500 (HP 7/7)", " ".join(["9"] * 500)))
    await change(party, ", ".join(letter * 64 for letter in "WXYZ"), f"{name} x500")
    await party.gm.press(card, "Next")
    assert f"Round 1: {name} 2\n{name} 2 W" in card
    assert "476 more" in await party.gm.press(card, "Manage…")


async def test_an_imported_order_is_posted_as_it_stands_and_then_kept_current(party):
    await fight(party, "Lich (HP 9/9)", "5")
    data = await (await party.gm.do("campaign export")).note.file()
    other = await party.another_server()
    await other.gm.do("campaign import", file=("campaign.json", data))
    await change(other, "HP -1, Prone", "Lich")
    card = await other.gm.opens("pending", action="1")
    assert "Lich hurt · Prone" in card
    await change(other, "HP -8", "Lich")
    assert "Lich down" in card
