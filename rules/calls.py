"""A call: every member makes a check, and a rule says how the group did."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from math import fsum, prod
from statistics import NormalDist
from typing import NamedTuple

from rules.check import FAILURE, SUCCESS, UNJUDGED, Chances, Check, Outcome, Rolled, Sign, judges
from rules.notation.expression import Amount
from rules.notation.odds import Exact, Odds, TooCostly, Ways
from rules.odds import EXACT_UP_TO, Probability, chance_of, successes
from rules.scales import BARE, Scale

_FEWEST_FOR_A_CURVE = 10
_CURVE_SLOTS = 1000
_HUGE = 10**9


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
    HELP = "help"

    @property
    def counts_successes(self) -> bool:
        return self in {Rule.ALL, Rule.ANY, Rule.HALF}

    @property
    def picks_one(self) -> bool:
        return self in {Rule.BEST, Rule.WORST}

    @property
    def needs_totals(self) -> bool:
        return self in {Rule.TOTAL, Rule.ORDER}

    def needed(self, members: int) -> int:
        """How many must succeed for the group to."""
        return {Rule.ANY: 1, Rule.BEST: 1, Rule.HALF: (members + 1) // 2}.get(self, members)


class _Standing(NamedTuple):
    """Of two rolls, the one with the higher standing is the better."""

    succeeded: bool
    rung: int
    margin: Amount


class _Alike(NamedTuple):
    """The odds that so many members have."""

    ways: Ways
    members: int


def group_result(
    rule: Rule, checks: Sequence[Check], rolls: Sequence[Rolled], scale: Scale = BARE
) -> Rolled:
    """How the group did. Only a sum is read on `scale`, since each member has their own."""
    if rule.counts_successes:
        won = sum(rolled.outcome.succeeded for rolled in rolls)
        return Rolled(SUCCESS if won >= rule.needed(len(rolls)) else FAILURE)
    if rule.picks_one:
        return rolls[deciding(rule, checks, rolls)]
    if rule is Rule.TOTAL:
        total = sum(rolled.total or 0 for rolled in rolls)
        return Rolled(scale.outcome(total), total)
    return Rolled(UNJUDGED)


def deciding(rule: Rule, checks: Sequence[Check], rolls: Sequence[Rolled]) -> int:
    """The place of the best member or of the worst: by outcome, by margin, and then the first.

    Outcomes of different games are ranked by their signs. Bands rank nobody, so the total does.
    """
    ladder = checks[0].ladder
    shared = judges(ladder) and all(check.ladder == ladder for check in checks)

    def standing(rolled: Rolled) -> _Standing:
        outcome = rolled.outcome
        from_the_top = ladder.index(outcome) if shared else list(Sign).index(outcome.sign)
        return _Standing(outcome.succeeded, -from_the_top, rolled.margin)

    standings = list(map(standing, rolls))
    return standings.index(max(standings) if rule is Rule.BEST else min(standings))


def in_order(rolls: Sequence[Rolled]) -> list[int]:
    """The members' places, the highest total first and ties in card order."""
    return sorted(range(len(rolls)), key=lambda place: -(rolls[place].total or 0))


def group_chance(rule: Rule, chances: Sequence[Fraction]) -> Probability:
    """The chance that enough members succeed. It is a float past `EXACT_UP_TO` of them."""
    needed = rule.needed(len(chances))
    if len(chances) <= EXACT_UP_TO:
        terms = [{0: own.denominator - own.numerator, 1: own.numerator} for own in chances]
        return chance_of(terms, lambda won: won >= needed, 1)
    certain, possible = sum(own == 1 for own in chances), sum(own > 0 for own in chances)
    if not certain < needed <= possible:
        return float(certain >= needed)
    # Rounding must not make it a certainty.
    enough = fsum(chance for won, chance in _wins(chances).items() if won >= needed)
    return min(max(enough, 1e-15), 1 - 1e-15)


def likeliest(chances: Sequence[Fraction]) -> int:
    """How many members will most likely succeed."""
    wins = _wins(chances)
    return max(wins, key=wins.__getitem__)


def deciding_odds(rule: Rule, members: Sequence[Chances]) -> dict[Outcome, Fraction]:
    """The chance that each outcome is the best, or the worst, of members who share a ladder."""
    ladder = list(members[0].outcomes)
    alike = Counter(tuple(member.outcomes.values()) for member in members)
    rungs = range(len(ladder))
    found, passed, before = {}, [], Fraction()
    for rung in reversed(rungs) if rule is Rule.BEST else rungs:
        passed.append(rung)
        all_within = prod(
            (sum((own[place] for place in passed), Fraction()) ** n for own, n in alike.items()),
            start=Fraction(1),
        )
        found[ladder[rung]], before = all_within - before, all_within
    return {outcome: found[outcome] for outcome in ladder}


def extreme_totals(members: Sequence[Ways], exact: Exact, *, highest: bool) -> Odds:
    """The odds of the highest or the lowest total, from the ways that all are within a bound."""
    sorts = _sorts(members)
    totals = sorted({total for sort in sorts for total in sort.ways}, reverse=not highest)
    exact.spend(len(totals) * len(sorts))
    reached, before, found = [0] * len(sorts), 0, {}
    for total in totals:
        reached = [
            so_far + sort.ways.get(total, 0) for so_far, sort in zip(reached, sorts, strict=True)
        ]
        now = prod(so_far**sort.members for so_far, sort in zip(reached, sorts, strict=True))
        if now > before:
            found[total], before = now - before, now
    return Odds(found)


def summed_totals(members: Sequence[Ways], exact: Exact) -> tuple[Odds, bool]:
    """The odds of the members' sum, and whether they are exact.

    A sum of many that is past the budget is taken to be normally distributed.
    """
    sorts = _sorts(members)
    try:
        return Odds(exact.added(sorts)), True
    except TooCostly:
        huge = any(not -_HUGE < total < _HUGE for sort in sorts for total in sort.ways)
        if huge or len(members) < _FEWEST_FOR_A_CURVE:
            raise
        return Odds(_normal(sorts)), False


def _wins(chances: Sequence[Fraction]) -> dict[int, float]:
    return successes(Counter(map(float, chances)).items())


def _sorts(members: Sequence[Ways]) -> list[_Alike]:
    """Members whose checks are equal have the very same odds, so those need not be compared."""
    alike = Counter(map(id, members))
    return list({id(ways): _Alike(ways, alike[id(ways)]) for ways in members}.values())


def _normal(sorts: Sequence[_Alike]) -> Ways:
    mean = variance = 0.0
    for ways, members in sorts:
        own, size = float(Odds(ways).mean), sum(ways.values())
        mean += members * own
        variance += members * sum((total - own) ** 2 * (n / size) for total, n in ways.items())
    curve = NormalDist(mean, variance**0.5 or 1e-9)
    return Counter(
        round(curve.inv_cdf((slot + 0.5) / _CURVE_SLOTS)) for slot in range(_CURVE_SLOTS)
    )
