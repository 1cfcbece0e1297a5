"""Roll… and My sheet: finding whose they are, or making a character first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from bot.core import lookup, pickers, sheet_page, sheet_permissions, sheets
from bot.core.actions import newcomers
from bot.core.actions.newcomers import NO_SHEET
from bot.core.controls import Controls, handler, turning
from bot.core.verbs import MY_ROLLS, MY_SHEET, ROLL_PICKER, WHOSE_ROLLS
from bot.model.reply import Button, Control, Form, Message, Reply
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import names, things
from bot.store.request import Request
from rules.language import tr

CONTROLS = Controls()

_SHEET, _ROLLS = 0, 1
"""What was pressed for. A control carries one as its number `then`."""


@CONTROLS.button(MY_ROLLS)
def my_rolls(request: Request) -> Reply:
    """The presser's macros and stats."""
    return _mine(request, _ROLLS)


@CONTROLS.button(MY_SHEET)
def my_sheet(request: Request) -> Reply:
    """The presser's sheet."""
    return _mine(request, _SHEET)


@CONTROLS.button(WHOSE_ROLLS)
def whose_rolls(request: Request) -> Message:
    """Choose another character to roll for."""
    return whose(request, _ROLLS)


@CONTROLS.button("play-whose")
def whose(request: Request, then: int, page: int = 0) -> Message:
    """The presser's characters, and for a GM everyone else's and the NPCs."""
    choices = {sheet.id: sheet.name for sheet in things.owned(request, Sheet, request.caller.user)}
    if request.gm:
        listed = sorted(names.sheets(request), key=lambda sheet: bool(sheet.owner))
        choices |= {sheet.id: sheet.name for sheet in listed}

    def button(sheet_id: int, name: str) -> Button:
        return take_up.button(name, then, sheet_id, style="primary")

    shown = pickers.page(list(choices.items()), page, take_up_picked, (then,), button=button)
    others: list[Control] = [new_form.button(tr("New character…"), then)]
    if request.gm and then == _ROLLS:
        others.append(ROLL_PICKER.button(tr("No character"), NO_SHEET))
    controls = [*shown.buttons, *others, *shown.menus]
    message = Message([Line(text=tr("Which character?"))], controls=controls)
    return turning(message, shown.more, whose, then, page)


@CONTROLS.menu("play-as")
def take_up_picked(request: Request, values: Sequence[int], then: int, _: int) -> Reply:
    """The same as `take_up`, for a character that had no room for a button."""
    return take_up(request, then, values[0])


@CONTROLS.button("play-as")
def take_up(request: Request, then: int, sheet_id: int) -> Reply:
    """Go on with a character. One of the presser's own becomes their active one."""
    sheet = sheet_permissions.readable(request, lookup.by_id(request, Sheet, sheet_id))
    if sheet.owner == request.caller.user:
        sheets.use(request, sheet)
    return _go_on(request, then, sheet)


@CONTROLS.button("play-new")
def new_form(request: Request, then: int) -> Form:
    """Ask for a name, and for the game's stats: all of them if they are few."""
    layout = sheets.campaign_layout(request)
    stats = newcomers.usual_stats(layout)
    if layout.game and layout.game.health:
        stats.append(layout.game.health)
    form = newcomers.form(request, newcomers.Stats(stats), NO_SHEET, new, (then,))
    return form.updated(title=tr("Make a character"))


@CONTROLS.form("play-new")
def new(request: Request, typed: Mapping[str, str], then: int) -> Reply:
    """Make the character, and do what was pressed for."""
    return _go_on(request, then, newcomers.saved(request, newcomers.Stats(), NO_SHEET, typed))


def _mine(request: Request, then: int) -> Reply:
    """A character of the campaign's game comes first, as it does on joining a card."""
    system, user = sheets.system_of(request, None), request.caller.user
    owned = things.owned(request, Sheet, user)
    if of_game := [sheet for sheet in owned if isinstance(sheet, system)]:
        return _go_on(request, then, of_game[0])
    if owned:
        return _of_another_game(request, then, owned[0])
    # A GM seldom wants a character, who would then be one of `everyone`.
    return whose(request, then) if request.gm else new_form(request, then)


def _of_another_game(request: Request, then: int, sheet: Sheet) -> Message:
    """After a change of game the old sheet still plays, and says how to make a new one."""
    told = tr(
        "{name} is from another game. For {game}, press Another character….",
        name=sheet.name,
        game=sheets.campaign_layout(request).title,
    )
    return replace(_go_on(request, then, sheet), caption=Line(small=told))


def _go_on(request: Request, then: int, sheet: Sheet) -> Message:
    if then == _ROLLS:
        return cast("Message", handler(request, "button", ROLL_PICKER.id)(request, sheet.id))
    page = sheet_page.show(request, sheet.id)
    another = whose.button(tr("Another character…"), then)
    return replace(page, controls=[*page.controls, another])
