"""What Muster has to say, as plain text.

No markup can be put in a line. `bot.cards.text` adds all of it and escapes everything else, so
users' text stays text wherever it ends up.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from bot.model.base import Frozen


@dataclass(frozen=True, slots=True)
class Tag:
    """Something that Discord shows in its own way.

    A message's ids are server, channel and message; an invite's are application and permissions.
    """

    kind: Literal["user", "role", "channel", "time", "date", "message", "invite"]
    ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a message.

    Attributes:
        lead: Its first words, in bold.
        text: The rest.
        small: The working, or a remark. It is set apart underneath.
        code: Something to type, which follows the text.
        tags: Mentions and the like, which follow the text. They never ping.
        gap: Whether an empty line comes first.
        sign: Emoji or a bar, before everything else.
        words: What the plain style says in place of the sign, if the rest does not say it.
        big: It is the answer, so it is set large.
        field: The name of the embed field that it is in.
        of: Whose stats the small print gives away. Once stored, it is kept only for an NPC.
    """

    lead: str = ""
    text: str = ""
    small: str = ""
    code: str = ""
    tags: tuple[Tag, ...] = ()
    gap: bool = False
    of: str = ""
    sign: str = ""
    words: str = ""
    big: bool = False
    field: str = ""

    def for_storage(self, npcs: Container[str]) -> "Line":
        """The line to store: `of` is kept only if it names an NPC."""
        return replace(self, of="") if self.of and self.of not in npcs else self


def for_players(lines: Iterable[Line]) -> tuple[Line, ...]:
    """The lines without the small print on NPCs."""
    kept = (replace(line, small="") if line.of else line for line in lines)
    return tuple(line for line in kept if not line.of or line.lead or line.text)


class Tone(StrEnum):
    """The mood of a message, which picks its colour."""

    PLAIN = "plain"
    WAITING = "waiting"
    GOOD = "good"
    BAD = "bad"
    VOID = "void"


class Report(Frozen):
    """An action's odds or result, as it is told.

    The journal keeps results in this form, so they open whatever becomes of the types in `rules`.

    Attributes:
        headline: The answer, in one line.
        lines: The body of the card, with squads summed up.
        details: Every member, die and sum.
        missing: What must be put right before an open card can be confirmed.
        hides_dice: An NPC's stat could be worked out from their dice, so only a GM sees those.
        terms: The numbers and formulas that were typed. Unlike the rest, they are never veiled.
    """

    headline: str = ""
    lines: tuple[Line, ...] = ()
    details: tuple[Line, ...] = ()
    missing: tuple[str, ...] = ()
    terms: str = ""
    tone: Tone = Tone.PLAIN
    hides_dice: bool = False
