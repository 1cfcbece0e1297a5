"""The chance of each total of an expression."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import accumulate, product, takewhile
from math import comb, prod

from rules import long_integers
from rules.dice import Chance, GivenDice, RandomDice, Unrolled
from rules.errors import Refusal
from rules.formula import value_of
from rules.notation.expression import (
    COMPARISONS,
    Amount,
    Chain,
    Comparison,
    Node,
    Number,
    Pool,
    Set,
    Signed,
    Stat,
    Step,
    Verb,
    parts,
)
from rules.notation.rolling import MOST_DICE, Budget, combined, pool_size, roll, sifted

WORK = 30_000
"""About how many multiplications exact odds may take: some tens of milliseconds' worth."""
NEGLIGIBLE = Fraction(1, 10**6)
"""Exploding dice are followed until the chance of any more is under this."""
FEWEST_RUNS, MOST_RUNS = 100, 2000

Ways = Mapping[Amount, int]
"""In how many equally likely ways each value comes."""


class TooCostly(Exception):
    """Exact odds would take more than the budget."""


@dataclass(frozen=True)
class Odds:
    """The ways to each value. With `runs`, they were counted in so many simulated rolls."""

    ways: Ways
    runs: int = 0

    def chance(self, holds: Callable[[Amount], object]) -> Fraction:
        """The chance of a value for which something holds."""
        wanted = sum(ways for value, ways in self.ways.items() if holds(value))
        return Fraction(wanted, sum(self.ways.values()))

    @property
    def mean(self) -> Fraction:
        total = sum(value * ways for value, ways in self.ways.items())
        return Fraction(total, sum(self.ways.values()))


def odds(node: Node, stats: Mapping[str, int], chance: Chance, work: int = WORK) -> Odds | None:
    """The odds of each total: exact within the budget, or else simulated, or else None."""
    try:
        return Exact(work).totals(node, stats)
    except TooCostly:
        return simulated(node, stats, chance, work)


