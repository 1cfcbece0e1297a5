"""Join and Leave: one tap for a player with a sheet, and one form for a player without."""

from collections.abc import Mapping, Sequence

from bot.core import lookup, sheets
from bot.core.actions import seating
from bot.core.actions.roster import Roster
from bot.core.controls import Controls
from bot.model.reply import Form, FormField, Menu, Reply, ShowCard, say
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import term, tr

CONTROLS = Controls()

_NEW = 0
"""In place of a sheet's id, for a player who has none."""


@CONTROLS.button("join")
def join(request: Request, number: int) -> Reply:
    """Join with the active character, and offer any others."""
    _, roster = seating.joinable(request, number)
    mine = things.owned(request, roster.SHEET, request.caller.user)
    if not mine:
        return stats_form(request, number, _NEW, 0)
    active = mine[0]
    others = [(it.id, it.name) for it in mine[1:] if it.id not in roster.seated]
    if active.id in roster.seated and others:
        menu = Menu(tr("Join with another…"), "join-as", (number, 0), others)
        return say(tr("{name} is already on this card.", name=active.name), menu)
    reply = _join(request, number, roster, active, 0)
    if others and isinstance(reply, ShowCard):
        menu = Menu(tr("Join as someone else…"), "join-as", (number, active.id), others)
        return ShowCard(number, say(tr("You have joined as {name}.", name=active.name), menu))
    return reply


@CONTROLS.menu("join-as")
def join_as(request: Request, values: Sequence[int], number: int, instead_of: int) -> Reply:
    """Join with the character that was picked."""
    _, roster = seating.joinable(request, number)
    sheet = lookup.by_id(request, roster.SHEET, values[0])
    reply = _join(request, number, roster, sheet, instead_of)
    return (
        ShowCard(number, say(tr("You have joined as {name}.", name=sheet.name)))
        if isinstance(reply, ShowCard)
        else reply
    )


@CONTROLS.button("join-stats")
def stats_form(request: Request, number: int, sheet_id: int, instead_of: int) -> Form:
    """Ask for just what this action needs of a sheet."""
    _, roster = seating.joinable(request, number)
    if sheet_id == _NEW:
        title, stats = tr("Make a character, and join"), list(dict.fromkeys(roster.stats_used()))
        game = _game(request, roster)
        hint = tr("For {game}. A GM chooses the game with /campaign set.", game=tr(game.GAME))
        hint *= roster.SHEET is Sheet
        fields = [
            FormField(key=":name", label=tr("Your character's name"), hint=hint, required=True)
        ]
    else:
        sheet = _own(request, roster, sheet_id)
        title, stats = tr("Add to {name}, and join", name=sheet.name), seating.lacks(roster, sheet)
        game, fields = type(sheet), []
    if not 0 < len(fields) + len(stats) <= 5:
        lines = "\n".join(f"{term(stat)}: " for stat in stats)
        fields.append(FormField(key=":stats", label=tr("Stats"), value=lines, long=True))
    else:
        fields += [_field(game, stat) for stat in stats]
    numbers = (number, sheet_id, instead_of)
    return Form(title=title, verb="join-stats", numbers=numbers, fields=tuple(fields))


@CONTROLS.form("join-stats")
def join_with_stats(
    request: Request, typed: Mapping[str, str], number: int, sheet_id: int, instead_of: int
) -> ShowCard:
    """Make or complete the sheet, and join."""
    _, roster = seating.joinable(request, number)
    boxes = [f'"{stat}": {value}' for stat, value in typed.items() if stat[0] != ":" and value]
    stats = "\n".join([*boxes, typed.get(":stats", "")])
    if sheet_id == _NEW:
        empty = sheets.empty_sheet(
            request, _game(request, roster), typed[":name"], request.caller.user
        )
        sheet = sheets.create(request, empty, stats)
    else:
        own = _own(request, roster, sheet_id)
        sheet = sheets.set_stats(request, [own], stats).things[0]
    seating.join(request, number, sheet, instead_of)
    return ShowCard(number)


@CONTROLS.button("leave")
def leave(request: Request, number: int) -> ShowCard:
    """Leave a card."""
    seating.leave(request, number)
    return ShowCard(number)


def _join(request: Request, number: int, roster: Roster, sheet: Sheet, instead_of: int) -> Reply:
    if sheet.id not in roster.seated and seating.lacks(roster, sheet):
        return stats_form(request, number, sheet.id, instead_of)
    seating.join(request, number, sheet, instead_of)
    return ShowCard(number)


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
