"""Sheets from a table, and back: a row for each character and a column for each stat."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from bot.core import sheets
from bot.core.stats import StatReader
from bot.files import spreadsheets
from bot.files.spreadsheets import Spreadsheet
from bot.model.naming import proper_name
from bot.model.registry import REGISTRY
from bot.model.rulings import Rulings, one_of
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import Names, fold, spelling

KEY = ("Name", "Character", "Character name")
_SYSTEM = {"system", "game"}
_PLAYER = {"player", "owner"}
_NOTES = {"notes", "note", "comments", "comment", "remarks", "description", "background"}
_RESERVED = {*map(fold, KEY), *_SYSTEM, *_PLAYER, *_NOTES}
_USER = re.compile(r"<@!?([1-8]?\d{1,18})>|([1-8]?\d{17,18})")
_NUMBER = re.compile(r"[-+−–]?[\d.,]+")


@dataclass
class Plan:
    """What importing a table would do: each row's sheet as it is, if it is, and as it would be.

    Attributes:
        read_as: The stat that each heading was taken for.
        notes: The headings whose text goes into the notes.
        unknown_players: The Player column holds something other than Discord's ids.
    """

    pairs: list[tuple[Sheet | None, Sheet]] = field(default_factory=list)
    read_as: dict[str, str] = field(default_factory=dict)
    notes: dict[str, None] = field(default_factory=dict)
    unknown_players: bool = False

    @cached_property
    def changed(self) -> list[tuple[Sheet | None, Sheet]]:
        return [(old, new) for old, new in self.pairs if old != new]


def plan(request: Request, spreadsheet: Spreadsheet, system: str | None) -> Plan:
    """Read every row, or refuse at the first fault, naming it."""
    reader = _Reader(
        spreadsheet,
        {tag: StatReader.of(request, each) for tag, each in REGISTRY.systems.items()},
    )
    default = sheets.system_of(request, system)
    rows: dict[str, int] = {}
    known: dict[str, Sheet] = {}
    for place, (row, cells) in enumerate(spreadsheet.rows):
        if not place % 200:
            ahead = [each[reader.name] for _, each in spreadsheet.rows[place : place + 200]]
            known = things.named(request, Sheet, ahead)
        with spreadsheet.at(row, reader.name):
            name = proper_name(cells[reader.name])
            if (first := rows.setdefault(spelling(name), row)) != row:
                raise Refusal(
                    tr(
                        "{name} is also in row {first}. Rename one, or delete it.",
                        name=quote(name),
                        first=first,
                    )
                )
        old = known.get(spelling(name))
        game = reader.game(row, cells) or (type(old) if old and not system else default)
        with spreadsheet.at(row, reader.name):
            if not old:
                game(name=name).require_free_word()
            if old and not isinstance(old, game):
                raise Refusal(
                    tr(
                        "{name} already has a sheet for {game}. Choose another name.",
                        name=old.name,
                        game=tr(old.GAME),
                    )
                )
        reader.found.pairs.append(
            (old, reader.sheet(row, cells, old or game(name=name), new=not old))
        )
    return reader.found


class _Reader:
    """Reads rows, working out what each column is when it is first met."""

    def __init__(self, spreadsheet: Spreadsheet, stats: dict[str, StatReader]) -> None:
        self.spreadsheet, self.stats, self.found = spreadsheet, stats, Plan()
        self.name = next(it for key in KEY if (it := spreadsheet.column([fold(key)])) is not None)
        self.system, self.player = spreadsheet.column(_SYSTEM), spreadsheet.column(_PLAYER)
        self._columns: dict[tuple[str, int], str | None] = {}

    def game(self, row: int, cells: Sequence[str]) -> type[Sheet] | None:
        if self.system is None or not cells[self.system]:
            return None
        titles = {fold(each.GAME): tag for tag, each in REGISTRY.systems.items()}
        typed = titles.get(fold(cells[self.system]), cells[self.system])
        with self.spreadsheet.at(row, self.system):
            return REGISTRY.systems[one_of(typed, "The system", tuple(REGISTRY.systems))]

    def sheet(self, row: int, cells: Sequence[str], sheet: Sheet, *, new: bool) -> Sheet:
        notes: dict[int, str] = {}
        done: set[str] = set()
        for column, cell in enumerate(cells):
            if (
                not cell
                or column in {self.name, self.system}
                or self.spreadsheet.header[column] == "#"
            ):
                continue
            if column == self.player and (user := _USER.fullmatch(cell)):
                sheet = sheet.updated(
                    owner=int(user[1] or user[2]), squad=None, copy_of=None, secret=False
                )
            elif not (stat := self._stat(sheet, column)):
                self.found.notes[self.spreadsheet.header[column]] = None
                self.found.unknown_players |= column == self.player
                notes[column] = cell
            elif (new or stat not in sheet.EARNED) and cell not in {"-", "–", "—"}:
                with self.spreadsheet.at(row, column):
                    if stat in done:
                        raise Refusal(tr("An earlier column is {stat} too. Keep one.", stat=stat))
                    done.add(stat)
                    sheet = self._with_stat(sheet, stat, cell)
        sheet = sheet.updated(notes=self._notes(sheet.notes, notes))
        with self.spreadsheet.at(row):
            sheet.check()
        return sheet

    def _with_stat(self, sheet: Sheet, stat: str, cell: str) -> Sheet:
        reader = self.stats[sheet.TAG]
        try:
            return sheet.with_stat(stat, spreadsheets.number(cell), reader.rulings)
        except Refusal as refusal:
            if reader.known.exact(sheet.stem(stat)[0]):
                raise
            raise Refusal(
                tr(
                    "{refusal} If it is not a stat, head the column #{stat}.",
                    refusal=refusal,
                    stat=stat,
                )
            ) from None

    def _notes(self, old: str, cells: dict[int, str]) -> str:
        """A column of notes replaces them. Any other text is a line in them, under its heading."""
        labels = {column: _label(self.spreadsheet.header[column]) for column in cells}
        new = [line for it, cell in cells.items() for line in (labels[it] + cell).split("\n")]
        replaced = tuple(labels.values())
        kept = [it for it in old.split("\n") if not it.startswith(replaced) and it not in new]
        return "\n".join([*kept, *new]).strip("\n")

    def _stat(self, sheet: Sheet, column: int) -> str | None:
        """The stat that a column holds in this sheet's game, or None if it holds notes."""
        key, heading = (sheet.TAG, column), self.spreadsheet.header[column]
        if key not in self._columns:
            reader, stat = self.stats[sheet.TAG], None
            named = reader.known.exact(sheet.stem(heading)[0].strip('"'))
            words = fold(heading) in _RESERVED or heading.startswith("#")
            if not words and (named or self._has_values(sheet, column)):
                with self.spreadsheet.at(self.spreadsheet.header_row, column):
                    stat = self.found.read_as[heading] = reader.stat(sheet, heading)
            self._columns[key] = stat
        return self._columns[key]

    def _has_values(self, sheet: Sheet, column: int) -> bool:
        for cell in {cells[column] for _, cells in self.spreadsheet.rows}:
            if _NUMBER.fullmatch(cell):
                return True
            if cell[-1:].isdigit():
                with suppress(Refusal):
                    sheet.with_stat("Any", cell, self.stats[sheet.TAG].rulings)
                    return True
        return False


