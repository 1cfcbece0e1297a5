"""The demo and /help of each game that is a file. Every example is really run."""

import pytest

from bot.demo.samples import Sample
from bot.demo.show import laid
from bot.model.sheet import Sheet
from bot.model.voice import Voice, codes
from rules.gamefile.reading import read
from tests.bot.features.help.test_help import run_all, said_in
from tests.support.games import REGISTRY
from tests.support.table import Post

ANY = REGISTRY.types(Sheet).get("any", Sheet)


@pytest.mark.parametrize("language", codes())
@pytest.mark.parametrize("key", ANY.shipped())
async def test_a_files_demo_has_a_card_waiting_and_its_tips_and_help_work(key, language):
    game = read(ANY.shipped()[key])
    async with laid(key, language=language) as (_, table):
        laid_out = [Post(table.channel, each.id) for each in table.channel.history()]
        card = laid_out[-2]
        assert "Rook" in laid_out[0]
        await table.people["GM"].react(card.message, "✅")
        assert said_in(language, "Confirmed by {name}").format(name="GM") in card
        with Voice(language).spoken():
            tips = Sample.of(key).tips
        await run_all(table, tips, language)

        page = Post(table.channel, (await table.enter("GM: /help topic:any")).response.id)
        assert game.name in page
        assert game.credit in page
        examples = [("", line) for line in page.text.splitlines() if line.startswith("/")]
        assert len(examples) >= 5
        await run_all(table, examples, language)
