"""What a feature supplies to import its things from a spreadsheet, and how a file is then read."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from pydantic import Field

from bot.core.journal import Saved, within_limit
from bot.files import tables
from bot.files.headers import Row
from bot.files.limits import PastALimit
from bot.files.spreadsheets import Spreadsheet, Tab
from bot.files.tables import COUNTING, Column, Table
from bot.model.base import Frozen
from bot.model.naming import proper_name
from bot.model.reply import File
from bot.model.report import Line
from bot.model.thing import Thing
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import fold

NAME, LEFT_OUT = "name", "left out"
"""The roles that a column may have in any import."""


class Choices(Frozen):
    """What a GM has said about a file. Whatever they have not said is guessed.

    Attributes:
        across: There is an entry to each column, and not to each row.
        bare: A row with nothing but a name is an entry.
        headed: The first row is the header, though it does not look like one.
        roles: What columns hold, by their keys.
    """

    encoding: str | None = None
    tabs: tuple[int, ...] | None = None
    across: bool | None = None
    bare: bool | None = None
    headed: bool = False
    roles: dict[str, str] = Field(default_factory=dict)


@dataclass
class Plan:
    """What an import would do.

    Attributes:
        pairs: Each thing as it is, if it is, and as it would be.
        rows: How many sound rows those come from.
        remarks: Whatever is changed or passed over on the way.
    """

    pairs: list[tuple[Thing | None, Thing]] = field(default_factory=list)
    rows: int = 0
    remarks: list[Line] = field(default_factory=list)

    @property
    def changed(self) -> list[tuple[Thing | None, Thing]]:
        return [(old, new) for old, new in self.pairs if old != new]

    def remark(self, table: Table, row: Row, column: Column | None, text: str) -> None:
        where = table.where(row.number, column.index if column else None)
        self.remarks.append(Line(text=tr("{where}: {fault}", where=where, fault=text)))

    def name(self, table: Table, row: Row, column: Column) -> str:
        """A row's name, without the commas that would part it in a list."""
        cell = row.cells.get(column.index, "")
        name = proper_name(cell.replace(",", " "))
        if "," in cell:
            why = tr("it will be {name}, since commas part the names in a list", name=quote(name))
            self.remark(table, row, column, why)
        return name


class Importer(ABC):
    """Reads one sort of thing from tables.

    Attributes:
        VERB: What the verbs of its controls begin with. It never changes.
        NAMES: The folded headings that names stand under, the likeliest first.
    """

    VERB: ClassVar[str]
    NAMES: ClassVar[tuple[str, ...]]

    def __init__(self, request: Request, system: str | None) -> None:
        self.request, self.system = request, system

    @abstractmethod
    def knows(self, heading: str) -> bool:
        """Whether a heading shows that a table is of this sort of thing."""

    @abstractmethod
    def guess(self, table: Table, column: Column) -> tuple[str, str]:
        """A column's likeliest role, and the reason if a GM might wonder."""

    @abstractmethod
    def roles(self, column: Column) -> Mapping[str, str]:
        """The labels of the roles that a column could have, besides the two that any may."""

    @abstractmethod
    def plan(self, found: Sequence[Table]) -> Plan:
        """Read every row, and note each fault in its table."""

    @abstractmethod
    def describe(self, changed: Sequence[tuple[Thing | None, Thing]]) -> list[Line]:
        """What would be made and changed."""

    @abstractmethod
    def save(self, changed: Sequence[Thing]) -> Saved[Thing]:
        """Store the things, as one entry in the history."""

    @abstractmethod
    def template(self) -> File:
        """A file to fill in."""

    def meet(self, table: Table, names: Column) -> None:  # noqa: B027
        """Look a table over, before its columns are given their roles."""

    def is_of_other_things(self, table: Table) -> bool:
        """Whether a table seems to list something else, whatever headings it shares with ours."""
        return False

    def heading(self, column: Column) -> str:
        """What a column is taken for, if that is not plain from its heading."""
        return ""

    def require_room(self, family: type[Thing], added: int) -> None:
        """Refuse a file that would add more of a family than there is room for."""
        try:
            within_limit(self.request, family, added)
        except Refusal as refusal:
            raise PastALimit(str(refusal)) from None

    def name_column(self, table: Table) -> Column:
        """The column that names are likeliest to be in."""
        columns = list(table.columns.values())
        for heading in self.NAMES:
            if headed := [column for column in columns if fold(column.heading) == heading]:
                columns = headed
                break
        columns = [column for column in columns if "name" in fold(column.heading)] or columns
        columns = [column for column in columns if _is_mostly_names(table, column)] or columns
        return next((column for column in columns if fold(column.heading) == "title"), columns[0])


