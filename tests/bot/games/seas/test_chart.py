"""The picture of a chart."""

import random
from itertools import combinations
from math import dist

import pytest

from bot.games.seas import chart as picture
from rules.seas.crossing import Zone
from rules.seas.routes import routes

NAMES = ["The Narrows of the Northern Mermen, {}", "Ж" * 60 + " {}", "Πέλαγος {}", "W" * 62 + "{}"]


@pytest.mark.parametrize("seed", range(10))
def test_every_border_is_drawn_clear_of_other_zones_and_every_name_is_whole(seed):
    chance = random.Random(seed)
    zones = [Zone(NAMES[n % 4].format(n), chance.randrange(31)) for n in range(12)]
    borders = {frozenset(zones[n : n + 2]) for n in range(11)}
    borders |= {frozenset(it) for it in combinations(zones[1:], 2) if chance.random() < 0.1}
    chart = {it: [other for other in zones if {it, other} in borders] for it in zones}
    found = routes(chart, zones[0], zones[-1], 5)
    placed = picture.layout(chart, {"Calmest": found.safest, "Shortest": found.shortest})

    assert placed.borders.keys() == {it for it in borders if it <= placed.discs.keys()}
    for pair, course in placed.borders.items():
        others = [disc for zone, disc in placed.discs.items() if zone not in pair]
        assert min(dist(point, disc) for point in course for disc in others) > picture.RADIUS
    for zone, lines in placed.labels.items():
        assert "".join(lines).replace(" ", "").startswith(zone.name.replace(" ", ""))
        assert max(map(picture.font().getlength, lines)) < picture.WIDTH / 2
