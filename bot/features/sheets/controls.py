"""A sheet's forms and pages."""

from collections.abc import Iterator, Mapping

from bot.core import forms, lookup, sheet_permissions, sheets
from bot.core.controls import Controls, show_to_all, turning
from bot.core.edits import told
from bot.features.sheets import cards
from bot.features.sheets.verbs import EDIT_SHEET, MAKE_NPC
from bot.model.reply import Button, Form, FormField, Message, Verb
from bot.model.sheet import Sheet
from bot.store import names, things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import term, tr, tr_n

CONTROLS = Controls()

_LONGEST_BOX = 4000
_LISTED = 10


def on_sheet(request: Request, sheet: Sheet) -> Iterator[Button]:
    """Edit…, and a button for any Skills that are named like the game's stats."""
    yield edit_form.button(tr("Edit…"), sheet.id)
    if sheet.misread:
        label = tr_n(
            "Count {skills} as {stats}",
            "Count {skills} as the stats {stats}",
            len(sheet.misread),
            skills=listing(list(sheet.misread)),
            stats=listing([term(stat) for stat in sheet.misread.values()]),
        )
        yield take_as_meant.button(label, sheet.id, style="primary")


@CONTROLS.page("sheets")
def listed(request: Request, page: int = 0) -> Message:
    """Every sheet's name and state, with each squad as one line."""
    found = names.sheets(request)
    if not found:
        raise Refusal(tr("There are no sheets here yet. {hint}", hint=tr(Sheet.HINT)))
    groups: dict[object, list[int]] = {}
    for each in found:
        groups.setdefault(each.squad or each.id, []).append(each.id)
    shown = list(groups.values())[page * _LISTED :]
    games = len({each.tag for each in found}) > 1
    lines = [
        cards.listed([lookup.by_id(request, Sheet, it) for it in ids], gm=request.gm, game=games)
        for ids in shown[:_LISTED]
    ]
    message = Message(lines, tr("Characters"), controls=[show_to_all(listed, 0)])
    return turning(message, len(shown) > _LISTED, listed, page)


@CONTROLS.button("new-sheet")
def new_form(request: Request, system: int, owner: int, name: str = "…") -> Form:
    """The form for a new sheet, with the game's stat names filled in. Owner 0 is for an NPC."""
    sheet = sheets.empty_sheet(request, sheets.by_code(request, system), name, owner or None)
    return _form(tr("New sheet for {game}", game=tr(sheet.GAME)), new, (system, owner), sheet, {})


@CONTROLS.form("new-sheet")
def new(request: Request, typed: Mapping[str, str], system: int, owner: int) -> Message:
    """Make the sheet that was typed."""
    empty = sheets.empty_sheet(
        request, sheets.by_code(request, system), typed["name"], owner or None
    )
    return create(request, empty, typed["stats"], typed["notes"].strip())


def create(request: Request, empty: Sheet, stats: str, notes: str = "") -> Message:
    """Fill in a blank sheet, and show it."""
    sheet = sheets.create(request, empty, stats, notes)
    return cards.created(sheet, gms_own=request.gm and sheet.owner == request.caller.user)


@CONTROLS.button("misread")
def take_as_meant(request: Request, sheet_id: int) -> Message:
    """Turn the Skills that have the French names of the game's stats into those stats."""
    new = old = lookup.by_id(request, Sheet, sheet_id)
    rulings = things.rulings(request)
    for own, meant in old.misread.items():
        new = new.with_stat(own, None, rulings).with_stat(meant, str(old.stats[own]), rulings)
    return told(sheets.save(request, tr("Stats set"), old, new))


@CONTROLS.button(MAKE_NPC)
def make_npc(request: Request, sheet_id: int) -> Message:
    """Take a new sheet from its player."""
    sheet = lookup.by_id(request, Sheet, sheet_id)
    return cards.created(sheets.give(request, sheet, None))


@CONTROLS.button(EDIT_SHEET)
def edit_form(request: Request, sheet_id: int, seal: int = 0) -> Form:
    """The form for a whole sheet."""
    sheet = lookup.by_id(request, Sheet, sheet_id)
    sheet_permissions.permit(request, sheet, sheet)
    stats = sheet.typed(things.rulings(request))
    return forms.sealed(_form(tr("Edit {name}", name=sheet.name), edit, (sheet.id,), sheet, stats))


@CONTROLS.form(EDIT_SHEET)
def edit(request: Request, typed: Mapping[str, str], sheet_id: int, seal: int) -> Message:
    """Replace a sheet with what was typed."""
    forms.require_unchanged(edit_form(request, sheet_id), seal)
    sheet = lookup.by_id(request, Sheet, sheet_id)
    return told(
        sheets.rewrite(request, sheet, typed["name"], typed["stats"], typed["notes"].strip())
    )


def _form(
    title: str, verb: Verb, numbers: tuple[int, ...], sheet: Sheet, typed: Mapping[str, str]
) -> Form:
    entries = {**dict.fromkeys(sheet.STATS, ""), **typed}
    stats = "\n".join(f"{term(stat)}: {value}" for stat, value in entries.items())
    if len(stats) > _LONGEST_BOX:
        raise Refusal(
            tr("{name} has more stats than a form can hold. Use /sheet set.", name=sheet.name)
        )
    hint = tr("One to a line; add your own, skip any. Like: {example}", example=tr(sheet.EXAMPLE))
    fields = (
        FormField(key="name", label=tr("Name"), value=sheet.name, required=True),
        FormField(key="stats", label=tr("Stats"), hint=hint, value=stats, long=True),
        FormField(
            key="notes",
            label=tr("Notes"),
            hint=tr("Anything you like"),
            value=sheet.notes,
            long=True,
        ),
    )
    return verb.form(title, numbers, fields)
