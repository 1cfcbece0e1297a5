"""An import from its upload to its button: the preview, and the menus that change its reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from pydantic import Field

from bot.core.controls import Controls, paged, turning
from bot.files import importer as reading
from bot.files.importer import NAME, Choices, Importer, Reading
from bot.files.limits import PastALimit
from bot.files.preview import Preview, roles
from bot.files.spreadsheets import ENCODINGS, Spreadsheet, encoding_name
from bot.model.reply import MOST_CHOICES, Button, Control, Menu, Message, checksum, picked, say
from bot.model.report import Line
from bot.store import unapplied
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.language import marked, tr

_WAYS: dict[str, tuple[str, dict[str, object]]] = {
    "down": (marked("One to a row"), {"across": False, "roles": {}}),
    "across": (marked("One to a column"), {"across": True, "roles": {}}),
    "bare": (marked("Keep rows that have only a name"), {"bare": True}),
    "labels": (marked("Leave out rows that have only a name"), {"bare": False}),
    "headed": (marked("The headings come first, whatever they look like"), {"headed": True}),
    **{key: (label, {"encoding": key}) for key, label in ENCODINGS.items()},
}
"""The other ways to read a file, each with its label and the choices that it makes."""


class Upload(unapplied.Unapplied):
    """A file that waits for its Import button, and what its GM has said about it."""

    PURPOSE: ClassVar[str] = "Waiting"

    file: Spreadsheet
    system: str | None = None
    choices: Choices = Field(default_factory=Choices)


class Imports:
    """The controls of one importer."""

    def __init__(self, importer: type[Importer]) -> None:
        self._importer, self.controls = importer, Controls()
        button, menu, verb = self.controls.button, self.controls.menu, importer.VERB
        self._import = button(verb)(self._apply)
        self._turn = button(f"{verb}-page")(self._page)
        self._cancel = button(f"{verb}-cancel")(_cancel)
        self._more_columns = button(f"{verb}-columns")(self._columns)
        self._tabs = menu(f"{verb}-tabs")(self._pick_tabs)
        self._name = menu(f"{verb}-name")(self._pick_name)
        self._way = menu(f"{verb}-way")(self._pick_way)
        self._spelling = menu(f"{verb}-spelling")(self._pick_way)
        self._column = menu(f"{verb}-column")(self._pick_column)
        self._role = menu(f"{verb}-role")(self._pick_role)

    def begin(self, request: Request, file: Spreadsheet, system: str | None = None) -> Message:
        """Preview the likeliest reading of a file."""
        upload = Upload(file=file, system=system)
        importer, read = self._read(request, upload)
        return self._shown(importer, read, unapplied.put(request, upload))

    def _page(self, request: Request, ticket: int, page: int) -> Message:
        return self._shown(*self._read(request, _held(request, ticket)), ticket, page)

    def _apply(self, request: Request, ticket: int, seal: int | None = None) -> Message:
        """Do what the preview said, or preview again if that has changed meanwhile."""
        importer, read = self._read(request, _held(request, ticket))
        preview = Preview(importer, read, importer.plan(list(read.tables.values())))
        if preview.seal != seal:
            note = self._page(request, ticket, 0)
            return replace(
                note, caption=Line(text=tr("⚠️ Some of that has changed since. Look again."))
            )
        request.progress(tr("Saving…"))
        saved = importer.save([new for _, new in preview.plan.changed])
        unapplied.drop(request, Upload, ticket)
        return Message(
            [
                Line(tr("Imported:"), preview.tally, preview.skipped),
                Line(text=tr("To take it back:"), code=f"/undo action:{saved.label}"),
            ]
        )

    def _pick_tabs(self, request: Request, values: Sequence[int], ticket: int) -> Message:
        return self._choose(request, ticket, tabs=tuple(sorted(values)))

    def _pick_way(self, request: Request, values: Sequence[int], ticket: int) -> Message:
        return self._choose(request, ticket, **_WAYS[picked(values, _WAYS)][1])

    def _pick_name(self, request: Request, values: Sequence[int], ticket: int) -> Message:
        return self._pick_role(request, [checksum(NAME)], ticket, values[0])

    def _pick_column(self, request: Request, values: Sequence[int], ticket: int) -> Message:
        """Ask what a column holds. The value 0 asks for more columns."""
        if not values[0]:
            return self._columns(request, ticket, 1)
        importer, read = self._read(request, _held(request, ticket))
        table, column = read.columns[picked(values, read.columns)]
        labels = [(checksum(role), label) for role, label in roles(importer, column).items()]
        cells = listing([quote(cell) for cell in dict.fromkeys(column.cells)], most=5)
        menu = self._role.menu(tr("Read it as…"), (ticket, values[0]), labels)
        return Message([Line(table.label(column), cells)], controls=[menu, self._back(ticket)])

    def _pick_role(
        self, request: Request, values: Sequence[int], ticket: int, which: int
    ) -> Message:
        upload = _held(request, ticket)
        importer, read = self._read(request, upload)
        _, column = read.columns[picked([which], read.columns)]
        role = picked(values, roles(importer, column))
        if column.role == NAME != role:
            raise Refusal(tr("That is where the names are. Choose another for them first."))
        others = upload.choices.roles
        if role == NAME:
            others = {key: chosen for key, chosen in others.items() if chosen != NAME}
        return self._choose(request, ticket, roles=others | {column.key: role})

    def _columns(self, request: Request, ticket: int, page: int) -> Message:
        """The columns of a wide file, a menu's worth at a time."""
        importer, read = self._read(request, _held(request, ticket))
        choices = _column_choices(importer, read)
        start = page * (MOST_CHOICES - 1)
        end = start + MOST_CHOICES - 1
        menu = self._column.menu(_change_label(read), (ticket,), choices[start:end])
        question = tr("Which row?") if read.across else tr("Which column?")
        note = say(question, menu, self._back(ticket))
        return turning(note, len(choices) > end, self._more_columns, ticket, page)

    def _choose(self, request: Request, ticket: int, **choices: object) -> Message:
        upload = _held(request, ticket)
        upload = upload.updated(choices=upload.choices.updated(**choices))
        importer, read = self._read(request, upload)
        unapplied.change(request, upload, ticket)
        return self._shown(importer, read, ticket)

    def _read(self, request: Request, upload: Upload) -> tuple[Importer, Reading]:
        importer = self._importer(request, upload.system)
        return importer, reading.read(importer, upload.file, upload.choices)

    def _shown(self, importer: Importer, read: Reading, ticket: int, page: int = 0) -> Message:
        controls: list[Control] = [
            self._cancel.button(tr("Cancel"), ticket),
            *self._menus(importer, read, ticket),
        ]
        if not read.tables:
            return _no_table(importer, read, controls)
        if not any(table.rows for table in read.tables.values()):
            why = tr("There is nothing under the headings. Add a row for each.")
            return say(f"⚠️ {why}", *controls)
        try:
            preview = Preview(importer, read, importer.plan(list(read.tables.values())))
        except PastALimit:
            raise
        except Refusal as refusal:
            return say(f"⚠️ {refusal}", *controls)
        title = tr("Nothing to import")
        if preview.plan.changed:
            numbers = ticket, preview.seal
            controls.insert(0, self._import.button(preview.import_label, *numbers, style="success"))
            title = tr("Ready to import")
        note = paged(title, preview.lines(), self._turn, ticket, page, extra=controls)
        return note if page else replace(note, file=preview.file)

    def _menus(self, importer: Importer, read: Reading, ticket: int) -> Iterator[Menu]:
        if len(read.file.tabs) > 1:
            ticked_first = sorted(range(len(read.file.tabs)), key=lambda at: at not in read.tables)
            tabs = [(place, read.file.tabs[place].name) for place in ticked_first]
            yield self._tabs.menu(
                tr("Tabs to read"), (ticket,), tabs, several=True, ticked=list(read.tables)
            )
        if read.file.encoding and (spellings := _spellings(read.file)):
            yield self._spelling.menu(tr("The right spelling is…"), (ticket,), spellings)
        if columns := read.columns:
            names = [
                (checksum(key), table.label(column)) for key, (table, column) in columns.items()
            ]
            yield self._name.menu(tr("The names are under…"), (ticket,), names)
            choices = _column_choices(importer, read)
            if len(choices) > MOST_CHOICES:
                choices[MOST_CHOICES - 1 :] = [(0, tr("More ▶"))]
            yield self._column.menu(_change_label(read), (ticket,), choices)
        ways = {key: label for key, (label, _) in _WAYS.items()}
        if read.across:
            ways["bare"] = marked("Keep columns that have only a name")
            ways["labels"] = marked("Leave out columns that have only a name")
        offered = [
            (checksum(key), tr(label))
            for key, label in ways.items()
            if read.file.source or key not in ENCODINGS
        ]
        yield self._way.menu(tr("Read it another way…"), (ticket,), offered)

    def _back(self, ticket: int) -> Button:
        return self._turn.button(tr("Back to the preview"), ticket, 0)


