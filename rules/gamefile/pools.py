"""What is read of a throw of dice, and in how many ways it comes."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod

from rules.dice import Die, GivenDice, Unrolled
from rules.gamefile.values import Feature
from rules.notation.expression import Amount, Number, Pool, Verb
from rules.notation.odds import NEGLIGIBLE, Exact
from rules.notation.rolling import Result, roll

Row = tuple[Amount, ...]
"""Some values that come together, such as the features of one throw."""

_NO_DIE = 10**9
"""It stands for the lowest of no dice, and less than 0 for the highest, until all are thrown."""
_JOINS: Mapping[str, Callable[[Amount, Amount], Amount]] = {"highest": max, "lowest": min}
_ONE = Number("1")


def seen(result: Result, features: Sequence[Feature], no_die: int = 0) -> Row:
    """What some features are, of dice that have been rolled."""
    kept = [face.value for face in result.dice if face.kept]
    found = []
    for feature in features:
        if feature.kind == "sum":
            found.append(result.total)
        elif feature.kind == "highest":
            found.append(max(kept, default=-no_die))
        elif feature.kind == "lowest":
            found.append(min(kept, default=no_die))
        else:
            found.append(sum(feature.low <= face <= feature.high for face in kept))
    return tuple(found)


class Pools:
    """Works out the odds of throws within one budget. A larger pool builds on a smaller."""

    def __init__(self, exact: Exact) -> None:
        self.exact = exact
        self._grown: dict[tuple[Pool, tuple[Feature, ...]], list[Mapping[Row, int]]] = {}

    def ways(self, pool: Pool, count: int, features: Sequence[Feature]) -> Mapping[Row, int]:
        """In how many equally likely ways each set of values comes."""
        kinds = [feature.kind for feature in features]
        if kinds == ["sum"]:
            return {(int(total),): ways for total, ways in self.exact.ways(pool, {}).items()}
        if not pool.steps and set(kinds) == {"count"}:
            return self._counts(pool.die, count, features)
        if _each_by_itself(pool):
            found = self._die_by_die(replace(pool, count=_ONE), count, features)
        else:
            found = self._enumerated(pool, count, features)
        if _JOINS.keys().isdisjoint(kinds):
            return found
        whole: Counter[Row] = Counter()
        for values, ways in found.items():
            whole[tuple(0 if abs(value) == _NO_DIE else value for value in values)] += ways
        return whole

    def _counts(self, die: Die, count: int, features: Sequence[Feature]) -> Mapping[Row, int]:
        """Deal the dice out among the sorts of face that the counts tell apart."""
        self.exact.spend(die.sides * len(features))
        sorts = Counter(
            tuple(feature.low <= face <= feature.high for feature in features) for face in die.faces
        )
        *first, (last, last_faces) = sorts.items()
        self.exact.spend(comb(count + len(first), count) * 2)
        dealt: list[tuple[Row, int, int]] = [((0,) * len(features), count, 1)]
        for sort, faces in first:
            gains = [[taken * counted for counted in sort] for taken in range(count + 1)]
            dealt = [
                (
                    tuple(map(operator.add, counts, gains[taken])),
                    left - taken,
                    ways * comb(left, taken) * faces**taken,
                )
                for counts, left, ways in dealt
                for taken in range(left + 1)
            ]
        gains = [[left * counted for counted in last] for left in range(count + 1)]
        found: dict[Row, int] = defaultdict(int)
        for counts, left, ways in dealt:
            found[tuple(map(operator.add, counts, gains[left]))] += ways * last_faces**left
        return found

    def _die_by_die(self, die: Pool, count: int, features: Sequence[Feature]) -> Mapping[Row, int]:
        key = die, tuple(feature._replace(throw="") for feature in features)
        if key not in self._grown:
            self._grown[key] = [self._enumerated(die, 1, features)]
        sizes = self._grown[key]
        joins = [_JOINS.get(feature.kind, operator.add) for feature in features]
        while len(sizes) < count:
            self.exact.spend(len(sizes[-1]) * len(sizes[0]))
            grown: dict[Row, int] = defaultdict(int)
            for more, more_ways in sizes[0].items():
                for values, ways in sizes[-1].items():
                    grown[tuple(map(operator.call, joins, values, more))] += ways * more_ways
            sizes.append(grown)
        return sizes[count - 1]

    def _enumerated(self, pool: Pool, count: int, features: Sequence[Feature]) -> dict[Row, int]:
        """Roll it in every way, until the chance of needing more dice is negligible."""
        sides = pool.die.sides
        self.exact.spend(comb(sides + count - 1, count) * (10 + 3 * count))
        waiting = list(_unordered(pool.die.faces, count))
        ends: list[tuple[Row, int, int]] = []
        while sum(ways / sides ** len(faces) for faces, ways in waiting) >= NEGLIGIBLE / 100:
            tried, waiting = waiting, []
            for faces, ways in tried:
                try:
                    result = roll(pool, GivenDice(faces))
                except Unrolled as short:
                    self.exact.spend(sides**short.count * (20 + 10 * len(faces)))
                    more = product(pool.die.faces, repeat=short.count)
                    waiting += ((faces + further, ways) for further in more)
                else:
                    ends.append((seen(result, features, _NO_DIE), ways, len(faces)))
        longest = max(used for _, _, used in ends)
        found: dict[Row, int] = defaultdict(int)
        for values, ways, used in ends:
            found[values] += ways * sides ** (longest - used)
        return found


def _each_by_itself(pool: Pool) -> bool:
    """Whether what becomes of one die owes nothing to the others."""
    return not any(
        step.verb is Verb.EXPLODE_ONCE or any(pick.by_rank for pick in step.picks)
        for step in pool.steps
    )


def _unordered(faces: range, count: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each handful of faces, with the number of orders in which it can fall."""
    for handful in combinations_with_replacement(faces, count):
        yield handful, factorial(count) // prod(map(factorial, Counter(handful).values()))
