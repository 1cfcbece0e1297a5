"""A sheet's forms and pages."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.cards.sheets import player
from bot.core import forms, lookup, sheet_permissions, sheets
from bot.core.controls import Controls, show_to_all, turning
from bot.core.edits import told
from bot.features.sheets import cards, form
from bot.features.sheets.verbs import EDIT_SHEET, MAKE_NPC
from bot.model.reply import Button, Form, Message
from bot.model.sheet import Sheet
from bot.store import names, things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import term, tr, tr_n

CONTROLS = Controls()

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
        cards.listed(
            [lookup.by_id(request, Sheet, key) for key in ids],
            things.rulings(request),
            gm=request.gm,
            game=games,
        )
        for ids in shown[:_LISTED]
    ]
    message = Message(lines, tr("Characters"), controls=[show_to_all(listed, 0)])
    return turning(message, len(shown) > _LISTED, listed, page)


@CONTROLS.button("new-sheet")
def new_form(request: Request, system: int, owner: int, name: str = "…") -> Form:
    """The form for a new sheet, with the game's stat names filled in. Owner 0 is for an NPC."""
    sheet = sheets.empty_sheet(request, sheets.by_code(request, system), name, owner or None)
    rulings = things.rulings(request)
    title = tr("New sheet for {game}", game=sheet.layout(rulings).title)
    return form.of(title, new, (system, owner), sheet, rulings)


@CONTROLS.form("new-sheet")
def new(request: Request, typed: Mapping[str, str], system: int, owner: int) -> Message:
    """Make the sheet that was typed."""
    empty = sheets.empty_sheet(
        request, sheets.by_code(request, system), typed["name"], owner or None
    )
    return create(request, empty, form.stats_in(typed), typed["notes"].strip())


def create(request: Request, empty: Sheet, stats: str, notes: str = "") -> Message:
    """Fill in a blank sheet, and show it."""
    sheet = sheets.create(request, empty, stats, notes)
    layout = sheet.layout(things.rulings(request))
    if sheet.owner not in {None, request.caller.user}:
        # Its player must hear of it, since they roll with it from now on.
        return replace(cards.created(sheet, layout), caption=player(sheet), public=True)
    return cards.created(sheet, layout, gms_own=request.gm and sheet.owner == request.caller.user)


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
    return cards.created(sheets.give(request, sheet, None), sheet.layout(things.rulings(request)))


@CONTROLS.button(EDIT_SHEET)
def edit_form(request: Request, sheet_id: int, seal: int = 0) -> Form:
    """The form for a whole sheet."""
    sheet = lookup.by_id(request, Sheet, sheet_id)
    sheet_permissions.permit(request, sheet, sheet)
    title = tr("Edit {name}", name=sheet.name)
    return forms.sealed(form.of(title, edit, (sheet.id,), sheet, things.rulings(request)))


@CONTROLS.form(EDIT_SHEET)
def edit(request: Request, typed: Mapping[str, str], sheet_id: int, seal: int) -> Message:
    """Replace a sheet with what was typed."""
    forms.require_unchanged(edit_form(request, sheet_id), seal)
    sheet = lookup.by_id(request, Sheet, sheet_id)
    return told(
        sheets.rewrite(request, sheet, typed["name"], form.stats_in(typed), typed["notes"].strip())
    )
