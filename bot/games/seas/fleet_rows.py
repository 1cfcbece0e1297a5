"""One fleet, from the rows of a spreadsheet. A file changes only what it has a column for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from bot.core import lookup
from bot.files import spreadsheets, wordings
from bot.files.headers import Row
from bot.files.importer import NAME, Plan
from bot.files.tables import Table
from bot.games.seas import fleets
from bot.games.seas.model import MOST_SHIPS, Fate, Fleet, Hold, Officer, Ship, too_many_ships
from bot.model.naming import proper_name, proper_stat
from bot.model.report import Line
from bot.model.thing import NEW
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.language import marked, term, tr
from rules.names import fold, spelling
from rules.numbers import LARGEST, whole
from rules.seas.fates import LONGEST_FATE, Fates

_Value = TypeVar("_Value")

CARGO, CARGO_MARK = "cargo", marked("cargo")
_WHOLE_FLEET = ("Captain", "Port", "Lost in")
"""A file with these columns, as an export has, says which ships there are, and in what order."""


def cargo_in(heading: str) -> str:
    """The kind of cargo that a heading names."""
    return wordings.without_mark(heading, CARGO_MARK)


def fate_in_words(fate: Fate) -> str:
    """One of the usual fates in the campaign's language, or the GM's own as it was told."""
    return term(fate.told) if fate.told in Fates().by_face else fate.told


class Cells(NamedTuple):
    """A ship's row."""

    table: Table
    row: Row

    def has(self, role: str) -> bool:
        return self.table.with_role(role) is not None

    def text(self, role: str) -> str:
        column = self.table.with_role(role)
        return self.row.cells.get(column.index, "") if column else ""

    def read(self, role: str, parse: Callable[[str], _Value]) -> _Value | None:
        """A cell's value, or None if it is empty or has a fault."""
        if (column := self.table.with_role(role)) and (cell := self.text(role)):
            with self.table.at(self.row.number, column.index):
                return parse(cell)
        return None


