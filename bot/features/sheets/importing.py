"""Sheets from tables: a row for each character, and a column for each stat."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from bot.core import journal, sheets
from bot.core.stats import StatReader
from bot.features.sheets import columns, maxima, spreadsheet
from bot.features.sheets.columns import (
    COUNTER,
    MAXIMUM,
    NEAR,
    NOTES,
    PLAYER,
    ROUNDED,
    STAT,
    SYSTEM,
    Games,
)
from bot.features.sheets.maxima import Half
from bot.files import spreadsheets, tables, wordings
from bot.files.headers import Row
from bot.files.importer import NAME, Importer, Plan
from bot.files.importing import Imports
from bot.files.tables import Column, Table
from bot.model.effects import in_words
from bot.model.naming import proper_stat, unquoted
from bot.model.purse import LARGEST_COUNT
from bot.model.registry import REGISTRY
from bot.model.reply import File
from bot.model.report import Line, Tag
from bot.model.rulings import one_of
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.formula import value_of
from rules.language import term, tr, tr_n
from rules.names import fold, spelling
from rules.numbers import whole

_AT_A_TIME = 200


class SheetImporter(Importer):
    """Makes and updates sheets."""

    VERB = "import"
    NAMES = columns.NAMES

    def __init__(self, request: Request, system: str | None) -> None:
        super().__init__(request, system)
        self._default = sheets.system_of(request, system)
        self._readers = {tag: StatReader.of(request, it) for tag, it in REGISTRY.systems.items()}
        self._games = {self._default: None}
        self._stats: dict[tuple[str, str], str] = {}
        self._halves: dict[str, dict[str, Half]] = {}
        self._translated: dict[str, dict[str, str]] = {}
        self._taken_for: dict[str, str] = {}
        self._plan = Plan()

    @cached_property
    def _every_game(self) -> Games:
        return [(it(name=""), self._readers[tag]) for tag, it in REGISTRY.systems.items()]

    @property
    def _in_use(self) -> Games:
        """The games that the file has been seen to hold."""
        return [(it(name=""), self._readers[it.TAG]) for it in self._games]

    def knows(self, heading: str) -> bool:
        return columns.shows_characters(heading, self._every_game)

    def is_of_other_things(self, table: Table) -> bool:
        return columns.lists_gear(table, self._every_game)

    def name_column(self, table: Table) -> Column:
        """The column of characters' names. One headed Character wins over one headed Name."""
        for column in (it for it in table.columns.values() if it.key in columns.CHARACTER):
            names = {it for it in column.cells if tables.is_name(it) and not it[0].islower()}
            if 2 * len(names) > len(table.rows) and not any("," in it for it in names):
                return column
        return super().name_column(table)

    def meet(self, table: Table, names: Column) -> None:
        """Find which games a table is for, from its sheets and any column that names them."""
        if not self.system:
            known = things.namesakes(self.request, Sheet, names.cells[:_AT_A_TIME])
            self._games |= dict.fromkeys(map(type, known))
        for column in filter(columns.names_games, table.columns.values()):
            for cell in dict.fromkeys(column.cells):
                with suppress(Refusal):
                    self._games[_game(cell)] = None
        counters = set(map(fold, stat_counts.used(self.request, Sheet, counters=True)))
        self._halves[table.name] = columns.halves(table, self._in_use, counters)
        self._translated[table.name] = columns.translated(table)

    def guess(self, table: Table, column: Column) -> tuple[str, str]:
        if half := self._halves[table.name].get(column.key):
            return MAXIMUM if half.is_maximum else COUNTER, ""
        if column.key in self._translated[table.name]:
            return STAT, ""
        return columns.guess(column, self._in_use)

    def roles(self, column: Column) -> Mapping[str, str]:
        near = columns.near(column.heading, self._in_use)
        slips = {f"{NEAR} {it}": tr("The stat {stat}", stat=term(it)) for it in near[:5]}
        return slips | {role: tr(label) for role, label in columns.ROLES.items()}

    def heading(self, column: Column) -> str:
        found = [stat for (_, key), stat in self._stats.items() if key == column.key]
        if column.key in self._taken_for:
            found.insert(0, self._taken_for[column.key])
        typed = fold(unquoted(columns.bare(column.heading)))
        return next((term(stat) for stat in found if fold(term(stat)) != typed), "")

    def plan(self, found: Sequence[Table]) -> Plan:
        plan = self._plan
        seen: dict[str, str] = {}
        total, done = sum(len(it.rows) for it in found), 0
        for table in found:
            named, rows = table.with_role(NAME), table.entries()
            assert named
            for place, row in enumerate(rows):
                if not place % _AT_A_TIME:
                    self.request.progress(
                        tr("Reading character {n:,} of {all:,}…", n=done + place + 1, all=total)
                    )
                    known = self._namesakes(table.rows[place : place + _AT_A_TIME], named)
                old, sheet = self._start(table, row, named, known, seen)
                sheet = self._filled(table, row, old, sheet)
                if table.sound(row):
                    plan.pairs.append((old, sheet))
            done += len(table.rows)
        plan.rows = len(plan.pairs)
        plan.remarks[:0] = self._remarks(found)
        journal.within_limit(self.request, Sheet, sum(old is None for old, _ in plan.pairs))
        return plan

    def describe(self, changed: Sequence[tuple[Thing | None, Thing]]) -> list[Line]:
        around = things.by_ids(self.request, {it for _, new in changed for it in new.refers()})
        return [line for old, new in changed for line in _told(old, new, around)]

    def save(self, changed: Sequence[Thing]) -> journal.Saved[Thing]:
        listed = [it for it in changed if isinstance(it, Sheet)]
        every: list[Thing] = [*sheets.with_copies(self.request, listed)]
        return journal.edit(self.request, tr("Sheets imported"), every)

    def template(self) -> File:
        return spreadsheet.template(self.request, self._default)

    def _namesakes(self, rows: Sequence[Row], named: Column) -> dict[str, Sheet]:
        names = [it.cells.get(named.index, "").replace(",", "") for it in rows]
        elsewhere = {spelling(it.name): it for it in things.namesakes(self.request, Sheet, names)}
        return elsewhere | (things.named(self.request, Sheet, names) if elsewhere else {})

    def _start(
        self,
        table: Table,
        row: Row,
        named: Column,
        known: Mapping[str, Sheet],
        seen: dict[str, str],
    ) -> tuple[Sheet | None, Sheet]:
        """A row's sheet if it has one, and the sheet that its cells are to be put on."""
        name, game, old = "?", None, None
        if (system := table.with_role(SYSTEM)) and system.index in row.cells:
            with table.at(row.number, system.index):
                game = _game(row.cells[system.index])
        with table.at(row.number, named.index):
            name = self._plan.name(table, row, named)
            where = table.where(row.number)
            if (first := seen.setdefault(spelling(name), where)) != where:
                raise Refusal(
                    tr(
                        "{name} is there twice ({where}). Rename one, or delete it.",
                        name=quote(name),
                        where=first,
                    )
                )
            old = known.get(spelling(name))
            game = game or (type(old) if old and not self.system else self._default)
            if old and not isinstance(old, game):
                raise Refusal(
                    tr(
                        "{name} already has a sheet for {game}. Choose another name.",
                        name=old.name,
                        game=tr(old.GAME),
                    )
                )
            if old:
                return old, old.lasting()
            game(name=name).require_free_word()
        return None, (game or self._default)(name=name)

    def _filled(self, table: Table, row: Row, old: Sheet | None, sheet: Sheet) -> Sheet:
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
        if table.sound(row):
            with table.at(row.number):
                sheet.check()
        return sheet

    def _with_maxima(self, table: Table, row: Row, sheet: Sheet) -> tuple[Sheet, dict[str, int]]:
        """The sheet with a row's maxima, and those by folded name. A new counter starts full."""
        given: dict[str, int] = {}
        for index, cell in row.cells.items():
            if (column := table.columns.get(index)) and column.role == MAXIMUM:
                with table.at(row.number, index):
                    name, rulings = self._counter(table, column), self._readers[sheet.TAG].rulings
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

    def _counter(self, table: Table, column: Column) -> str:
        """The counter whose value or maximum a column holds."""
        name = unquoted(columns.bare(column.heading))
        half = self._halves[table.name].get(column.key)
        if not half and column.role == MAXIMUM:
            half = maxima.half(name)
        self._taken_for[column.key] = proper_stat(half.counter if half and half.counter else name)
        return self._taken_for[column.key]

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
            return self._counter(table, column)
        key = sheet.TAG, column.key
        meant = self._translated[table.name].get(column.key)
        if column.role == STAT and meant and self._is_translation(sheet, column.heading, meant):
            self._taken_for[column.key] = meant
            return meant
        if column.role == STAT and (meant := sheet.synonym(column.heading)):
            beside = any(it.key == fold(meant) for it in table.columns.values())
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

    def _remarks(self, found: Sequence[Table]) -> Iterator[Line]:
        """What is worth saying of whole columns."""
        every = {it.key: it for table in found for it in table.columns.values()}
        for key, column in every.items():
            taken = {it for (_, each), it in self._stats.items() if each == key}
            near = (
                columns.near(column.heading, self._in_use) if column.role in {STAT, ROUNDED} else []
            )
            if near and taken and not self.heading(column):
                yield Line(
                    text=tr(
                        "{heading} is kept as a stat of its own, though it is near {stats}.",
                        heading=quote(column.heading),
                        stats=listing([term(it) for it in near], "or"),
                    )
                )
            if column.role == PLAYER and not all(map(columns.USER.fullmatch, column.cells)):
                yield Line(
                    text=tr(
                        "I know players by their user ids, saved as text. Anything else under "
                        "{heading} goes into the notes.",
                        heading=quote(column.heading),
                    )
                )
        if npcs := sum(not old and not new.owner for old, new in self._plan.pairs):
            yield Line(
                text=tr_n(
                    "{n} new NPC, whom /sheet give can hand to a player",
                    "{n} new NPCs, whom /sheet give can hand to players",
                    npcs,
                )
            )