def _held(request: Request, ticket: int) -> Upload:
    request.require_gm(tr("Only a GM may import a file."))
    return unapplied.get(request, Upload, ticket)


def _cancel(request: Request, ticket: int = 0) -> Message:
    unapplied.drop(request, Upload, ticket)
    return say(tr("Nothing was imported."))


def _no_table(importer: Importer, read: Reading, controls: Sequence[Control]) -> Message:
    if read.file.source and not read.file.encoding:
        why = tr(
            "⚠️ That is not text or a workbook, as far as I can tell: perhaps a picture. If it is "
            "text, pick its encoding below. Or save the spreadsheet as CSV (UTF-8) or XLSX."
        )
        return say(why, *controls)
    why = tr(
        "⚠️ There seem to be no headings. Put a row above the others that says what each column "
        "holds, as in this template, or read the file another way."
    )
    return Message([Line(text=why)], controls=controls, file=importer.template())


def _spellings(file: Spreadsheet) -> list[tuple[int, str]]:
    """Each way that the words in doubt can be read, since few know a code page by its name."""
    encodings: dict[str, str] = {}
    for encoding in ENCODINGS:
        if (words := file.spelling(encoding)) and words.isprintable():
            encodings.setdefault(words, encoding)
    return [
        (checksum(encoding), f"{words[:60]} · {encoding_name(encoding)}")
        for words, encoding in encodings.items()
    ]


def _change_label(read: Reading) -> str:
    return tr("Change a row…") if read.across else tr("Change a column…")


def _column_choices(importer: Importer, read: Reading) -> list[tuple[int, str]]:
    return [
        (checksum(key), f"{table.label(column)} · {roles(importer, column)[column.role]}")
        for key, (table, column) in read.columns.items()
    ]