def simulated(
    node: Node, stats: Mapping[str, int], chance: Chance, work: int = WORK
) -> Odds | None:
    """The totals of as many rolls as a budget allows, if those are enough to tell anything."""
    totals: Counter[Amount] = Counter()
    budget = Budget(dice=work, work=work // 8)
    try:
        for _ in range(MOST_RUNS):
            totals[roll(node, RandomDice(chance), stats, budget=budget).total] += 1
    except Refusal:
        roll(node, RandomDice(chance), stats)  # Whatever is wrong with one roll is still refused.
    return Odds(totals, totals.total()) if totals.total() >= FEWEST_RUNS else None


class Exact:
    """Works out exact odds within one budget, remembering those of each pool."""

    def __init__(self, work: int = WORK) -> None:
        self._left = work
        self._pools: dict[tuple[int, str], Ways] = {}

    def totals(self, node: Node, stats: Mapping[str, int]) -> Odds:
        """The odds of each total, which has no fraction."""
        return Odds(_mapped(self.ways(node, stats), int))

    def ways(self, node: Node, stats: Mapping[str, int]) -> Ways:
        """The ways to each value, or `TooCostly`."""
        self.spend(1)
        within = [self.ways(part, stats) for part in parts(node)]
        match node:
            case Number():
                return {node.value: 1}
            case Stat():
                return {value_of(node.name, stats) or 0: 1}
            case Pool():
                count = pool_size(*within[0])
                key = count, node.suffix
                if key not in self._pools:
                    self._pools[key] = self._pool(node, count)
                return self._pools[key]
            case Set():
                return self._set(node.steps, within)
            case Signed(sign="-"):
                return _mapped(within[0], lambda value: -value)
            case Chain() | Comparison():
                signs = node.signs if isinstance(node, Chain) else (node.sign,)
                for sign, other in zip(signs, within[1:], strict=True):
                    within[0] = self.joined(within[0], sign, other)
        return within[0]

    def joined(self, left: Ways, sign: str, right: Ways) -> Ways:
        """The ways of two independent values with a sign between them."""
        whole = all(isinstance(value, int) for value in (*left, *right))
        if whole and sign in "+-" and min(len(left), len(right)) > 20:
            signed = right if sign == "+" else _mapped(right, lambda value: -value)
            return self.added([(left, 1), (signed, 1)])
        self.spend(len(left) * len(right) * (1 if whole and sign != "/" else 8))
        simple = COMPARISONS.get(sign) or {"+": operator.add, "-": operator.sub}.get(sign)
        found: dict[Amount, int] = defaultdict(int)
        for one, ways in left.items():
            for other, more in right.items():
                found[+simple(one, other) if simple else combined(one, sign, other)] += ways * more
        return found

    def added(self, terms: Sequence[tuple[Ways, int]]) -> Ways:
        """The sum of so many of each of some whole values.

        Each is packed into one long integer, with a digit for the ways to each value. Multiplying
        those integers then adds the values up, at the speed of C.
        """
        size = (sum(times * sum(ways.values()).bit_length() for ways, times in terms) + 8) // 8
        span = 1 + sum(times * int(max(ways) - min(ways)) for ways, times in terms)
        self.spend(span + int((size * span) ** 1.58) // 10_000)
        lowest, packed = 0, 1
        for ways, times in terms:
            if not times:
                continue
            low, high = int(min(ways)), int(max(ways))
            digits = (ways.get(value, 0).to_bytes(size, "little") for value in range(low, high + 1))
            term = int.from_bytes(b"".join(digits), "little")
            packed = long_integers.product(packed, long_integers.power(term, times))
            lowest += low * times
        data = packed.to_bytes(size * span, "little")
        read = (int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))
        return {value: ways for value, ways in enumerate(read, start=lowest) if ways}

    def _set(self, steps: Sequence[Step], items: Sequence[Ways]) -> Ways:
        if not steps:
            nothing: Ways = {0: 1}
            return reduce(lambda total, item: self.joined(total, "+", item), items, nothing)
        self.spend(
            prod(map(len, items)) * (len(items) + 4) * sum(len(step.picks) for step in steps)
        )
        found: dict[Amount, int] = defaultdict(int)
        for fall in product(*(item.items() for item in items)):
            kept = {place: value for place, (value, _) in enumerate(fall)}
            for step in steps:
                kept = sifted(step, kept)
            found[sum(kept.values())] += prod(ways for _, ways in fall)
        return found

    def _pool(self, node: Pool, count: int) -> Ways:
        """This is quick if each die is first changed by itself, and then exploded or sifted."""
        Budget().spend(0, dice=count)
        self.spend(node.die.sides * (1 + 6 * sum(len(step.picks) for step in node.steps)))
        fair: Ways = dict.fromkeys(node.die.faces, 1)
        die, steps = fair, list(node.steps)
        while steps and steps[0].verb in _ALTERING and _by_value(steps[0]):
            die = _altered(die, steps.pop(0), fair)

        sifting = [step for step in steps if step.verb in {Verb.KEEP, Verb.DROP}]
        ranking = list(takewhile(lambda step: all(pick.by_rank for pick in step.picks), sifting))
        filters = sifting[len(ranking) :]

        def worth(face: Amount) -> Amount:
            if filters and any(_picks(step, face) != (step.verb is Verb.KEEP) for step in filters):
                return 0
            return int(node.counting.holds(face)) if node.counting else face

        if all(map(_by_value, filters)):
            if steps == sifting and ranking:
                return self._ranked(die, count, ranking, worth)
            if steps == sifting:
                return self.added([(_mapped(die, worth), count)])
            if steps[1:] == filters and steps[0].verb is Verb.EXPLODE and _by_value(steps[0]):
                return self.added([(self._exploding(die, fair, steps[0], count, worth), count)])
        return self._enumerated(node, count)

    def _exploding(
        self, first: Ways, fair: Ways, step: Step, count: int, worth: Callable[[Amount], Amount]
    ) -> Ways:
        """One die, with all those that follow from it."""
        exploding = {face for face in {*first, *fair} if _picks(step, face)}
        again = Fraction(len(exploding & fair.keys()), len(fair))
        if again == 1:
            Budget().spend(0, dice=MOST_DICE + 1)
        rest = count * Odds(first).chance(exploding.__contains__) * again
        tail = _mapped(fair, worth)
        while True:
            last = rest < NEGLIGIBLE
            size = sum(tail.values())
            found: dict[Amount, int] = defaultdict(int)
            for face, ways in (first if last else fair).items():
                after = tail if face in exploding else {0: size}
                own = worth(face)
                self.spend((3 + len(after)) * (1 + size.bit_length() // 500))
                for value, more in after.items():
                    found[own + value] += ways * more
            if last:
                return found
            rest, tail = rest * again, found

    def _ranked(
        self, die: Ways, count: int, steps: Sequence[Step], worth: Callable[[Amount], Amount]
    ) -> Ways:
        """Deal the faces out in order, since it is known which places of the order are kept."""
        kept: Mapping[int, Amount] = {place: place for place in range(count)}
        for step in steps:
            kept = sifted(step, kept)
        before = list(accumulate((place in kept for place in range(count)), initial=0))
        placed: list[dict[Amount, int]] = [defaultdict(int) for _ in range(count + 1)]
        placed[0][0] = 1
        for face, ways in sorted(die.items()):
            value = worth(face)
            for done in reversed(range(count)):
                self.spend((2 + len(placed[done])) * (count - done))
                if not placed[done]:
                    continue
                for upto in range(done + 1, count + 1):
                    gain = value * (before[upto] - before[done])
                    factor = comb(count - done, upto - done) * ways ** (upto - done)
                    for total, more in placed[done].items():
                        placed[upto][total + gain] += factor * more
        return placed[count]

    def _enumerated(self, node: Pool, count: int) -> Ways:
        """Any other steps: roll the pool in every way that it can fall, the likeliest first."""
        node, sides = replace(node, count=Number(str(count))), node.die.sides
        ends: list[tuple[Amount, int]] = []
        waiting: list[tuple[int, ...]] = [()]
        while waiting and sum(Fraction(1, sides ** len(faces)) for faces in waiting) >= NEGLIGIBLE:
            tried, waiting = waiting, []
            for faces in tried:
                self.spend(40 + 10 * len(faces))
                try:
                    ends.append((roll(node, GivenDice(faces)).value, len(faces)))
                except Unrolled as short:
                    self.spend(sides**short.count)
                    waiting += (
                        faces + more for more in product(node.die.faces, repeat=short.count)
                    )
        longest = max(used for _, used in ends)
        found: dict[Amount, int] = defaultdict(int)
        for value, used in ends:
            found[value] += sides ** (longest - used)
        return found

    def spend(self, work: int) -> None:
        """Take some work off the budget."""
        self._left -= work
        if self._left < 0:
            raise TooCostly


_ALTERING = {Verb.REROLL, Verb.REROLL_ONCE, Verb.AT_LEAST, Verb.AT_MOST}


def _by_value(step: Step) -> bool:
    return not any(pick.by_rank for pick in step.picks)


def _picks(step: Step, face: Amount) -> bool:
    return any(pick.holds(face) for pick in step.picks)


def _mapped(ways: Ways, change: Callable[[Amount], Amount]) -> Ways:
    found: dict[Amount, int] = defaultdict(int)
    for value, count in ways.items():
        found[change(value)] += count
    return found


def _altered(die: Ways, step: Step, fair: Ways) -> Ways:
    """One die after it is rerolled or bounded."""
    limit = step.picks[0].number
    if step.verb is Verb.AT_LEAST:
        return _mapped(die, lambda face: max(face, limit))
    if step.verb is Verb.AT_MOST:
        return _mapped(die, lambda face: min(face, limit))
    again = sum(ways for face, ways in die.items() if _picks(step, face))
    new = [face for face in fair if step.verb is Verb.REROLL_ONCE or not _picks(step, face)]
    if not again:
        return die
    if not new:
        Budget().spend(0, dice=MOST_DICE + 1)
    found = Counter({face: ways * len(new) for face, ways in die.items() if not _picks(step, face)})
    return found + Counter(dict.fromkeys(new, again))
