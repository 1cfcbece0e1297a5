"""Perilous Seas' sheet, zones, fleets and settings."""

from collections.abc import Collection, Iterable, Mapping
from itertools import groupby
from typing import Annotated, Self

from pydantic import Field

from bot.cards.phrases import dots
from bot.model.base import Frozen, Id
from bot.model.naming import proper_name
from bot.model.purse import Purse
from bot.model.rulings import Rulings, Setting, choice
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.dice import Label
from rules.errors import Refusal, listing
from rules.formula import value_of
from rules.language import marked, marked_term, term, tr, tr_n
from rules.names import fold, spelling
from rules.numbers import LARGEST, written
from rules.seas import crossing
from rules.seas.crossing import Stragglers, Zeroes
from rules.seas.fates import LONGEST_FATE, Fates

ZEROES = choice(
    "seas.zeroes", "Whether Zeroes add dice in the two Cases, or lower the skill", *Zeroes
)
STRAGGLERS = choice("seas.stragglers", "How Case 1 picks the ships left over", *Stragglers)
FATES = Setting("seas.fates", "The Fate Roll's table", Fates(), Fates.parse, worded=Fates.worded)

SKILL = marked_term("Seamanship")
MOST_SHIPS = 300
_Count = Annotated[int, Field(ge=0, le=LARGEST)]


def crossing_rulings(rulings: Rulings) -> crossing.Rulings:
    """A campaign's rulings, as the rules take them."""
    return crossing.Rulings(rulings[ZEROES], rulings[STRAGGLERS])


def days() -> list[str]:
    """What the campaign's counter of today may be called."""
    return ["Day", "Jour", term("Day")]


def too_many_ships() -> Refusal:
    """The refusal of one ship more than a fleet may have."""
    return Refusal(
        tr("A fleet may have {most} ships at most. Start another fleet.", most=MOST_SHIPS)
    )


def ship_label(name: str) -> Label:
    """A ship's name as `rules` takes it. A ship has no id, and cannot be renamed."""
    return Label(name, spelling(name))


class SeasSheet(Sheet):
    """An officer who has no sheet in another game."""

    TAG = "seas"
    GAME = "Perilous Seas"
    CODE = 2
    STATS = (SKILL,)
    EXAMPLE = "Seamanship 5"

    @classmethod
    def limits(cls, stat: str) -> tuple[int, int]:
        return 0, LARGEST


class Zone(Thing):
    """A stretch of sea. A border is kept on both of its zones."""

    TAG = "seas.zone"
    FAMILY = "zone"
    HINT = "A GM charts one with /zone set."
    REFERS_TO = FAMILY

    rating: int
    borders: tuple[Id, ...] = ()
    days: int = 0

    @property
    def about(self) -> str:
        days = self.days and tr_n("{n} day", "{n} days", self.days)
        return dots(tr("Peril {rating}", rating=self.rating), days)

    @property
    def rated(self) -> crossing.Zone:
        return crossing.Zone(self.label, self.rating, self.days)

    def refers(self) -> Iterable[int]:
        return self.borders

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        borders = listing(sorted(things[each].name for each in self.borders))
        return {
            tr("Peril"): str(self.rating),
            tr("days"): str(self.days),
            tr("borders"): borders or tr("none"),
        }

    def check(self) -> None:
        super().check()
        crossing.Zone(self.name, self.rating, self.days)


class Officer(Frozen):
    """An Admiral or a Captain: a character of any game, or else a plain skill."""

    sheet: Id | None = None
    skill: _Count = 0

    def name(self, things: Mapping[int, Thing]) -> str:
        return (
            tr("skill {skill}", skill=self.skill) if self.sheet is None else things[self.sheet].name
        )

    def seamanship(self, things: Mapping[int, Thing]) -> int:
        if self.sheet is None:
            return self.skill
        sheet = things[self.sheet]
        if not isinstance(sheet, Sheet) or sheet.gone:
            raise Refusal(
                tr(
                    "{name} has been deleted. Replace them with /fleet ship or /fleet admiral.",
                    name=sheet.name,
                )
            )
        skill = value_of(SKILL, sheet.stats)
        if skill is None:
            raise Refusal(
                tr(
                    "{name} has no Seamanship. Add it to the sheet with /sheet set.",
                    name=sheet.name,
                )
            )
        return skill


class Fate(Frozen):
    """What became of a Lost ship. It is as secret as the action that settled it."""

    told: str = Field(max_length=LONGEST_FATE)
    action: Id | None = None


class Hold(Purse):
    """A ship's cargo. Unlike gold, none of it can be owed."""

    def bounded(self) -> Self:
        aboard = {kind: max(amount, 0) for kind, amount in super().bounded().values.items()}
        return self.updated(values=aboard)


class Ship(Frozen):
    """A ship. `delay` is how late it came in, and `day` when. Its `purse` is its cargo."""

    place: int
    captain: Officer | None = None
    port: str
    delay: _Count = 0
    lost_in: str | None = None
    fate: Fate | None = None
    day: int | None = None
    purse: Hold = Hold()

    def late_by(self, delay: int) -> Self:
        """The ship with another delay, and so coming in on another day."""
        day = None if self.day is None else self.day + delay - self.delay
        return self.updated(delay=delay, day=day)

    @property
    def state(self) -> str:
        if self.lost_in:
            return tr("Lost in {lost_in}", lost_in=self.lost_in)
        late = self.delay and tr_n("{n} day late", "{n} days late", self.delay)
        text = marked("at {port}") if self.day is None else marked("at {port} from day {day}")
        return ", ".join(filter(None, (tr(text, port=self.port, day=self.day), late or "")))


