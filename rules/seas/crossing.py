"""Crossing one zone."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice, Die, Label
from rules.errors import Refusal
from rules.language import marked, tr
from rules.numbers import within

D10 = Die(10, lowest=0)
THE_FLEET = Label(marked("the fleet"), "the fleet")
BASE_DICE = 3
MOST_PERIL = 30
BEST_SKILL = 9
"""A 0 is never a Success, so no skill is better than this."""


class Zeroes(StrEnum):
    """What Zeroes do in Cases 1 and 2: add dice, as written, or lower the skill."""

    HELP = "help"
    HURT = "hurt"


class Stragglers(StrEnum):
    """How Case 1 picks the ships that are left over."""

    LOT = "lot"
    ORDER = "order"


class Case(StrEnum):
    """How a crossing went."""

    CALM = "calm"
    SCATTERED = "scattered"
    TURNED_BACK = "turned back"


@dataclass(frozen=True, slots=True)
class Rulings:
    """The house rulings of a crossing."""

    zeroes: Zeroes = Zeroes.HELP
    stragglers: Stragglers = Stragglers.LOT

    def extra_dice(self, zeroes: int) -> int:
        """The dice that Zeroes add in either Case."""
        return zeroes if self.zeroes is Zeroes.HELP else 0

    def tested(self, skill: int, zeroes: int) -> int:
        """The skill tested in either Case, which is also the number of faces that succeed."""
        skill = effective(skill)
        return skill if self.zeroes is Zeroes.HELP else min(skill, max(1, skill - zeroes))


@dataclass(frozen=True, slots=True)
class Zone:
    """A stretch of sea. Its Peril `rating` is a number of extra dice."""

    name: str
    rating: int
    days: int = 0

    def __post_init__(self) -> None:
        within(self.rating, tr("A Peril rating"), 0, MOST_PERIL)
        within(self.days, tr("The days that a zone takes"), 0)


@dataclass(frozen=True, slots=True)
class Ship:
    """A ship, with its Captain's skill."""

    name: str
    skill: int


@dataclass(frozen=True, slots=True)
class Fleet:
    """The Admiral's skill, and the ships in order of sail. The first is the flagship."""

    admiral: int
    ships: tuple[Ship, ...]

    def __post_init__(self) -> None:
        if not self.ships:
            raise Refusal(tr("A fleet needs at least one ship afloat. Add one with /fleet add."))


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice rolled against a skill."""

    faces: tuple[int, ...]
    skill: int

    @property
    def successes(self) -> int:
        return len([face for face in self.faces if 0 < face <= self.skill])


@dataclass(frozen=True, slots=True)
class Alone:
    """One ship in Case 2. It is Lost if it has no `delay`."""

    ship: Ship
    pool: Pool
    delay: int | None


@dataclass(frozen=True, slots=True)
class Crossing:
    """One zone, crossed or not. `regrouping` is Case 1's pool."""

    zone: Zone
    base: Pool
    fate: int
    peril: tuple[int, ...]
    zeroes: int
    case: Case
    regrouping: Pool | None
    alone: tuple[Alone, ...]


def effective(skill: int) -> int:
    """How many of a die's ten faces are a Success."""
    return max(0, min(skill, BEST_SKILL))


def case_of(successes: int, zeroes: int) -> Case:
    """Read the first roll."""
    if not successes:
        return Case.TURNED_BACK
    return Case.CALM if zeroes <= successes else Case.SCATTERED


def cross(fleet: Fleet, zone: Zone, rulings: Rulings, dice: Dice, leg: str = "") -> Crossing:
    """Roll for one zone. `leg` names it in each roll's purpose, if its name is not enough."""
    where = leg or zone.name
    base = Pool(
        dice.pool(
            D10,
            BASE_DICE,
            THE_FLEET,
            Label(tr("Base dice in {where}", where=where), "Base dice in", where),
        ),
        fleet.admiral,
    )
    fate = dice.roll(
        D10, THE_FLEET, Label(tr("Fate die in {where}", where=where), "Fate die in", where)
    )
    peril = dice.pool(
        D10,
        zone.rating,
        THE_FLEET,
        Label(tr("Peril dice in {where}", where=where), "Peril dice in", where),
    )
    zeroes = (*base.faces, fate, *peril).count(0)
    case = case_of(base.successes, zeroes)

    regrouping = None
    adrift = fleet.ships if case is Case.TURNED_BACK else ()
    if case is Case.SCATTERED:
        size = len(fleet.ships) + rulings.extra_dice(zeroes)
        faces = dice.pool(
            D10,
            size,
            THE_FLEET,
            Label(tr("Case 1 dice in {where}", where=where), "Case 1 dice in", where),
        )
        regrouping = Pool(faces, rulings.tested(fleet.admiral, zeroes))
        adrift = _stragglers(fleet.ships[1:], regrouping.successes, rulings, dice, where)
    alone = tuple(_alone(ship, zeroes, rulings, dice, where) for ship in adrift)
    return Crossing(zone, base, fate, peril, zeroes, case, regrouping, alone)


def _stragglers(
    ships: Sequence[Ship], safe: int, rulings: Rulings, dice: Dice, where: str
) -> tuple[Ship, ...]:
    if rulings.stragglers is Stragglers.ORDER or not 0 < safe < len(ships):
        return tuple(ships[safe:])
    names = [ship.name for ship in ships]
    drawn = set(
        dice.draw(
            names,
            len(ships) - safe,
            Label(tr("Stragglers in {where}", where=where), "Stragglers in", where),
        )
    )
    return tuple(ship for ship in ships if ship.name in drawn)


def _alone(ship: Ship, zeroes: int, rulings: Rulings, dice: Dice, where: str) -> Alone:
    faces = dice.pool(
        D10,
        1 + rulings.extra_dice(zeroes),
        ship.name,
        Label(tr("Case 2 dice in {where}", where=where), "Case 2 dice in", where),
    )
    pool = Pool(faces, rulings.tested(ship.skill, zeroes))
    if not pool.successes:
        return Alone(ship, pool, None)
    purpose = Label(tr("delay die in {where}", where=where), "delay die in", where)
    face = dice.roll(D10, ship.name, purpose) or 10
    return Alone(ship, pool, (face + 1) // 2)
