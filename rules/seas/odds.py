"""The odds of a crossing and of a voyage.

Chances are counted as whole numbers of ways out of a power of ten, and become fractions last.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from math import comb, lcm, log1p, prod

from rules.dice import Chance
from rules.odds import EXACT_UP_TO, Estimate
from rules.seas.crossing import (
    BASE_DICE,
    D10,
    Case,
    Fleet,
    Rulings,
    Stragglers,
    Zone,
    case_of,
    effective,
)

WORK_BUDGET = 60_000
"""About how many ships a simulation may take through a zone: some milliseconds' worth."""


@dataclass(frozen=True, slots=True)
class CrossingOdds:
    """Exact odds. `lost` is the average number Lost; `none_lost` is None for a large fleet."""

    calm: Fraction
    turns_back: Fraction
    lost: Fraction
    none_lost: Fraction | None


@dataclass(frozen=True, slots=True)
class VoyageOdds:
    """`lost` is simulated over more than one zone, and `none_lost` is then None."""

    calm: Fraction
    turns_back: Fraction
    lost: Estimate
    none_lost: Fraction | None = None


@lru_cache(maxsize=1024)
def case_odds(admiral: int, rating: int, case: Case) -> Fraction:
    """The exact chance that a crossing goes one way."""
    return sum(_first_roll(effective(admiral), rating)[case].values(), Fraction())


def lost_alone(skill: int, zeroes: int, rulings: Rulings) -> Fraction:
    """The exact chance that a ship in Case 2 is Lost."""
    return Fraction(_sinking(skill, zeroes, rulings), D10.sides ** (1 + rulings.extra_dice(zeroes)))


def crossing_odds(fleet: Fleet, zone: Zone, rulings: Rulings) -> CrossingOdds:
    """The exact odds of one zone."""
    first = _first_roll(effective(fleet.admiral), zone.rating)
    skills = [ship.skill for ship in fleet.ships]
    small = len(skills) <= EXACT_UP_TO
    calm = none_lost = case_odds(fleet.admiral, zone.rating, Case.CALM)
    lost = Fraction()
    for zeroes in first[Case.SCATTERED].keys() | first[Case.TURNED_BACK].keys():
        ways = D10.sides ** (1 + rulings.extra_dice(zeroes))
        by_skill = {skill: _sinking(skill, zeroes, rulings) for skill in set(skills)}
        sinks = [by_skill[skill] for skill in skills]
        if chance := first[Case.TURNED_BACK].get(zeroes):
            lost += chance * Fraction(sum(sinks), ways)
            none_lost += chance * Fraction(
                prod(ways - sinking for sinking in sinks), ways ** len(sinks)
            )
        if chance := first[Case.SCATTERED].get(zeroes):
            size = len(skills) + rulings.extra_dice(zeroes)
            pool = _binomial(size, rulings.tested(fleet.admiral, zeroes))
            chance /= D10.sides**size
            lost += chance * _stragglers_lost(pool, sinks[1:], rulings) / ways
            if small:
                none_lost += chance * _stragglers_spared(pool, sinks[1:], ways, rulings)
    turns_back = case_odds(fleet.admiral, zone.rating, Case.TURNED_BACK)
    return CrossingOdds(calm, turns_back, lost, none_lost if small else None)


def ship_odds(fleet: Fleet, route: Sequence[Zone], rulings: Rulings) -> list[float]:
    """Each ship's chance of being Lost. In every zone, the fleet is taken to be whole."""
    by_rating = {
        rating: _each_lost(fleet, rating, rulings) for rating in {zone.rating for zone in route}
    }
    lost, sailing = [0.0] * len(fleet.ships), [1.0] * len(fleet.ships)
    goes_on = float(1 - case_odds(fleet.admiral, 0, Case.TURNED_BACK))
    for zone in route:
        for place, (straggling, turning) in enumerate(by_rating[zone.rating]):
            lost[place] += sailing[place] * (straggling + turning)
            sailing[place] *= goes_on - straggling
    return lost


