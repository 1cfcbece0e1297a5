"""Join and Leave: one tap for a player with a sheet, and one form for a player without."""

from collections.abc import Mapping, Sequence

from bot.core import lookup
from bot.core.actions import newcomers, rolling, seating
from bot.core.actions.newcomers import NO_SHEET
from bot.core.actions.roster import Roster
from bot.core.controls import Controls
from bot.core.verbs import JOIN, LEAVE
from bot.model.action import State
from bot.model.reply import Form, Reply, ShowCard, say
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button(JOIN)
def join(request: Request, number: int) -> Reply:
    """Join with the active character, and offer any others."""
    _, roster = seating.joinable(request, number)
    mine = things.owned(request, roster.SHEET, request.caller.user)
    if not mine:
        return stats_form(request, number, NO_SHEET, 0)
    active = mine[0]
    others = [(sheet.id, sheet.name) for sheet in mine[1:] if sheet.id not in roster.seated]
    if active.id in roster.seated and others:
        menu = join_as.menu(tr("Join with another…"), (number, 0), others)
        return say(tr("{name} is already on this card.", name=active.name), menu)
    reply = _join(request, number, roster, active, 0)
    if others and isinstance(reply, ShowCard):
        menu = join_as.menu(tr("Join as someone else…"), (number, active.id), others)
        return ShowCard(number, say(tr("You have joined as {name}.", name=active.name), menu))
    return reply


@CONTROLS.menu("join-as")
def join_as(request: Request, values: Sequence[int], number: int, instead_of: int) -> Reply:
    """Join with the character that was picked."""
    _, roster = seating.joinable(request, number)
    sheet = lookup.by_id(request, roster.SHEET, values[0])
    reply = _join(request, number, roster, sheet, instead_of)
    if not isinstance(reply, ShowCard):
        return reply
    return ShowCard(number, say(tr("You have joined as {name}.", name=sheet.name)))


@CONTROLS.button("join-stats")
def stats_form(request: Request, number: int, sheet_id: int, instead_of: int) -> Form:
    """Ask for just what this action needs of a sheet."""
    action, roster = seating.of_form(request, number)
    if action.state is State.OPEN:
        rolling.await_form(request, action, roster)
    return newcomers.form(
        request, roster, sheet_id, join_with_stats, (number, sheet_id, instead_of)
    )


@CONTROLS.form("join-stats")
def join_with_stats(
    request: Request, typed: Mapping[str, str], number: int, sheet_id: int, instead_of: int
) -> Reply:
    """Make or complete the sheet, and join if the card is still open."""
    action, roster = seating.of_form(request, number)
    sheet = newcomers.saved(request, roster, sheet_id, typed)
    if action.state is not State.OPEN:
        return newcomers.too_late(sheet, action)
    seating.join(request, number, sheet, instead_of)
    return ShowCard(number)


@CONTROLS.button(LEAVE)
def leave(request: Request, number: int) -> ShowCard:
    """Leave a card."""
    seating.leave(request, number)
    return ShowCard(number)


def _join(request: Request, number: int, roster: Roster, sheet: Sheet, instead_of: int) -> Reply:
    if sheet.id not in roster.seated and seating.lacks(request, roster, sheet):
        return stats_form(request, number, sheet.id, instead_of)
    seating.join(request, number, sheet, instead_of)
    return ShowCard(number)
