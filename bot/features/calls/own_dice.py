"""An open card on which players roll for themselves: once each, and the dice stand."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from pydantic import Field

from bot.core.actions import changes, confirming, finishing
from bot.core.actions.kind import World
from bot.core.actions.roster import Roster, left_out
from bot.features.calls.model import OwnRoll
from bot.model.action import Action, Deadline
from bot.model.base import Id, Snowflake
from bot.model.party import Seat
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

PATIENCE = 600
"""How many seconds a card waits for a form, since Discord does not say when one is abandoned."""


class Newcomer(NamedTuple):
    """A player who has the form for a new character open, and when the card stops waiting."""

    user: Snowflake
    name: str
    until: Id


class OwnDice(Roster):
    """Members who roll before the card is confirmed.

    Attributes:
        own: What each member has rolled so far. It stays even if a GM removes them.
        awaited: The newcomers for whom the card waits.
    """

    PLAYERS_ROLL = True

    own: dict[Id, OwnRoll] = Field(default_factory=dict)
    awaited: tuple[Newcomer, ...] = ()

    def afresh(self) -> Self:
        """The setup before anyone has pressed anything."""
        return self.updated(own={}, awaited=())

    def corrected(self) -> Self:
        own = {sheet: roll.updated(faces=None) for sheet, roll in self.own.items()}
        return self.updated(own=own, awaited=())

    def locked(self) -> bool:
        return bool(self.own)

    def has_rolled(self, sheet: int) -> bool:
        return sheet in self.own

    def taking_part(self, world: World) -> list[tuple[Seat, Sheet]]:
        """Who counts. Whoever has rolled does, whatever has become of their sheet since."""
        seated = [(seat, world.get(Sheet, seat.sheet, even_gone=True)) for seat in self.members]
        return [(seat, sheet) for seat, sheet in seated if self._counts(sheet)]

    def remarks(self, world: World) -> Iterator[Line]:
        return left_out(world, (sheet for sheet in self.seated if sheet not in self.own))

    def done(self, world: World) -> set[int]:
        waiting = {sheet.owner for _, sheet in self.taking_part(world) if sheet.id not in self.own}
        return set(self.players(world)) - waiting

    def characters(self, request: Request, player: int | None) -> list[Sheet]:
        """Those of a player's characters who count, or who have rolled and been removed."""
        known = _sheets(request, [*self.own, *self.seated])
        return [sheet for sheet in known if sheet.owner == player and self._counts(sheet)]

    def admit(self, request: Request, seats: Iterable[Seat]) -> None:
        """One roll for each player, unless a GM seats another character."""
        arriving = _sheets(request, (seat.sheet for seat in seats if seat.sheet not in self.own))
        there = _sheets(request, [*self.own, *self.seated])
        first = {sheet.owner: sheet for sheet in there if self._counts(sheet)}
        for sheet in arriving:
            other = first.setdefault(sheet.owner, sheet)
            if sheet.owner and other.id != sheet.id and not request.gm:
                raise one_each(other)

    def permit(self, request: Request) -> None:
        self.updated(members=()).admit(request, (seat for seat in self.members if not seat.by_gm))

    def replaced_by(self, request: Request, sheet: Sheet) -> list[int]:
        return [] if request.gm else [other.id for other in self.characters(request, sheet.owner)]

    def await_form(self, request: Request, action: Action) -> None:
        caller, waiting = request.caller, self._still_awaited(request)
        if all(newcomer.user != caller.user for newcomer in waiting):
            waiting = (*waiting, Newcomer(caller.user, caller.name, request.now + PATIENCE))
        self.carry_on(request, action, self.updated(awaited=waiting))

    def carry_on(self, request: Request, action: Action, setup: Self) -> None:
        """Store what a player did. If it was the last roll, finish, or wait for the newcomers."""
        deadline = action.card.deadline
        if deadline and deadline.due.at in {newcomer.until for newcomer in self.awaited}:
            action = action.with_card(deadline=None)
        setup = setup.updated(awaited=setup._still_awaited(request))
        action = changes.refresh(request, action, setup)
        if action.card.awaited or not (setup.own and finishing.needs_no_gm(type(self), action)):
            return
        if not setup.awaited:
            confirming.settle(request, action.updated(at_once=True), setup, action.card.typed_faces)
        elif not action.card.deadline:
            # A deadline is stored, so the wait ends even across a restart.
            due = action.opened.updated(at=max(newcomer.until for newcomer in setup.awaited))
            named = tuple((newcomer.user, newcomer.name) for newcomer in setup.awaited)
            actions.put(
                request,
                action.with_card(
                    deadline=Deadline(due=due, rolls_as_of=action.revision), awaited=named
                ),
            )

    def _still_awaited(self, request: Request) -> tuple[Newcomer, ...]:
        return tuple(
            newcomer
            for newcomer in self.awaited
            if newcomer.until > request.now and not self.characters(request, newcomer.user)
        )

    def _counts(self, sheet: Sheet) -> bool:
        return sheet.id in self.own or not sheet.out


def one_each(first: Sheet) -> Refusal:
    """Why a player may not bring in a second character."""
    return Refusal(
        tr(
            "Each player rolls once, and {name} has that roll. Only a GM may seat another "
            "character of theirs.",
            name=first.name,
        )
    )


def _sheets(request: Request, ids: Iterable[int]) -> list[Sheet]:
    return [thing for thing in things.by_ids(request, ids).values() if isinstance(thing, Sheet)]
