"""Roll…: a character's macros and stats, under the panel and under their sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.cards.phrases import dots
from bot.core import dice, game_checks, lookup, pickers, sheet_page, sheets
from bot.core.actions import answers, newcomers, opening
from bot.core.actions.newcomers import NO_SHEET
from bot.core.actions.opening import Opening
from bot.core.actions.roster import require_roller
from bot.core.controls import Controls, turning
from bot.core.game_checks import GameCheck
from bot.core.verbs import ROLL_PICKER, WHOSE_ROLLS
from bot.features.rolls.actions import FreeRoll
from bot.features.rolls.controls import made_since, roll_named, typed_as
from bot.model.reply import (
    MOST_CHOICES,
    Button,
    Control,
    Form,
    FormField,
    Menu,
    Message,
    Reply,
    ShowCard,
    checksum,
    picked,
)
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.language import term, tr

CONTROLS = Controls()
_THE_REST = 0
"""In a sheet's menu, the value that leads to all that it has no room for."""


def on_sheet(request: Request, sheet: Sheet) -> list[Menu]:
    """A menu of its macros and its stats."""
    choices = _choices(request, sheet)
    if len(choices) > MOST_CHOICES:
        choices[MOST_CHOICES - 1 :] = [(_THE_REST, tr("More…"))]
    return [roll_on_sheet.menu(tr("Roll…"), (sheet.id,), choices)]


@CONTROLS.menu("roll-menu")
def roll_on_sheet(request: Request, values: Sequence[int], sheet_id: int) -> Reply:
    """Roll what was picked, and draw the sheet again so that it can be picked once more."""
    if _THE_REST in values:
        return offer(request, sheet_id)
    reply = roll(request, sheet_id, values[0], 0, pickers.next_action(request))
    if isinstance(reply, ShowCard):
        return replace(reply, note=sheet_page.show(request, sheet_id))
    return reply


@CONTROLS.button(ROLL_PICKER)
def offer(request: Request, sheet_id: int, edge: int = 0, page: int = 0) -> Message:
    """All that a character can roll. With no character, that is the campaign's macros."""
    sheet, since = _roller(request, sheet_id), pickers.next_action(request)

    def button(name: int, label: str) -> Button:
        return roll.button(label, sheet_id, name, edge, since, style="primary")

    numbers = (sheet_id, edge, since)
    shown = pickers.page(_choices(request, sheet), page, roll_picked, numbers, button=button)
    others: list[Control] = []
    game = _game(request, sheet)
    if (shown.buttons or shown.menus) and (not game or game.usage.most_edge):
        others += pickers.edge_buttons(offer, (sheet_id,), edge)
    others.append(dice_form.button(tr("Other dice…"), sheet_id))
    others.append(WHOSE_ROLLS.button(tr("Another character…")))
    told = dots(tr("What do you roll?"), tr(pickers.EDGES[edge]) if edge else "")
    controls = [*shown.buttons, *others, *shown.menus]
    message = Message([Line(sheet.name if sheet else "", told)], controls=controls)
    return turning(message, shown.more, offer, sheet_id, edge, page)


@CONTROLS.menu("roll-one")
def roll_picked(
    request: Request, values: Sequence[int], sheet_id: int, edge: int, since: int, _: int
) -> Reply:
    """The same as `roll`, for what had no room for a button."""
    return roll(request, sheet_id, values[0], edge, since)


@CONTROLS.button("roll-one")
def roll(request: Request, sheet_id: int, chosen: int, edge: int, since: int) -> Reply:
    """Roll a macro or a stat, or first ask for what a stat's check cannot do without."""
    sheet = _roller(request, sheet_id)
    name = picked([chosen], _rollable(request, sheet))
    if sheet and name not in dice.macros(request, sheet):
        game = _game(request, sheet)
        if sheet.owner == request.caller.user and sheet.lacks([name], things.rulings(request)):
            return stats_form(request, sheet_id, chosen, edge)
        if game and game.usage.needs_target:
            return target_form(request, sheet_id, chosen, edge)
    return _rolled(request, sheet, name, edge, since)


