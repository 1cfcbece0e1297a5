"""The preview of an import: how the file was read, what is wrong in it, and what would change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.cards import text
from bot.cards.phrases import dots
from bot.files.importer import LEFT_OUT, NAME, Importer, Plan, Reading
from bot.files.spreadsheets import CODE_PAGES, UNICODE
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
        return File("faults.txt", "".join(f"{it}\n" for it in self.faults).encode)

    def lines(self) -> Iterator[Line]:
        yield Line(self.tally, small=dots(*_source(self.reading)))
        yield from self._columns()
        faults = [Line(text=it) for it in self.faults[:_FAULTS_SHOWN]]
        faults += [Line(small=tr("The file faults.txt has them all."))] if self.file else []
        heading = tr_n("⚠️ {n} fault", "⚠️ {n} faults", len(self.faults))
        advice = tr("Mend the file, or change a column below. Rows with a fault are not imported.")
        yield from _section(Line(heading, small=advice, gap=True), faults)
        yield from _section(Line(tr("Left out"), gap=True), list(_left_out(self.reading)))
        yield from _section(Line(tr("Take note"), gap=True), self.plan.remarks)
        yield from _section(Line(tr("Changes"), gap=True), self.changes)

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
        encoding = UNICODE.get(file.encoding) or tr(CODE_PAGES[file.encoding])
        yield tr("Read as {encoding} text", encoding=encoding)
    else:
        tabs = [quote(it.name) for it in reading.tables.values()]
        yield tr_n(
            "Read from the tab {tabs}", "Read from the tabs {tabs}", len(tabs), tabs=listing(tabs)
        )
    if any(it.across for it in reading.tables.values()):
        yield tr("one to a column, with the headings down the side")


def _left_out(reading: Reading) -> Iterator[Line]:
    tabs = [quote(it.name) for n, it in enumerate(reading.file.tabs) if n not in reading.tables]
    if tabs:
        yield Line(
            text=tr_n("The tab {tabs}", "The tabs {tabs}", len(tabs), tabs=listing(tabs, most=40))
        )
    for table, column in reading.columns.values():
        if column.role == LEFT_OUT:
            yield Line(text=_column(table, column), small=column.why)
    for table in reading.tables.values():
        for row, why in sorted(table.dropped, key=lambda it: it[0].number):
            cells = quote(", ".join(row.cells.values()))
            yield Line(text=f"{table.where(row.number)} {cells}", small=why)


def _column(table: Table, column: Column) -> str:
    return tr("The column {heading}", heading=quote(table.label(column)))
