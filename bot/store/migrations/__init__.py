"""The steps from each version of the database to the next. A released one is never edited.

Each is a script in SQL, or a module with `upgrade(db)`. A module imports nothing of Muster's, so
that it does the same in every later release. Older exports go through the same steps, and so
nothing past them knows any format but today's.
"""

import sqlite3
from importlib import import_module
from importlib.resources import files
from typing import NamedTuple


class Migration(NamedTuple):
    """One step: its file's name, and what the file holds."""

    name: str
    source: str

    def begin(self, db: sqlite3.Connection) -> None:
        """Take the step in a new transaction, which is left for the caller to commit."""
        if self.name.endswith(".sql"):
            db.executescript(f"BEGIN IMMEDIATE; {self.source}")
        else:
            db.execute("BEGIN IMMEDIATE")
            import_module(f"{__name__}.{self.name.removesuffix('.py')}").upgrade(db)


def every() -> list[Migration]:
    """The steps, in order."""
    found = (file for file in files(__name__).iterdir() if file.name.endswith((".sql", ".py")))
    return sorted(
        Migration(file.name, file.read_text("utf-8")) for file in found if file.name[0].isdecimal()
    )
