"""An import from its upload to its button: the preview, and the menus that change its reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import Field, model_validator

from bot.core.controls import Controls, paged, turning
from bot.files import importer as reading
from bot.files.importer import NAME, Choices, Importer, Reading
from bot.files.preview import Preview, roles
from bot.files.spreadsheets import CODE_PAGES, Spreadsheet
from bot.model.reply import Button, Control, Menu, Message, checksum, picked, say
from bot.model.report import Line
from bot.store import unapplied
from bot.store.request import Request
from rules.errors import Refusal, listing, quote
from rules.language import marked, tr, tr_n

_IN_A_MENU = 25
_WAYS: dict[str, tuple[str, dict[str, object]]] = {
    "down": (marked("One to a row"), {"across": False, "roles": {}}),
    "across": (marked("One to a column"), {"across": True, "roles": {}}),
    "bare": (marked("Keep rows that have only a name"), {"bare": True}),
    "labels": (marked("Leave out rows that have only a name"), {"bare": False}),
    **{key: (label, {"encoding": key}) for key, label in CODE_PAGES.items()},
}
"""The other ways to read a file, each with its label and the choices that it makes."""


class Upload(unapplied.Unapplied):
    """A file that waits for its Import button, and what its GM has said about it."""

    PURPOSE: ClassVar[str] = "Waiting"

    file: Spreadsheet
    system: str | None = None
    choices: Choices = Field(default_factory=Choices)

    @model_validator(mode="before")
    @classmethod
    def _as_first_released(cls, stored: Any) -> Any:  # noqa: ANN401
        """Read an upload that the first release stored, which has just one table."""
        if not isinstance(stored, dict) or not (table := stored.get("table")):
            return stored
        tab = {"name": "", "rows": [[table["header_row"], table["header"]], *table["rows"]]}
        return {"file": {"tabs": [tab], "encoding": "utf_8"}, "system": stored["system"]}


class Imports:
    """The controls of one importer."""

    def __init__(self, importer: type[Importer]) -> None:
        self._importer, self.controls = importer, Controls()
        self.controls.button(importer.VERB)(self._apply)
        for part, handler in (
            ("page", self._page),
            ("cancel", _cancel),
            ("columns", self._columns),
        ):
            self.controls.button(self._verb(part))(handler)
        for part, menu in (
            ("tabs", self._pick_tabs),
            ("name", self._pick_name),
            ("way", self._pick_way),
            ("column", self._pick_column),
            ("role", self._pick_role),
        ):
            self.controls.menu(self._verb(part))(menu)

    def begin(self, request: Request, file: Spreadsheet, system: str | None = None) -> Message:
        """Preview the likeliest reading of a file."""
        upload = Upload(file=file, system=system)
        importer, read = self._read(request, upload)
        if not read.tables:
            why = tr(
                "⚠️ I found no headings. Put a row above the others that says what each column "
                "holds, as in this template."
            )
            return Message([Line(text=why)], file=importer.template())
        if not any(it.rows for it in read.tables.values()):
            raise Refusal(tr("There is nothing under the headings. Add a row for each."))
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
        skipped = sum(len(dict(it.faults)) for it in read.tables.values())
        left = tr_n(
            "{n} row with a fault was left out", "{n} rows with a fault were left out", skipped
        )
        return Message(
            [
                Line(tr("Imported:"), preview.tally, left if skipped else ""),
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
        cells = listing([quote(it) for it in dict.fromkeys(column.cells)], most=5)
        menu = Menu(tr("Read it as…"), self._verb("role"), (ticket, values[0]), labels)
        return Message([Line(table.label(column), cells)], controls=[menu, self._back(ticket)])

    def _pick_role(
        self, request: Request, values: Sequence[int], ticket: int, which: int
    ) -> Message:
        upload = _held(request, ticket)
        importer, read = self._read(request, upload)
        _, column = read.columns[picked([which], read.columns)]
        role = picked(values, roles(importer, column))
        if column.role == NAME != role:
            raise Refusal(tr("The names are in that column. Choose another for them first."))
        others = {key: it for key, it in upload.choices.roles.items() if not it == role == NAME}
        return self._choose(request, ticket, roles=others | {column.key: role})

    def _columns(self, request: Request, ticket: int, page: int) -> Message:
        """The columns of a wide file, a menu's worth at a time."""
        choices = _column_choices(*self._read(request, _held(request, ticket)))
        start = page * (_IN_A_MENU - 1)
        end = start + _IN_A_MENU - 1
        menu = Menu(tr("Change a column…"), self._verb("column"), (ticket,), choices[start:end])
        note = say(tr("Which column?"), menu, self._back(ticket))
        return turning(note, len(choices) > end, self._verb("columns"), ticket, page)

    def _choose(self, request: Request, ticket: int, **choices: object) -> Message:
        upload = _held(request, ticket)
        upload = upload.updated(choices=upload.choices.updated(**choices))
        importer, read = self._read(request, upload)
        if not read.tables:
            raise Refusal(tr("Read that way, the file has no headings. Choose another."))
        unapplied.change(request, upload, ticket)
        return self._shown(importer, read, ticket)

    def _read(self, request: Request, upload: Upload) -> tuple[Importer, Reading]:
        importer = self._importer(request, upload.system)
        return importer, reading.read(importer, upload.file, upload.choices)

    def _shown(self, importer: Importer, read: Reading, ticket: int, page: int = 0) -> Message:
        controls: list[Control] = [
            Button(tr("Cancel"), self._verb("cancel"), (ticket,)),
            *self._menus(importer, read, ticket),
        ]
        try:
            preview = Preview(importer, read, importer.plan(list(read.tables.values())))
        except Refusal as refusal:
            return say(f"⚠️ {refusal}", *controls)
        title = tr("Nothing to import")
        if preview.plan.changed:
            sound = tr_n("Import the {n} sound row", "Import the {n} sound rows", preview.plan.rows)
            label = sound if preview.faults else tr("Import")
            controls.insert(0, Button(label, importer.VERB, (ticket, preview.seal), "success"))
            title = tr("Ready to import")
        note = paged(title, preview.lines(), self._verb("page"), ticket, page, extra=controls)
        return note if page else replace(note, file=preview.file)

    def _menus(self, importer: Importer, read: Reading, ticket: int) -> Iterator[Menu]:
        if read.file.tabs[1:]:
            tabs = [(place, it.name) for place, it in enumerate(read.file.tabs)]
            tabs = sorted(tabs, key=lambda it: it[0] not in read.tables)
            yield Menu(
                tr("Tabs to read"), self._verb("tabs"), (ticket,), tabs, True, list(read.tables)
            )
        names = [(checksum(key), it.label(column)) for key, (it, column) in read.columns.items()]
        yield Menu(tr("The names are under…"), self._verb("name"), (ticket,), names)
        choices = _column_choices(importer, read)
        if len(choices) > _IN_A_MENU:
            choices[_IN_A_MENU - 1 :] = [(0, tr("More ▶"))]
        yield Menu(tr("Change a column…"), self._verb("column"), (ticket,), choices)
        ways = [
            (checksum(key), tr(label))
            for key, (label, _) in _WAYS.items()
            if key not in CODE_PAGES or read.file.encoding in CODE_PAGES
        ]
        yield Menu(tr("Read it another way…"), self._verb("way"), (ticket,), ways)

    def _back(self, ticket: int) -> Button:
        return Button(tr("Back to the preview"), self._verb("page"), (ticket, 0))

    def _verb(self, part: str) -> str:
        return f"{self._importer.VERB}-{part}"


def _held(request: Request, ticket: int) -> Upload:
    request.require_gm(tr("Only a GM may import a file."))
    return unapplied.get(request, Upload, ticket)


def _cancel(request: Request, ticket: int = 0) -> Message:
    unapplied.drop(request, Upload, ticket)
    return say(tr("Nothing was imported."))


def _column_choices(importer: Importer, read: Reading) -> list[tuple[int, str]]:
    return [
        (checksum(key), f"{table.label(column)} · {roles(importer, column)[column.role]}")
        for key, (table, column) in read.columns.items()
    ]
