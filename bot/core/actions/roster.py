"""The base of the kinds of action that people join."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Self, TypeVar

from bot.cards.phrases import roll_call
from bot.core import members, prompts
from bot.core.actions.kind import ActionKind
from bot.core.actions.option import Option
from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.core.verbs import JOIN, LEAVE
from bot.model.action import Action, State
from bot.model.party import Seat
from bot.model.reply import Control
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.formula import Formula
from rules.language import marked, tr

S = TypeVar("S", bound=Sheet)

WHO = "Who takes part, like: Ann, @Bo, Sailor x12. Default: your active character; others can Join"


def member_list(label: str, about: str, system: type[Sheet]) -> Option:
    """A list of members. Nobody is seated twice."""

    def read(request: Request, setup: Roster, typed: str) -> tuple[Seat, ...]:
        return members.seats(request, system, typed, setup.seated) if typed else ()

    return Option(label, Prompt(about, prompts.members_of(system)), read, term=False)


def present(
    world: World, system: type[S], seats: Iterable[Seat], shared: str | None
) -> list[tuple[S, Formula | None]]:
    """The members who can take part, each with their own formula or else the shared one."""
    seats = list(seats)
    formulas = {
        text: Formula.of(text) for text in {shared, *(seat.formula for seat in seats)} if text
    }
    return [
        (sheet, formulas.get(seat.formula or shared or ""))
        for seat in seats
        if not (sheet := world.get(system, seat.sheet, even_gone=True)).out
    ]


def left_out(world: World, members: Iterable[int]) -> Iterator[Line]:
    """Name the members who cannot take part."""
    out: dict[str, list[str]] = {}
    for sheet in (world.get(Sheet, member, even_gone=True) for member in members):
        if sheet.out:
            out.setdefault(sheet.out, []).append(sheet.name)
    for why, names in out.items():
        who = roll_call(names, world.squads)
        yield Line(text=tr("Taking no part, being {why}: {names}", why=why, names=who), gap=True)


class Roster(ActionKind):
    """A kind of action that has members.

    Attributes:
        SHEET: The game's sheet.
        LISTS: The fields that hold members, each with its label under Manage. Join uses the first.
    """

    SHEET: ClassVar[type[Sheet]]
    LISTS: ClassVar[Mapping[str, str]] = {"members": marked("Add members")}

    members: tuple[Seat, ...] = ()

    @property
    def lists(self) -> Sequence[str]:
        """All the fields that hold members."""
        return list(self.LISTS)

    @property
    def seats(self) -> list[Seat]:
        return [seat for name in self.lists for seat in getattr(self, name)]

    @property
    def seated(self) -> list[int]:
        return [seat.sheet for seat in self.seats]

    def stats_used(self) -> Iterable[str]:
        """The stats that it reads from a member who has no formula of their own."""
        return ()

    @property
    def awaits_formula(self) -> bool:
        """Whether it may yet come to read any stat."""
        return bool(self.blanks)

    def has_rolled(self, sheet: int) -> bool:
        """Whether a member has rolled their own dice, and so cannot leave."""
        return False

    def admit(self, request: Request, seats: Iterable[Seat]) -> None:
        """Refuse members whom the caller may not add."""

    def after_adding(self, request: Request, side: str, added: Collection[int], typed: str) -> Self:
        """The setup once its opener or a GM has added members, perhaps from a `typed` list."""
        return self

    def replaced_by(self, request: Request, sheet: Sheet) -> Iterable[int]:
        """The members who make way when a player joins with this sheet, if they may leave."""
        return ()

    def without(self, sheets: Iterable[int]) -> Self:
        out = set(sheets)
        kept = {
            name: [seat for seat in getattr(self, name) if seat.sheet not in out]
            for name in self.lists
        }
        return self.updated(**{name: tuple(seats) for name, seats in kept.items()})

    def with_sheets(self, others: Mapping[int, int]) -> Self:
        def swapped(name: str) -> tuple[Seat, ...]:
            return tuple(
                seat.updated(sheet=others.get(seat.sheet, seat.sheet))
                for seat in getattr(self, name)
            )

        return super().with_sheets(others).updated(**{name: swapped(name) for name in self.lists})

    def things(self) -> Iterable[int | None]:
        return self.seated

    def missing(self, world: World) -> Iterator[str]:
        yield from super().missing(world)
        yield from self.lack_of_members(world)

    def lack_of_members(self, world: World) -> Iterator[str]:
        """How to join, if nobody takes part."""
        if not present(world, self.SHEET, self.members, None):
            yield tr("Nobody has joined yet. Press Join on the card, or add members under Set up.")

    def remarks(self, world: World) -> Iterator[Line]:
        return left_out(world, self.seated)

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        if action.state is State.OPEN:
            yield JOIN.button(tr("Join"), action.number, style="primary")
        if action.state is State.OPEN and action.players:
            yield LEAVE.button(tr("Leave"), action.number)

    def again(self, world: World) -> Self | None:
        return self.without(sheet for sheet in self.seated if world.things[sheet].gone)

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        """Seat the opener's active character, unless it already has a part such as leader."""
        members.within_limit(len(self.seats))
        setup = super().completed(request, typed)
        own = [] if typed.get("members") else things.owned(request, self.SHEET, request.caller.user)
        if own and not own[0].out and own[0].id not in self.things():
            return setup.updated(members=(Seat(sheet=own[0].id),))
        return setup


def require_roller(request: Request, sheet: Sheet) -> None:
    """Refuse to roll for someone else's character."""
    if sheet.owner != request.caller.user:
        request.require_gm(
            tr("Only a GM may roll for {name}, who is not your character.", name=sheet.name)
        )
