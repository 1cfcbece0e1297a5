"""Putting the cells of a row on its sheet: stats, counters, notes and the player."""

import re
from collections.abc import Mapping
from contextlib import suppress

from bot.core.stats import StatReader
from bot.features.sheets import columns, maxima
from bot.features.sheets.columns import (
    COUNTER,
    MAXIMUM,
    NEAR,
    NOTES,
    PLAYER,
    ROUNDED,
    STAT,
)
from bot.features.sheets.maxima import Half
from bot.files import spreadsheets
from bot.files.headers import Row
from bot.files.importer import Plan
from bot.files.tables import Column, Table
from bot.model.naming import proper_stat, unquoted
from bot.model.purse import LARGEST_COUNT
from bot.model.registry import Registry
from bot.model.sheet import Sheet
from rules.errors import Refusal, quote
from rules.formula import value_of
from rules.language import term, tr
from rules.names import fold
from rules.numbers import whole

_VALUE = re.compile(r"(?:[^\W\d][^\d-]*\s)?(-?\d{1,18})(?:\s*[/(].*)?")
"""The number in cells such as `7`, `Expert 7`, `7/12` and `7 (+1)`."""


class Filler:
    """Fills sheets from rows, and remembers what it has taken each column for."""

    def __init__(self, registry: Registry, readers: Mapping[str, StatReader], plan: Plan) -> None:
        self._registry, self._readers, self._plan = registry, readers, plan
        self._halves: dict[str, Mapping[str, Half]] = {}
        self._translated: dict[str, Mapping[str, str]] = {}
        self._stats: dict[tuple[str, str], str] = {}
        self._taken_for: dict[str, str] = {}

    def meet(self, table: Table, halves: Mapping[str, Half]) -> None:
        """Learn a table's headings, given those that are `halves` of counters."""
        self._halves[table.name] = halves
        self._translated[table.name] = columns.translated(self._registry, table)

    def half(self, table: Table, column: Column) -> Half | None:
        return self._halves[table.name].get(column.key)

    def taken_for(self, column: Column) -> list[str]:
        """The stats or the counter that a column has been put in so far."""
        stats = [stat for (_, key), stat in self._stats.items() if key == column.key]
        return [self._taken_for[column.key], *stats] if column.key in self._taken_for else stats

    def filled(self, table: Table, row: Row, old: Sheet | None, sheet: Sheet) -> Sheet:
        """The sheet with a row's cells on it. Their faults are noted in the table."""
        notes: dict[str, str] = {}
        done: set[str] = set()
        sheet, given = self._with_maxima(table, row, sheet)
        for index, cell in row.cells.items():
            if not (column := table.columns.get(index)):
                continue
            if column.role == PLAYER and (user := columns.USER.fullmatch(cell)):
                sheet = sheet.updated(owner=int(user[1] or user[2]), secret=False)
            elif column.role in {NOTES, PLAYER}:
                label = "" if column.key in columns.NOTE_HEADINGS else columns.bare(column.heading)
                notes[cell if not label else f"{label}: {cell}"] = label and f"{label}: "
            elif column.role.startswith((STAT, ROUNDED, NEAR, COUNTER)):
                with table.at(row.number, index):
                    stat = self._stat(table, sheet, column)
                    if stat in done:
                        raise _twice(table, stat)
                    done.add(stat)
                    changed = self._with_cell(table, row, column, sheet, stat)
                    _require_maximum(changed, stat, given)
                    if not (old and stat in sheet.EARNED):
                        sheet = changed
                    elif changed != sheet:
                        why = tr("{stat} is earned in play, so it is left alone", stat=term(stat))
                        self._plan.remark(table, row, column, why)
        sheet = sheet.updated(notes=_notes(sheet.notes, notes)) if notes else sheet
        sheet = sheet if old else sheet.started(self._readers[sheet.TAG].rulings)
        if table.sound(row):
            with table.at(row.number):
                sheet.check()
        return sheet

    def plain_changes(self, table: Table, row: Row, sheet: Sheet) -> int:
        """How many of a row's cells plainly hold another number than the sheet has."""
        numbers = {fold(name): value for name, value in sheet.numbers.items()}
        changes = 0
        for index, cell in row.cells.items():
            column = table.columns.get(index)
            if not column or not column.role.startswith((STAT, ROUNDED, NEAR, COUNTER)):
                continue
            with suppress(Refusal):
                stat = self._stat(table, sheet, column)
                value = _VALUE.fullmatch(cell if cell.isdecimal() else table.amount(cell))
                is_a_number = stat not in sheet.EXTRAS and not sheet.stem(stat)[1]
                if value and is_a_number and int(value[1]) != numbers.get(fold(stat)):
                    changes += 1
        return changes

    def _with_maxima(self, table: Table, row: Row, sheet: Sheet) -> tuple[Sheet, dict[str, int]]:
        """The sheet with a row's maxima, and those by folded name. A new counter starts full."""
        given: dict[str, int] = {}
        for index, cell in row.cells.items():
            if (column := table.columns.get(index)) and column.role == MAXIMUM:
                with table.at(row.number, index):
                    name, rulings = (
                        self._counter(table, sheet, column),
                        self._readers[sheet.TAG].rulings,
                    )
                    most = given[fold(name)] = whole(table.amount(cell), name, 0, LARGEST_COUNT)
                    value = value_of(name, sheet.numbers)
                    purse = sheet.purse.holding(name, most if value is None else value, most)
                    counted = sheet.updated(purse=purse).without_counted_stats(rulings)
                    sheet = self._noting_a_new_counter(table, row, column, sheet, counted)
        return sheet, given

    def _noting_a_new_counter(
        self, table: Table, row: Row, column: Column, before: Sheet, after: Sheet
    ) -> Sheet:
        for stat in before.stats.keys() - after.stats.keys():
            why = tr("{name}'s stat {stat} becomes a counter", name=before.name, stat=term(stat))
            self._plan.remark(table, row, column, why)
        return after

    def _counter(self, table: Table, sheet: Sheet, column: Column) -> str:
        """The counter whose value or maximum a column holds."""
        name = unquoted(columns.bare(column.heading))
        half = self.half(table, column)
        if not half and column.role == MAXIMUM:
            half = maxima.half(name)
        name = proper_stat(half.counter if half and half.counter else name)
        layout = sheet.layout(self._readers[sheet.TAG].rulings)
        meant = layout.meant(name)
        if meant and meant in layout.counters and not sheet.purse.spelt(name):
            name = meant
        self._taken_for[column.key] = name
        return name

    def _is_translation(self, sheet: Sheet, heading: str, meant: str) -> bool:
        """Whether a heading is a game's stat in translation, and not a stat that is spelt so."""
        own = set(map(fold, sheet.stats))
        if fold(heading) in own or fold(meant) in own:
            return fold(heading) not in own
        in_use = self._readers[sheet.TAG].known.exact(heading)
        return bool(sheet.synonym(heading)) or in_use in {None, meant}

    def _stat(self, table: Table, sheet: Sheet, column: Column) -> str:
        """The stat or the counter that a column holds, in a sheet's game."""
        if column.role == COUNTER:
            return self._counter(table, sheet, column)
        key = sheet.TAG, column.key
        meant = self._translated[table.name].get(column.key)
        if column.role == STAT and meant and self._is_translation(sheet, column.heading, meant):
            self._taken_for[column.key] = meant
            return meant
        if column.role == STAT and (meant := sheet.synonym(column.heading)):
            beside = any(other.key == fold(meant) for other in table.columns.values())
            if beside or column.key in map(fold, sheet.stats):
                return proper_stat(column.heading)
        if key not in self._stats:
            if column.role.startswith(NEAR):
                self._stats[key] = column.role.partition(" ")[2] + sheet.stem(column.heading)[1]
            else:
                self._stats[key] = columns.stat(column.heading, sheet, self._readers[sheet.TAG])
        return self._stats[key]

    def _with_cell(self, table: Table, row: Row, column: Column, sheet: Sheet, stat: str) -> Sheet:
        cell, rulings = row.cells[column.index], self._readers[sheet.TAG].rulings
        if column.role == COUNTER or (sheet.purse.values and sheet.purse.spelt(stat)):
            counted = sheet.with_counter(stat, table.amount(cell), rulings)
            return self._noting_a_new_counter(table, row, column, sheet, counted)
        value = spreadsheets.number(cell)
        if column.role == ROUNDED and (begun := columns.LEADING.match(value)) and begun[0] != value:
            value = begun[0]
            why = tr("{cell} is taken as {value}", cell=quote(cell), value=value)
            self._plan.remark(table, row, column, why)
        return columns.with_stat(sheet, stat, value, rulings)


def _twice(table: Table, stat: str) -> Refusal:
    if table.across:
        return Refusal(tr("An earlier row is {stat} too. Keep one.", stat=term(stat)))
    return Refusal(tr("An earlier column is {stat} too. Keep one.", stat=term(stat)))


def _require_maximum(sheet: Sheet, counter: str, given: Mapping[str, int]) -> None:
    """Refuse a cell such as `2/5` whose maximum is not the one that another column has given."""
    most = given.get(fold(counter))
    if most is not None and sheet.purse.maxima.get(sheet.purse.spelt(counter) or "", 0) != most:
        raise Refusal(tr("{counter} is given two maxima. Keep one.", counter=counter))


def _notes(old: str, cells: Mapping[str, str]) -> str:
    """Merge cells into notes. A column of notes replaces all; any other, its label's line."""
    new = [line for cell in cells for line in cell.split("\n")]
    kept = [
        line
        for line in old.split("\n")
        if not line.startswith(tuple(cells.values())) and line not in new
    ]
    return "\n".join([*kept, *new]).strip("\n")
