"""The short form for a player who has no sheet, or lacks a stat, and the sheet that it makes."""

from collections.abc import Mapping, Sequence

from bot.core import lookup, sheets
from bot.core.actions import seating
from bot.core.actions.roster import Roster
from bot.model.action import Action
from bot.model.reply import Form, FormField, Message, Verb, say
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import term, tr

NO_SHEET = 0
"""In place of a sheet's id, for a player who has none."""

_MOST_FIELDS = 5


def form(
    request: Request,
    roster: Roster,
    sheet_id: int,
    verb: Verb,
    numbers: tuple[int, ...],
    more: Sequence[FormField] = (),
) -> Form:
    """Ask for just what an action needs of a sheet. The keys of any `more` begin with a colon."""
    if sheet_id == NO_SHEET:
        title, stats = tr("Make a character, and join"), list(dict.fromkeys(roster.stats_used()))
        game, hint = _game(request, roster), ""
        if roster.SHEET is Sheet:
            hint = tr("For {game}. A GM chooses the game with /campaign set.", game=tr(game.GAME))
        fields = [
            FormField(key=":name", label=tr("Your character's name"), hint=hint, required=True)
        ]
    else:
        sheet = _own(request, roster, sheet_id)
        title, stats = tr("Add to {name}, and join", name=sheet.name), seating.lacks(roster, sheet)
        game, fields = type(sheet), []
    if 0 < len(fields) + len(stats) <= _MOST_FIELDS - len(more):
        fields += [_field(game, stat) for stat in stats]
    else:
        lines = "\n".join(f"{term(stat)}: " for stat in stats)
        fields.append(FormField(key=":stats", label=tr("Stats"), value=lines, long=True))
    return verb.form(title, numbers, (*fields, *more))


def saved(request: Request, roster: Roster, sheet_id: int, typed: Mapping[str, str]) -> Sheet:
    """Make or complete the sheet from what was typed in the form."""
    boxes = [f'"{stat}": {value}' for stat, value in typed.items() if stat[0] != ":" and value]
    stats = "\n".join([*boxes, typed.get(":stats", "")])
    if sheet_id != NO_SHEET:
        return sheets.set_stats(request, [_own(request, roster, sheet_id)], stats).things[0]
    empty = sheets.empty_sheet(request, _game(request, roster), typed[":name"], request.caller.user)
    return sheets.create(request, empty, stats)


def too_late(sheet: Sheet, action: Action) -> Message:
    """Tell someone that what they typed is kept, though the card closed while they typed it."""
    return say(
        tr(
            "{name}'s sheet is saved, but #{number} was over before you sent it.",
            name=sheet.name,
            number=action.number,
        )
    )


def _game(request: Request, roster: Roster) -> type[Sheet]:
    return sheets.system_of(request, None) if roster.SHEET is Sheet else roster.SHEET


def _own(request: Request, roster: Roster, sheet_id: int) -> Sheet:
    sheet = lookup.by_id(request, roster.SHEET, sheet_id)
    if sheet.owner != request.caller.user:
        raise Refusal(tr("{name} is not your character. Press Join again.", name=sheet.name))
    return sheet


def _field(system: type[Sheet], stat: str) -> FormField:
    required = stat in system.REQUIRED
    low, high = system.limits(stat)
    hint = tr("From {low} to {high}.", low=low, high=high) if high < 100 else tr("A whole number.")
    optional = "" if required else tr("Leave it empty if you have none.")
    return FormField(
        key=stat, label=term(stat), hint=f"{hint} {optional}".strip(), required=required
    )
