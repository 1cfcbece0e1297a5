"""One request to one campaign, and its unit of work."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.model.action import Action
from bot.model.campaign import Caller, Campaign
from bot.model.effects import Effect
from bot.model.entry import Entry, Stamp
from bot.model.live import Live
from bot.model.registry import Registry
from bot.model.thing import Thing
from bot.store.database import Transaction
from rules.dice import Chance
from rules.errors import Refusal
from rules.language import tr


class NeedsGoAhead(Refusal):
    """A refusal that the caller may overrule."""


class Change(NamedTuple):
    """A thing as it was before a request changed it, and that request's `secret` and `cause`."""

    was: Thing
    secret: bool
    cause: str


class ByHand(NamedTuple):
    """What an edit did, or its undoing.

    Attributes:
        adds: It adds to counters and tallies, as play does.
        sets: The counters and tallies that it sets all the same, by their folded names.
    """

    entry: int
    effects: Sequence[Effect]
    adds: bool
    sets: Collection[str] = ()


@dataclass
class UnitOfWork:
    """What a request has read and changed. The store answers with that, and writes it at the end.

    Attributes:
        things: Those read or changed so far, by id.
        changed: Those of them that are to be written.
        used: The things that are to become their owners' most recently used, in order.
        actions: Those read or changed so far, by number.
        claimed: Each action that is to be written, as it was read, or None if it is new.
        entries: The journal's entries that are to be written.
        live: The live messages that are to be written.
        by_hand: What edits, and the undoing of edits, have done so far.
        scene: The scene of the caller's channel, once it has been looked up.
        searched: What searches through many things have found, until a thing changes.
        opened: The actions that have been opened since a thing last changed.
        asked: The keys of the questions that it has come to.
        shown: The NPCs that it names in public, each after the room where.
        brought_on: The stand-ins that it has called into the scene.
        known: The ids of what a player knows of, once they have been looked up.
        campaigns_changed: It has deleted a campaign, or taken one in.
    """

    tx: Transaction
    campaign: Campaign
    things: dict[int, Thing] = field(default_factory=dict)
    changed: dict[int, Change] = field(default_factory=dict)
    used: list[Thing] = field(default_factory=list)
    actions: dict[int, Action] = field(default_factory=dict)
    claimed: dict[int, Action | None] = field(default_factory=dict)
    entries: dict[int, Entry] = field(default_factory=dict)
    live: dict[int, Live] = field(default_factory=dict)
    by_hand: list[ByHand] = field(default_factory=list)
    scene: int | None = None
    searched: dict[object, Any] = field(default_factory=dict)
    opened: set[int] = field(default_factory=set)
    asked: set[int] = field(default_factory=set)
    shown: set[tuple[int, int]] = field(default_factory=set)
    brought_on: set[int] = field(default_factory=set)
    known: dict[tuple[str, int], set[int]] = field(default_factory=dict)
    campaigns_changed: bool = False


@dataclass(frozen=True)
class Request:
    """Everything that a command, a button or a reaction works with.

    Attributes:
        registry: What the games and features provide.
        now: The time, in seconds since 1970.
        secret: Whatever is changed through it is kept from the players.
        sure: The caller has been warned, and has said to go ahead.
        answers: What the caller has answered, by the key of each question.
        cause: The action that is changing things through it, as other cards should call that.
        scene: The scene that it is about, if that is not the one of the caller's channel.
        progress: Takes word of how far long work has got, for whoever is waiting.
    """

    registry: Registry
    unit: UnitOfWork
    caller: Caller
    now: int
    chance: Chance
    secret: bool = False
    cause: str = ""
    sure: bool = False
    scene: int | None = None
    answers: Mapping[int, str] = field(default_factory=dict)
    progress: Callable[[str], None] = lambda _: None

    @property
    def tx(self) -> Transaction:
        return self.unit.tx

    @property
    def campaign(self) -> Campaign:
        return self.unit.campaign

    @property
    def gm(self) -> bool:
        """Whether the caller is a GM here."""
        return self.campaign.has_as_gm(self.caller)

    @property
    def stamp(self) -> Stamp:
        return Stamp(user=self.caller.user, name=self.caller.name, at=self.now)

    def with_secrecy(self, secret: bool, cause: str = "") -> "Request":
        """The same request, for making changes that are or are not secret."""
        if (secret, cause) == (self.secret, self.cause):
            return self
        return replace(self, secret=secret, cause=cause)

    def for_all(self) -> "Request":
        """The same request, by nobody in particular: it sees what everyone in this place may."""
        return replace(self, caller=self.caller.anonymous())

    def in_scene(self, scene: int) -> "Request":
        """The same request, about another scene."""
        return replace(self, scene=scene)

    def in_room(self, room: int) -> "Request":
        """The same request, as if it were made in the room of some card."""
        if room == self.caller.room:
            return self
        return replace(self, caller=replace(self.caller, room=room))

    def ask_first(self, warning: str) -> None:
        """Stop a form until whoever sent it has read a warning, and said to go ahead."""
        if not self.sure:
            raise NeedsGoAhead(warning)

    def require_gm(self, why: str) -> None:
        """Refuse anyone else, with a sentence that begins "Only a GM may"."""
        if not self.gm:
            raise Refusal(f"{why} {tr('/campaign show says who the GMs are.')}")
