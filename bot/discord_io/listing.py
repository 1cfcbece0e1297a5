"""Keeping Discord's lists of commands right: the global one, and each server's own.

A global command cannot be hidden in one server, so a game's commands are registered in each server
that plays it. All of them stay in discord.py's tree as global ones, which is where it looks for
any that a server has.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterable, Set
from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

import discord
from discord.ext import commands

from bot.core import server_games
from bot.discord_io import game_commands
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.failures import FAILURES
from bot.discord_io.translator import Translator
from bot.store import listings
from bot.store.database import Transaction
from bot.store.listings import Sent
from bot.store.request import UnitOfWork

log = logging.getLogger(__name__)

_PAUSE = 0.05
"""Seconds between servers, which leaves most of Discord's 50 requests a second for play."""
_FIRST_WAIT, _LONGEST_WAIT = 2, 900
_DAY = 86_400
_CREATIONS_A_DAY = 100
"""Half of what Discord allows in a server, since its day may span two of ours."""


class _Written(NamedTuple):
    """A top-level command as Discord takes it, with its translations."""

    payload: Any
    checksum: int


class _Plan(NamedTuple):
    """What a server has been sent, and what it should have.

    Attributes:
        has_more: It keeps, until tomorrow, commands of a game that it no longer plays.
    """

    old: Sent | None
    new: Sent
    played: frozenset[str]
    has_more: bool

    @property
    def is_met(self) -> bool:
        old, new = self.old, self.new
        return old is not None and old.digest == new.digest and new.joined in {0, old.joined}