class FleetRows:
    """One fleet, as its rows are read. A ship whose row has a fault stays as it was.

    Attributes:
        old: The fleet as it is, if there is one of that name.
        ships: Those that have been read so far.
    """

    def __init__(self, request: Request, plan: Plan, name: str, first: Cells) -> None:
        self._request, self._plan = request, plan
        admiral = first.read("Admiral", self._officer)
        port = first.read("Port", proper_name)
        blank = Fleet(name=name, admiral=Officer(), home=port or tr("Home port"))
        blank = lookup.in_place(request, blank)
        self.old = None if blank.id == NEW else lookup.by_id(request, Fleet, blank.id)
        admiral = admiral or (self.old.admiral if self.old else None)
        if not admiral and not first.text("Admiral") and first.text("Captain"):
            admiral = self._officer(first.text("Captain"))
            why = tr("no Admiral is given, so this ship's Captain is the Admiral")
            plan.remark(first.table, first.row, None, why)
        if not admiral:
            raise Refusal(
                tr("{name} needs an Admiral. Put a character or a skill under Admiral.", name=name)
            )
        self._fleet = (self.old or blank).updated(admiral=admiral)
        self._port = port or self._fleet.port
        self._known = {spelling(ship): ship for ship in self._fleet.ships}
        self._seen: set[str] = set()
        # The ships that stay whether or not the file has them, in the places that they have.
        self._staying = {} if all(map(first.has, _WHOLE_FLEET)) else self._fleet.ships
        self._last_place = max((ship.place for ship in self._staying.values()), default=0)
        self.ships: dict[str, Ship] = {}

    def add(self, cells: Cells) -> None:
        table, row = cells
        name = self._name(cells)
        old = self._fleet.ships.get(name)
        if name in self._staying:
            place = self._staying[name].place
        else:
            self._require_room()
            place = self._last_place = self._last_place + 1
        ship = self._ship(cells, old or Ship(place=0, port=self._port)).updated(place=place)
        if table.sound(row):
            with table.at(row.number):
                ship.purse.check()
                self._require_captain(name, ship)
        if table.sound(row):
            self._plan.rows += 1
            self.ships[name] = ship
        elif old:
            self.ships[name] = old.updated(place=place)

    def fleet(self) -> Fleet:
        """The fleet that the rows make. Ships keep their places if their order is unchanged."""
        before, ships = self._fleet, self._staying | self.ships
        if list(before.in_order) == list(self.ships):
            ships = {
                name: ships[name].updated(place=was.place) for name, was in before.ships.items()
            }
        if absent := [name for name in before.in_order if name not in self.ships]:
            if self._staying:
                text = marked("Not in the file, and so left as they are in {fleet}: {ships}")
            else:
                text = marked("Not in the file, and so taken out of {fleet}: {ships}")
            why = tr(text, fleet=before.name, ships=listing(absent, most=40))
            self._plan.remarks.append(Line(text=why))
        fleet = before.updated(ships=ships)
        if self._staying and [name for name in fleet.in_order if name in self.ships] != [
            *self.ships
        ]:
            why = tr("{fleet} keeps its order of sail. /fleet order changes it.", fleet=fleet.name)
            self._plan.remarks.append(Line(text=why))
        if fleet.flagship != before.flagship:
            fleet.require_captains()
        return fleet

    def _name(self, cells: Cells) -> str:
        """A row's ship, as the fleet spells it."""
        named = cells.table.with_role(NAME)
        assert named
        name = self._plan.name(cells.table, cells.row, named)
        if spelling(name) in self._seen:
            raise Refusal(tr("{name} is there twice. Rename one, or delete it.", name=quote(name)))
        self._seen.add(spelling(name))
        return self._known.get(spelling(name), name)

    def _require_room(self) -> None:
        if len(self._staying.keys() | self.ships.keys()) >= MOST_SHIPS:
            raise too_many_ships()

    def _require_captain(self, name: str, ship: Ship) -> None:
        """Refuse a ship with no Captain, unless no ship afloat sails ahead of it."""
        if ship.captain:
            return
        before = self._fleet.updated(ships=self._staying | self.ships)
        if (flagship := before.flagship) and before.ships[flagship].place < ship.place:
            before.updated(ships={flagship: before.ships[flagship], name: ship}).require_captains()

    def _ship(self, cells: Cells, ship: Ship) -> Ship:
        def days(cell: str, low: int) -> int:
            return whole(spreadsheets.number(cell), tr("Days"), low=low)

        if cells.has("Captain"):
            ship = ship.updated(captain=cells.read("Captain", self._officer))
        if cells.has("Lost in"):
            lost_in = cells.read("Lost in", proper_name)
            if ship.lost_in and not lost_in:
                ship = ship.updated(fate=None, port=self._fleet.port)
            ship = ship.updated(lost_in=lost_in)
        if cells.has("Days late"):
            ship = ship.late_by(cells.read("Days late", partial(days, low=0)) or 0)
        if cells.has("Day"):
            ship = ship.updated(day=cells.read("Day", partial(days, low=-LARGEST)))
        return ship.updated(
            port=cells.read("Port", proper_name) or ship.port,
            fate=cells.read("Fate", partial(_fate, ship)) or ship.fate,
            purse=_cargo(cells, ship.purse, self._plan),
        )

    def _officer(self, cell: str) -> Officer:
        return fleets.officer(self._request, spreadsheets.number(cell))


def _fate(ship: Ship, cell: str) -> Fate:
    if not ship.lost_in or len(cell) > LONGEST_FATE:
        raise Refusal(
            tr("A Fate needs Lost in filled in, and {most} characters at most.", most=LONGEST_FATE)
        )
    told = cell
    for language in wordings.languages():
        told = wordings.originals(Fates().by_face, language).get(fold(cell), told)
    return ship.fate if ship.fate and ship.fate.told in {cell, told} else Fate(told=told)


def _cargo(cells: Cells, hold: Hold, plan: Plan) -> Hold:
    table, row = cells
    for index, cell in row.cells.items():
        if (column := table.columns.get(index)) and column.role == CARGO:
            with table.at(row.number, index):
                kind, amount = proper_stat(cargo_in(column.heading)), table.amount(cell)
                hold = hold.set_to(kind, amount)
                if amount.startswith(("-", "−", "–")):
                    why = tr("{cell} is taken as {value}", cell=quote(cell), value=0)
                    plan.remark(table, row, column, why)
    return hold
