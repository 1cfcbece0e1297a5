import random
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise, product
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RandomDice, TypedDice
from rules.errors import Refusal
from rules.seas import cargo
from rules.seas.crossing import Case, Fleet, Rulings, Ship, Stragglers, Zeroes, Zone
from rules.seas.fates import Fates
from rules.seas.odds import crossing_odds, lost_alone, ship_odds, voyage_odds
from rules.seas.routes import fewest_losses, routes
from rules.seas.voyage import End, sail

IN_ORDER = Rulings(stragglers=Stragglers.ORDER)
RULINGS = [Rulings(*each) for each in product(Zeroes, Stragglers)]
STRAIT = Zone("Strait", 2)
SCATTERED = (3, 7, 0, 0, 6, 2, 2, 9, 8, 7, 0, 6)


def fleet(*skills, admiral=5):
    return Fleet(admiral, tuple(Ship(f"Ship {n}", skill) for n, skill in enumerate(skills, 1)))


FOUR = fleet(5, 5, 5, 5)


def ends(*faces, ships=FOUR, zones=1, rulings=IN_ORDER):
    dice = TypedDice(faces)
    voyage = sail(ships, [STRAIT] * zones, rulings, dice)
    dice.finish()
    return [(passage.end, passage.delay) for passage in voyage.passages]


ON_TIME = End.ARRIVED, 0
LOST = End.LOST, 0


def test_example_1():
    assert ends(3, 7, 0, 4, 6, 2) == [ON_TIME] * 4


@pytest.mark.parametrize("rulings", [IN_ORDER, Rulings()], ids=["order", "typed dice use order"])
def test_example_2(rulings):
    assert ends(*SCATTERED, 4, 8, 9, 7, 6, 0, 9, rulings=rulings) == [
        ON_TIME,
        ON_TIME,
        (End.LATE, 4),
        LOST,
    ]


def test_example_3():
    assert ends(6, 8, 9, 3, 1, 1, 5, 0, 0, 6, 1, 1) == [
        (End.TURNED_BACK, 5),
        LOST,
        LOST,
        (End.TURNED_BACK, 1),
    ]


def test_examples_4_and_5():
    assert lost_alone(5, 2, Rulings()) == Fraction(1, 8)
    assert crossing_odds(fleet(5, 5), Zone("Z", 1), Rulings()).none_lost == Fraction(
        76504167, 81920000
    )


@pytest.mark.parametrize(
    ("rating", "calm", "helped", "hurt"),
    [(0, 0.848, 0.175, 0.320), (5, 0.763, 0.139, 0.474), (10, 0.653, 0.111, 0.694)],
)
def test_the_table_of_odds(rating, calm, helped, hurt):
    odds = [crossing_odds(FOUR, Zone("Z", rating), Rulings(zeroes)) for zeroes in Zeroes]
    assert [round(float(it), 3) for it in (odds[0].calm, odds[0].lost, odds[1].lost)] == [
        calm,
        helped,
        hurt,
    ]


def test_zeroes_that_hurt_add_no_dice_and_lower_the_skill():
    hurt = Rulings(Zeroes.HURT, Stragglers.ORDER)
    assert ends(3, 7, 0, 0, 6, 2, 3, 4, 5, 9, 3, 2, 4, rulings=hurt) == [
        ON_TIME,
        ON_TIME,
        (End.LATE, 1),
        LOST,
    ]
    assert [hurt.tested(skill, 4) for skill in (0, 2, 12)] == [0, 1, 5]


def test_a_fleet_of_one_still_rolls_its_pool():
    assert ends(3, 7, 0, 0, 6, 2, 9, 9, 9, ships=fleet(5)) == [ON_TIME]


def test_delays_add_up_and_come_home_with_a_fleet_that_turns_back():
    first = (*SCATTERED, 4, 8, 9, 7, 6, 0, 9)
    turning = (6, 8, 9, 3, 1, 1, 1, 1, 9, 1, 4)
    assert ends(*first, *turning, zones=3) == [
        (End.TURNED_BACK, 1),
        LOST,
        (End.TURNED_BACK, 6),
        LOST,
    ]


