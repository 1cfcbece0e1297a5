"""The journal's entries. A change to what they store needs a migration."""

from collections.abc import Container, Iterator, Mapping
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, JsonValue

from bot.model.base import PAUSE, Frozen, Id, Snowflake
from bot.model.effects import Effect, by_thing
from bot.model.report import Line, Report
from bot.model.thing import Thing
from bot.model.voice import Voice, codes
from rules.dice import Key
from rules.language import marked_term, term, tr_n
from rules.names import fold

_EDIT = marked_term("edit")


@cache
def words_for_edit() -> frozenset[str]:
    """What begins an edit's label in each language, folded. Any campaign reads them all."""
    words = set()
    for code in codes():
        with Voice(code).spoken():
            words.add(fold(term(_EDIT)))
    return frozenset(words)


class Stamp(Frozen):
    """Who did something, under the name that they then had, and when."""

    user: Snowflake
    name: str
    at: int = Field(ge=0, lt=2**35)


class Rolled(NamedTuple):
    """Dice as they fell, with the words for who rolled them and what for."""

    who: str
    what: str
    sides: int
    faces: tuple[int, ...]


class Drawn(NamedTuple):
    """What a lot was for, and the names that it fell on."""

    what: str
    names: tuple[str, ...]


class Play(Frozen):
    """What went into a confirmed action, and what came out.

    Attributes:
        action: The action's number.
        kind: The tag of its `ActionKind`.
        inputs: That kind's fields, which refer to things by id.
        rulings: The settings that it used.
        keys: The key of each roll and then of each lot.
        fresh: How many dice a correction had to roll anew.
        typed: Whether the dice were rolled at a real table.
        stopped: Each holder and counter whose change was cut short by 0 or its maximum.
    """

    action: Id
    kind: str
    inputs: dict[str, JsonValue]
    rulings: dict[str, str]
    rolls: tuple[Rolled, ...]
    lots: tuple[Drawn, ...] = ()
    keys: tuple[Key, ...] = ()
    fresh: Id = 0
    typed: bool = False
    stopped: tuple[tuple[Id, str], ...] = ()
    result: Report

    def keyed_rolls(self) -> Iterator[tuple[Rolled, Key]]:
        return zip(self.rolls, self.keys, strict=False)

    def keyed_lots(self) -> Iterator[tuple[Drawn, Key]]:
        return zip(self.lots, self.keys[len(self.rolls) :], strict=False)


class Entry(Frozen):
    """A confirmed action, or an edit by hand if it has no `play`.

    Attributes:
        room: The channel or thread where it was played, if not everyone could see that.
        names: Each thing that took part, by id, with the name that it then had.
        changes: The effects, in words.
        stopped: For an edit, what `Play.stopped` is for an action.
        undone_after: The journal's last entry when this was undone.
        cut_short: What its undoing added to counters, to keep them between 0 and their maximum.
    """

    version: Literal[2]
    id: Id
    title: str
    by: Stamp
    secret: bool = False
    room: Snowflake = 0
    names: dict[Id, str]
    effects: tuple[Annotated[Effect, PAUSE], ...] = ()
    changes: tuple[Annotated[Line, PAUSE], ...] = ()
    play: Play | None = None
    stopped: tuple[tuple[Id, str], ...] = ()
    undone: Stamp | None = None
    undone_after: Id | None = None
    cut_short: tuple[Effect, ...] = ()

    @property
    def label(self) -> str:
        """What to type to mean this entry."""
        return f"#{self.play.action}" if self.play else f"{term(_EDIT)} {self.id}"

    @property
    def gist(self) -> str:
        """What happened, in one line."""
        if self.play:
            return f"{self.title}: {self.play.result.headline}"
        first = "; ".join(f"{line.lead} {line.text}" for line in self.changes[:3])
        told = [first if len(first) <= 300 else f"{first[:299].rsplit(' ', 1)[0]}…"]
        if more := len(self.changes[3:]):
            told.append(tr_n("and {n} more", "and {n} more", more))
        return f"{self.title}. {'; '.join(told)}"

    def stood_at(self, later: "Entry") -> bool:
        """Whether this had not yet been undone when a later entry was made."""
        return self.undone_after is None or self.undone_after >= later.id

    def builds_on(self, earlier: "Entry", things: Mapping[int, Thing]) -> bool:
        """Whether this changed a value that `earlier` left, or used a thing that it made."""
        if any(effect.makes and effect.thing in self.names for effect in earlier.effects):
            return True
        if self._was_stopped_by(earlier):
            return True
        left = by_thing(earlier.effects)
        return any(
            mine.builds_on(theirs, things[theirs.thing])
            for mine in self.effects
            for theirs in left.get(mine.thing, ())
        )

    def _was_stopped_by(self, earlier: "Entry") -> bool:
        """Whether a counter that `earlier` changed was too low or too high to take all of this."""
        stopped = {(thing, fold(name)) for thing, name in (self.play or self).stopped}
        return any(
            effect.counts and (effect.thing, fold(effect.path[-1])) in stopped
            for effect in (earlier.effects if stopped else ())
        )

    def hiding(self, things: Container[object]) -> "Entry":
        """The entry without the telling dice of these NPCs, or the words on what it did to them."""
        leads = {f"{name}:" for thing, name in self.names.items() if thing in things}
        play = self.play
        if play and play.result.hides_dice:
            shown = (roll for roll, key in play.keyed_rolls() if key[0] not in things)
            play = play.updated(rolls=tuple(shown))
        return self.updated(
            play=play, changes=tuple(line for line in self.changes if line.lead not in leads)
        )
