"""Taking in a file, before the transaction that uses it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import discord

from bot.core.prompts import Prompt
from bot.core.requests import perform
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.failures import FAILURES
from bot.files import decoding, limits, spreadsheets
from bot.model.campaign import Caller, Campaign
from bot.model.voice import Voice
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.gamefile.document import LARGEST_FILE
from rules.language import marked, tr

Transact = Callable[[Campaign, Callable[[Request], Any]], Awaitable[Any]]
"""Does a unit of work on a campaign that no server has yet, and so without any server's lock."""


@dataclass(frozen=True, kw_only=True)
class Upload(Prompt):
    """An option that takes a file. The command gets what `unpack` makes of its bytes and name.

    Attributes:
        permit: Refuses whoever may not use the command, before anything is downloaded.
        largest: The most bytes that the file may have.
        too_large: What is said of a larger one, with a blank for that in MB.
    """

    permit: Callable[[Request], object]
    unpack: Callable[[bytes, str, Transact], AbstractAsyncContextManager[object]]
    largest: int = limits.LARGEST_EXPORT
    too_large: str = marked("A file may be {most} MB at most. Split it.")


def spreadsheet(about: str) -> Upload:
    """A spreadsheet, which only a GM may import."""

    def permit(request: Request) -> None:
        request.require_gm(tr("Only a GM may import a file."))

    @asynccontextmanager
    async def unpack(
        data: bytes, name: str, transact: Transact
    ) -> AsyncIterator[spreadsheets.Spreadsheet]:
        yield await asyncio.to_thread(spreadsheets.read, data, name)

    return Upload(about, permit=permit, unpack=unpack, largest=limits.LARGEST_SPREADSHEET)


def game_file(about: str, permit: Callable[[Request], object]) -> Upload:
    """A game file, as text."""

    @asynccontextmanager
    async def unpack(data: bytes, name: str, transact: Transact) -> AsyncIterator[str]:
        if not (found := await asyncio.to_thread(decoding.decoded, data)):
            raise Refusal(tr("That file is not text. Save it as plain text, in UTF-8."))
        if not found.text:
            raise Refusal(tr("That file is empty. /campaign game gives one to start from."))
        yield found.text

    return Upload(
        about,
        permit=permit,
        unpack=unpack,
        largest=4 * LARGEST_FILE,  # No encoding takes more than four times the room of UTF-8.
        too_large=marked("A game file may have 64 kB at most. Shorten it."),
    )


@asynccontextmanager
async def received(
    dispatcher: Dispatcher, caller: Caller, file: discord.Attachment | None, upload: Upload
) -> AsyncIterator[object]:
    """Download and unpack a file. One is handled at a time, which bounds the memory they take."""
    if file is None:
        yield None
        return

    def permit(request: Request) -> Voice:
        upload.permit(request)
        return things.rulings(request).voice

    def transact(campaign: Campaign, work: Callable[[Request], object]) -> Awaitable[object]:
        def in_its_language(request: Request) -> object:
            with voice.spoken():
                return work(request)

        return dispatcher.database.run(
            lambda tx: perform(dispatcher.request(tx, campaign, caller), in_its_language)
        )

    voice = await dispatcher.peek(caller, permit)
    with voice.spoken():
        async with dispatcher.uploading:
            limits.give_large_blocks_back()
            data = await _downloaded(file, upload)
            async with upload.unpack(data, _name(file), transact) as unpacked:
                yield unpacked


def _name(file: discord.Attachment) -> str:
    """A file's name. Discord takes the accents out of it, and keeps the original as a title."""
    return file.title + PurePath(file.filename).suffix if file.title else file.filename


async def _downloaded(file: discord.Attachment, upload: Upload) -> bytes:
    if file.size > upload.largest:
        raise Refusal(tr(upload.too_large, most=upload.largest // limits.MB))
    try:
        return await file.read()
    except FAILURES:
        raise Refusal(tr("Discord would not give me that file. Upload it again.")) from None
