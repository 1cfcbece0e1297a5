"""A call: every member makes the same roll, and a rule says how the group did."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from math import fsum, inf, prod
from statistics import NormalDist

from rules.errors import Refusal, quote
from rules.language import marked, tr
from rules.notation.expression import COMPARISONS, Amount
from rules.notation.odds import Exact, Odds, TooCostly, Ways
from rules.odds import EXACT_UP_TO, Probability, chance_of, successes

MOST_BANDS = 10
_BAND = re.compile(r"(-?\d{1,9}) ?(?:(\+)|(-)(?: ?(-?\d{1,9}))?)?:? +([^\d\s+-].{0,39})")


class Rule(StrEnum):
    """What makes the group's outcome."""

    EACH = "each"
    ALL = "all"
    ANY = "any"
    HALF = "half"
    BEST = "best"
    WORST = "worst"
    TOTAL = "total"
    ORDER = "order"

    @property
    def counts_successes(self) -> bool:
        return self in {Rule.ALL, Rule.ANY, Rule.HALF}

    @property
    def needs_totals(self) -> bool:
        return self is not Rule.EACH and not self.counts_successes

    def needed(self, members: int) -> int:
        """How many must succeed for the group to."""
        return {Rule.ANY: 1, Rule.BEST: 1, Rule.HALF: (members + 1) // 2}.get(self, members)


@dataclass(frozen=True, slots=True)
class Target:
    """What a total must be, such as `>=` 15."""

    sign: str
    number: Amount

    def holds(self, total: Amount) -> bool:
        return COMPARISONS[self.sign](total, self.number)

    def margin(self, total: Amount) -> Amount:
        """How well a total does against the target: the higher, the better."""
        return self.number - total if self.sign[0] == "<" else total - self.number


@dataclass(frozen=True, slots=True)
class Bands:
    """Named ranges of the total, each with its highest total, from the lowest up."""

    tops: tuple[tuple[float, str], ...]

    @classmethod
    def parse(cls, typed: str) -> "Bands":
        """Read `6- miss, 7-9 weak hit, 10+ strong hit`. The ends take whatever lies beyond them."""
        found = []
        for entry in (
            " ".join(it.split())
            for it in re.split("[,;]", re.sub("[−–—]", "-", typed))
            if it.strip()
        ):
            if not (band := _BAND.fullmatch(entry)):
                raise Refusal(
                    tr(
                        "I cannot read the band {band}. Type bands like: 6- miss, 7-9 weak hit, "
                        "10+ strong hit.",
                        band=quote(entry),
                    )
                )
            number = int(band[1])
            low = -inf if band[3] and not band[4] else number
            found.append((low, inf if band[2] else int(band[4] or number), band[5]))
        if not 2 <= len(found) <= MOST_BANDS:
            raise Refusal(
                tr("Type from 2 to {most} bands, with commas between them.", most=MOST_BANDS)
            )
        found.sort()
        for (low, top, one), (start, end, other) in pairwise(found):
            if start != top + 1 or low > top or start > end:
                text = (
                    marked("The bands {one} and {other} leave a gap.")
                    if start > top + 1
                    else marked("The bands {one} and {other} overlap.")
                )
                why = tr(text, one=quote(one), other=quote(other))
                raise Refusal(f"{why} {tr('Give each total one band.')}")
        return cls(tuple((top, name) for _, top, name in found))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for _, name in self.tops))

    def of(self, total: Amount) -> str:
        return next((name for top, name in self.tops if total <= top), self.tops[-1][1])

    def odds(self, totals: Odds) -> dict[str, Fraction]:
        ways: Counter[str] = Counter()
        for total, count in totals.ways.items():
            ways[self.of(total)] += count
        return {name: Fraction(ways[name], ways.total()) for name in self.names}


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one member did, or the group. `margin` is the total if there is no target."""

    succeeded: bool | None = None
    total: int | None = None
    margin: Amount = 0

    @classmethod
    def of(cls, total: int, target: Target | None) -> "Outcome":
        return (
            cls(target.holds(total), total, target.margin(total))
            if target
            else cls(None, total, total)
        )


def group_outcome(rule: Rule, members: Sequence[Outcome], target: Target | None = None) -> Outcome:
    """How the group did. Only a total is held against `target`, since each member has been."""
    if rule.counts_successes:
        return Outcome(sum(bool(it.succeeded) for it in members) >= rule.needed(len(members)))
    if rule in {Rule.BEST, Rule.WORST}:
        return members[deciding(rule, members)]
    if rule is Rule.TOTAL:
        return Outcome.of(sum(it.total or 0 for it in members), target)
    return Outcome()


def deciding(rule: Rule, members: Sequence[Outcome]) -> int:
    """The place of the best member, or of the worst. Of equals, the first."""
    ranks = [(bool(it.succeeded), Fraction(it.margin)) for it in members]
    return ranks.index(max(ranks) if rule is Rule.BEST else min(ranks))


def in_order(members: Sequence[Outcome]) -> list[int]:
    """The members' places, the highest total first and ties in card order."""
    return sorted(range(len(members)), key=lambda place: -(members[place].total or 0))


