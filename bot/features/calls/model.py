"""A turn order."""

from collections.abc import Mapping
from typing import Self

from pydantic import Field

from bot.model import health
from bot.model.base import Frozen, Id
from bot.model.rulings import RULINGS_ID, Rulings
from bot.model.scene import SHARED
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.errors import Refusal
from rules.language import tr
from rules.numbers import written


class Place(Frozen):
    """A member's total. Of equal totals, the one who was `listed` first goes first."""

    total: int
    listed: int
    present: bool = True


class TurnOrder(Thing):
    """Who goes when.

    The turn belongs to a member and the round to the order. Only `moved` and `passed_on` change
    them, and neither is journalled, since Back takes a turn back.

    Attributes:
        begun: Someone has pressed Next.
        ended: It is over.
        stopped: That was by End, and not with its scene.
        continues: The order that it is a correction of, under whose id conditions count turns.
        ran_out: The conditions that ended with the last turn, each after its bearer.
    """

    TAG = "order"
    FAMILY = "turn order"
    MOST = 10**6
    REFERS_TO = Sheet.FAMILY

    action: Id
    places: dict[Id, Place] = Field(default_factory=dict)
    round: int = Field(default=1, ge=1)
    turn: Id | None = None
    begun: bool = False
    scene: Id = SHARED
    ended: bool = False
    stopped: bool = False
    continues: Id | None = None
    ran_out: tuple[tuple[Id, str], ...] = ()

    @property
    def in_scene(self) -> bool:
        return not self.ended

    @property
    def scene_id(self) -> int:
        return self.scene

    def after_scene(self) -> Self:
        return self.updated(ended=True)

    def refers(self) -> list[int]:
        """Everyone who has ever been in it, in order."""
        return sorted(
            self.places, key=lambda sheet: (-self.places[sheet].total, self.places[sheet].listed)
        )

    def joined(self, totals: Mapping[int, int]) -> Self:
        after = max((place.listed + 1 for place in self.places.values()), default=0)
        new = {
            sheet: Place(total=totals[sheet], listed=listed)
            for listed, sheet in enumerate(totals, start=after)
        }
        return self.updated(places=self.places | new)

    def members(self, things: Mapping[int, Thing]) -> list[int]:
        """Those who have not left, in order."""
        return [
            sheet
            for sheet in self.refers()
            if self.places[sheet].present and not things[sheet].gone
        ]

    def standing(self, things: Mapping[int, Thing]) -> list[int]:
        """Those of them to whom the turn can come."""
        return [sheet for sheet in self.members(things) if not passed_over(sheet, things)]

    def current(self, things: Mapping[int, Thing]) -> tuple[int, int | None]:
        """The round, and whose turn it is, if anyone is left to have it."""
        order = self.passed_on(things)
        return order.round, order.turn if order.turn in order.members(things) else None

    def passed_on(self, things: Mapping[int, Thing], was: "TurnOrder | None" = None) -> Self:
        """If whoever had the turn has left, with the next in their stead.

        An undo leaves no trace of a member's place, so the order as it `was` tells who came next.
        """
        if self.ended or self.turn in self.members(things):
            return self
        line = was if was and self.turn not in self.places else self
        return self._next(things, line.refers()) or self

    def moved(self, things: Mapping[int, Thing], step: int) -> Self:
        """One turn on, or with −1 one turn back."""
        if not self.standing(things):
            raise Refusal(tr("Nobody is left in this order. Press Join, or have a GM add members."))
        order = self.passed_on(things)
        moved = order._next(things, order.refers(), step)
        if not moved:
            raise Refusal(tr("This is the first turn, so there is none to go back to."))
        return moved.updated(begun=True)

    def can_go_back(self, things: Mapping[int, Thing]) -> bool:
        return self.passed_on(things)._next(things, self.refers(), -1) is not None

    def _next(self, things: Mapping[int, Thing], line: list[int], step: int = 1) -> Self | None:
        """With the turn at the next in `line` who can take it. Past its end, the round changes."""
        line, standing = line[::step], self.standing(things)[::step]
        if self.turn not in line:
            return self.updated(turn=standing[0]) if standing and step > 0 else None
        can_act = set(standing)
        for sheet in line[line.index(self.turn) + 1 :]:
            if sheet in can_act:
                return self.updated(turn=sheet)
        if standing and self.round + step >= 1:
            return self.updated(round=self.round + step, turn=standing[0])
        return None

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        totals = {
            things[sheet].name: written(place.total)
            for sheet, place in self.places.items()
            if place.present
        }
        return totals | ({tr("last round"): str(self.round)} if self.stopped else {})


def passed_over(member: int, things: Mapping[int, Thing]) -> bool:
    """Whether a member gets no turn. A player's character at 0 HP has one, to roll for life.

    Here and in a turn order's methods, `things` holds its members and the campaign's rulings.
    """
    sheet, rulings = things[member], things[RULINGS_ID]
    assert isinstance(sheet, Sheet)
    assert isinstance(rulings, Rulings)
    return bool(sheet.out) or (sheet.private and health.is_down(sheet, rulings))
