"""One person's turn with one campaign."""

from dataclasses import dataclass, field
from typing import Any

from bot.model.action import Action
from bot.model.campaign import Caller, Campaign
from bot.model.effects import Effect
from bot.model.entry import Stamp
from bot.model.thing import Thing
from bot.store.database import Transaction
from rules.dice import Chance
from rules.errors import Refusal


@dataclass
class Request:
    """Everything that a command works with.

    Attributes:
        now: The time, in seconds since 1970.
        secret: Whether what is being done must be kept from the players.
        cause: The action that is changing things, as other cards should call it.
        loaded: The things read or written so far, by id.
        actions: The same for actions, by number.
        changed: Each thing written so far, by id, as it was at the start.
        by_hand: What edits, and the undoing of edits, have done so far.
        searched: What searches through many things have found, until a thing is written.
        redraw: The actions whose cards must be drawn once this is committed.
    """

    tx: Transaction
    campaign: Campaign
    caller: Caller
    now: int
    chance: Chance
    secret: bool = False
    cause: str = ""
    loaded: dict[int, Thing] = field(default_factory=dict)
    actions: dict[int, Action] = field(default_factory=dict)
    changed: dict[int, Thing] = field(default_factory=dict)
    by_hand: list[Effect] = field(default_factory=list)
    searched: dict[object, Any] = field(default_factory=dict)
    redraw: set[int] = field(default_factory=set)

    @property
    def gm(self) -> bool:
        """Whether the caller is a GM here."""
        return self.campaign.has_as_gm(self.caller)

    @property
    def stamp(self) -> Stamp:
        return Stamp(user=self.caller.user, name=self.caller.name, at=self.now)

    def require_gm(self, to: str) -> None:
        """Refuse anyone else. `to` completes "Only a GM may …"."""
        if not self.gm:
            raise Refusal(f"Only a GM may {to}. /campaign show says who the GMs are.")