def group_chance(rule: Rule, chances: Sequence[Fraction]) -> Probability:
    """The chance that enough members succeed. It is a float past `EXACT_UP_TO` of them."""
    needed = rule.needed(len(chances))
    if len(chances) <= EXACT_UP_TO:
        terms = [{0: it.denominator - it.numerator, 1: it.numerator} for it in chances]
        return chance_of(terms, lambda won: won >= needed, 1)
    if not sum(it == 1 for it in chances) < needed <= sum(it > 0 for it in chances):
        return float(sum(it == 1 for it in chances) >= needed)
    # Rounding must not make it a certainty.
    chance = fsum(it for won, it in _wins(chances).items() if won >= needed)
    return min(max(chance, 1e-15), 1 - 1e-15)


def likeliest(chances: Sequence[Fraction]) -> int:
    """How many members will most likely succeed."""
    wins = _wins(chances)
    return max(wins, key=wins.__getitem__)


def group_totals(rule: Rule, members: Sequence[Ways], exact: Exact) -> tuple[Odds, bool]:
    """The odds of the sum, the highest or the lowest of the members' totals, and if they are exact.

    A sum that is past the budget is taken to be normally distributed.
    """
    alike = Counter(map(id, members))
    terms = list({id(ways): (ways, alike[id(ways)]) for ways in members}.values())
    if rule is not Rule.TOTAL:
        return Odds(_extreme(terms, exact, highest=rule is Rule.BEST)), True
    try:
        return Odds(exact.added(terms)), True
    except TooCostly:
        if len(members) < 10 or any(not -(10**9) < it < 10**9 for ways, _ in terms for it in ways):
            raise
        return Odds(_normal(terms)), False


def _wins(chances: Sequence[Fraction]) -> dict[int, float]:
    return successes(Counter(map(float, chances)).items())


def _extreme(terms: Sequence[tuple[Ways, int]], exact: Exact, *, highest: bool) -> Ways:
    """The odds of the highest or the lowest total, from the ways that all are within a bound."""
    values = sorted({it for ways, _ in terms for it in ways}, reverse=not highest)
    exact.spend(len(values) * len(terms))
    reached, before, found = [0] * len(terms), 0, {}
    for value in values:
        reached = [
            so_far + ways.get(value, 0) for so_far, (ways, _) in zip(reached, terms, strict=True)
        ]
        now = prod(so_far**times for so_far, (_, times) in zip(reached, terms, strict=True))
        if now > before:
            found[value], before = now - before, now
    return found


def _normal(terms: Sequence[tuple[Ways, int]]) -> Ways:
    mean = variance = 0.0
    for ways, times in terms:
        own, size = float(Odds(ways).mean), sum(ways.values())
        mean += times * own
        variance += times * sum((it - own) ** 2 * (n / size) for it, n in ways.items())
    curve = NormalDist(mean, variance**0.5 or 1e-9)
    return Counter(round(curve.inv_cdf((slot + 0.5) / 1000)) for slot in range(1000))
