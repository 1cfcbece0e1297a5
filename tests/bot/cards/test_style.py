"""The plain style, and Show to all."""

import re
import unicodedata

import pytest

from bot.cards import signs
from tests.support.campaign import AT_ONCE, CARDS, play_every_game
from tests.support.table import posts


def pictures(text):
    return {it for it in text if unicodedata.category(it) == "So" or it in "\ufe0f◀▶↩"}


async def test_in_the_plain_style_no_card_has_a_sign_and_no_number_is_lost(table):
    await play_every_game(table)
    gm = table.gm
    opened = [(await gm.do(command, **options)).card for command, options in CARDS]
    rich = [card.raw for card in opened]
    assert all(map(pictures, rich))

    await gm.do("campaign set", setting="style", value="plain")
    for card, was in zip(opened, rich, strict=True):
        assert not pictures(card.raw)
        assert re.findall(r"\d+", card.raw) == re.findall(r"\d+", was)
    before = len(posts(table.channel))
    for card in opened:
        await gm.react(card)
        await (gm.press if "Details" in card.controls else gm.manage)(card, "Details")
    for command, options in [*AT_ONCE, ("sheet show", {"character": "Ann"}), ("fleet show", {})]:
        await gm.do(command, **options)
    for post in (*opened, *posts(table.channel)[before:]):
        assert not pictures(post.raw + "".join(post.controls)), post


@pytest.mark.parametrize(
    ("share", "bar"),
    [(0, "▱▱▱▱▱"), (0.01, "▰▱▱▱▱"), (0.63, "▰▰▰▱▱"), (0.99, "▰▰▰▰▱"), (1, "▰▰▰▰▰")],
)
def test_a_bar_is_empty_or_full_only_when_that_is_so(share, bar):
    assert signs.bar(share) == bar


async def test_show_to_all_posts_only_what_a_player_may_see(crew):
    await crew.sheet("Ogre", "Strength 9, Fame 7")
    await crew.sheet("Dragon", "Strength 9")
    await crew.introduce("Ogre")
    await crew.gm.do("wounds add", members="Ogre, Alberto", level=2)
    assert "Show to all" not in (await crew.gm.do("sheet show", character="Ogre")).note.controls

    listed = await crew.gm.do("sheet list")
    assert "Ogre NPC\n1 of 12 crossed · 7 Fame" in listed
    public = (await crew.gm.press(listed, "Show to all")).card
    assert "Ogre NPC\nShown by gm" in public
    assert "Dragon" not in public
    assert public.text.count("1 of 12 crossed") == 1

    sheet = (await crew.ann.press(await crew.ann.do("sheet show"), "Show to all")).card
    assert "Dexterity 6" in sheet
    assert not sheet.controls


async def test_a_campaign_shows_the_settings_of_the_games_in_play(crew):
    assert "bind.tie" not in await crew.gm.do("campaign show")
    await crew.sheet("Scout", "Wits 1", crew.bo, system="bind")
    shown = await crew.ann.do("campaign show")
    assert all(name in shown for name in ("style", "zebra.table", "bind.tie"))
    assert "seas." not in shown
