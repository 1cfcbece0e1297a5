"""Lists of members: on a card, or saved under a name."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from pydantic import Field

from bot.model.base import FormulaText, Frozen, Id
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.errors import listing

MOST_MEMBERS = 500


class Seat(Frozen):
    """One member: their sheet, any formula of their own, and whether a GM put them there."""

    sheet: Id
    formula: FormulaText | None = None
    by_gm: bool = False


class Party(Thing):
    """A saved list of members. Its owner is whoever saved it."""

    TAG: ClassVar[str] = "party"
    FAMILY: ClassVar[str] = "party"
    HINT: ClassVar[str] = "Save one with /party save."
    REFERS_TO: ClassVar[str] = Sheet.FAMILY

    members: tuple[Seat, ...] = Field(max_length=MOST_MEMBERS)

    def refers(self) -> Iterable[int]:
        return (seat.sheet for seat in self.members)

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        return {"members": listing([things[each].name for each in self.refers()])}
