"""A secret roll is applied to nobody, since the counter would tell its total."""

import discord

from tests.support.table import Post


async def test_apply_to_waits_until_a_roll_is_revealed(table):
    await table.sheet("Ann", "Wits 1, HP 20/20", table.ann, system="any")
    secret = (await table.gm.do("roll", dice="2d6", rolled="3 4", secret=True)).card
    assert "Apply to…" not in secret.controls

    # The button as its card will have it.
    view = discord.ui.View().add_item(discord.ui.Button(label="Apply", custom_id="m:apply:1:1"))
    view.stop()
    sent = await table.env.bot.get_partial_messageable(table.channel.id).send(view=view)
    button = Post(table.channel, sent.id)
    for person in (table.ann, table.gm):
        await table.refuses(person.press(button, "Apply"), "no total to apply")

    await table.gm.press(secret, "Reveal")
    assert "Apply to…" in secret.controls
    await table.gm.choose(await table.gm.press(button, "Apply"), "Take 7 HP from…", "Ann")
    assert "13/20" in await table.shown("Ann")
