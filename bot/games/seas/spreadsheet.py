"""A fleet as a spreadsheet, and back: a row for each ship, in order of sail."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from bot.core import journal
from bot.files import packing, spreadsheets, wordings
from bot.files.controls import Imports
from bot.files.importer import LEFT_OUT, Importer, Plan
from bot.files.tables import Column, Table
from bot.games.seas import fleets
from bot.games.seas.fleet_rows import CARGO, CARGO_MARK, Cells, FleetRows, cargo_in, fate_in_words
from bot.games.seas.model import Fleet, Officer
from bot.model.effects import in_words
from bot.model.reply import File
from bot.model.report import Line
from bot.model.thing import Thing
from bot.store import things
from rules.language import marked, tr
from rules.names import fold, spelling

_COLUMNS = {
    marked("Captain"): marked("Captains"),
    marked("Port"): marked("Ports"),
    marked("Days late"): marked("Days late"),
    marked("Lost in"): marked("Where they were Lost"),
    marked("Fate"): marked("Fates"),
    marked("Fleet"): marked("The fleet"),
    marked("Admiral"): marked("The Admiral"),
    marked("Day"): marked("The day they come in"),
}
"""Each heading that Muster writes, which is also its column's role, with that role's label."""
_OTHER_HEADINGS = {
    **dict.fromkeys(("skill", "seamanship", "navigation"), "Captain"),
    **dict.fromkeys(("harbour", "harbor"), "Port"),
    "joursderetard": "Days late",
    "sort": "Fate",
}


def rows_of(
    fleet: Fleet, around: Mapping[int, Thing], fates: Mapping[str, str]
) -> Iterator[list[str | int]]:
    """A header and a row for each ship, with only the `fates` that the reader may know."""

    def officer(who: Officer | None) -> str | int:
        return "" if who is None else who.skill if who.sheet is None else who.name(around)

    ships, kinds = fleet.in_order, fleet.kinds_of_cargo
    dated = any(ship.day is not None for ship in ships.values())
    yield [
        tr("Ship"),
        *(tr(heading) for heading in _COLUMNS if dated or heading != "Day"),
        *(wordings.with_mark(kind, CARGO_MARK) for kind in kinds),
    ]
    for name, ship in ships.items():
        fate = fate_in_words(ship.fate) if ship.fate and name in fates else ""
        row: list[str | int] = [name, officer(ship.captain), ship.port, ship.delay]
        row += [ship.lost_in or "", fate, fleet.name, officer(fleet.admiral)]
        if dated:
            row.append("" if ship.day is None else ship.day)
        cargo = {fold(kind): held for kind, held in ship.purse.written().items()}
        yield row + [spreadsheets.cell_of(cargo.get(fold(kind), "")) for kind in kinds]


class FleetImporter(Importer):
    """Makes fleets, or updates those of the same names."""

    VERB = "fleet-import"
    NAMES = ("ship", "shipname", "vessel", "navire", "name", "nom")

    def knows(self, heading: str) -> bool:
        return _role(heading) is not None

    def guess(self, table: Table, column: Column) -> tuple[str, str]:
        role = _role(column.heading)
        if role == CARGO or (role and not table.with_role(role)):
            return role, ""
        return LEFT_OUT, tr("a fleet keeps no such thing")

    def roles(self, column: Column) -> Mapping[str, str]:
        return {role: tr(label) for role, label in _COLUMNS.items()} | {CARGO: tr("Cargo")}

    def plan(self, found: Sequence[Table]) -> Plan:
        plan = Plan()
        read: dict[str, FleetRows] = {}
        for table in found:
            name = self._named_after(table)
            for row in table.entries():
                cells = Cells(table, row)
                name = cells.text("Fleet") or name
                with table.at(row.number):
                    if spelling(name) not in read:
                        read[spelling(name)] = FleetRows(self.request, plan, name, cells)
                    read[spelling(name)].add(cells)
                if len(read) > Fleet.MOST:
                    self.require_room(Fleet, len(read))
        plan.pairs = [(rows.old, rows.fleet()) for rows in read.values() if rows.ships]
        self.require_room(Fleet, sum(old is None for old, _ in plan.pairs))
        return plan

    def describe(self, changed: Sequence[tuple[Thing | None, Thing]]) -> list[Line]:
        referred = {key for pair in changed for fleet in pair if fleet for key in fleet.refers()}
        around = things.by_ids(self.request, referred)
        lines = []
        for old, new in changed:
            facts = ", ".join(f"{label} {fact}" for label, fact in new.facts(around).items())
            lines.append(Line(new.name, in_words(old, new, around), "" if old else facts))
        return lines

    def save(self, changed: Sequence[Thing]) -> journal.Saved[Thing]:
        voyages = (fleet.voyage for fleet in changed if isinstance(fleet, Fleet))
        secret = any(fleets.is_secret(self.request, voyage) for voyage in voyages)
        return journal.edit(self.request.with_secrecy(secret), tr("Fleet imported"), changed)

    def template(self) -> File:
        grain = wordings.with_mark(tr("Grain"), CARGO_MARK)
        rows: list[list[str | int]] = [
            [tr("Ship"), tr("Captain"), tr("Fleet"), tr("Admiral"), grain],
            [tr("Gull"), "", tr("Convoy"), 6, 20],
            [tr("Petrel"), 4, "", "", 10],
        ]
        name = packing.file_name(tr("Fleet"), "template.csv")
        return File(name, partial(spreadsheets.write, rows))

    def _named_after(self, table: Table) -> str:
        """The fleet of rows that name none: the one that the file was exported from, if any."""
        for fleet in things.of_family(self.request, Fleet):
            if fold(packing.file_name(fleet.name, "fleet")) == fold(table.name):
                return fleet.name
        return table.name.replace("_", " ")


IMPORTS = Imports(FleetImporter)


def _role(heading: str) -> str | None:
    """The role that a heading names, in any language."""
    if cargo_in(heading) != heading:
        return CARGO
    key = fold(heading)
    return next((role for role in _COLUMNS if key in wordings.keys(role)), _OTHER_HEADINGS.get(key))
