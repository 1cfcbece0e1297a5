"""The base of the kinds of action in which players roll for themselves before the ✅."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple, Self

from pydantic import Field

from bot.core.actions import newcomers
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.roster import Roster, left_out
from bot.core.actions.world import World
from bot.model.action import Action, State
from bot.model.base import Id, Snowflake
from bot.model.party import Seat
from bot.model.reply import Control, Verb, VerbId
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.dice import Chance, Dice, Key, Label, RandomDice, Roll, StandingDice
from rules.errors import Refusal
from rules.language import term, tr

ROLL = Verb(VerbId("call-roll"))
SHEET_FORM = Verb(VerbId("roll-new"))


class OwnRoll(NamedTuple):
    """Some of a member's own dice, under the key of the roll that they are for."""

    key: Key
    sides: int
    faces: tuple[int, ...]


class Newcomer(NamedTuple):
    """A player who has the form for a new character open, and when the card stops waiting."""

    user: Snowflake
    name: str
    until: Id


class OwnDice(Roster):
    """Members who press Roll: once each, and the dice stand.

    A kind gives `roll_member`, and `play` in the place of `resolve`. Its `preview` reads what is
    known so far from `standing()`. The button, the storing, typed dice and Correct are the core's.

    Attributes:
        FINISHES_ITSELF: The last player's roll finishes a card that a GM has vouched for.
        ONE_PRESS: Roll is for all of a player's characters on the card, and not one at a time.
        SHEET_FORM: What answers the form of a player who must first make or complete a sheet.
        own: The dice of each member who has rolled. They stay even if a GM removes the member.
            A correction may have None for them, and take all dice from what it corrects.
        awaited: The newcomers for whom the card waits.
    """

    FINISHES_ITSELF: ClassVar[bool] = False
    ONE_PRESS: ClassVar[bool] = False
    SHEET_FORM: ClassVar[Verb] = SHEET_FORM

    own: dict[Id, tuple[OwnRoll, ...] | None] = Field(default_factory=dict)
    awaited: tuple[Newcomer, ...] = ()

    @abstractmethod
    def roll_member(self, world: World, sheet: Sheet, dice: Dice) -> None:
        """Roll all of one member's dice, under the labels by which `play` will ask for them."""

    @abstractmethod
    def play(self, world: World, dice: Dice) -> Resolution:
        """Roll it all, as if nobody had. `dice` gives members' own faces where it has them."""

    def thrown(self, world: World, sheet: Sheet, chance: Chance) -> Self:
        """The setup once a member has pressed Roll."""
        dice = RandomDice(chance)
        self.roll_member(world, sheet, dice)
        return self.updated(own=self.own | {sheet.id: kept(dice.rolls)})

    @property
    def rollers(self) -> list[int]:
        """The characters who have a part on the card, in dice order."""
        return self.seated

    def has_dice_left(self, sheet: int) -> bool:
        """Whether Roll has anything to roll for one of them."""
        return sheet not in self.own

    def stats_of(self, sheet: int) -> Iterable[str]:
        """The stats that a character's dice read, or will once they have joined."""
        return self.stats_used()

    def needs_form(self, request: Request, sheet: Sheet) -> bool:
        """Whether Roll first asks for stats. Whoever joins by it is asked what Join would ask."""
        if sheet.id not in self.seated:
            return bool(newcomers.absent(request, sheet, self.stats_of(sheet.id)))
        if any(seat.formula for seat in self.seats if seat.sheet == sheet.id):
            return False
        return bool(sheet.lacks(self.stats_of(sheet.id), things.rulings(request)))

    def for_correcting(self) -> Self:
        """The setup that Correct opens."""
        return self.updated(own=dict.fromkeys(self.own), awaited=())

    def awaited_members(self, world: World) -> list[Sheet]:
        """Those whose dice the card waits for."""
        return [sheet for _, sheet in self.taking_part(world) if sheet.id not in self.own]

    @classmethod
    def finishes(cls, action: Action) -> str:
        """When an open card that a GM has vouched for finishes by itself, if it ever does."""
        return tr("Finishes by itself once every player has rolled") if cls.FINISHES_ITSELF else ""

    def resolve(self, world: World, dice: Dice) -> Resolution:
        return self.play(world, self.standing(dice) if self.own else dice)

    def standing(self, rest: Dice | None = None) -> Dice:
        """The members' own dice. Any other comes from `rest`, or else raises `Unrolled`."""
        return StandingDice(self.standing_rolls(), rest)

    def standing_rolls(self) -> list[Roll]:
        own = (roll for rolls in self.own.values() for roll in rolls or ())
        # A stored key is whole, so it all goes into the first label.
        return [Roll(Label("", *roll.key), Label(""), roll.sides, roll.faces) for roll in own]

    def afresh(self) -> Self:
        """The setup before anyone has pressed anything."""
        return self.updated(own={}, awaited=())

    def renewed(self, request: Request) -> Self:
        return self.afresh()

    def again(self, world: World) -> Self | None:
        again = super().again(world)
        return again and again.afresh()

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        if takes_rolls(action):
            yield ROLL.button(term("Roll"), action.number, style="primary")
        elif not action.secret:
            yield from super().buttons(action)

    @classmethod
    def under_manage(cls, action: Action) -> Iterator[Control]:
        """Roll joins too, so few need Join."""
        if takes_rolls(action) and not action.secret:
            yield from Roster.buttons(action)

    def has_rolled(self, sheet: int) -> bool:
        return sheet in self.own

    def counts(self, sheet: Sheet) -> bool:
        """Whether a member takes part. One who has rolled does, whatever has become of them."""
        return sheet.id in self.own or not sheet.out

    def taking_part(self, world: World) -> list[tuple[Seat, Sheet]]:
        """The members who count."""
        seated = [(seat, world.get(Sheet, seat.sheet, even_gone=True)) for seat in self.seats]
        return [(seat, sheet) for seat, sheet in seated if self.counts(sheet)]

    def lack_of_members(self, world: World) -> Iterator[str]:
        if self.blanks:  # Until it is set up, its card has Join.
            yield from super().lack_of_members(world)
        elif not any(self.counts(world.get(Sheet, key, even_gone=True)) for key in self.seated):
            yield tr("Nobody has joined yet. Press Roll on the card, or add members under Set up.")

    def remarks(self, world: World) -> Iterator[Line]:
        return left_out(world, (sheet for sheet in self.seated if sheet not in self.own))

    def characters(self, request: Request, player: int | None) -> list[Sheet]:
        """Those of a player's characters who count, or who have rolled and been removed."""
        known = things.sheets(request, [*self.own, *self.seated])
        return [sheet for sheet in known if sheet.owner == player and self.counts(sheet)]

    def admit(self, request: Request, seats: Iterable[Seat]) -> None:
        self._require_one_each(request, seats)

    def _require_one_each(self, request: Request, seats: Iterable[Seat]) -> None:
        """One roll for each player, unless a GM seats another character."""
        arriving = things.sheets(
            request, (seat.sheet for seat in seats if seat.sheet not in self.own)
        )
        there = things.sheets(request, [*self.own, *self.seated])
        first = {sheet.owner: sheet for sheet in there if self.counts(sheet)}
        for sheet in arriving:
            other = first.setdefault(sheet.owner, sheet)
            if sheet.owner and other.id != sheet.id and not request.gm:
                raise one_each(other)

    def permit(self, request: Request) -> None:
        volunteers = (seat for seat in self.members if not seat.by_gm)
        self.updated(members=())._require_one_each(request, volunteers)

    def replaced_by(self, request: Request, sheet: Sheet) -> list[int]:
        return [] if request.gm else [other.id for other in self.characters(request, sheet.owner)]


