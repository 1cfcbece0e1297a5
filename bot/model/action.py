"""An action: what the life of a card needs to know of it, whatever its game."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from pydantic import Field, JsonValue

from bot.model.base import Frozen, Id, Snowflake
from bot.model.entry import Stamp
from bot.model.reply import Message, VerbId
from bot.model.report import Line, Report, Tag
from bot.model.thing import Snapshot
from bot.model.voice import Voice
from rules.language import marked, tr


class State(StrEnum):
    """Open becomes confirmed or cancelled, and confirmed may become undone."""

    OPEN = marked("open")
    CONFIRMED = marked("confirmed")
    CANCELLED = marked("cancelled")
    UNDONE = marked("undone")


@dataclass(frozen=True, slots=True)
class Address:
    """Which action or `live` message, among all servers."""

    guild: int
    campaign: int
    number: int
    live: bool = False


class Stranded(IntEnum):
    """Why the bot cannot draw a card by its own rights. The numbers are stored."""

    NO = 0
    GONE = 1
    SHUT = 2
    """It is still there, in an archived thread or where the bot may not look."""


@dataclass(frozen=True, slots=True)
class Location:
    """Where an action's card is, and which revision it shows."""

    channel: int = 0
    message: int | None = None
    shown: int = 0
    stranded: Stranded = Stranded.NO

    def link(self, guild: int) -> tuple[Tag, ...]:
        """A link to the card, if there is one to go to."""
        if self.message is None or self.stranded is Stranded.GONE:
            return ()
        return (Tag("message", (guild, self.channel, self.message)),)


class Reaction(NamedTuple):
    """Someone's reaction to a message."""

    message: Snowflake
    user: Snowflake
    emoji: str


class Deadline(Frozen):
    """When an open card is due.

    Attributes:
        due: The time, and who set it.
        overdue_at: The revision at which it passed.
        rolls_as_of: If it is to roll the card, the last revision that a GM has seen.
    """

    due: Stamp
    overdue_at: int = 0
    rolls_as_of: Id | None = None


class Outline(Frozen):
    """An open card with no numbers: who is on it, and what it waits for."""

    lines: tuple[Line, ...] = ()
    missing: tuple[str, ...] = ()


class Nudge(NamedTuple):
    """When Nudge was last pressed, and the revision that told of it."""

    at: Id = 0
    revision: Id = 0


class OpenCard(Frozen):
    """All that an action has only until it is confirmed or cancelled.

    Attributes:
        preview: What the card says.
        subject: What is to be rolled, for its title.
        blank: A choice without which nothing can be rolled has yet to be made.
        by_player: A player opened or adjusted it, and so may have set it up to read an NPC.
        outline: What players see in place of the preview, if it is `by_player` and has an NPC.
        typed_faces: Faces from a real table.
        changes: The latest changes that a GM should have seen, each with its revision.
        news: The changes that the card calls attention to.
        ask_again: A player has changed a stat, so the next confirmation is sent back once.
        spent: Reactions that have been dealt with and are still there.
        unheard: The revision that it showed when its reactions could not be read.
        ready: The players who have pressed Ready.
        awaited: The players who are not done, each with their character's name.
        picked_as: The id of the saved action that it was opened as from a menu.
    """

    preview: Report = Report()
    subject: str = ""
    blank: bool = False
    by_player: bool = False
    outline: Outline | None = None
    typed_faces: tuple[int, ...] | None = None
    changes: tuple[tuple[int, str], ...] = ()
    news: tuple[str, ...] = ()
    ask_again: bool = False
    spent: tuple[Reaction, ...] = ()
    unheard: Id | None = None
    deadline: Deadline | None = None
    ready: tuple[Snowflake, ...] = ()
    awaited: tuple[tuple[Snowflake, str], ...] = ()
    nudged: Nudge = Nudge()
    picked_as: Id | None = None

    @property
    def missing_for_all(self) -> tuple[str, ...]:
        """What players may know it to wait for. The preview could tell what an NPC lacks."""
        return (self.outline or self.preview).missing

    def missing_for(self, *, gm: bool) -> tuple[str, ...]:
        """What a GM, or else a player, is told that it waits for."""
        return self.preview.missing if gm else self.missing_for_all


