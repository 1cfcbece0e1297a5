"""Long work says how far it has got."""

import asyncio
from unittest.mock import AsyncMock, Mock

from bot.discord_io import progress


async def test_progress_is_one_private_message_that_is_edited(monkeypatch):
    monkeypatch.setattr(progress, "EVERY", 0.001)
    interaction, said = Mock(), asyncio.Queue()
    message = Mock(edit=AsyncMock(side_effect=lambda **it: said.put_nowait(it["content"])))
    interaction.followup.send = AsyncMock(
        side_effect=lambda content, **_: said.put_nowait(content) or message
    )
    shown = progress.Progress(interaction)
    shown.show(asyncio.create_task(asyncio.sleep(0, True)))
    for text in ("Reading", "Saving"):
        shown.text = text
        assert await said.get() == text
    await shown.finish("Done")
    assert await said.get() == "Done"
    interaction.followup.send.assert_awaited_once_with(content="Reading", ephemeral=True, wait=True)
