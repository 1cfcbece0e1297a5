"""A campaign, and the person who is asking something of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import Field

from bot.model.base import Frozen, Snowflake
from rules.language import ENGLISH

OPEN = 0
"""In place of a room: a channel or a thread that everyone in the server can see."""


@dataclass(frozen=True, slots=True)
class Caller:
    """Who typed, pressed or reacted, and where.

    `channel` may be a thread or a forum post. `home` is then its parent, and otherwise the same.
    `pressed` is the public message whose button it was, if any.
    `language` is the server's own, which a new campaign starts in.
    `room` is the channel or private thread whose readers alone can see this place, if any.
    `can_see` says whether they can see another room, or gives None if Discord has not said.
    """

    guild: int
    channel: int
    home: int
    category: int | None
    user: int
    name: str
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    manages_channel: bool = False
    pressed: int | None = None
    language: str = ENGLISH.code
    room: int = OPEN
    can_see: Callable[[int], bool | None] = field(default=lambda room: False, compare=False)

    def anonymous(self) -> "Caller":
        """Nobody in particular, and so no GM, in the same place."""
        place = self.guild, self.channel, self.home, self.category
        return Caller(*place, user=0, name="Muster", room=self.room)


class Campaign(Frozen):
    """One campaign. `notified` has all who asked for pings, and whether each is a GM."""

    id: int = Field(default=0, exclude=True)
    name: str
    gm_users: frozenset[Snowflake] = frozenset()
    gm_roles: frozenset[Snowflake] = frozenset()
    notified: dict[Snowflake, bool] = Field(default_factory=dict)

    def has_as_gm(self, caller: Caller) -> bool:
        """Whether someone is a GM here. Manage Server counts only until a GM is named."""
        if self.gm_users or self.gm_roles:
            return caller.user in self.gm_users or bool(caller.roles & self.gm_roles)
        return caller.manages_server
