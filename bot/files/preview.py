"""The preview of an import: how the file was read, what is wrong in it, and what would change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.cards import text
from bot.cards.phrases import dots
from bot.files import packing, spreadsheets
from bot.files.importer import LEFT_OUT, NAME, Importer, Plan, Reading
from bot.files.tables import Column, Table
from bot.model.reply import File, checksum
from bot.model.report import Line
from rules.errors import listing, quote
from rules.language import tr, tr_n

_FAULTS_SHOWN = 8


@dataclass
class Preview:
    """A reading of a file, with its plan."""

    importer: Importer
    reading: Reading
    plan: Plan

    @cached_property
    def faults(self) -> list[str]:
        return [why for table in self.reading.tables.values() for _, why in table.faults]

    @cached_property
    def changes(self) -> list[Line]:
        return self.importer.describe(self.plan.changed)

    @property
    def seal(self) -> int:
        """A checksum of what it says will change."""
        return checksum(text.unmarked(self.changes))

    @property
    def tally(self) -> str:
        changed = self.plan.changed
        new = sum(old is None for old, _ in changed)
        return tr(
            "{new} new, {count} changed, {same} unchanged",
            new=new,
            count=len(changed) - new,
            same=len(self.plan.pairs) - len(changed),
        )

    @property
    def file(self) -> File | None:
        """The faults, if they are too many to show."""
        if len(self.faults) <= _FAULTS_SHOWN:
            return None
        return File(
            packing.file_name("", "faults.txt"), "".join(f"{why}\n" for why in self.faults).encode
        )

    @property
    def import_label(self) -> str:
        rows = self.plan.rows
        if not self.faults:
            return tr("Import")
        if self.reading.across:
            return tr_n("Import the {n} sound column", "Import the {n} sound columns", rows)
        return tr_n("Import the {n} sound row", "Import the {n} sound rows", rows)

    @cached_property
    def faulty(self) -> list[str]:
        """Each entry that has a fault, by its name, or else by where it is."""
        found = []
        for table in self.reading.tables.values():
            names, numbers = table.with_role(NAME), {number for number, _ in table.faults}
            assert names
            for row in table.rows:
                if row.number in numbers:
                    name = row.cells.get(names.index)
                    found.append(quote(name) if name else table.where(row.number))
        return found

    @property
    def skipped(self) -> str:
        """What an import has left out for its faults."""
        count, names = len(self.faulty), listing(self.faulty)
        if not count:
            return ""
        if self.reading.across:
            return tr_n(
                "{n} column with a fault was left out: {names}",
                "{n} columns with a fault were left out: {names}",
                count,
                names=names,
            )
        return tr_n(
            "{n} row with a fault was left out: {names}",
            "{n} rows with a fault were left out: {names}",
            count,
            names=names,
        )

    def lines(self) -> Iterator[Line]:
        yield Line(self.tally, small=dots(*_source(self.reading)))
        yield from _guessed_encoding(self.reading)
        if errors := self.reading.file.errors:
            why = tr(
                "⚠️ Cells that hold an error, such as #REF!, are read as empty: {cells}",
                cells=listing(errors),
            )
            yield Line(text=why)
        yield from self._columns()
        yield from self._faults()
        left_out = list(_left_out(self.reading))
        if self.faulty:
            left_out.insert(0, Line(text=listing(self.faulty, most=40), small=tr("for a fault")))
        yield from _section(Line(tr("Left out"), gap=True), left_out)
        yield from _section(Line(tr("Take note"), gap=True), self.plan.remarks)
        yield from _section(Line(tr("Changes"), gap=True), self.changes)

    def _faults(self) -> list[Line]:
        lines = [Line(text=why) for why in self.faults[:_FAULTS_SHOWN]]
        if file := self.file:
            lines.append(Line(small=tr("The file {name} has them all.", name=file.name)))
        if self.reading.across:
            advice = tr(
                "Mend the file, or change a row below. Columns with a fault are not imported."
            )
        else:
            advice = tr(
                "Mend the file, or change a column below. Rows with a fault are not imported."
            )
        heading = tr_n("⚠️ {n} fault", "⚠️ {n} faults", len(self.faults))
        return _section(Line(heading, small=advice, gap=True), lines)

    def _columns(self) -> Iterator[Line]:
        """The columns that have each role."""
        found: dict[str, list[str]] = {}
        for table, column in self.reading.columns.values():
            if column.role != LEFT_OUT:
                taken = self.importer.heading(column)
                label = table.label(column)
                label = tr("{it} as {stat}", it=label, stat=taken) if taken else label
                label += f" ({column.why})" if column.why else ""
                found.setdefault(roles(self.importer, column)[column.role], []).append(label)
        for role, labels in found.items():
            yield Line(text=tr("{role}: {columns}", role=role, columns=listing(labels, most=40)))


def roles(importer: Importer, column: Column) -> dict[str, str]:
    """The label of each role that a column could have."""
    return {NAME: tr("Names"), **importer.roles(column), LEFT_OUT: tr("Left out")}


def _section(heading: Line, lines: Sequence[Line]) -> list[Line]:
    return [heading, *lines] if lines else []


def _source(reading: Reading) -> Iterator[str]:
    file = reading.file
    if file.encoding:
        yield tr("Read as {encoding} text", encoding=spreadsheets.encoding_name(file.encoding))
    else:
        tabs = [quote(table.name) for table in reading.tables.values()]
        yield tr_n(
            "Read from the tab {tabs}", "Read from the tabs {tabs}", len(tabs), tabs=listing(tabs)
        )
    if any(table.across for table in reading.tables.values()):
        yield tr("one to a column, with the headings down the side")


def _guessed_encoding(reading: Reading) -> Iterator[Line]:
    file = reading.file
    if file.source:
        yield Line(
            text=tr(
                "⚠️ The file does not say its encoding. If this is misspelt, pick the right "
                "spelling below: {words}",
                words=quote(file.spelling(file.encoding) or "…"),
            )
        )


def _left_out(reading: Reading) -> Iterator[Line]:
    tabs = [quote(tab.name) for n, tab in enumerate(reading.file.tabs) if n not in reading.tables]
    if tabs:
        yield Line(
            text=tr_n("The tab {tabs}", "The tabs {tabs}", len(tabs), tabs=listing(tabs, most=40))
        )
    for table, column in reading.columns.values():
        if column.role == LEFT_OUT:
            yield Line(text=_column(table, column), small=column.why)
    for table in reading.tables.values():
        for row, why in sorted(table.dropped, key=lambda pair: pair[0].number):
            cells = quote(", ".join(row.cells.values()))
            yield Line(text=f"{table.where(row.number)} {cells}", small=why)


def _column(table: Table, column: Column) -> str:
    heading = quote(table.label(column))
    if table.across:
        return tr("The row {heading}", heading=heading)
    return tr("The column {heading}", heading=heading)