def test_fates():
    rolled = [Fates().roll(TypedDice([face]), "Gull")[1][:9] for face in range(10)]
    assert rolled == [
        "sunk with",
        *["a pirates"] * 3,
        "in the me",
        *["a wreck, "] * 3,
        *["sunk with"] * 2,
    ]
    assert Fates.parse(str(Fates())) == Fates()
    assert Fates.parse("0 kraken; 1–9: fog").roll(TypedDice([0]), "Gull") == (0, "kraken")
    for typed in ("1-9 fog", "1-0 fog; 4 rum", "fog", "1-11 fog"):
        with pytest.raises(Refusal, match="Give each face"):
            Fates.parse(typed)


@given(
    st.lists(st.integers(0, 11), min_size=1, max_size=9),
    st.lists(st.integers(0, 30), min_size=1, max_size=5),
    st.sampled_from(RULINGS),
    st.integers(),
)
def test_every_ship_is_accounted_for_exactly_once(skills, ratings, rulings, seed):
    ships = fleet(*skills, admiral=6)
    voyage = sail(
        ships, [Zone("Z", it) for it in ratings], rulings, RandomDice(random.Random(seed))
    )
    assert tuple(passage.ship for passage in voyage.passages) == ships.ships
    for passage in voyage.passages:
        own = [
            it.delay for each in voyage.crossings for it in each.alone if it.ship == passage.ship
        ]
        assert None not in own[:-1], "a Lost ship rolls no more"
        assert (passage.end is End.LOST) == (None in own)
        assert passage.end is End.LOST or passage.delay == sum(own)


def enumerated(ships, rating, rulings, worth=lambda ship: 1):
    """Calm, the worth Lost and none Lost, through every Success, Zero and miss of each die."""
    hurt = rulings.zeroes is Zeroes.HURT

    def falls(dice, skill):
        chances = {"S": Fraction(skill, 10), "Z": Fraction(1, 10), "-": Fraction(9 - skill, 10)}
        for fall in product(chances, repeat=dice):
            chance = 1
            for face in fall:
                chance *= chances[face]
            yield "".join(fall), chance

    @cache
    def successes(dice, skill, zeroes):
        found = {}
        for fall, chance in falls(dice + zeroes * (not hurt), max(1, skill - zeroes * hurt)):
            found[fall.count("S")] = found.get(fall.count("S"), 0) + chance
        return found

    def outcomes(first):
        good, zeroes = first[:3].count("S"), first.count("Z")
        if not good:
            yield ships.ships, 1
        elif zeroes > good:
            for safe, chance in successes(len(ships.ships), ships.admiral, zeroes).items():
                lots = list(combinations(ships.ships[1:], max(0, len(ships.ships) - 1 - safe)))
                lots = lots if rulings.stragglers is Stragglers.LOT else lots[-1:]
                yield from ((lot, chance / len(lots)) for lot in lots)

    calm = lost = some_lost = 0
    for first, chance in falls(4 + rating, ships.admiral):
        calm += chance * (not list(outcomes(first)))
        for adrift, then in outcomes(first):
            sinks = [successes(1, ship.skill, first.count("Z"))[0] for ship in adrift]
            spared = 1
            for each in sinks:
                spared *= 1 - each
            lost += (
                chance
                * then
                * sum(it * worth(ship) for it, ship in zip(sinks, adrift, strict=True))
            )
            some_lost += chance * then * (1 - spared)
    return calm, lost, 1 - some_lost


@settings(max_examples=3)
@pytest.mark.parametrize("rulings", RULINGS)
@given(st.lists(st.integers(1, 9), min_size=3, max_size=3, unique=True), st.integers(1, 9))
def test_calculated_odds_equal_an_enumeration(rulings, skills, admiral):
    ships = fleet(*skills, admiral=admiral)
    odds = crossing_odds(ships, Zone("Z", 1), rulings)
    assert (odds.calm, odds.lost, odds.none_lost) == enumerated(ships, 1, rulings)


@pytest.mark.parametrize("rulings", RULINGS)
def test_expected_cargo_lost_equals_an_enumeration(rulings):
    ships, grain = fleet(7, 2, 5, admiral=4), {"Ship 1": 100, "Ship 2": 30, "Ship 3": 1}
    holds = {name: {"Grain": amount} for name, amount in grain.items()}
    _, lost, _ = enumerated(ships, 1, rulings, lambda ship: grain[ship.name])
    found = cargo.expected_loss(ships, [Zone("Z", 1)], rulings, holds)
    assert found == {"Grain": pytest.approx(float(lost))}


