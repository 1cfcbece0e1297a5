"""An action: what the life of a card needs to know of it, whatever its game."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from pydantic import Field, JsonValue

from bot.model.base import Frozen, Id, Snowflake
from bot.model.entry import Stamp
from bot.model.reply import Message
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


AGAIN = "again"
"""The offer of a card that has a Go again button."""
RESUME = "resume"
"""The offer of a card that can be opened again if it is cancelled, as a battle's round can."""
TOTAL = "total:"
"""Before a total and its label, the offer of a roll that can be applied to a counter."""
APPLIED = "applied"
"""The note on a roll that has been."""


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


class Action(Frozen):
    """One action, from its opening on. Its card is drawn from this and its journal entry alone.

    Attributes:
        kind: The tag of its `ActionKind`.
        setup: That kind's fields.
        stage: Which of a series it is, such as "round 3".
        scene: The scene that it was opened in.
        room: The channel or thread where it was opened, if not everyone could see that.
        voice: The language and the style of its card.
        revision: Goes up whenever the card must be drawn again.
        shields: Why it was made secret, if nobody asked for that.
        at_once: It needed no GM to confirm it.
        probing: A player opened or adjusted it, so it must not give away an NPC's numbers.
        gm_set: The options that a GM has set, which the opener may no longer adjust.
        rolled: Faces from a real table.
        preview: What the open card says.
        veil: What it says instead, while it hides an NPC's numbers.
        veiled_missing: What it then says that it waits for.
        watching: The ids of the things that the preview depends on.
        players: The owners of its characters.
        changes: The latest changes that a GM should have seen, each with its revision.
        news: The changes that the card calls attention to.
        ask_again: A player has changed a stat, so the next confirmation is sent back once.
        spent: Reactions that have been dealt with and are still there.
        unheard: The revision that it showed when its reactions could not be read.
        pings: Whom to ping on drawing each revision, as (revision, user).
        closed: Who confirmed, cancelled or undid it.
        settled_at: The revision at which it was confirmed.
        sequel: The action that Go again opened.
        corrects: The action whose dice this one keeps.
        undoes: The entries that confirming it undoes: the one corrected, and any in its way.
        then: The things that a correction reads as they were, and not as they are today.
        corrected_by: The action that took this one's place.
        deadline: When it is due, and who said so.
        overdue_at: The revision at which the deadline passed.
        rolls_as_of: If the deadline is to roll it, the last revision that a GM has seen.
        ready: The players who have pressed Ready.
        awaited: The players who are not done, each with their character's name.
        nudged: The time and the revision of the last Nudge.
        board: What the finished card shows instead, if it is kept current.
    """

    number: Id
    kind: str
    title: str
    stage: str = ""
    task: str = Field(default="", max_length=100)
    voice: Voice = Voice()
    scene: Id = 0
    room: Snowflake = 0
    state: State = State.OPEN
    revision: Id = 1
    secret: bool = False
    shields: str = ""
    opened: Stamp
    setup: dict[str, JsonValue] = Field(alias="draft")
    offers: tuple[str, ...] = ()
    at_once: bool = False
    probing: bool = False
    gm_set: tuple[str, ...] = ()
    rolled: tuple[int, ...] | None = None

    preview: Report | None = None
    veil: tuple[Line, ...] | None = None
    veiled_missing: tuple[str, ...] = ()
    watching: tuple[Id, ...] = ()
    players: tuple[Snowflake, ...] = ()

    changes: tuple[tuple[int, str], ...] = ()
    news: tuple[str, ...] = ()
    ask_again: bool = False
    spent: tuple[Reaction, ...] = ()
    unheard: Id | None = None
    pings: tuple[tuple[int, Snowflake], ...] = ()

    closed: Stamp | None = None
    settled_at: int = 0
    sequel: Id | None = None
    corrects: Id | None = None
    undoes: tuple[Id, ...] = ()
    then: tuple[Snapshot, ...] = ()
    corrected_by: Id | None = None
    deadline: Stamp | None = None
    overdue_at: int = 0
    rolls_as_of: Id | None = None
    ready: tuple[Snowflake, ...] = ()
    awaited: tuple[tuple[Snowflake, str], ...] = ()
    nudged: tuple[Id, Id] = (0, 0)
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
