"""Lists of members: on a card, or saved under a name."""

from collections.abc import Iterable, Mapping

from pydantic import Field

from bot.model.base import FormulaText, Frozen, Id
from bot.model.purse import Purse
from bot.model.registry import NeedsRegistry
from bot.model.sheet import Sheet
from bot.model.thing import Snapshot, Thing, restored
from rules.errors import listing
from rules.language import term, tr

MOST_MEMBERS = 500


class Seat(Frozen):
    """One member: their sheet, any formula of their own, and whether a GM put them there.

    Attributes:
        of_everyone: If only the word `everyone` brought them, how many it brought so.
    """

    sheet: Id
    formula: FormulaText | None = None
    by_gm: bool = False
    of_everyone: Id = 0


class Everyone(Frozen):
    """The word `everyone` in a party: its place among the members, and any formula."""

    place: int = Field(default=0, ge=0)
    formula: FormulaText | None = None


class Lineup(Thing, NeedsRegistry):
    """Something saved with members in it, which keeps its `stand_ins` as they then were."""

    stand_ins: tuple[Snapshot, ...] = ()

    def check(self) -> None:
        super().check()
        for thing in restored(self.registry, self.stand_ins).values():
            thing.check()


class Party(Lineup):
    """A saved list of members. Its owner is whoever saved it."""

    TAG = "party"
    FAMILY = "party"
    HINT = "Save one with /party save."
    LISTED = True
    REFERS_TO = Sheet.FAMILY

    members: tuple[Seat, ...] = Field(max_length=MOST_MEMBERS)
    everyone: Everyone | None = None
    purse: Purse = Purse()

    def refers(self) -> Iterable[int]:
        return (seat.sheet for seat in self.members)

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        sheets = (things[sheet] for sheet in self.refers())
        named = [sheet.name for sheet in sheets if not getattr(sheet, "squad", None)]
        return self.purse.written() | {
            tr("members"): listing([term("everyone"), *named] if self.everyone else named)
            or tr("none"),
            tr("stand-ins"): str(len(self.members) - len(named)),
        }
