"""An answer that comes after Discord has been told to wait is the same as a quick one."""

import asyncio

import pytest

from bot.discord_io import replies
from bot.store.database import Database


@pytest.fixture
def slow(monkeypatch):
    async def slowly(*arguments, run=Database.run):
        await asyncio.sleep(0.1)
        return await run(*arguments)

    def begin():
        monkeypatch.setattr(replies, "PATIENCE", 0)
        monkeypatch.setattr(Database, "run", slowly)

    return begin


async def test_a_public_note_stays_public(table, slow):
    slow()
    answer = await table.gm.do("campaign gm", user=table.ann)
    assert answer.note.text == "Done."
    assert table.ann.mention in answer.card


async def test_a_post_is_still_changed_in_place(table, slow):
    await table.sheet("Ada", "Cooking Good 5", table.ann, system="synergy")
    group = await table.gm.opens("synergy form", name="Kitchen", skill="Cooking")
    slow()
    asked = await table.ann.press(group, "Assist")
    assert asked.result.deferred
    await table.ann.press(asked, "Join as an assistant")
    assert "Ada" in group
    assert [it for it in table.channel.history() if it.embeds][-1].id == group.id