def _label(heading: str) -> str:
    return "" if fold(heading) in _NOTES else f"{heading.removeprefix('#').strip()}: "


def rows_of(listed: Sequence[Sheet], rulings: Rulings) -> Iterator[list[str | int]]:
    """A header and a row for each sheet, which `plan` reads back as they were."""
    entries = [sheet.typed(rulings) | sheet.extras() for sheet in listed]
    games = dict.fromkeys(type(sheet) for sheet in listed)
    used = {fold(stat): stat for each in reversed(entries) for stat in each}
    order = [*(fold(stat) for game in games for stat in game.STATS), *sorted(used)]
    stats = {key: used[key] for key in order if key in used}
    yield [
        "Name",
        "System",
        "Player",
        *(_heading(stat, games) for stat in stats.values()),
        "Notes",
    ]
    for sheet, own in zip(listed, entries, strict=True):
        values = {fold(stat): value.replace("−", "-") for stat, value in own.items()}
        cells = (values.get(key, "") for key in stats)
        player = f"<@{sheet.owner}>" if sheet.owner else ""
        numbers = (int(it) if re.fullmatch(r"-?\d+", it) else it for it in cells)
        yield [sheet.name, sheet.TAG, player, *numbers, sheet.notes]


def _heading(stat: str, games: Iterable[type[Sheet]]) -> str:
    """A stat's name, in quotes if it could be taken for anything else."""
    for game in games:
        own = Names(tr("stat"), [*game.STATS, *game.EXTRAS], aliases=game.ALIASES)
        stem, suffix = game.stem(stat)
        if fold(stat) in _RESERVED or (
            not own.exact(stem) and (own.beginning(stem) or own.misspelt(stem))
        ):
            return f'"{stem}"{suffix}'
    return stat
