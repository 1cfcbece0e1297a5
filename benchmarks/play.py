"""Playing in one server as a GM does: asking for something, and waiting until it is shown."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any, NamedTuple

from benchmarks.measure import SETTLE, since
from tests.support.loopback.host import Host
from tests.support.loopback.payloads import channel_of
from tests.support.loopback.server import GUILD, LOADING, text_of

GM = 1
_PATIENCE = 90
_OPEN = 0xE0A526
"""The colour of an open card."""

Message = dict[str, Any]
Awaited = Callable[[Message], object]


class Shown(NamedTuple):
    """A message, and the milliseconds from asking for it until it came."""

    message: Message
    taken: float


class Imported(NamedTuple):
    """The milliseconds that each step took, and what to give /undo."""

    preview: float
    applied: float
    entry: str


def _any_answer(message: Message) -> bool:
    """Anything but "thinking", and the word that takes its place before a public answer."""
    return not message["flags"] & LOADING and message["content"] != "Done."


@dataclass(frozen=True)
class Table:
    """A server's first channel. A refusal there fails the run, so that none is ever timed."""

    host: Host
    guild: int = GUILD

    async def shown(self, request: Awaitable[object], awaited: Awaited) -> Shown:
        """Send a request, and wait for a message of some sort."""
        [found] = await self._each_shown(request, awaited)
        return found

    async def _each_shown(self, request: Awaitable[object], *awaited: Awaited) -> list[Shown]:
        discord, channel = self.host.discord, str(channel_of(self.guild))
        written: asyncio.Queue[tuple[Message, float]] = asyncio.Queue()
        found: dict[Awaited, Shown] = {}

        def note(message: Message) -> None:
            if message["channel_id"] == channel:
                written.put_nowait((message, since(start)))

        discord.watch, start = note, perf_counter()
        async with asyncio.timeout(_PATIENCE):
            await request
            while len(found) < len(awaited):
                message, taken = await written.get()
                assert not text_of(message).startswith("⚠️"), text_of(message)
                found |= {sort: Shown(message, taken) for sort in awaited if sort(message)}
        discord.watch = None
        return [found[sort] for sort in awaited]

    async def do(self, command: str, user: int = GM, /, **options: object) -> Shown:
        """Type a command, and wait for its answer, past any "thinking"."""
        request = self.host.discord.slash(user, command, self.guild, **options)
        return await self.shown(request, _any_answer)

    async def press(self, message: Message, label: str, user: int = GM) -> Shown:
        return await self.shown(self.host.discord.press(user, message, label), _any_answer)

    async def download(self, command: str, /, **options: object) -> bytes:
        """The file that a command gives."""
        request = self.host.discord.slash(GM, command, self.guild, **options)
        answer, _ = await self.shown(request, lambda message: "file" in message)
        return answer["file"].encode("latin-1")

    async def open(self, command: str, /, **options: object) -> Shown:
        """Open a card. It is timed until it is posted, and is then left to get its reactions."""
        request = self.host.discord.slash(GM, command, self.guild, **options)
        card = await self.shown(request, _is_open)
        await self._ready(card.message)
        return card

    async def react(self, card: Message, emoji: str = "✅") -> Shown:
        """Confirm or cancel a card, and wait until it is edited."""
        return await self.shown(self.host.discord.react(GM, card, emoji), _being(card))

    async def confirm(self, card: Message, *, button: bool) -> Shown:
        """Confirm a card by its button or by ✅, and wait until it is edited."""
        return await self.shown(self._confirming(card, button=button), _being(card))

    async def play_round(self, card: Message, *, button: bool) -> list[Shown]:
        """Confirm a battle's round, and wait for both its result and the next round's card."""

        def follows(message: Message) -> bool:
            return message is not card and _is_open(message)

        request = self._confirming(card, button=button)
        result, following = await self._each_shown(request, _being(card), follows)
        await self._ready(following.message)
        return [result, following]

    async def import_sheets(self, data: bytes, **options: object) -> Imported:
        """Upload a spreadsheet and press Import, waiting past any word of progress."""
        discord = self.host.discord
        file = discord.upload("sheets.csv", data)
        request = discord.slash(GM, "sheet import", self.guild, file=file, **options)
        preview = await self.shown(request, _offering("Import"))
        done = await self.shown(discord.press(GM, preview.message, "Import"), _saying("/undo"))
        entry = re.findall(r"/undo action:(edit \d+)", text_of(done.message))[0]
        return Imported(preview.taken, done.taken, entry)

    def latest_open(self) -> Message:
        """The newest open card."""
        return next(filter(_is_open, reversed(self.host.discord.messages.values())))

    async def quiet(self) -> None:
        """Wait until every card is drawn and recorded."""
        lagging = "SELECT 1 FROM actions WHERE shown < revision AND NOT stranded"
        await asyncio.sleep(SETTLE)
        await self.host.discord.until(lambda: not self.host.sql(lagging))

    def _confirming(self, card: Message, *, button: bool) -> Awaitable[object]:
        discord = self.host.discord
        return discord.press(GM, card, "Confirm") if button else discord.react(GM, card)

    async def _ready(self, card: Message) -> None:
        discord = self.host.discord
        await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
        await asyncio.sleep(SETTLE)


def _is_open(message: Message) -> bool:
    return any(embed.get("color") == _OPEN for embed in message["embeds"])


def _being(card: Message) -> Awaited:
    return lambda message: message is card


def _saying(words: str) -> Awaited:
    return lambda message: words in text_of(message)


def _offering(label: str) -> Awaited:
    return lambda message: any(
        control.get("label") == label
        for row in message["components"]
        for control in row["components"]
    )
