"""Whatever a campaign keeps under a name: a sheet, a weapon, a fleet."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import ClassVar

from bot.model.base import Snowflake, Tagged
from rules.errors import Refusal, quote
from rules.names import fold

NEW = -1
"""The id of a thing that has not been saved yet."""

LONGEST_NAME = 64


def proper_name(typed: str) -> str:
    """Tidy a name's spacing, and refuse one that could not be typed in a list."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not fold(name):
        raise Refusal("A name cannot be empty. Type one.")
    if len(name) > LONGEST_NAME:
        raise Refusal(
            f"A name may have {LONGEST_NAME} characters at most, and {quote(name)} has "
            f"{len(name)}. Shorten it."
        )
    if "," in name:
        raise Refusal(f"Commas separate names in a list, so take the comma out of {quote(name)}.")
    if not name.isprintable() and any(unicodedata.category(c) in {"Cc", "Cs"} for c in name):
        raise Refusal("That name has a control character in it. Type it again.")
    return name


class Thing(Tagged):
    """Something with a name. All things are stored, journalled and undone in the same way.

    Attributes:
        FAMILY: What it is called. Two things of one family cannot share a name.
        HINT: How to make one.
        MOST: How many of the family a campaign may have, or a server if `PER_SERVER`.
        REFERS_TO: The family of the things that it refers to, if they are all of one.
        TALLIES: Fields that only add up. Undo takes the difference back, whatever came later.
        owner: The player it belongs to.
        secret: Players are not told that it exists.
        gone: It is deleted, and kept only so that undo can bring it back.
    """

    TYPES: ClassVar[dict[str, type["Thing"]]] = {}
    FAMILY: ClassVar[str]
    HINT: ClassVar[str] = ""
    MOST: ClassVar[int] = 500
    PER_SERVER: ClassVar[bool] = False
    REFERS_TO: ClassVar[str] = ""
    TALLIES: ClassVar[frozenset[str]] = frozenset()

    id: int = NEW
    name: str
    owner: Snowflake | None = None
    secret: bool = False
    gone: bool = False

    @property
    def private(self) -> bool:
        """Whether its numbers are for GMs only."""
        return self.secret

    @property
    def in_scene(self) -> bool:
        """Whether the end of the scene would change it."""
        return False

    def refers(self) -> Iterable[int]:
        """The ids of the other things that it depends on."""
        return ()

    def facts(self, things: Mapping[int, "Thing"]) -> dict[str, str]:
        """Its state in words, by label. `things` holds those that it refers to."""
        return {}

    def check(self) -> None:
        """Refuse a state that no command could have made."""
        if proper_name(self.name) != self.name:
            raise Refusal(f"Take the stray spaces out of the name {quote(self.name)}.")
