"""Connections and transactions.

A server's commands take turns, so whatever one of them has read stays true until it commits. Reads
use a connection of their own, and the one writer is taken only from the first write to the commit.
So a busy server holds up no other.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import aiosqlite

from bot.store import files

Row = Sequence[Any]


class Database:
    """One SQLite file, between `open` and `close`."""

    reader: aiosqlite.Connection
    writer: aiosqlite.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self.writing = asyncio.Lock()
        self._opened = AsyncExitStack()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        files.migrate(self.path)
        keep = self._opened.enter_async_context
        self.reader = await keep(aiosqlite.connect(self.path, isolation_level=None, timeout=2))
        # sqlite3 sends BEGIN IMMEDIATE with the first write, which spares a trip to its thread.
        self.writer = await keep(
            aiosqlite.connect(self.path, isolation_level="IMMEDIATE", timeout=2)
        )
        await self.writer.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )

    async def close(self) -> None:
        async with self.writing:
            await self._opened.aclose()

    @asynccontextmanager
    async def transaction(self, guild: int | None = None) -> AsyncIterator["Transaction"]:
        """Commit all of the block's writes or none. Never wait for Discord inside one.

        Args:
            guild: The server whose turn to take. Leave it out if no write depends on a read.
        """
        turn = nullcontext() if guild is None else self._locks.setdefault(guild, asyncio.Lock())
        async with turn:
            tx = Transaction(self)
            try:
                yield tx
                if tx.scrub:
                    await tx.write(files.NOTE_UNSCRUBBED)
                if tx.has_written:
                    await self.writer.commit()
                if tx.scrub:
                    # The commit stands even if this fails, and the next start does the same.
                    with suppress(sqlite3.DatabaseError):
                        await self.writer.executescript(files.scrubbing(self.path))
            except BaseException as error:
                if tx.has_written:
                    await asyncio.shield(self.writer.rollback())
                if isinstance(error, sqlite3.DatabaseError):
                    error.add_note(files.fault(self.path, error))
                raise
            finally:
                if tx.has_written:
                    self.writing.release()


class Transaction:
    """Statements that stand or fall together.

    Attributes:
        scrub: Once it is committed, leave no trace on the disk of what it deleted.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.has_written = self.scrub = False

    async def read(self, sql: str, *values: object) -> list[Row]:
        connection = self._database.writer if self.has_written else self._database.reader
        return list(await connection.execute_fetchall(sql, values))

    async def write(self, sql: str, *values: object) -> list[Row]:
        """Run an INSERT, UPDATE or DELETE, and give back what it returns."""
        return list(await (await self._writer()).execute_fetchall(sql, values))

    async def write_each(self, sql: str, rows: Iterable[Row]) -> None:
        """Run one statement for each row. The rows are drawn on SQLite's thread."""
        await (await self._writer()).executemany(sql, rows)

    async def _writer(self) -> aiosqlite.Connection:
        if not self.has_written:
            await self._database.writing.acquire()
            self.has_written = True
        return self._database.writer
