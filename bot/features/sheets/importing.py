"""Importing sheets: a preview, and then all of it or none."""

from dataclasses import replace

from pydantic import Field

from bot.cards.phrases import dots
from bot.core import journal, sheets
from bot.core.controls import Controls, paged
from bot.features.sheets import spreadsheet as reading
from bot.features.sheets.spreadsheet import Plan
from bot.files.spreadsheets import Spreadsheet
from bot.model.effects import in_words
from bot.model.reply import Button, Message, say
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things, unapplied
from bot.store.request import Request
from rules.errors import listing
from rules.language import term, tr, tr_n
from rules.names import fold

CONTROLS = Controls()


class Waiting(unapplied.Unapplied):
    """A table that waits for its Import button, and what it was said to change."""

    PURPOSE = "Waiting"

    spreadsheet: Spreadsheet = Field(alias="table")
    system: str | None
    preview: tuple[Line, ...]


def preview(request: Request, spreadsheet: Spreadsheet, system: str | None) -> Message:
    """Say what importing a table would do."""
    plan = reading.plan(request, spreadsheet, system)
    if not plan.changed:
        return say(tr("Nothing to import: {tally}.", tally=_tally(plan)))
    journal.within_limit(request, Sheet, sum(old is None for old, _ in plan.changed))
    upload = Waiting(
        spreadsheet=spreadsheet, system=system, preview=_told(request, spreadsheet, plan)
    )
    return _page(upload, unapplied.put(request, upload), 0)


@CONTROLS.button("import-page")
def page(request: Request, ticket: int, number: int) -> Message:
    """Another page of the preview."""
    return _page(unapplied.get(request, Waiting, ticket), ticket, number)


@CONTROLS.button("import")
def apply(request: Request, ticket: int) -> Message:
    """Do what the preview said, or preview it again if the sheets have changed meanwhile."""
    request.require_gm(tr("Only a GM may import sheets."))
    upload = unapplied.get(request, Waiting, ticket)
    plan = reading.plan(request, upload.spreadsheet, upload.system)
    if _told(request, upload.spreadsheet, plan) != upload.preview:
        note = preview(request, upload.spreadsheet, upload.system)
        return replace(note, caption=Line(text=tr("⚠️ Some sheets have changed since. Look again.")))
    changed = [new for _, new in plan.changed]
    saved = journal.edit(request, tr("Sheets imported"), sheets.with_copies(request, changed))
    unapplied.drop(request, Waiting)
    undo = f"/undo action:{saved.label}"
    return Message(
        [Line(tr("Imported:"), _tally(plan)), Line(text=tr("To take it back:"), code=undo)]
    )


@CONTROLS.button("import-cancel")
def cancel(request: Request) -> Message:
    """Forget the upload."""
    unapplied.drop(request, Waiting)
    return say(tr("Nothing was imported."))


def _page(upload: Waiting, ticket: int, number: int) -> Message:
    buttons = [
        Button(tr("Import"), "import", (ticket,), "success"),
        Button(tr("Cancel"), "import-cancel"),
    ]
    return paged(
        tr("Ready to import"), upload.preview, "import-page", ticket, number, extra=buttons
    )


def _tally(plan: Plan) -> str:
    new = sum(old is None for old, _ in plan.changed)
    same = len(plan.pairs) - len(plan.changed)
    return tr(
        "{new} new, {count} changed, {same} unchanged",
        new=new,
        count=len(plan.changed) - new,
        same=same,
    )


def _told(request: Request, spreadsheet: Spreadsheet, plan: Plan) -> tuple[Line, ...]:
    stats = [
        it if fold(it.strip('"')) == fold(stat) else tr("{it} as {stat}", it=it, stat=stat)
        for it, stat in plan.read_as.items()
    ]
    npcs = sum(old is None and new.owner is None for old, new in plan.changed)
    remarks = (
        tr("Read from {source}", source=spreadsheet.source),
        stats and tr("stats: {names}", names=listing(stats, most=30)),
        plan.notes and tr("notes: {names}", names=listing(list(plan.notes))),
        plan.unknown_players and tr("I know players by their user ids, not by name"),
        npcs
        and tr_n(
            "{n} new NPC, whom /sheet give can hand to a player",
            "{n} new NPCs, whom /sheet give can hand to players",
            npcs,
        ),
    )
    lines = [Line(_tally(plan), small=dots(*remarks))]
    around = things.by_ids(request, {it for _, new in plan.changed for it in new.refers()})
    for old, new in plan.changed:
        stated = ", ".join(
            f"{term(stat)} {value}" for stat, value in (new.entries() | new.extras()).items()
        )
        told = in_words(old, new, around) if old else tr("new, for {game}", game=tr(new.GAME))
        lines.append(Line(new.name, told, "" if old else stated, gap=len(lines) == 1))
    return tuple(lines)
