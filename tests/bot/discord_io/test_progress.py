"""Long work says how far it has got."""

import asyncio
from unittest.mock import AsyncMock, Mock

from bot.discord_io import progress
from bot.discord_io.deferring import acknowledge


async def test_progress_takes_the_place_of_thinking_and_is_edited(monkeypatch):
    monkeypatch.setattr(progress, "EVERY", 0.001)
    said = asyncio.Queue()
    response = Mock(is_done=lambda: False, defer=AsyncMock())
    interaction = Mock(message=None, extras={}, response=response)
    message = Mock(edit=AsyncMock(side_effect=lambda content, **_: said.put_nowait(content)))
    interaction.edit_original_response = AsyncMock(
        side_effect=lambda content, **_: said.put_nowait(content) or message
    )
    shown = progress.Progress(interaction)
    shown.show(asyncio.create_task(acknowledge(interaction)))
    for text in ("Reading", "Saving"):
        shown.text = text
        assert await said.get() == text
    await shown.finish("Done")
    assert await said.get() == "Done"
    interaction.edit_original_response.assert_awaited_once()
    interaction.followup.send.assert_not_called()