class Fleet(Thing):
    """Ships, by name, under one Admiral. `voyage` is the action in which it last sailed."""

    TAG = "seas.fleet"
    FAMILY = "fleet"
    HINT = "A GM makes one with /fleet create."
    REFERS_TO = Sheet.FAMILY

    admiral: Officer
    home: str
    ships: dict[str, Ship] = Field(default_factory=dict)
    voyage: Id | None = None

    @property
    def in_order(self) -> dict[str, Ship]:
        return dict(sorted(self.ships.items(), key=lambda item: item[1].place))

    @property
    def flagship(self) -> str | None:
        """The first ship afloat."""
        return next((name for name, ship in self.in_order.items() if not ship.lost_in), None)

    @property
    def port(self) -> str:
        """Where the flagship is."""
        return self.ships[flagship].port if (flagship := self.flagship) else self.home

    def with_ships(self, changed: Mapping[str, Ship]) -> Self:
        return self.updated(ships={**self.ships, **changed})

    @property
    def in_port(self) -> dict[str, Ship]:
        """The ships that can sail: those afloat in the flagship's port."""
        port = self.port
        return {
            name: ship
            for name, ship in self.in_order.items()
            if not ship.lost_in and ship.port == port
        }

    @property
    def holds(self) -> dict[str, dict[str, int]]:
        """The cargo of each ship in port."""
        return {name: ship.purse.values for name, ship in self.in_port.items()}

    @property
    def kinds_of_cargo(self) -> list[str]:
        kinds = (kind for ship in self.in_order.values() for kind in ship.purse.values)
        return list({fold(kind): kind for kind in kinds}.values())

    def sails_on(self, campaign: Purse) -> int:
        """Today, or the day on which the last of its ships comes in."""
        today = next((campaign.amount(name) for name in days() if campaign.spelt(name)), 0)
        return max([today, *(ship.day for ship in self.in_port.values() if ship.day is not None)])

    def purses(self) -> dict[str, Purse]:
        return {name: ship.purse for name, ship in self.ships.items()}

    def with_purses(self, changed: Mapping[str, Purse]) -> Self:
        return self.with_ships(
            {
                name: self.ships[name].updated(purse=Hold(**dict(purse)))
                for name, purse in changed.items()
            }
        )

    def require_captains(self) -> None:
        """Refuse a ship afloat that has no Captain, but for the flagship."""
        afloat = [(name, ship) for name, ship in self.in_order.items() if not ship.lost_in]
        if bare := [name for name, ship in afloat[1:] if not ship.captain]:
            raise Refusal(
                tr(
                    "No Captain commands {names}, and the Admiral commands only the flagship. "
                    "Put a character or a skill in brackets, like {bare} (5), or use /fleet "
                    "ship.",
                    names=listing(bare, "or"),
                    bare=bare[0],
                )
            )

    def ready(self, things: Mapping[int, Thing]) -> crossing.Fleet:
        """The ships in port, as the rules take them."""
        self.require_captains()
        ships = tuple(
            crossing.Ship(ship_label(name), (ship.captain or self.admiral).seamanship(things))
            for name, ship in self.in_port.items()
        )
        if not ships:
            raise Refusal(tr("{name} has no ship afloat. Add one with /fleet add.", name=self.name))
        return crossing.Fleet(self.admiral.seamanship(things), ships)

    def refers(self) -> Iterable[int]:
        officers = (self.admiral, *(ship.captain for ship in self.ships.values()))
        return {each.sheet for each in officers if each and each.sheet is not None}

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        ships = self.in_order
        captains = {
            tr("{name}'s Captain", name=name): ship.captain.name(things)
            for name, ship in ships.items()
            if ship.captain
        }
        return {
            tr("Admiral"): self.admiral.name(things),
            **{f"{name}:": ship.state for name, ship in ships.items()},
            **captains,
            **{kind: _stowed(kind, ships) for kind in self.kinds_of_cargo},
            tr("flagship"): self.flagship or tr("none"),
            tr("order of sail"): listing(list(ships), most=5),
        }

    def rests_on(self, path: tuple[str, ...]) -> Iterable[tuple[str, ...]]:
        return [(*path[:2], "lost_in")] if path[2:3] == ("fate",) else []

    def after_undo(self, was: Self, added: Collection[tuple[str, ...]]) -> Self:
        """Ships that joined it after a voyage go back with it when that voyage is undone."""
        older = {name: ship for name, ship in self.ships.items() if ("ships", name) not in added}
        if self.voyage == was.voyage:
            return self
        port = self.updated(ships=older).port
        joined = (
            name
            for name, ship in was.ships.items()
            if name in self.ships and name not in older and (ship.lost_in or ship.port == was.port)
        )
        return self.with_ships({name: self.ships[name].updated(port=port) for name in joined})

    def within_limit(self) -> None:
        if len(self.ships) > MOST_SHIPS:
            raise too_many_ships()

    def check(self) -> None:
        super().check()
        self.within_limit()
        for name in {self.home, *self.ships, *(ship.port for ship in self.ships.values())}:
            proper_name(name)


def _stowed(kind: str, ships: Mapping[str, Ship]) -> str:
    """A fleet's cargo of one kind, and then each ship's in order of sail: `100 (34, 2 × 33)`."""
    holds = {
        name: ship.purse.written()[spelt]
        for name, ship in ships.items()
        if (spelt := ship.purse.spelt(kind))
    }
    if len(holds) == 1:
        [(name, held)] = holds.items()
        return f"{held} ({name})"
    runs = []
    for held, run in groupby(holds.get(name, "–") for name in ships):
        alike = len(list(run))
        runs.append(held if alike == 1 else f"{alike} × {held}")
    total = sum(ship.purse.amount(kind) for ship in ships.values())
    return f"{written(total)} ({', '.join(runs)})"
