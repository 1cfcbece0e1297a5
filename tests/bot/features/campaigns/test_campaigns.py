"""Campaigns: which one a command reaches, and who its GMs are."""

import pytest
from simcord.builders import ChannelHandle


@pytest.fixture
async def second(crew):
    """A channel with a campaign of its own, in which Ann plays Zoé."""
    channel = crew.guild.create_text_channel("second")
    await crew.gm.within(channel).do("campaign create", name="Second")
    await crew.sheet("Zoé", "Strength 9", crew.ann.within(channel))
    return channel


async def active(person):
    return (await person.do("sheet show")).text.split("\n")[0]


def thread(table, parent):
    made = table.env.backend.create_thread(parent.id, "aside", table.ann.id)
    return ChannelHandle(table.env, table.guild, made)


async def test_each_channel_uses_its_own_active_character(crew, second):
    assert await active(crew.ann) == "Berthomeu"
    assert await active(crew.ann.within(second)) == "Zoé"


async def test_a_thread_or_a_forum_post_belongs_to_its_parents_campaign(crew, second):
    forum = crew.guild.create_forum_channel("posts")
    await crew.gm.within(second).do("campaign link", channel=forum)
    for parent, name in [(second, "Zoé"), (forum, "Zoé"), (crew.channel, "Berthomeu")]:
        assert await active(crew.ann.within(thread(crew, parent))) == name
    card = await crew.ann.within(thread(crew, second)).opens(
        "zebra cumulated", mastery="Str", difficulty=9
    )
    await crew.gm.react(card)
    assert "against 19" in card


async def test_a_channel_belongs_to_its_categorys_campaign(crew, second):
    category = crew.guild.create_category("Season two")
    inside = crew.guild.create_text_channel("inside", category=category)
    await crew.refuses(
        crew.ann.do("campaign link", channel=category, campaign="Second"), "Only a GM"
    )
    await crew.gm.do("campaign link", channel=category, campaign="sec")
    assert await active(crew.ann.within(inside)) == "Zoé"
    assert await active(crew.ann.within(thread(crew, inside))) == "Zoé"


async def test_numbers_and_names_from_elsewhere_are_not_found(crew, card, second):
    other = await crew.another_server()
    for gm in (crew.gm.within(second), other.gm):
        await crew.refuses(gm.do("confirm", action="1"), "no action #1 here")
        await crew.refuses(gm.do("undo", action="1"), "no action #1 here")
        await crew.refuses(gm.do("sheet show", character="Alberto"), "no character called")
        assert await gm.complete("sheet show", "character", "alb") == []


async def test_a_button_from_another_server_reaches_nothing(crew, card):
    other = await crew.another_server()
    forged = await other.gm.opens("zebra coordinated")
    forged.stored.components = card.stored.components
    await crew.refuses(other.gm.press(forged, "Confirm"), "that this server does not have")


async def test_once_a_gm_is_named_only_named_gms_count(crew, card):
    await crew.refuses(crew.ann.do("campaign gm", user=crew.ann), "Only a GM may name GMs")
    role = crew.guild.create_role("Referees")
    referee = crew.person("referee", role)
    assert role.mention in (await crew.gm.do("campaign gm", role=role)).card
    await crew.gm.do("campaign gm", user=crew.gm, remove=True)

    await crew.refuses(crew.gm.press(card, "Confirm"), "Only a GM")
    await referee.react(card)
    assert "Confirmed" in card

    await crew.refuses(crew.gm.do("campaign gm", user=crew.bo, remove=True), "not a named GM")
    assert "anyone with Manage Server" in await crew.gm.do("campaign gm", role=role, remove=True)


async def test_starting_a_campaign_needs_manage_channels_and_a_free_channel(crew, second):
    await crew.refuses(crew.ann.do("campaign create", name="Mine"), "Manage Channels")
    await crew.refuses(crew.gm.do("campaign create", name="second"), "already has a campaign")
    await crew.refuses(
        crew.gm.within(second).do("campaign create", name="Third"), "belongs to “Second”"
    )


async def test_settings_are_checked_shown_and_put_back(crew):
    for setting, value, message in [
        ("typed_dice", "sometimes", "must be gm or anyone"),
        ("zebra.tabel", "1", "Did you mean zebra.table"),
        ("zebra.table", "1 2 3", "twelve numbers, not 3"),
    ]:
        await crew.refuses(crew.gm.do("campaign set", setting=setting, value=value), message)
    await crew.refuses(
        crew.ann.do("campaign set", setting="typed_dice", value="anyone"), "Only a GM"
    )
    await crew.gm.do("campaign set", setting="typed", value="Any")
    assert "typed_dice: anyone" in await crew.ann.do("campaign show")
    assert "anyone → gm" in await crew.gm.do("campaign set", setting="typed_dice", value="default")


async def test_a_manager_who_names_the_first_gm_stays_one(crew, card):
    told = await crew.gm.do("campaign gm", user=crew.bo)
    assert crew.gm.mention in told.card
    await crew.gm.react(card)
    assert "Confirmed" in card