class Listing:
    """Sends a server its commands when they are not those that it was last sent."""

    def __init__(self, bot: commands.AutoShardedBot, dispatcher: Dispatcher) -> None:
        self._bot, self._dispatcher = bot, dispatcher
        self._database, self._registry = dispatcher.database, dispatcher.registry
        self._games = game_commands.games(dispatcher.registry)
        self._written: dict[str, _Written] = {}
        self._writing, self._stamping = asyncio.Lock(), asyncio.Lock()
        self._still_global: Set[str] = frozenset()
        self._tasks: set[asyncio.Task[None]] = set()
        self._checking: dict[int, asyncio.Task[None]] = {}
        self._unchecked: set[int] = set()
        self._playing: dict[int, frozenset[str]] = {}
        self._unreviewed: set[int] = set()
        self._reviewing: asyncio.Task[None] | None = None
        self._moving: asyncio.Task[None] | None = None
        self._overlisted: set[int] = set()
        self._strangers: set[int] = set()

    async def open(self) -> None:
        """Send the global commands. Those that Discord already has cost none of its daily quota.

        An older version's list has the games' commands. They stay until each server has its own.
        """

        def have_moved(tx: Transaction) -> bool:
            if listings.are_current(tx, self._database.path):
                return listings.have_moved(tx)
            listings.start_afresh(tx, self._database.path)
            return False

        if await self._database.run(have_moved):
            await self._send_global(())
            return
        there = await self._bot.http.get_global_commands(self._application)
        self._still_global = self._games.keys() & {command["name"] for command in there}
        await (self._send_global(self._still_global) if self._still_global else self._move())

    def review(self, guilds: Iterable[int]) -> None:
        """Look at servers one by one, at a pace. The first call must have every server."""
        self._unreviewed.update(guilds)
        if not self._reviewing or self._reviewing.done():
            self._reviewing = self._spawn(self._review())

    def stop(self) -> None:
        """Whatever has not been sent is found again by the next start."""
        for task in self._tasks:
            task.cancel()

    def check(self, guild: int) -> None:
        """Bring a server's commands up to date, in the background."""
        self._playing.pop(guild, None)
        self._unchecked.add(guild)
        if guild not in self._checking and not self._dispatcher.closing:
            self._checking[guild] = self._spawn(self._keep(guild))

    def committed(self, guild: int, unit: UnitOfWork) -> None:
        """Follow a change to a server's games."""
        if server_games.may_change(self._registry, unit, self._playing.get(guild, frozenset())):
            self.check(guild)

    def heard_from(self, guild: int | None) -> None:
        """A server that has installed only the commands is known by nothing but interactions."""
        if guild and not self._bot.get_guild(guild) and guild not in self._strangers:
            self._strangers.add(guild)
            self.check(guild)

    async def joined(self, guild: int) -> None:
        """A server that adds the bot has none of its own commands, whatever it once had."""
        self._strangers.discard(guild)
        try:
            if await self._database.run(partial(listings.sent, guild=guild)):
                await self._doubt(guild)
        finally:
            self.check(guild)

    async def advise(self, guild: int, refusal: str) -> str:
        """Add to a refusal how to get any command in it that the server does not list."""
        if not game_commands.named_in(self._registry, refusal):
            return refusal
        how = await self._database.read(
            lambda tx: game_commands.how_to_list(tx, self._registry, guild, refusal), guild
        )
        return f"{refusal} {how.text} {how.code}" if how else refusal

    @property
    def _application(self) -> int:
        return self._bot.application_id or 0

    def _spawn(self, job: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _review(self) -> None:
        while self._unreviewed:
            guild = self._unreviewed.pop()
            await _until_done(partial(self._check_if_unmet, guild), guild)
        log.debug("Every server's commands have been looked at")
        if self._still_global and not self._moving:
            self._moving = self._spawn(self._move_when_all_have_theirs())

    async def _check_if_unmet(self, guild: int) -> None:
        plan = await self._plan(guild)
        if plan.has_more or not plan.is_met:
            self.check(guild)
            if self._unreviewed:
                await asyncio.sleep(_PAUSE)

    async def _move_when_all_have_theirs(self) -> None:
        while self._checking:
            await asyncio.wait(self._checking.values())
        await _until_done(self._move, "global")

    async def _move(self) -> None:
        await self._send_global(())
        self._still_global = frozenset()
        await self._database.run(listings.note_moved)

    async def _send_global(self, also: Collection[str]) -> None:
        translator, tree = Translator(), self._bot.tree
        payload = [
            await command.get_translated_payload(tree, translator)
            for command in tree.get_commands()
            if command.name not in self._games or command.name in also
        ]
        await self._bot.http.bulk_upsert_global_commands(self._application, payload)

    async def _keep(self, guild: int) -> None:
        try:
            while guild in self._unchecked:
                self._unchecked.remove(guild)
                await _until_done(partial(self._meet, guild), guild)
        finally:
            del self._checking[guild]

    async def _meet(self, guild: int) -> None:
        plan = await self._plan(guild)
        if not self._bot.get_guild(guild):
            # Nothing says when such a server removes its commands, so no note would stay true.
            if guild in self._strangers:
                await self._send(guild, plan.new.names)
            return
        if not plan.is_met:
            if plan.old and plan.old.digest is not None:
                # Discord may take a request and its answer still be lost.
                await self._doubt(guild)
            await self._send(guild, plan.new.names)
            await self._database.run(lambda tx: listings.note(tx, guild, plan.new))
        if guild not in self._unchecked:
            self._playing[guild] = plan.played
        if plan.has_more and guild not in self._overlisted:
            self._overlisted.add(guild)
            self._spawn(self._check_tomorrow(guild))

    async def _check_tomorrow(self, guild: int) -> None:
        await asyncio.sleep(_DAY - self._dispatcher.now() % _DAY + 1)
        self._overlisted.remove(guild)
        self.review([guild])

    async def _send(self, guild: int, names: Set[str]) -> None:
        payload = [self._written[name].payload for name in sorted(names)]
        try:
            await self._bot.http.bulk_upsert_guild_commands(self._application, guild, payload)
        except (discord.Forbidden, discord.NotFound) as refused:
            # It is noted as if it had been taken, since repeats would count towards a ban.
            log.warning(
                "Server %d refuses its commands (%s). An admin there should remove me, and add me "
                "again with the invite link.",
                *(guild, refused),
            )

    async def _doubt(self, guild: int) -> None:
        async with self._stamping:
            await self._database.run(lambda tx: listings.doubt(tx, self._database.path, guild))

    async def _plan(self, guild: int) -> _Plan:
        await self._write_out()
        old, played = await self._database.run(
            lambda tx: (listings.sent(tx, guild), server_games.played(tx, self._registry, guild))
        )
        had, today = old or Sent(), self._dispatcher.now() // _DAY
        names = needed = frozenset(name for name, game in self._games.items() if game in played)
        created = len(names - had.names) + (had.created if had.day == today else 0)
        if created + len(self._games) > _CREATIONS_A_DAY:
            # What was taken away now might not be given back today.
            names |= had.names & self._games.keys()
        checksums = [self._application, *(self._written[name].checksum for name in sorted(names))]
        digest = crc32(json.dumps(checksums).encode())
        new = Sent(self._joined_at(guild), names, digest, today, created)
        return _Plan(old, new, played, has_more=names != needed)

    def _joined_at(self, guild: int) -> int:
        server = self._bot.get_guild(guild)
        joined = server.me.joined_at if server and server.me else None
        return int(joined.timestamp()) if joined else 0

    async def _write_out(self) -> None:
        """Translate the games' commands, once, and not before they are needed."""
        async with self._writing:
            if len(self._written) == len(self._games):
                return
            translator, tree = Translator(), self._bot.tree
            for command in tree.get_commands():
                if command.name in self._games:
                    payload = await command.get_translated_payload(tree, translator)
                    checksum = crc32(json.dumps(payload).encode())
                    self._written[command.name] = _Written(payload, checksum)
                    await asyncio.sleep(0)


async def _until_done(attempt: Callable[[], Awaitable[None]], scope: int | str) -> None:
    """Try ever less often, until it works or Discord forbids it. `scope` is for the log."""
    wait: float = _FIRST_WAIT
    while True:
        try:
            return await attempt()
        except (discord.Forbidden, discord.NotFound) as refused:
            log.warning("Discord forbids sending the commands (%s): %r", scope, refused)
            return None
        except FAILURES as failure:
            wait = max(wait, getattr(failure, "retry_after", 0))
            why = " ".join(str(failure).split())[:300]
            log.warning("Could not send the commands (%s): %s. Next try in %d s", scope, why, wait)
        except Exception:
            log.exception("Could not send the commands (%s). Next try in %d s", scope, wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT)
