"""Sheets from tables: a row for each character, and a column for each stat."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from bot.core import journal, sheets
from bot.core.stats import StatReader
from bot.features.sheets import columns, spreadsheet
from bot.features.sheets.columns import (
    COUNTER,
    MAXIMUM,
    NEAR,
    PLAYER,
    ROUNDED,
    STAT,
    SYSTEM,
    Games,
)
from bot.features.sheets.filling import Filler
from bot.files import limits, tables, wordings
from bot.files.controls import Imports
from bot.files.headers import Row
from bot.files.importer import NAME, Importer, Plan
from bot.files.tables import Column, Table
from bot.model import modifiers
from bot.model.effects import in_words
from bot.model.naming import unquoted
from bot.model.reply import File
from bot.model.report import Line, Tag
from bot.model.rulings import Rulings, one_of
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.language import term, tr, tr_n
from rules.names import fold, spelling

_AT_A_TIME = 200


class SheetImporter(Importer):
    """Makes and updates sheets."""

    VERB = "import"
    NAMES = columns.NAMES

    def __init__(self, request: Request, system: str | None) -> None:
        super().__init__(request, system)
        self._default = sheets.system_of(request, system)
        self._rulings = things.rulings(request)
        self._installed = request.registry.types(Sheet)
        self._readers = {tag: StatReader.of(request, game) for tag, game in self._installed.items()}
        self._games = {self._default: None}
        self._plan = Plan()
        self._filler = Filler(self.request.registry, self._readers, self._plan)

    @cached_property
    def _every_game(self) -> Games:
        return [(game(name=""), self._readers[tag]) for tag, game in self._installed.items()]

    @property
    def _in_use(self) -> Games:
        """The games that the file has been seen to hold."""
        return [(game(name=""), self._readers[game.TAG]) for game in self._games]

    def knows(self, heading: str) -> bool:
        return columns.shows_characters(heading, self._every_game)

    def is_of_other_things(self, table: Table) -> bool:
        return columns.lists_gear(table, self._every_game)

    def name_column(self, table: Table) -> Column:
        """The column of characters' names. One headed Character wins over one headed Name."""
        for column in (
            candidate for candidate in table.columns.values() if candidate.key in columns.CHARACTER
        ):
            names = {
                cell for cell in column.cells if tables.is_name(cell) and not cell[0].islower()
            }
            if 2 * len(names) > len(table.rows) and not any("," in name for name in names):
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
                    self._games[_game(self._rulings, cell)] = None
        counters = set(map(fold, stat_counts.used(self.request, Sheet, counters=True)))
        self._filler.meet(table, columns.halves(table, self._in_use, counters))

    def guess(self, table: Table, column: Column) -> tuple[str, str]:
        if half := self._filler.half(table, column):
            return MAXIMUM if half.is_maximum else COUNTER, ""
        return columns.guess(column, self._in_use)

    def roles(self, column: Column) -> Mapping[str, str]:
        near = columns.near(column.heading, self._in_use)
        slips = {f"{NEAR} {stat}": tr("The stat {stat}", stat=term(stat)) for stat in near[:5]}
        return slips | {role: tr(label) for role, label in columns.ROLES.items()}

    def heading(self, column: Column) -> str:
        found = self._filler.taken_for(column)
        typed = fold(unquoted(columns.bare(column.heading)))
        return next((term(stat) for stat in found if fold(term(stat)) != typed), "")

    def plan(self, found: Sequence[Table]) -> Plan:
        self._count_first(found)
        plan = self._plan
        seen: dict[str, str] = {}
        total, done = sum(len(table.rows) for table in found), 0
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
                sheet = self._filler.filled(table, row, old, sheet)
                if table.sound(row):
                    plan.pairs.append((old, sheet))
            done += len(table.rows)
        plan.rows = len(plan.pairs)
        plan.remarks[:0] = self._remarks(found)
        limits.require_few_changes(_changes(plan))
        return plan

    def describe(self, changed: Sequence[tuple[Thing | None, Thing]]) -> list[Line]:
        around = things.by_ids(self.request, {key for _, new in changed for key in new.refers()})
        return [line for old, new in changed for line in _told(old, new, around, self._rulings)]

    def save(self, changed: Sequence[Thing]) -> journal.Saved[Thing]:
        listed = [sheet for sheet in changed if isinstance(sheet, Sheet)]
        every: list[Thing] = [*sheets.with_copies(self.request, listed)]
        return journal.edit(self.request, tr("Sheets imported"), every)

    def template(self) -> File:
        return spreadsheet.template(self.request, self._default)

    def _count_first(self, found: Sequence[Table]) -> None:
        """Refuse too many new sheets or plain changes, before the slow work of filling any in."""
        changes, new = 0, set()
        for table in found:
            named = table.with_role(NAME)
            assert named
            for place, row in enumerate(table.rows):
                if not place % _AT_A_TIME:
                    known = self._namesakes(table.rows[place : place + _AT_A_TIME], named)
                name = spelling(row.cells.get(named.index, "").replace(",", " "))
                if name in known:
                    changes += self._filler.plain_changes(table, row, known[name])
                    limits.require_few_changes(changes)
                elif name:
                    new.add(name)
        self.require_room(Sheet, len(new))

    def _namesakes(self, rows: Sequence[Row], named: Column) -> dict[str, Sheet]:
        names = [row.cells.get(named.index, "").replace(",", "") for row in rows]
        elsewhere = {
            spelling(sheet.name): sheet for sheet in things.namesakes(self.request, Sheet, names)
        }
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
                game = _game(self._rulings, row.cells[system.index])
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
                        game=old.layout(self._rulings).title,
                    )
                )
            if old:
                return old, old.lasting()
            game(name=name).require_free_word()
        return None, (game or self._default)(name=name)

    def _has_modifiers(self, old: Thing | None, new: Thing) -> bool:
        if old == new or not isinstance(new, Sheet):
            return False
        game = new.followed(self._rulings)
        return bool(game and modifiers.as_scores(game, new.stats))

    def _remarks(self, found: Sequence[Table]) -> Iterator[Line]:
        """What is worth saying of whole columns."""
        every = {column.key: column for table in found for column in table.columns.values()}
        for column in every.values():
            taken = self._filler.taken_for(column)
            near = (
                columns.near(column.heading, self._in_use) if column.role in {STAT, ROUNDED} else []
            )
            if near and taken and not self.heading(column):
                yield Line(
                    text=tr(
                        "{heading} is kept as a stat of its own, though it is near {stats}.",
                        heading=quote(column.heading),
                        stats=listing([term(other) for other in near], "or"),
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
        if doubtful := [new.name for old, new in self._plan.pairs if self._has_modifiers(old, new)]:
            yield Line(
                text=tr(
                    "This game wants scores, but these seem to have modifiers: {names}. They "
                    "would be read as low scores, so change the file first.",
                    names=listing(doubtful),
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


def _changes(plan: Plan) -> int:
    return sum(
        len(new.numbers.items() - old.numbers.items())
        for old, new in plan.pairs
        if isinstance(old, Sheet) and isinstance(new, Sheet)
    )


def _game(rulings: Rulings, cell: str) -> type[Sheet]:
    games = rulings.registry.types(Sheet)
    for game in games.values():
        keys = [key for key, text in game.shipped().items() if text == rulings.game_file]
        if fold(cell) in {*wordings.keys(game.GAME), fold(game.layout(rulings).name), *keys}:
            return game
    return games[one_of(cell, tr("The system"), tuple(games))]


def _told(
    old: Thing | None, new: Thing, around: Mapping[int, Thing], rulings: Rulings
) -> Iterator[Line]:
    assert isinstance(new, Sheet)
    player = (Tag("user", (new.owner,)),) if new.owner else ()
    if not isinstance(old, Sheet):
        values = new.worded() | new.extras() | new.purse.written()
        stated = ", ".join(f"{term(stat)} {value}" for stat, value in values.items())
        yield Line(
            new.name, tr("new, for {game}", game=new.layout(rulings).title), stated, tags=player
        )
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