def kept(rolls: Iterable[Roll]) -> tuple[OwnRoll, ...]:
    """A member's dice, as they are stored."""
    return tuple(OwnRoll(roll.key, roll.sides, roll.faces) for roll in rolls)


def takes_rolls(action: Action) -> bool:
    """Whether it is open and set up, and no correction, whose dice are all rolled already."""
    return action.state is State.OPEN and not (action.correction or action.card.blank)


def done(setup: ActionKind, world: World) -> set[int]:
    """The players who have no dice left to roll, in a kind in which they roll."""
    if not isinstance(setup, OwnDice):
        return set()
    waiting = {sheet.owner for sheet in setup.awaited_members(world)}
    return set(setup.players(world)) - waiting


def anyone_has_rolled(setup: ActionKind) -> bool:
    """Whether play has begun on an open card."""
    return isinstance(setup, OwnDice) and bool(setup.own)


def for_correcting(setup: ActionKind) -> ActionKind:
    """The setup that Correct opens."""
    return setup.for_correcting() if isinstance(setup, OwnDice) else setup


def one_each(first: Sheet) -> Refusal:
    """Why a player may not bring in a second character."""
    return Refusal(
        tr(
            "Each player rolls once, and {name} has that roll. Only a GM may seat another "
            "character of theirs.",
            name=first.name,
        )
    )
