"""Joining and leaving an open card, and adding and removing its members."""

from collections.abc import Sequence
from typing import TypeVar

from bot.cards.phrases import roll_call
from bot.core import lists, members
from bot.core.actions import changes, confirming, newcomers
from bot.core.actions.kind import setup_of
from bot.core.actions.roster import Roster
from bot.model.action import Action
from bot.model.naming import unquoted
from bot.model.party import Seat
from bot.model.sheet import Sheet
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr, tr_n
from rules.names import Names

R = TypeVar("R", bound=Roster)


def roster_of(request: Request, action: Action) -> Roster:
    """An action's setup, if it is one with members."""
    setup = setup_of(request, action)
    if not isinstance(setup, Roster):
        raise Refusal(
            tr("#{number} has no list of members. Adjust it under Manage.", number=action.number)
        )
    return setup


def joinable(request: Request, number: int) -> tuple[Action, Roster]:
    """An open action that anyone may join."""
    confirming.still_open(request, number)
    return of_form(request, number)


def of_form(request: Request, number: int) -> tuple[Action, Roster]:
    """The action that a form for joining belongs to. It may have closed since that was opened."""
    action = actions.get(request, number)
    if action.secret:
        request.require_gm(tr("Only a GM may change who is in a secret action."))
    return action, roster_of(request, action)


def lacks(request: Request, roster: Roster, sheet: Sheet) -> list[str]:
    """The stats to ask for before a sheet joins."""
    return newcomers.absent(request, sheet, roster.stats_used())


def join(request: Request, number: int, sheet: Sheet, instead_of: int = 0) -> None:
    """Seat one of the caller's characters, perhaps in place of another."""
    action, roster = joinable(request, number)
    changes.revise(request, action, *with_player(request, roster, sheet, instead_of))


def with_player(request: Request, roster: R, sheet: Sheet, instead_of: int = 0) -> tuple[R, str]:
    """A roster that one of the caller's characters has joined, and that change in words."""
    if sheet.owner != request.caller.user:
        raise Refusal(tr("{name} is not your character. Join with your own.", name=sheet.name))
    if sheet.out:
        raise Refusal(
            tr(
                "{name} is {out}. Choose another character with /sheet use.",
                name=sheet.name,
                out=sheet.out,
            )
        )
    making_way = {instead_of, *roster.replaced_by(request, sheet)} - {sheet.id}
    roster = roster.without(making_way.intersection(_free_to_leave(request, roster)))
    return _with_seats(request, roster, next(iter(roster.LISTS)), [Seat(sheet=sheet.id)])


def leave(request: Request, number: int) -> None:
    """Take the caller's characters off a card, except any who rolled or that a GM put there."""
    action, roster = joinable(request, number)
    if leaving := _free_to_leave(request, roster):
        return _unseat(request, action, roster, leaving)
    for sheet in things.by_ids(request, filter(roster.has_rolled, roster.seated)).values():
        if sheet.owner == request.caller.user:
            raise Refusal(tr("{name} has already rolled, and the dice stand.", name=sheet.name))
    if request.caller.user in action.players:
        raise Refusal(tr("Only a GM can take you off this card, as you did not join it. Ask one."))
    raise Refusal(tr("You have no character on this card. Press Join to take part."))


def add(request: Request, number: int, side: str, typed: str, picked: Sequence[Sheet] = ()) -> None:
    """Add members to one of a card's lists: those of a typed list, and any picked from a menu."""
    action = confirming.managed(request, number)
    roster = roster_of(request, action)
    chosen = [Seat(sheet=sheet.id, by_gm=request.gm) for sheet in picked]
    named = [*roster.seated, *_ids(chosen)]
    seats = [
        *members.seats(request.with_secrecy(action.secret), roster.SHEET, typed, named),
        *chosen,
    ]
    if any(sheet.private for sheet in things.by_ids(request, _ids(seats)).values()):
        request.require_gm(tr("Only a GM may add NPCs to an open card."))
    fuller, change = _with_seats(request, roster, side, seats)
    arrived = sorted(set(fuller.seated) - set(roster.seated))
    changes.revise(request, action, fuller.after_adding(request, side, arrived, typed), change)


def remove(request: Request, number: int, sheets: Sequence[int]) -> None:
    """Take any members off a card."""
    request.require_gm(tr("Only a GM may remove members."))
    action = confirming.still_open(request, number)
    roster = roster_of(request, action)
    seated = [sheet for sheet in sheets if sheet in roster.seated]
    if not seated:
        raise Refusal(tr("They are not on this card. Look at it again."))
    _unseat(request, action, roster, seated)


def remove_named(request: Request, number: int, typed: str) -> None:
    """Take members off a card by name. The name of a squad means all of it."""
    roster = roster_of(request, confirming.still_open(request, number))
    sheets = things.sheets(request, roster.seated)
    ids: dict[str, list[int]] = {}
    for sheet in sheets:
        for name in {sheet.name, sheet.squad or sheet.name}:
            ids.setdefault(name, []).append(sheet.id)
    seated = Names(tr("member"), ids, hint=tr("Press Details to see them all."))
    named = (seated.find(unquoted(entry)) for entry in dict.fromkeys(lists.entries(typed)))
    remove(request, number, list({sheet: None for name in named for sheet in ids[name]}))


def _free_to_leave(request: Request, roster: Roster) -> list[int]:
    mine = {sheet.id for sheet in things.owned(request, Sheet, request.caller.user)}
    bound = {seat.sheet for seat in roster.seats if seat.by_gm or roster.has_rolled(seat.sheet)}
    return [
        sheet for sheet in roster.seated if sheet in mine and (request.gm or sheet not in bound)
    ]


def seat(
    request: Request, action: Action, roster: Roster, side: str, seats: Sequence[Seat]
) -> None:
    """Add seats. A GM may give a member who is already there a formula of their own."""
    changes.revise(request, action, *_with_seats(request, roster, side, seats))


def _with_seats(request: Request, roster: R, side: str, seats: Sequence[Seat]) -> tuple[R, str]:
    there = {seat.sheet: seat for seat in getattr(roster, side)}
    seated = set(roster.seated)

    def is_new(seat: Seat) -> bool:
        new_formula = seat.sheet in there and bool(seat.formula) and request.gm
        return new_formula or seat.sheet not in seated

    fresh = {seat.sheet: seat for seat in seats if is_new(seat)}
    if not fresh:
        who = _names(request, _ids(seats))
        raise Refusal(
            tr("Already on this card: {who}.", who=who) if who else tr("There is nobody to add.")
        )
    roster.admit(request, fresh.values())
    roster = roster.updated(**{side: tuple((there | fresh).values())})
    members.within_limit(len(roster.seats))
    names = _names(request, list(fresh))
    return roster, tr_n("{names} joined", "{names} joined", len(fresh), names=names)


def _unseat(request: Request, action: Action, roster: Roster, sheets: Sequence[int]) -> None:
    change = tr_n("{names} left", "{names} left", len(sheets), names=_names(request, sheets))
    changes.revise(request, action, roster.without(sheets), change, strict=False)


def _names(request: Request, ids: Sequence[int]) -> str:
    sheets = things.sheets(request, ids)
    squads = {sheet.name: sheet.squad for sheet in sheets if sheet.squad}
    return roll_call([sheet.name for sheet in sheets], squads, most=3)


def _ids(seats: Sequence[Seat]) -> list[int]:
    return [seat.sheet for seat in seats]