class Correction(Frozen):
    """What makes an action a correction.

    Attributes:
        of: The action whose dice it keeps, and whose place it takes.
        undoes: The entries that confirming it undoes: the one corrected, and any in its way.
        as_it_was: The things that it reads as they then were. With none, it has today's numbers.
    """

    of: Id
    undoes: tuple[Id, ...] = ()
    as_it_was: tuple[Snapshot, ...] = ()


class Total(Frozen):
    """A roll's total that can be applied to a counter, and the edits that have done so."""

    amount: int
    label: str = ""
    applied_in: tuple[Id, ...] = ()

    def __str__(self) -> str:
        return f"{self.amount} {self.label}".strip()


class Offers(Frozen):
    """What a closed card's buttons can do.

    Attributes:
        again: It has Go again.
        resume: It can be opened again if it is cancelled, as a battle's round can.
        applied: One of its totals has been applied.
        verbs: The kind's own controls that this result has a use for.
        sides: The name of each side that those controls can act on.
    """

    again: bool = False
    resume: bool = False
    totals: tuple[Total, ...] = ()
    applied: bool = False
    verbs: tuple[VerbId, ...] = ()
    sides: dict[int, str] = Field(default_factory=dict)


class Action(Frozen):
    """One action, from its opening on. Its card is drawn from this and its journal entry alone.

    Attributes:
        kind: The tag of its `ActionKind`.
        setup: That kind's fields.
        stage: Which of a series it is, such as "round 3".
        voice: The language and the style of its card.
        scene: The scene that it was opened in.
        room: The channel or thread where it was opened, if not everyone could see that.
        revision: Goes up whenever the card must be drawn again.
        secret_because: Why it was made secret, if nobody asked for that.
        at_once: It needed no GM to confirm it.
        gm_set: The options that a GM has set, which the opener may no longer adjust.
        watching: The ids of the things that it reads.
        players: The owners of its characters.
        pings: Whom to ping on drawing each revision, as (revision, user).
        closed: Who confirmed, cancelled or undid it.
        settled_at: The revision at which it was confirmed.
        followed_by: The action that Go again or Resume opened.
        corrected_by: The action that took this one's place.
        board: What the finished card shows instead, if it is kept current.
    """

    number: Id
    kind: str
    setup: dict[str, JsonValue] = Field(alias="draft")
    title: str
    stage: str = ""
    task: str = Field(default="", max_length=100)
    voice: Voice = Voice()
    scene: Id = 0
    room: Snowflake = 0
    state: State = State.OPEN
    revision: Id = 1
    secret: bool = False
    secret_because: str = ""
    opened: Stamp
    at_once: bool = False
    gm_set: tuple[str, ...] = ()
    watching: tuple[Id, ...] = ()
    players: tuple[Snowflake, ...] = ()
    pings: tuple[tuple[int, Snowflake], ...] = ()
    card: OpenCard = OpenCard()
    correction: Correction | None = None
    offers: Offers = Offers()
    closed: Stamp | None = None
    settled_at: int = 0
    followed_by: Id | None = None
    corrected_by: Id | None = None
    board: Message | None = None
    place: Location = Field(default=Location(), exclude=True)

    @property
    def heading(self) -> str:
        """Its kind, number, stage and task."""
        return " · ".join(filter(None, (f"{self.title} #{self.number}", self.stage, self.task)))

    @property
    def public_heading(self) -> str:
        return tr("Secret action #{number}", number=self.number) if self.secret else self.heading

    def revised(self, **changes: object) -> "Action":
        """A copy whose card must be drawn again."""
        return self.updated(revision=self.revision + 1, **changes)

    def with_card(self, **changes: object) -> "Action":
        """A copy with some fields of its open card changed."""
        return self.updated(card=self.card.updated(**changes))
