"""What a call stores: each member's own roll, and a turn order."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field

from bot.model.base import Frozen, Id, Number
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.errors import Refusal
from rules.language import tr
from rules.notation.expression import Edge
from rules.numbers import written


class OwnRoll(Frozen):
    """What a player rolled with, and the dice as (sides, face). A correction keeps no `faces`."""

    faces: tuple[tuple[int, int], ...] | None = None
    bonus: Number = 0
    edge: Edge | None = None


class Place(Frozen):
    """A member's total. Of equal totals, the one who was `listed` first goes first."""

    total: int
    listed: int
    present: bool = True


class TurnOrder(Thing):
    """Who goes when. Passing the turn on is not journalled, since Back takes it back."""

    TAG = "order"
    FAMILY = "turn order"
    MOST = 10**6
    REFERS_TO = Sheet.FAMILY

    action: Id
    places: dict[Id, Place] = Field(default_factory=dict)
    round: int = Field(default=1, ge=1)
    turn: Id | None = None

    def refers(self) -> list[int]:
        """Everyone who has ever been in it, in order."""
        return sorted(self.places, key=lambda it: (-self.places[it].total, self.places[it].listed))

    def joined(self, totals: Mapping[int, int]) -> Self:
        new = {
            sheet: Place(total=totals[sheet], listed=n)
            for n, sheet in enumerate(totals, start=len(self.places))
        }
        return self.updated(places=self.places | new)

    def standing(self, things: Mapping[int, Thing]) -> list[int]:
        """Those who take their turns."""
        return [
            it
            for it in self.refers()
            if self.places[it].present and not getattr(things[it], "out", None)
        ]

    def current(self, things: Mapping[int, Thing]) -> tuple[int, int | None]:
        """The round, and whose turn it is. If they are gone or down, it passes to the next."""
        standing, every = self.standing(things), self.refers()
        rest = every[every.index(self.turn) :] if self.turn in every else every
        if ahead := [it for it in rest if it in standing]:
            return self.round, ahead[0]
        return self.round + bool(standing), next(iter(standing), None)

    def moved(self, things: Mapping[int, Thing], step: int) -> Self:
        """One turn on, or with −1 one turn back."""
        standing, (number, turn) = self.standing(things), self.current(things)
        if turn is None:
            raise Refusal(tr("Nobody is left in this order. Press Join, or have a GM add members."))
        laps, place = divmod(standing.index(turn) + step, len(standing))
        if number + laps < 1:
            raise Refusal(tr("This is the first turn, so there is none to go back to."))
        return self.updated(round=number + laps, turn=standing[place])

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        return {
            things[sheet].name: written(it.total) for sheet, it in self.places.items() if it.present
        }
