"""Taking in a file, before the transaction that uses it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass

import discord

from bot.core.prompts import Ask
from bot.discord_io.dispatcher import Desk
from bot.discord_io.failures import FAILURES
from bot.files import packing, spreadsheets
from bot.model.campaign import Caller, Campaign
from bot.store.request import Scope
from rules.errors import Refusal

Transact = Callable[[Campaign], AbstractAsyncContextManager[Scope]]
"""Opens a short transaction on a campaign, without taking any server's turn."""


@dataclass(frozen=True, kw_only=True)
class Upload(Ask):
    """An option that takes a file. The command gets what `unpack` makes of its bytes.

    Attributes:
        permit: Refuses whoever may not use the command, before anything is downloaded.
    """

    permit: Callable[[Scope], Awaitable[object]]
    unpack: Callable[[bytes, Transact], AbstractAsyncContextManager[object]]


def table(about: str, key: Sequence[str]) -> Upload:
    """A spreadsheet, which only a GM may import."""

    async def permit(scope: Scope) -> None:
        scope.require_gm("import a file")

    @asynccontextmanager
    async def unpack(data: bytes, transact: Transact) -> AsyncIterator[spreadsheets.Table]:
        yield await asyncio.to_thread(spreadsheets.read, data, key)

    return Upload(about, permit=permit, unpack=unpack)


@asynccontextmanager
async def received(
    desk: Desk, caller: Caller, file: discord.Attachment, upload: Upload
) -> AsyncIterator[object]:
    """Download and unpack a file. One is handled at a time, which bounds the memory they take."""
    async with desk.reading(caller) as scope:
        await upload.permit(scope)
    if file.size > packing.LARGEST_UPLOAD:
        raise Refusal(f"A file may be {packing.LARGEST_UPLOAD // packing.MB} MB at most. Split it.")

    @asynccontextmanager
    async def transact(campaign: Campaign) -> AsyncIterator[Scope]:
        async with desk.database.transaction() as tx:
            yield desk.within(tx, campaign, caller)

    async with desk.uploading:
        try:
            data = await file.read()
        except FAILURES:
            raise Refusal("Discord would not give me that file. Upload it again.") from None
        async with upload.unpack(data, transact) as unpacked:
            yield unpacked