@pytest.mark.parametrize("rulings", RULINGS)
@pytest.mark.parametrize("ratings", [[12], [12, 0, 20]])
def test_odds_agree_with_playing_a_large_fleet_many_times(rulings, ratings):
    ships, route = fleet(*[7] * 30, *[2] * 30, admiral=6), [Zone("Z", it) for it in ratings]
    chance, runs = random.Random(1), 800
    voyages = [sail(ships, route, rulings, RandomDice(chance)) for _ in range(runs)]
    odds = voyage_odds(ships, route, rulings, chance)
    for samples, expected, slack in (
        (
            [sum(it.end is End.LOST for it in each.passages) for each in voyages],
            odds.lost.mean,
            odds.lost.margin,
        ),
        ([all(it.case is Case.CALM for it in each.crossings) for each in voyages], odds.calm, 0),
        ([each.turned_back for each in voyages], odds.turns_back, 0),
    ):
        assert abs(fmean(samples) - expected) <= 3 * stdev(samples) / runs**0.5 + slack


def chart_of(*paths):
    chart = {}
    for path in paths:
        for here, there in pairwise(path):
            chart.setdefault(here, []).append(there)
            chart.setdefault(there, []).append(here)
    return chart


def test_the_safest_route_may_be_the_longer():
    a, b, c, d = (Zone(name, 0) for name in "ABCD")
    storm, squall = Zone("Storm", 25), Zone("Squall", 20)
    found = routes(chart_of([a, storm, d], [a, squall, d], [a, b, c, d]), a, d, 5)
    assert (found.safest, found.shortest) == ((a, b, c, d), (a, squall, d))


def test_a_route_has_thirty_zones_at_most():
    coast = [Zone(f"Z{n}", 0) for n in range(31)]
    storms = [Zone(f"S{n}", 30) for n in range(3)]
    assert len(routes(chart_of(coast), coast[0], coast[29], 9).safest) == 30
    with pytest.raises(Refusal, match="No route of up to 30 zones"):
        routes(chart_of(coast), coast[0], coast[30], 9)
    found = routes(chart_of(coast, [coast[0], *storms, coast[30]]), coast[0], coast[30], 9)
    assert len(found.safest) == 5


def test_the_three_routes_can_all_differ():
    start, end = Zone("Start", 0), Zone("End", 0)
    storm, strait = Zone("Storm", 30, days=9), Zone("Strait", 10, days=1)
    coast = Zone("Coast", 0, days=9)
    chart = {it: [start, end] for it in (storm, strait, coast)}
    chart |= {it: [storm, strait, coast] for it in (start, end)}
    fleet = Fleet(5, tuple(Ship(name, 5) for name in "ABCD"))
    found = routes(chart, start, end, 5)
    assert (found.safest[1], found.shortest[1]) == (coast, strait)
    # As written, stormier seas sink fewer ships.
    assert fewest_losses(chart, start, end, fleet, Rulings())[1] == storm
    assert fewest_losses(chart, start, end, fleet, Rulings(Zeroes.HURT))[1] == coast


@pytest.mark.parametrize("stragglers", Stragglers)
@pytest.mark.parametrize("zeroes", Zeroes)
def test_the_ships_own_chances_add_up_to_the_fleets_losses(zeroes, stragglers):
    fleet = Fleet(3, tuple(Ship(str(it), it) for it in (7, 2, 5, 1)))
    zone, rulings = Zone("Deep", 9), Rulings(zeroes, stragglers)
    assert sum(ship_odds(fleet, [zone], rulings)) == pytest.approx(
        crossing_odds(fleet, zone, rulings).lost
    )


@given(st.integers(), st.lists(st.integers(0, 99), min_size=1, max_size=6))
def test_cargo_that_arrived_turned_back_and_was_lost_is_what_sailed(seed, grain):
    holds = {str(place): {"Grain": it} for place, it in enumerate(grain)}
    fleet = Fleet(3, tuple(Ship(name, 2) for name in holds))
    voyage = sail(fleet, [Zone("Deep", 20)] * 3, Rulings(), RandomDice(random.Random(seed)))
    assert sum(it["Grain"] for it in cargo.tally(voyage, holds).values()) == sum(grain)
