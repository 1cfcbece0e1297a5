"""Every example in /help and in the demo's tips is really run, at the practice table."""

import pytest

from bot.core.feature import Topic
from bot.demo.samples import Sample
from bot.demo.show import laid
from bot.model.sheet import Sheet
from bot.model.voice import Voice, codes
from rules.language import tr
from tests.support.games import REGISTRY, needs
from tests.support.table import Post, posts


def said_in(language, text):
    with Voice(language).spoken():
        return tr(text)


async def run_all(table, tips, language):
    for example in (example for _, example, *_ in tips if example.startswith("/")):
        result = await table.enter(f"GM: {said_in(language, example)}")
        said = [each.content for each in (result.response, *result.followups) if each]
        assert result.modal or said, example
        if example == "/scene end":
            # The demo's open cards have stand-ins, so this one asks first.
            asked = Post(table.channel, result.response.id)
            assert list(asked.controls) == [said_in(language, "End the scene")], said
            continue
        assert not any(text.startswith("⚠️") for text in said), (example, said)


@pytest.mark.parametrize("language", codes())
@pytest.mark.parametrize("topic", REGISTRY.named(Topic))
async def test_a_topics_examples_work(topic, language):
    needs()
    async with laid("zebra", language=language) as (_, table):
        await run_all(table, REGISTRY.named(Topic)[topic].tips, language)


@pytest.mark.parametrize("language", codes())
@pytest.mark.parametrize("game", REGISTRY.types(Sheet))
async def test_the_demo_has_a_card_waiting_and_its_tips_work(game, language):
    async with laid(game, language=language) as (_, table):
        card = table.channel.history()[-2]
        await table.people["GM"].react(card, "✅")
        drawn = next(each for each in table.channel.history() if each.id == card.id)
        assert (
            said_in(language, "Confirmed by {name}").format(name="GM")
            in drawn.embeds[0].footer.text
        )
        await run_all(table, Sample.of(game).tips, language)


async def test_every_topic_can_be_reached_and_is_whole(table):
    answer = await table.gm.do("help")
    for topic in list(REGISTRY.named(Topic).values())[1:]:
        answer = await table.gm.choose(answer, "More help…", topic.title)
        assert all(text in answer and example in answer for text, example, *_ in topic.tips)


async def test_the_greeting_asks_for_the_game_and_help_then_leads_with_it(table):
    needs("bind")
    await table.env.bot.on_guild_join(table.env.bot.get_guild(table.guild.id))
    [greeting] = posts(table.channel)
    await table.refuses(table.ann.choose(greeting, "Which game do you play?", "BIND"), "Only a GM")
    assert "/campaign gm" in await table.gm.choose(greeting, "Which game do you play?", "BIND")
    told = await table.ann.do("help")
    assert "/bind group" in told
    assert "/zebra" not in told
    assert "/campaign gm" not in told
    assert told.note.controls["More help…"]["options"][0]["label"] == "BIND"


async def test_a_server_is_told_once_how_to_begin(table):
    bot = table.env.bot
    for _ in range(2):
        await bot.on_guild_join(bot.get_guild(table.guild.id))
    assert ["/help" in each.content for each in table.channel.history()] == [True]


@pytest.mark.parametrize("game", REGISTRY.types(Sheet))
async def test_in_a_games_demo_a_player_has_that_games_sheet(game):
    async with laid(game) as (_, table):
        shown = await table.enter("Player 3: /sheet show")
        assert REGISTRY.types(Sheet)[game].GAME in shown.response.embeds[0].footer.text