def _each_lost(fleet: Fleet, rating: int, rulings: Rulings) -> list[tuple[float, float]]:
    """Each ship's chance of being Lost after Case 1, and of being Lost as the fleet turns back."""
    leg, size = _Leg(fleet, rating, rulings), len(fleet.ships)
    skills, scattered = [effective(ship.skill) for ship in fleet.ships], [0.0] * size
    for zeroes, chance in _first_roll(effective(fleet.admiral), rating)[Case.SCATTERED].items():
        dice = size + rulings.extra_dice(zeroes)
        pool, whole = _binomial(dice, rulings.tested(fleet.admiral, zeroes)), D10.sides**dice
        straggles = [count / whole for count in accumulate(pool[: size - 1])]
        if rulings.stragglers is Stragglers.LOT and straggles:
            straggles = [sum(straggles) / len(straggles)] * len(straggles)
        for place, straggling in enumerate(straggles, start=1):
            scattered[place] += float(chance) * straggling * leg.sinks[zeroes][skills[place]]
    return [
        (straggling, leg.lost_turning[skill])
        for straggling, skill in zip(scattered, skills, strict=True)
    ]


def voyage_odds(
    fleet: Fleet, route: Sequence[Zone], rulings: Rulings, chance: Chance
) -> VoyageOdds:
    """The odds of a voyage. Its being calm and its turning back are always exact."""
    if len(route) == 1:
        odds = crossing_odds(fleet, route[0], rulings)
        return VoyageOdds(odds.calm, odds.turns_back, Estimate(float(odds.lost)), odds.none_lost)
    calm, goes_on = Fraction(1), Fraction(1)
    for zone in route:
        calm *= case_odds(fleet.admiral, zone.rating, Case.CALM)
        goes_on *= 1 - case_odds(fleet.admiral, zone.rating, Case.TURNED_BACK)
    legs = {rating: _Leg(fleet, rating, rulings) for rating in {zone.rating for zone in route}}
    runs = max(20, min(1000, WORK_BUDGET // (len(route) * (len(fleet.ships) + 10))))
    skills = [effective(ship.skill) for ship in fleet.ships]
    losses = [_losses(skills, [legs[zone.rating] for zone in route], chance) for _ in range(runs)]
    return VoyageOdds(calm, 1 - goes_on, Estimate.of(losses))


@cache
def _first_roll(admiral: int, rating: int) -> Mapping[Case, Mapping[int, Fraction]]:
    """For each case, the chance of it with each number of Zeroes."""
    faces = {(0, 1): 1, (1, 0): admiral, (0, 0): D10.sides - 1 - admiral}
    ways: Counter[tuple[Case, int]] = Counter()
    for base in product(faces, repeat=BASE_DICE):
        successes, own = (sum(column) for column in zip(*base, strict=True))
        for more, others in enumerate(_binomial(1 + rating, 1)):
            ways[case_of(successes, own + more), own + more] += (
                prod(faces[face] for face in base) * others
            )
    total = D10.sides ** (BASE_DICE + 1 + rating)
    return {
        case: {
            zeroes: Fraction(count, total)
            for (outcome, zeroes), count in ways.items()
            if outcome is case and count
        }
        for case in Case
    }


def _binomial(dice: int, good: int) -> list[int]:
    """The ways for so many dice, each with so many good faces, to give each number of them."""
    bad = D10.sides - good
    ways = [bad**dice]
    for count in range(dice):
        ways.append(ways[-1] * (dice - count) * good // ((count + 1) * bad))
    return ways


def _sinking(skill: int, zeroes: int, rulings: Rulings) -> int:
    return int((D10.sides - rulings.tested(skill, zeroes)) ** (1 + rulings.extra_dice(zeroes)))


def _stragglers_lost(pool: Sequence[int], sinks: Sequence[int], rulings: Rulings) -> Fraction:
    """In order, the nth ship after the flagship straggles with under n Successes."""
    straggles = list(accumulate(pool[: len(sinks)]))
    if rulings.stragglers is Stragglers.ORDER or not sinks:
        return Fraction(
            sum(straggling * sinking for straggling, sinking in zip(straggles, sinks, strict=True))
        )
    return Fraction(sum(straggles) * sum(sinks), len(sinks))


def _stragglers_spared(
    pool: Sequence[int], sinks: Sequence[int], ways: int, rulings: Rulings
) -> Fraction:
    """The pool's ways, each weighed by the chance that all of its stragglers come through."""
    size = len(sinks)
    spared = [ways - sinking for sinking in reversed(sinks)]
    if rulings.stragglers is Stragglers.ORDER or len(set(spared)) <= 1:
        through, draws = list(accumulate(spared, int.__mul__, initial=1)), [1] * (size + 1)
    else:
        through, draws = [1], [comb(size, count) for count in range(size + 1)]
        for sparing in spared:
            through = [
                same + fewer * sparing
                for same, fewer in zip([*through, 0], [0, *through], strict=True)
            ]
    common = lcm(*draws)
    weights = [sum(pool[size:]), *reversed(pool[:size])]
    total = 0
    for weight, count, draw in zip(weights, through, draws, strict=True):
        total = total * ways + weight * count * (common // draw)
    return Fraction(total, common * ways**size)


class _Leg:
    """A zone's odds in floats, for simulating."""

    def __init__(self, fleet: Fleet, rating: int, rulings: Rulings) -> None:
        admiral = fleet.admiral
        self.weakest = min(effective(ship.skill) for ship in fleet.ships)
        first = _first_roll(effective(admiral), rating)
        self.admiral, self.rulings = admiral, rulings
        self.goes_on = float(1 - case_odds(admiral, rating, Case.TURNED_BACK))
        self.zeroes = list(first[Case.SCATTERED])
        self.bounds = list(accumulate(map(float, first[Case.SCATTERED].values())))
        self.sinks = {
            zeroes: [float(lost_alone(skill, zeroes, rulings)) for skill in D10.faces]
            for zeroes in {*self.zeroes, *first[Case.TURNED_BACK]}
        }
        turning = [
            (float(chance), self.sinks[zeroes])
            for zeroes, chance in first[Case.TURNED_BACK].items()
        ]
        self.lost_turning = [
            sum(chance * sinks[skill] for chance, sinks in turning) for skill in D10.faces
        ]

    def scattered(self, skills: Sequence[int], chance: Chance) -> Iterator[int]:
        """The places of the ships Lost in one crossing that does not turn back."""
        random = chance.random
        pick = bisect(self.bounds, chance.random() * self.goes_on)
        if pick < len(self.zeroes):
            zeroes, others = self.zeroes[pick], range(1, len(skills))
            # A lot is blind to who would sink, so it need only be drawn for those who would.
            sinks = self.sinks[zeroes]
            worst = sinks[self.weakest]
            doomed = [
                place
                for place in _each_with(worst, others, chance)
                if random() * worst < sinks[skills[place]]
            ]
            if not doomed:
                return
            good = self.rulings.tested(self.admiral, zeroes) / D10.sides
            size = len(skills) + self.rulings.extra_dice(zeroes)
            safe = sum([random() < good for _ in range(size)])
            lot = self.rulings.stragglers is Stragglers.LOT
            turns = chance.sample(others, len(doomed)) if lot else doomed
            yield from (place for place, turn in zip(doomed, turns, strict=True) if turn > safe)


def _each_with(probability: float, places: range, chance: Chance) -> Iterator[int]:
    """Pick each place with this probability, by jumping over those that are not picked."""
    place = places.start - 1
    while True:
        place += 1 + (int(log1p(-chance.random()) / log1p(-probability)) if probability < 1 else 0)
        if place >= places.stop:
            return
        yield place


def _losses(skills: Sequence[int], route: Sequence[_Leg], chance: Chance) -> float:
    """One run. Turning back causes most of the spread, so it is weighed in and never rolled."""
    lost, reached = 0.0, 1.0
    for leg in route:
        lost += reached * sum(map(leg.lost_turning.__getitem__, skills))
        reached *= leg.goes_on
        if gone := set(leg.scattered(skills, chance)):
            lost += reached * len(gone)
            skills = [skill for place, skill in enumerate(skills) if place not in gone]
    return lost
