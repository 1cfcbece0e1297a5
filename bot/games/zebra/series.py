"""A battle or a contest as it is stored: one thing, which only its rounds change."""

from pydantic import Field

from bot.games.zebra.model import Arms
from bot.model.base import FormulaText, Frozen, Id, Number
from bot.model.party import Seat
from bot.model.thing import Thing
from rules.zebra.targets import Move


class Opposition(Frozen):
    """Two sides, each with its formula."""

    members: tuple[Seat, ...] = ()
    opponents: tuple[Seat, ...] = ()
    mastery: FormulaText | None = None
    opponent_mastery: FormulaText | None = None


class ContestState(Opposition):
    """What lasts of a contest from round to round."""

    direct: bool = False
    first_to: Number | None = None
    wins: tuple[Id, Id] = (0, 0)


class Aim(Frozen):
    """A fighter's target.

    Attributes:
        shot: It was taken to be shot at, and so may be out of an Attack's reach.
        chosen: Someone picked it for this round, and not the rules.
    """

    enemy: Id
    shot: bool = False
    chosen: bool = False


class BattleState(Opposition):
    """What lasts of a battle. The fallen stay listed, so that healing brings them back.

    Attributes:
        names: What each side is called, if it was given a name.
        weapon: What someone of the first side who has no weapon fights with.
        moves: Each fighter's move. For whoever has none, that depends on their weapon.
        fled: Those who have fled, as keys, so that each is an effect of its own.
    """

    third: tuple[Seat, ...] = ()
    fourth: tuple[Seat, ...] = ()
    names: dict[int, str] = Field(default_factory=dict)
    weapon: Arms | None = None
    opponent_weapon: Arms | None = None
    moves: dict[Id, Move] = Field(default_factory=dict)
    bonuses: dict[Id, Number] = Field(default_factory=dict)
    targets: dict[Id, Aim] = Field(default_factory=dict)
    fled: dict[Id, bool] = Field(default_factory=dict)

    def side_ids(self) -> list[list[int]]:
        """Everyone on each side, whether or not they can fight."""
        sides = (self.members, self.opponents, self.third, self.fourth)
        return [[seat.sheet for seat in side] for side in sides]


class Series(Thing):
    """A `battle` or a `contest`, as its latest standing round left it.

    Attributes:
        played: How many rounds stand.
        last: The number of the latest one's action. As every round changes it, none is undone
            before a later one, and a round that is replayed can tell if it follows another now.
    """

    TAG = "zebra.series"
    FAMILY = "series of rounds"
    MOST = 10**6

    played: Id = 1
    last: Id = 0
    over: bool = False
    battle: BattleState | None = None
    contest: ContestState | None = None
