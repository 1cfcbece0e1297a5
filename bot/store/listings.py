"""Notes of the commands that each server has been sent, so that a start need send none.

The commands are Discord's, and a restored backup does not take them back with it. So a stamp is
kept both in the database and in a file beside it, and is renewed whenever a note stops being true.
The notes in a database whose stamp is not the file's are thrown away.
"""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.store.database import Transaction

_STAMP, _MOVED = "listings-stamp", "listings-moved"


class Sent(NamedTuple):
    """What a server was last sent.

    Attributes:
        joined: When the bot had joined it, or 0. Removing the bot removes the commands.
        names: The top-level commands.
        digest: A checksum of the whole request, or None if that may or may not have been taken.
        day: The number of the day, in UTC.
        created: How many commands were created in the server on that day.
    """

    joined: int = 0
    names: frozenset[str] = frozenset()
    digest: int | None = None
    day: int = 0
    created: int = 0


def sent(tx: Transaction, guild: int) -> Sent | None:
    """The note on a server, if there is one."""
    rows = tx.read(
        "SELECT joined, names, digest, day, created FROM listings WHERE guild = ?", guild
    )
    for joined, names, digest, day, created in rows:
        return Sent(joined, frozenset(names.split()), digest, day, created)
    return None


def note(tx: Transaction, guild: int, what: Sent) -> None:
    """Note what a server has been sent."""
    tx.write(
        "INSERT OR REPLACE INTO listings VALUES (?, ?, ?, ?, ?, ?)",
        *(guild, what.joined, " ".join(sorted(what.names)), what.digest, what.day, what.created),
    )


def doubt(tx: Transaction, database: Path, guild: int) -> None:
    """Stop trusting the note on a server, here and in every backup."""
    tx.write("UPDATE listings SET digest = NULL WHERE guild = ?", guild)
    _renew_stamp(tx, database)


def are_current(tx: Transaction, database: Path) -> bool:
    """Whether this database is the one that commands were last sent from."""
    with suppress(FileNotFoundError):
        stamp = _stamp_file(database).read_text("ascii", "replace")
        return bool(tx.read("SELECT 1 FROM meta WHERE key = ? AND value = ?", _STAMP, stamp))
    return False


def start_afresh(tx: Transaction, database: Path) -> None:
    """Throw all the notes away."""
    tx.write("DELETE FROM listings")
    tx.write("DELETE FROM meta WHERE key = ?", _MOVED)
    _renew_stamp(tx, database)


def distrust(database: Path) -> None:
    """Have the next start throw all the notes away."""
    _stamp_file(database).unlink(missing_ok=True)


def have_moved(tx: Transaction) -> bool:
    """Whether the games' commands are known to be off the global list."""
    return bool(tx.read("SELECT 1 FROM meta WHERE key = ?", _MOVED))


def note_moved(tx: Transaction) -> None:
    """Note that the games' commands are off the global list."""
    tx.write("INSERT OR IGNORE INTO meta VALUES (?, 'yes')", _MOVED)


def _renew_stamp(tx: Transaction, database: Path) -> None:
    stamp = secrets.token_hex(8)
    distrust(database)
    # Without the file, as on a full disk, the next start only sends more than it need.
    with suppress(OSError):
        _stamp_file(database).write_text(stamp, "ascii")
    tx.write("INSERT OR REPLACE INTO meta VALUES (?, ?)", _STAMP, stamp)


def _stamp_file(database: Path) -> Path:
    return Path(f"{database}-commands")
