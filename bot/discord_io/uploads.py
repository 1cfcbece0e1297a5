"""Taking in a file, before the transaction that uses it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass

import discord

from bot.core.prompts import Prompt
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.failures import FAILURES
from bot.files import packing, spreadsheets
from bot.model.campaign import Caller, Campaign
from bot.store.request import Request
from rules.errors import Refusal

Transact = Callable[[Campaign], AbstractAsyncContextManager[Request]]
"""Opens a short transaction on a campaign, without taking any server's turn."""


@dataclass(frozen=True, kw_only=True)
class Upload(Prompt):
    """An option that takes a file. The command gets what `unpack` makes of its bytes.

    Attributes:
        permit: Refuses whoever may not use the command, before anything is downloaded.
    """

    permit: Callable[[Request], Awaitable[object]]
    unpack: Callable[[bytes, Transact], AbstractAsyncContextManager[object]]


def spreadsheet(about: str, key: Sequence[str]) -> Upload:
    """A spreadsheet, which only a GM may import."""

    async def permit(request: Request) -> None:
        request.require_gm("import a file")

    @asynccontextmanager
    async def unpack(data: bytes, transact: Transact) -> AsyncIterator[spreadsheets.Spreadsheet]:
        yield await asyncio.to_thread(spreadsheets.read, data, key)

    return Upload(about, permit=permit, unpack=unpack)


@asynccontextmanager
async def received(
    dispatcher: Dispatcher, caller: Caller, file: discord.Attachment, upload: Upload
) -> AsyncIterator[object]:
    """Download and unpack a file. One is handled at a time, which bounds the memory they take."""
    async with dispatcher.reading(caller) as request:
        await upload.permit(request)
    if file.size > packing.LARGEST_UPLOAD:
        raise Refusal(f"A file may be {packing.LARGEST_UPLOAD // packing.MB} MB at most. Split it.")

    @asynccontextmanager
    async def transact(campaign: Campaign) -> AsyncIterator[Request]:
        async with dispatcher.database.transaction() as tx:
            yield dispatcher.within(tx, campaign, caller)

    async with dispatcher.uploading:
        try:
            data = await file.read()
        except FAILURES:
            raise Refusal("Discord would not give me that file. Upload it again.") from None
        async with upload.unpack(data, transact) as unpacked:
            yield unpacked
