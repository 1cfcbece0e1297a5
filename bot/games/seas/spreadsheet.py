"""A fleet as a spreadsheet, and back: a row for each ship, in order of sail."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from bot.core import journal, lookup
from bot.files import spreadsheets
from bot.files.importer import LEFT_OUT, NAME, Importer, Plan
from bot.files.importing import Imports
from bot.files.tables import Column, Row, Table
from bot.games.seas import fleets
from bot.games.seas.model import Fate, Fleet, Officer, Ship
from bot.model.effects import in_words
from bot.model.naming import proper_name, proper_stat
from bot.model.reply import File
from bot.model.report import Line
from bot.model.thing import NEW, Thing
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.language import marked, tr
from rules.names import fold, spelling
from rules.numbers import LARGEST, whole
from rules.seas.fates import LONGEST_FATE

_Value = TypeVar("_Value")

_CARGO, _CARGO_MARK = "cargo", " (cargo)"
_COLUMNS = {
    "Captain": (marked("Captains"), "capitaine", "skill", "seamanship"),
    "Port": (marked("Ports"), "harbour", "harbor"),
    "Days late": (marked("Days late"), "joursderetard"),
    "Lost in": (marked("Where they were Lost"), "perdudans"),
    "Fate": (marked("Fates"), "sort"),
    "Fleet": (marked("The fleet"), "flotte"),
    "Admiral": (marked("The Admiral"), "amiral"),
    "Day": (marked("The day they come in"), "jour"),
}
"""Each heading that Muster writes, which is also its role: its label, and its other headings."""
_ROLES = {fold(it): role for role, (_, *others) in _COLUMNS.items() for it in (role, *others)}


def rows_of(
    fleet: Fleet, around: Mapping[int, Thing], fates: Mapping[str, str]
) -> Iterator[list[str | int]]:
    """A header and a row for each ship, with only the `fates` that the reader may know."""

    def officer(who: Officer | None) -> str | int:
        return "" if who is None else who.skill if who.sheet is None else who.name(around)

    ships = fleet.in_order
    dated = any(it.day is not None for it in ships.values())
    kinds = list({fold(it): it for ship in ships.values() for it in ship.purse.values}.values())
    yield [
        "Ship",
        *(it for it in _COLUMNS if dated or it != "Day"),
        *(it + _CARGO_MARK for it in kinds),
    ]
    for name, ship in ships.items():
        fate = ship.fate.told if ship.fate and name in fates else ""
        row: list[str | int] = [name, officer(ship.captain), ship.port, ship.delay]
        row += [ship.lost_in or "", fate, fleet.name, officer(fleet.admiral)]
        row += ["" if ship.day is None else ship.day] * dated
        cargo = {fold(kind): it for kind, it in ship.purse.written().items()}
        yield row + [spreadsheets.cell_of(cargo.get(fold(it), "")) for it in kinds]


class FleetImporter(Importer):
    """Makes fleets, or replaces those of the same names."""

    VERB = "fleet-import"
    NAMES = ("ship", "shipname", "vessel", "navire", "name", "nom")

    def knows(self, heading: str) -> bool:
        return fold(heading) in _ROLES

    def guess(self, table: Table, column: Column) -> tuple[str, str]:
        role = _CARGO if _kind(column) != column.heading else _ROLES.get(column.key)
        if role == _CARGO or (role and not table.with_role(role)):
            return role, ""
        return LEFT_OUT, tr("a fleet keeps no such thing")

    def roles(self, column: Column) -> Mapping[str, str]:
        return {role: tr(label) for role, (label, *_) in _COLUMNS.items()} | {_CARGO: tr("Cargo")}

    def plan(self, found: Sequence[Table]) -> Plan:
        plan = Plan()
        read: dict[str, _FleetRows] = {}
        for table in found:
            name = table.name.replace("_", " ")
            for row in table.entries():
                cells = _Cells(table, row)
                name = cells.text("Fleet") or name
                with table.at(row.number):
                    if spelling(name) not in read:
                        read[spelling(name)] = _FleetRows(self.request, plan, name, cells)
                    read[spelling(name)].add(cells)
        plan.pairs = [(it.old, it.fleet()) for it in read.values() if it.ships]
        journal.within_limit(self.request, Fleet, sum(old is None for old, _ in plan.pairs))
        return plan

    def describe(self, changed: Sequence[tuple[Thing | None, Thing]]) -> list[Line]:
        referred = {it for pair in changed for fleet in pair if fleet for it in fleet.refers()}
        around = things.by_ids(self.request, referred)
        lines = []
        for old, new in changed:
            facts = ", ".join(f"{label} {it}" for label, it in new.facts(around).items())
            lines.append(Line(new.name, in_words(old, new, around), "" if old else facts))
        return lines

    def save(self, changed: Sequence[Thing]) -> journal.Saved[Thing]:
        voyages = (it.voyage for it in changed if isinstance(it, Fleet))
        secret = any(fleets.is_secret(self.request, it) for it in voyages)
        return journal.edit(self.request.with_secrecy(secret), tr("Fleet imported"), changed)

    def template(self) -> File:
        rows: list[list[str | int]] = [
            ["Ship", "Captain", "Fleet", "Admiral", tr("Grain") + _CARGO_MARK],
            [tr("Gull"), "", tr("Convoy"), 6, 20],
            [tr("Petrel"), 4, "", "", 10],
        ]
        return File("fleet-template.csv", partial(spreadsheets.write, rows))


IMPORTS = Imports(FleetImporter)


class _Cells(NamedTuple):
    """A ship's row."""

    table: Table
    row: Row

    def text(self, role: str) -> str:
        column = self.table.with_role(role)
        return self.row.cells.get(column.index, "") if column else ""

    def read(self, role: str, parse: Callable[[str], _Value]) -> _Value | None:
        """A cell's value, or None if it is empty or has a fault."""
        if (column := self.table.with_role(role)) and (cell := self.text(role)):
            with self.table.at(self.row.number, column.index):
                return parse(cell)
        return None