IMPORTS = Imports(SheetImporter)


def _game(cell: str) -> type[Sheet]:
    for game in REGISTRY.systems.values():
        if fold(cell) in wordings.keys(game.GAME):
            return game
    return REGISTRY.systems[one_of(cell, tr("The system"), tuple(REGISTRY.systems))]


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
        it for it in old.split("\n") if not it.startswith(tuple(cells.values())) and it not in new
    ]
    return "\n".join([*kept, *new]).strip("\n")


def _told(old: Thing | None, new: Thing, around: Mapping[int, Thing]) -> Iterator[Line]:
    assert isinstance(new, Sheet)
    player = (Tag("user", (new.owner,)),) if new.owner else ()
    if not isinstance(old, Sheet):
        values = new.worded() | new.extras() | new.purse.written()
        stated = ", ".join(f"{term(stat)} {value}" for stat, value in values.items())
        yield Line(new.name, tr("new, for {game}", game=tr(new.GAME)), stated, tags=player)
        return
    lasts = tr("no longer a stand-in, but a sheet that lasts") if old.squad else ""
    yield Line(new.name, in_words(old.updated(owner=new.owner), new, around), lasts)
    if old.owner != new.owner and old.owner:
        yield Line(
            text=tr("Passes from the first of these to the second:"),
            tags=(Tag("user", (old.owner,)), *player),
        )
    elif old.owner != new.owner:
        yield Line(text=tr("Was an NPC, and goes to"), tags=player)
