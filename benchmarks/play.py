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
from tests.support.loopback.server import GUILD, text_of

GM = 1
_PATIENCE = 600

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
    """Anything but the word that takes the place of "thinking" before a public answer."""
    return message["content"] != "Done."


@dataclass(frozen=True)
class Table:
    """A server's first channel. A refusal there fails the run, so that none is ever timed."""

    host: Host
    guild: int = GUILD

    async def shown(self, request: Awaitable[object], *awaited: Awaited) -> Shown:
        """Send a request, and wait for a message of each sort. Give the last that was named."""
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
                found |= {it: Shown(message, taken) for it in awaited if it(message)}
        discord.watch = None
        return Shown(found[awaited[-1]].message, taken)

    async def do(self, command: str, user: int = GM, /, **options: object) -> Shown:
        """Type a command, and wait for its answer, past any "thinking"."""
        request = self.host.discord.slash(user, command, self.guild, **options)
        return await self.shown(request, _any_answer)

    async def press(self, message: Message, label: str, user: int = GM) -> Shown:
        return await self.shown(self.host.discord.press(user, message, label), _any_answer)

    async def download(self, command: str, /, **options: object) -> bytes:
        """The file that a command gives."""
        return (await self.do(command, **options)).message["file"].encode("latin-1")

    async def open(self, command: str, /, **options: object) -> Shown:
        """Open a card. It is timed until it is posted, and is then left to get its reactions."""
        request = self.host.discord.slash(GM, command, self.guild, **options)
        card = await self.shown(request, _saying("Waiting"))
        await self._ready(card.message)
        return card

    async def react(self, card: Message, emoji: str = "✅") -> Shown:
        """Confirm or cancel a card, and wait until it is edited."""
        return await self.shown(self.host.discord.react(GM, card, emoji), lambda it: it is card)

    async def play_round(self, card: Message) -> Shown:
        """Confirm a battle's round, and wait for both its result and the next round's card."""
        request = self.host.discord.react(GM, card)
        following = await self.shown(
            request, lambda it: it is card, lambda it: it is not card and _saying("Waiting")(it)
        )
        await self._ready(following.message)
        return following

    async def import_sheets(self, data: bytes, **options: object) -> Imported:
        """Upload a spreadsheet and press Import, waiting past any word of progress."""
        discord = self.host.discord
        file = discord.upload("sheets.csv", data)
        request = discord.slash(GM, "sheet import", self.guild, file=file, **options)
        preview = await self.shown(request, _offering("Import"))
        done = await self.shown(discord.press(GM, preview.message, "Import"), _saying("/undo"))
        entry = re.findall(r"/undo action:(edit \d+)", text_of(done.message))[0]
        return Imported(preview.taken, done.taken, entry)

    def latest(self, words: str) -> Message:
        """The newest message that says something."""
        return next(filter(_saying(words), reversed(self.host.discord.messages.values())))

    async def quiet(self) -> None:
        """Wait until every card is drawn and recorded."""
        lagging = "SELECT 1 FROM actions WHERE shown < revision AND NOT stranded"
        await asyncio.sleep(SETTLE)
        await self.host.discord.until(lambda: not self.host.sql(lagging))

    async def _ready(self, card: Message) -> None:
        discord = self.host.discord
        await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
        await asyncio.sleep(SETTLE)


def _saying(words: str) -> Awaited:
    return lambda message: words in text_of(message)


def _offering(label: str) -> Awaited:
    return lambda message: any(
        it.get("label") == label for row in message["components"] for it in row["components"]
    )