class _FleetRows:
    """One fleet, as its rows are read. A ship whose row has a fault stays as it was."""

    def __init__(self, request: Request, plan: Plan, name: str, first: _Cells) -> None:
        self._request, self._plan = request, plan
        admiral = first.read("Admiral", self._officer)
        home = first.read("Port", proper_name) or tr("Home port")
        blank = lookup.in_place(request, Fleet(name=name, admiral=Officer(), home=home))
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
        self._fleet, self._home = (self.old or blank).updated(admiral=admiral), home
        self.ships: dict[str, Ship] = {}

    def add(self, cells: _Cells) -> None:
        table, row = cells
        named = table.with_role(NAME)
        assert named
        name = self._plan.name(table, row, named)
        if spelling(name) in map(spelling, self.ships):
            raise Refusal(tr("{name} is there twice. Rename one, or delete it.", name=quote(name)))
        old = self._fleet.ships.get(name)
        ship = self._ship(cells, old or Ship(place=0, port=self._home))
        with table.at(row.number):
            so_far = self._fleet.updated(ships={**self.ships, name: ship})
            so_far.within_limit()
            if table.sound(row):
                so_far.require_captains()
                ship.purse.check()
        self._plan.rows += table.sound(row)
        if kept := ship if table.sound(row) else old:
            self.ships[name] = kept.updated(place=ship.place)

    def fleet(self) -> Fleet:
        """The fleet that the rows make. Ships keep their places if their order is unchanged."""
        same = self.old and list(self.old.in_order) == list(self.ships)
        places = {
            name: it.place for name, it in (self._fleet.ships if same else self.ships).items()
        }
        if gone := [it for it in self._fleet.in_order if it not in self.ships]:
            why = tr(
                "Not in the file, and so taken out of {fleet}: {ships}",
                fleet=self._fleet.name,
                ships=listing(gone, most=40),
            )
            self._plan.remarks.append(Line(text=why))
        return self._fleet.updated(
            ships={name: it.updated(place=places[name]) for name, it in self.ships.items()}
        )

    def _ship(self, cells: _Cells, old: Ship) -> Ship:
        def fate(told: str) -> Fate:
            if not cells.text("Lost in") or len(told) > LONGEST_FATE:
                raise Refusal(
                    tr(
                        "A Fate needs Lost in filled in, and {most} characters at most.",
                        most=LONGEST_FATE,
                    )
                )
            return old.fate if old.fate and old.fate.told == told else Fate(told=told)

        def days(cell: str, low: int) -> int:
            return whole(spreadsheets.number(cell), tr("Days"), low=low)

        (table, row), purse = cells, old.purse
        for column in table.columns.values():
            if column.role == _CARGO and (cell := row.cells.get(column.index)):
                with table.at(row.number, column.index):
                    purse = purse.set_to(proper_stat(_kind(column)), spreadsheets.number(cell))
        return Ship(
            place=len(self.ships) + 1,
            captain=cells.read("Captain", self._officer),
            port=cells.read("Port", proper_name) or self._home,
            delay=cells.read("Days late", partial(days, low=0)) or 0,
            lost_in=cells.read("Lost in", proper_name),
            fate=cells.read("Fate", fate),
            day=cells.read("Day", partial(days, low=-LARGEST))
            if table.with_role("Day")
            else old.day,
            purse=purse,
        )

    def _officer(self, cell: str) -> Officer:
        return fleets.officer(self._request, spreadsheets.number(cell))


def _kind(column: Column) -> str:
    """The cargo that a column holds."""
    return re.sub(r"(?i) *[(\uff08]cargo[)\uff09]$", "", column.heading)