def _is_mostly_names(table: Table, column: Column) -> bool:
    names = {cell for cell in column.cells if tables.is_name(cell)}
    return 2 * len(names) > len(table.rows)


@dataclass
class Reading:
    """A file as it is read, given a GM's choices.

    Attributes:
        tables: Those of the tabs that are ticked, by the tab's place.
    """

    file: Spreadsheet
    tables: dict[int, Table]

    @property
    def across(self) -> bool:
        """Whether every table has an entry to each column, and not to each row."""
        return bool(self.tables) and all(table.across for table in self.tables.values())

    @property
    def columns(self) -> dict[str, tuple[Table, Column]]:
        """The first column of each key, with its table."""
        found: dict[str, tuple[Table, Column]] = {}
        for table in self.tables.values():
            for column in table.columns.values():
                found.setdefault(column.key, (table, column))
        return found


def read(importer: Importer, file: Spreadsheet, choices: Choices) -> Reading:
    """Find the tables in a file, and give each of their columns a role."""
    if choices.encoding and choices.encoding != file.encoding:
        file = file.read_as(choices.encoding)

    def known(heading: str) -> bool:
        return fold(heading) in importer.NAMES or importer.knows(heading)

    def table_in(tab: Tab) -> Table | None:
        return tables.find(
            tab,
            importer.NAMES,
            known,
            across=choices.across,
            headed=choices.headed,
            alone=len(file.tabs) == 1,
        )

    shown = [place for place, tab in enumerate(file.tabs) if not tab.hidden]
    found = {
        place: table
        for place in (shown if choices.tabs is None else choices.tabs)
        if (table := table_in(file.tabs[place]))
    }
    if choices.tabs is None:
        found = _likeliest(importer, found)
    for table in found.values():
        _give_roles(importer, table, choices)
    return Reading(file, found)


def _likeliest(importer: Importer, found: Mapping[int, Table]) -> dict[int, Table]:
    """The tables with headings that the importer knows, or else the first that has names."""
    filled = {place: table for place, table in found.items() if table.rows} or found
    ours = {
        place: table for place, table in filled.items() if not importer.is_of_other_things(table)
    } or filled
    known = {
        place: table
        for place, table in ours.items()
        if any(map(importer.knows, table.header.cells.values()))
    }

    def lacks_names(place: int) -> bool:
        return set(importer.NAMES).isdisjoint(map(fold, ours[place].header.cells.values()))

    return known or {place: ours[place] for place in sorted(ours, key=lacks_names)[:1]}


def _give_roles(importer: Importer, table: Table, choices: Choices) -> None:
    chosen = (column for column in table.columns.values() if choices.roles.get(column.key) == NAME)
    name = next(chosen, None) or importer.name_column(table)
    table.drop_labels(name.index, bare=choices.bare)
    table.columns.setdefault(name.index, name)
    importer.meet(table, name)
    for column in table.columns.values():
        if column.index == name.index:
            column.role = NAME
        elif choices.roles.get(column.key) in {*importer.roles(column), LEFT_OUT}:
            column.role = choices.roles[column.key]
        elif why := _useless(importer, table, column):
            column.role, column.why = LEFT_OUT, why
        else:
            column.role, column.why = importer.guess(table, column)


def _useless(importer: Importer, table: Table, column: Column) -> str:
    """Why a column is better left out, if it is."""
    numbers = [int(cell) for cell in column.cells if cell.isdecimal() and len(cell) < 10]
    rising = len(numbers) == len(column.cells) and numbers == sorted(set(numbers))
    counts = column.key in COUNTING or numbers[:11] == list(range(1, 12))
    if column.key == "#" or (rising and counts and not importer.knows(column.heading)):
        return tr("it counts the columns") if table.across else tr("it counts the rows")
    if not column.heading:
        return tr("it has no heading")
    if column.key == fold(column.heading):
        return ""
    if table.across:
        return tr("an earlier row has its heading")
    return tr("an earlier column has its heading")
