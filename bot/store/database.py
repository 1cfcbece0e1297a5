"""Connections and transactions.

A unit of work runs on a reader's thread, sees one snapshot, and only queues what it would write.
Then it takes its turn to write, and stores all of that. So nothing is ever worked out during a turn
to write, and long work holds up neither other writes nor the event loop.

If nobody else is writing, the reader commits by itself. That spares a trip between threads, and
SQLite keeps a connection's cache only through its own commits. Otherwise the writes queue on the
writer's thread, so that no reader is kept waiting.
"""

import asyncio
import re
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, nullcontext, suppress
from contextvars import copy_context
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import aiosqlite

from bot.store import database_file
from rules.errors import Refusal

Row = Sequence[Any]
_Result = TypeVar("_Result")

_MOST_READERS = 8
_READS_IN_A_SERVER = 2
_BATCH = 100
_SETTINGS = "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
_BLANKS = re.compile(r"(?<=VALUES )\(\?(, \?)*\)")


class Transaction:
    """Reads from one snapshot, and writes that stand or fall together. No read sees the writes.

    Attributes:
        campaign_ids: Ids for new campaigns, which are needed before anything is written.
        scrub: Once it is committed, leave no trace on the disk of what it deleted.
    """

    def __init__(self, reader: sqlite3.Connection, campaign_ids: Iterator[int]) -> None:
        self._reader = reader
        self.campaign_ids = campaign_ids
        self.writes: list[tuple[str, Sequence[Row], str]] = []
        self.scrub = False

    def read(self, sql: str, *values: object) -> list[Row]:
        return self._reader.execute(sql, values).fetchall()

    def write(self, sql: str, *values: object, or_refuse: str = "") -> None:
        """Queue a statement. With `or_refuse`, everything is refused if it changes no row."""
        self.writes.append((sql, [values], or_refuse))

    def write_each(self, sql: str, rows: Iterable[Row]) -> None:
        """Queue a statement for each row. Inserts are batched, to hold the writer less long."""
        rows = list(rows)
        if (whole := len(rows) - len(rows) % _BATCH) and (blanks := _BLANKS.search(sql)):
            batches = [list(chain(*rows[n : n + _BATCH])) for n in range(0, whole, _BATCH)]
            batched = sql.replace(blanks[0], ", ".join([blanks[0]] * _BATCH))
            self.writes.append((batched, batches, ""))
            rows = rows[whole:]
        if rows:
            self.writes.append((sql, rows, ""))


class _Connection(aiosqlite.Connection):
    async def trip(self, job: Callable[[sqlite3.Connection], _Result]) -> _Result:
        """Run a whole function on the connection's thread, and not one statement at a time."""
        run = copy_context().run
        return await self._execute(run, job, self._conn)  # type: ignore[no-any-return, no-untyped-call]


class Database:
    """One SQLite file, between `open` and `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._opened = AsyncExitStack()
        self._idle: list[_Connection] = []
        self._readers = asyncio.Semaphore(_MOST_READERS)
        self._writing = threading.Lock()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._reads: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    async def open(self) -> None:
        database_file.migrate(self.path)
        self._writer = await self._connect()
        used = await self._writer.execute_fetchall("SELECT seq FROM sqlite_sequence")
        self._campaign_ids = count(1 + sum(last for (last,) in used))

    async def close(self) -> None:
        await self._opened.aclose()

    def busy(self, guild: int) -> bool:
        """Whether a server's lock is held."""
        return guild in self._locks

    async def run(self, work: Callable[[Transaction], _Result], guild: int = 0) -> _Result:
        """Do a unit of work, and commit all of its writes or none.

        Args:
            work: It runs on another thread, so it must not touch the event loop.
            guild: The server whose lock to hold, so that what it reads stays true until it
                commits. Leave it out if no write depends on a read.
        """
        task = asyncio.current_task()
        assert task

        def commit_if_free(db: sqlite3.Connection) -> tuple[_Result, Transaction | None]:
            """Give the transaction too, if it has yet to be committed."""
            result, tx = self._in_a_snapshot(work, db)
            if not tx.writes:
                return result, None
            if task.cancelling() or not self._writing.acquire(blocking=False):
                return result, tx
            try:
                self._commit(tx, db)
            finally:
                self._writing.release()
            return result, None

        async with self._locks.setdefault(guild, asyncio.Lock()) if guild else nullcontext():
            result, waiting = await self._on_a_reader(commit_if_free)
            if waiting:
                await self._trip(self._writer, partial(self._commit_in_turn, waiting))
            return result

    async def read(self, work: Callable[[Transaction], _Result], guild: int) -> _Result:
        """Do work that writes nothing. It waits for no lock, but no server gets every reader."""
        async with self._reads.setdefault(guild, asyncio.Semaphore(_READS_IN_A_SERVER)):
            result, tx = await self._on_a_reader(partial(self._in_a_snapshot, work))
        assert not tx.writes
        return result

    async def _on_a_reader(self, job: Callable[[sqlite3.Connection], _Result]) -> _Result:
        async with self._readers:
            reader = self._idle.pop() if self._idle else await self._connect()
            try:
                return await self._trip(reader, job)
            finally:
                self._idle.append(reader)

    def _in_a_snapshot(
        self, work: Callable[[Transaction], _Result], db: sqlite3.Connection
    ) -> tuple[_Result, Transaction]:
        db.execute("BEGIN")
        try:
            return work(tx := Transaction(db, self._campaign_ids)), tx
        finally:
            db.rollback()

    def _commit_in_turn(self, tx: Transaction, db: sqlite3.Connection) -> None:
        with self._writing:
            self._commit(tx, db)

    def _commit(self, tx: Transaction, db: sqlite3.Connection) -> None:
        db.execute("BEGIN IMMEDIATE")
        try:
            for sql, rows, refusal in tx.writes:
                if not db.executemany(sql, rows).rowcount and refusal:
                    raise Refusal(refusal)
            if tx.scrub:
                db.execute(database_file.NOTE_UNSCRUBBED)
            db.commit()
        finally:
            db.rollback()
        if tx.scrub:
            # The commit stands even if this fails, and the next start does the same.
            with suppress(sqlite3.DatabaseError):
                db.executescript(database_file.scrubbing(self.path))

    async def _trip(
        self, connection: _Connection, job: Callable[[sqlite3.Connection], _Result]
    ) -> _Result:
        try:
            return await connection.trip(job)
        except sqlite3.DatabaseError as error:
            error.add_note(database_file.fault(self.path, error))
            raise
        except asyncio.CancelledError:
            # The job goes on, and may be committing. The server's lock must outlast that.
            await connection.trip(lambda _: None)
            raise

    async def _connect(self) -> _Connection:
        connect = partial(sqlite3.connect, self.path, isolation_level=None, timeout=2)
        connection = _Connection(connect, iter_chunk_size=64)
        await self._opened.enter_async_context(connection)
        await connection.executescript(_SETTINGS)
        return connection