@CONTROLS.button("roll-stats")
def stats_form(request: Request, sheet_id: int, chosen: int, edge: int) -> Form:
    """Ask for what a sheet lacks to roll a stat."""
    name = picked([chosen], _rollable(request, _roller(request, sheet_id)))
    numbers = (sheet_id, chosen, edge)
    form = newcomers.form(request, newcomers.Stats([name]), sheet_id, roll_with_stats, numbers)
    return form.updated(title=term(name))


@CONTROLS.form("roll-stats")
def roll_with_stats(
    request: Request, typed: Mapping[str, str], sheet_id: int, chosen: int, edge: int
) -> Reply:
    """Complete the sheet, and roll."""
    sheet = newcomers.saved(request, newcomers.Stats(), sheet_id, typed)
    name, game = picked([chosen], _rollable(request, sheet)), _game(request, sheet)
    if game and game.usage.needs_target:
        # One form cannot open another.
        return offer(request, sheet_id, edge)
    return _rolled(request, sheet, name, edge, pickers.next_action(request))


@CONTROLS.button("roll-target")
def target_form(request: Request, sheet_id: int, chosen: int, edge: int) -> Form:
    """Ask for the target, in a game that has no usual one."""
    name = picked([chosen], _rollable(request, _roller(request, sheet_id)))
    hint = tr("The difficulty, as the GM gives it.")
    box = FormField(key="target", label=tr("Target"), hint=hint, required=True)
    return roll_at_target.form(term(name), (sheet_id, chosen, edge), [box])


@CONTROLS.form("roll-target")
def roll_at_target(
    request: Request, typed: Mapping[str, str], sheet_id: int, chosen: int, edge: int
) -> ShowCard:
    """Roll a stat against the target that was typed."""
    sheet = _roller(request, sheet_id)
    name = picked([chosen], _rollable(request, sheet))
    action = roll_named(request, sheet, name, edge, typed["target"])
    return ShowCard(action.number, offer(request, sheet_id))


@CONTROLS.button("roll-typed")
def dice_form(request: Request, sheet_id: int) -> Form:
    """Ask for any dice, as /roll does."""
    values = {"dice": "", "target": ""}
    return answers.option_form(tr("Roll"), roll_typed, (sheet_id,), FreeRoll, values)


@CONTROLS.form("roll-typed")
def roll_typed(request: Request, typed: Mapping[str, str], sheet_id: int) -> ShowCard:
    """Roll what was typed."""
    sheet = _roller(request, sheet_id)
    setup = FreeRoll(character=sheet.id if sheet else None).with_options(request, typed)
    action = opening.open_with(request, setup.completed(request, typed), Opening())
    return ShowCard(action.number, offer(request, sheet_id))


def _rolled(request: Request, sheet: Sheet | None, name: str, edge: int, since: int) -> ShowCard:
    """The roll, and the picker again, so that the next one is a single tap."""
    action = made_since(request, since, typed_as(name, edge), sheet)
    action = action or roll_named(request, sheet, name, edge)
    return ShowCard(action.number, offer(request, sheet.id if sheet else NO_SHEET))


def _roller(request: Request, sheet_id: int) -> Sheet | None:
    if sheet_id == NO_SHEET:
        return None
    sheet = lookup.by_id(request, Sheet, sheet_id)
    require_roller(request, sheet)
    return sheet


def _game(request: Request, sheet: Sheet | None) -> GameCheck | None:
    system = type(sheet) if sheet else sheets.system_of(request, None)
    return game_checks.of(system, things.rulings(request))


def _rollable(request: Request, sheet: Sheet | None) -> list[str]:
    stats = [name for name in sheet.entries() if name in sheet.stats] if sheet else []
    game = _game(request, sheet)
    if sheet and game and game.file:
        stats = game.file.rollable(stats)
    return list(dict.fromkeys([*dice.macros(request, sheet), *stats]))


def _choices(request: Request, sheet: Sheet | None) -> list[tuple[int, str]]:
    return [(checksum(name), term(name)) for name in _rollable(request, sheet)]
