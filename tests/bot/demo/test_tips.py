"""The practice table of every game, as someone finds it who follows its tips."""

import re

import pytest

from bot.core.feature import Topic
from bot.demo.show import laid
from tests.bot.features.help.test_help import run_all
from tests.bot.features.play.test_panel import BUTTONS, GAMES
from tests.support.games import REGISTRY, needs
from tests.support.table import Person, Post, Scripted, posts

TOPICS = REGISTRY.named(Topic)
# A voyage has no success, and the ambush's card keeps the goblins' odds from the players.
WITHOUT_ODDS = {"seas", "dnd5e"}


def person(table, name):
    return Person(None, table.people[name], table.channel)


def waiting(table):
    return [post for post in posts(table.channel) if "Confirm" in post.controls]


async def follow_the_tips(table, game):
    """Type each command, let the newcomer in where a tip does, and confirm every card."""
    if game == "zebra":
        newcomer, card = person(table, "Newcomer"), waiting(table)[-1]
        form = await newcomer.press(card, "Roll")
        await newcomer.fill(form, dict.fromkeys(form.form, "5") | {":name": "Pip"})
    await run_all(table, table.tips, "en")
    for card in waiting(table):
        await person(table, "GM").react(card)


@pytest.mark.parametrize("game", GAMES)
async def test_the_tips_start_from_the_panel_and_their_cards_have_a_fair_chance(game):
    async with laid(game) as (_, table):
        panel, player = posts(table.channel)[-1], person(table, "Player 3")
        assert (list(panel.controls), panel.id) == (BUTTONS, table.panel)
        assert "On the panel, press Roll…" in table.tips[0][0]
        picker = await player.press(panel, "Roll…")
        stat = next(iter(picker.note.controls))
        rolled = await player.press(picker, stat)
        if rolled.result.modal:
            rolled = await player.fill(rolled, target="3")
        assert stat in rolled.card

        await run_all(table, table.tips, "en")
        first_odds = (re.search(r"(\d+)% to succeed", card.text) for card in waiting(table))
        chances = [int(found[1]) for found in first_odds if found]
        assert bool(chances) == (game not in WITHOUT_ODDS)
        assert all(30 <= chance <= 80 for chance in chances), chances


@pytest.mark.parametrize("game", ["zebra", "bind", "seas", "any", "dnd5e"])
async def test_every_example_of_help_works_after_the_tips_and_after_one_another(game):
    needs()
    async with laid(game, Scripted()) as (_, table):
        await follow_the_tips(table, game)
        # The last topic starts another campaign in the channel, which has none of the samples.
        for topic in sorted(TOPICS.values(), key=lambda topic: topic.name == "campaigns"):
            await run_all(table, topic.tips, "en")


@pytest.mark.parametrize("game", GAMES)
async def test_a_games_own_page_of_help_works_after_its_tips(game):
    async with laid(game, Scripted()) as (_, table):
        await follow_the_tips(table, game)
        shown = await table.enter(f"GM: /help topic:{GAMES[game].system.TAG}")
        lines = Post(table.channel, shown.response.id).text.splitlines()
        examples = [("", line) for line in lines if line.startswith("/")]
        assert len(examples) >= 5
        await run_all(table, examples, "en")
