"""The database as a file: claiming, migrating, checking, copying and restoring it."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store import migrations
from rules.errors import Refusal

APPLICATION_ID = 0x4D555354
"""“MUST”, in the file's header."""

_OLDEST_SQLITE = (3, 35)
NOTE_UNSCRUBBED = "INSERT OR REPLACE INTO meta VALUES ('unscrubbed', '')"
_EMPTY_THE_LOG = "PRAGMA wal_checkpoint(TRUNCATE)"
_REWRITE = "VACUUM; DELETE FROM meta WHERE key = 'unscrubbed'; PRAGMA wal_checkpoint(TRUNCATE)"
_QUICKLY_REWRITTEN = 8 * 2**20
_ADVICE = {
    sqlite3.SQLITE_BUSY: "Another program has it locked. Close that, and try again.",
    sqlite3.SQLITE_FULL: "Make room on the disk, and try again.",
    sqlite3.SQLITE_IOERR: "See that the disk is sound and has room.",
    sqlite3.SQLITE_CANTOPEN: "See that its folder exists and that you may write there.",
    sqlite3.SQLITE_READONLY: "See that you may write to it and to its folder.",
}
_RESTORE = "If it is damaged, put a backup in its place with: muster restore FILE"


def fault(path: Path, error: sqlite3.DatabaseError) -> str:
    """What is wrong with a database, and what its host can do."""
    advice = _ADVICE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _RESTORE)
    return f"I cannot use {path}: {error}. {advice}"


def require_recent_sqlite() -> None:
    """Refuse a Python whose SQLite lacks RETURNING."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Refusal(
            f"Muster needs SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or later, and this Python "
            f"has {sqlite3.sqlite_version}. Install a newer Python, or use the Dockerfile."
        )


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep any second Muster off this database. The system lets go if the process is killed."""
    if not path.parent.is_dir():
        raise Refusal(f"I cannot use {path}. {_ADVICE[sqlite3.SQLITE_CANTOPEN]}")
    with _opened(name := Path(f"{path.resolve()}-lock"), timeout=0) as lock:
        _hand_over(name)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Refusal(f"Another Muster is running on {path}. Stop that one first.") from None
        yield


def migrate(path: Path) -> None:
    """Create the database or bring it up to date, after a backup."""
    steps = migrations.every()
    with _opened(path) as db:
        version = _version(db, path)
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
        if 0 < version < len(steps):
            _copy(db, Path(f"{path}-before-version-{version + 1}"))
        for number, step in enumerate(steps[version:], start=version + 1):
            step.begin(db)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {number}")
            db.commit()
        if db.execute("SELECT 1 FROM meta WHERE key = 'unscrubbed'").fetchall():
            db.executescript(_REWRITE)


def scrubbing(path: Path) -> str:
    """The script that removes the last traces of what has been erased.

    SQLite overwrites deleted rows and free pages, but rows that it once moved can leave scraps in
    the gaps of other pages. Only a rewrite removes those, and a large file's waits for a start.
    """
    return _REWRITE if path.stat().st_size <= _QUICKLY_REWRITTEN else _EMPTY_THE_LOG


def verify(path: Path) -> None:
    """Refuse a file that is not a whole database of this release or an earlier one."""
    if not path.is_file():
        raise Refusal(f"There is no database at {path}. Check the path.")
    with _opened(path) as db:
        if not _version(db, path):
            raise Refusal(f"{path} is empty. {_RESTORE}")
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok" or db.execute("PRAGMA foreign_key_check").fetchone():
            raise Refusal(f"{path} fails SQLite's integrity check. {_RESTORE}")


def back_up(path: Path, to: Path) -> None:
    """Make a consistent copy, even while the bot runs."""
    if to.exists():
        raise Refusal(f"{to} already exists. Choose a new name for the backup.")
    verify(path)
    with _opened(path) as db:
        _copy(db, to)


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place, and say where the old database has been kept."""
    verify(backup)
    with claimed(path):
        incoming = Path(f"{path}-incoming")
        with _opened(backup) as db:
            _copy(db, incoming)
        aside = None
        if path.exists():
            names = (Path(f"{path}-replaced-{number}") for number in range(1, 2**31))
            aside = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", ""):
            old = Path(f"{path}{suffix}")
            if aside and old.exists():
                old.rename(f"{aside}{suffix}")
            old.unlink(missing_ok=True)
        _hand_over(incoming)
        incoming.rename(path)
        return aside


@contextmanager
def _opened(path: Path, timeout: float = 2) -> Iterator[sqlite3.Connection]:
    require_recent_sqlite()
    try:
        with closing(sqlite3.connect(path, timeout=timeout, isolation_level=None)) as db:
            yield db
    except sqlite3.DatabaseError as error:
        raise Refusal(fault(path, error)) from error


def _hand_over(file: Path) -> None:
    """Give what was made under sudo to the owner of its folder, who is the one to run the bot."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = file.parent.stat()
        os.chown(file, folder.st_uid, folder.st_gid)


def _version(db: sqlite3.Connection, path: Path) -> int:
    version, owner, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) "
        "FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise Refusal(f"{path} is another program's database. Give Muster a file of its own.")
    if version > len(migrations.every()):
        raise Refusal(f"{path} was written by a newer Muster. Upgrade this one to open it.")
    return int(version)


def _copy(db: sqlite3.Connection, to: Path) -> None:
    """Copy under another name first, so that half a copy is never taken for a whole one."""
    part = Path(f"{to}-part")
    part.unlink(missing_ok=True)
    try:
        with _opened(part) as copy:
            part.chmod(0o600)
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        part.replace(to)
    finally:
        part.unlink(missing_ok=True)
