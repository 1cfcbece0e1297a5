"""The journal's entries. They must open in every later release, so fields are only ever added."""

from typing import Literal

from pydantic import Field, JsonValue

from bot.model.base import Frozen, Id, Snowflake
from bot.model.effects import Effect
from bot.model.report import Line, Report


class Stamp(Frozen):
    """Who did something, under the name that they then had, and when."""

    user: Snowflake
    name: str
    at: Id = Field(lt=2**35)


class Play(Frozen):
    """What went into a confirmed action, and what came out.

    Attributes:
        action: The action's number.
        kind: The tag of its draft.
        inputs: The draft, which refers to things by id.
        rulings: The settings that it used.
        rolls: Who rolled, what for, the sides of the die, and the faces.
        lots: What each lot was for, and the names that it fell on.
        typed: Whether the dice were rolled at a real table.
    """

    action: Id
    kind: str
    inputs: dict[str, JsonValue]
    rulings: dict[str, str]
    rolls: tuple[tuple[str, str, int, tuple[int, ...]], ...]
    lots: tuple[tuple[str, tuple[str, ...]], ...] = ()
    typed: bool = False
    result: Report


class Entry(Frozen):
    """A confirmed action, or an edit by hand if it has no `play`.

    Attributes:
        names: Each thing that took part, by id, with the name that it then had.
        changes: The effects, in words.
    """

    version: Literal[1]
    id: Id
    title: str
    by: Stamp
    secret: bool = False
    names: dict[Id, str]
    effects: tuple[Effect, ...] = ()
    changes: tuple[Line, ...] = ()
    play: Play | None = None
    undone: Stamp | None = None

    @property
    def label(self) -> str:
        """What to type to mean this entry."""
        return f"#{self.play.action}" if self.play else f"edit {self.id}"

    @property
    def gist(self) -> str:
        """What happened, in one line."""
        if self.play:
            return f"{self.title}: {self.play.result.headline}"
        told = "; ".join(f"{line.lead} {line.text}" for line in self.changes[:3])[:300]
        more = f"; and {len(self.changes) - 3} more" if self.changes[3:] else ""
        return f"{self.title}. {told}{more}"

    def builds_on(self, earlier: "Entry") -> bool:
        """Whether this changed a value that `earlier` left, or used a thing that it made."""
        left: dict[int, list[Effect]] = {}
        for effect in earlier.effects:
            if effect.makes and effect.thing in self.names:
                return True
            left.setdefault(effect.thing, []).append(effect)
        return any(mine.builds_on(it) for mine in self.effects for it in left.get(mine.thing, ()))
