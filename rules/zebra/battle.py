"""A round of a battle: a fight between any numbers, on up to four sides."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import product
from math import prod

from rules.dice import Dice
from rules.formula import Formula
from rules.language import marked_term
from rules.sums import Sum
from rules.zebra.check import WAYS, Check, Outcome, check, outcome_ways
from rules.zebra.fight import FIGHT_ROLL, Fighter
from rules.zebra.targets import Move, Stance, assigned, attackers
from rules.zebra.wounds import Blow, Skulls

OUTNUMBERED = 2
"""What each attacker beyond the first takes from their target's Mastery."""
FLEEING = Formula.of("Nimbleness")
_MOST_WEIGHED = 10
"""With more strikers than this on one fighter, only the chance of being hurt is worked out."""


@dataclass(frozen=True, slots=True)
class Combatant:
    """A standing fighter, with a stance from `targets.assigned` and any bonus from the GM."""

    fighter: Fighter
    stance: Stance
    bonus: int = 0


@dataclass(frozen=True, slots=True)
class Turn:
    """How a round went for one fighter.

    Attributes:
        check: None if they waited.
        taken: Each blow, after its striker's place.
        skulls: Their own, afterwards.
    """

    combatant: Combatant
    check: Check | None
    dealt: Blow | None
    taken: tuple[tuple[int, Blow], ...]
    skulls: Skulls

    @property
    def fled(self) -> bool:
        away = (
            self.combatant.stance.move is Move.FLEE
            and self.check is not None
            and self.check.succeeded
        )
        return away and not self.skulls.left_as_dead


@dataclass(frozen=True, slots=True)
class Danger:
    """One fighter's exact chances in a round."""

    hurt: Fraction
    left_as_dead: Fraction | None


def masteries(combatants: Sequence[Combatant], outnumbered: int = OUTNUMBERED) -> list[Sum | None]:
    """What each checks against, or None for whoever waits."""
    on = attackers([combatant.stance for combatant in combatants])
    found: list[Sum | None] = []
    for place, combatant in enumerate(combatants):
        flees = combatant.stance.move is Move.FLEE
        if not flees and combatant.stance.target is None:
            found.append(None)
            continue
        own = (
            replace(combatant.fighter, formula=FLEEING) if flees else combatant.fighter
        ).mastery()
        own = own.plus(marked_term("bonus"), combatant.bonus)
        found.append(own.plus(marked_term("outnumbered"), -outnumbered * max(0, on[place] - 1)))
    return found


def fight(
    combatants: Sequence[Combatant], dice: Dice, outnumbered: int = OUTNUMBERED
) -> list[Turn]:
    """Roll the checks in card order. All blows are struck before any counts."""
    checks = [
        check(at, dice, combatant.fighter.name, FIGHT_ROLL) if at else None
        for combatant, at in zip(combatants, masteries(combatants, outnumbered), strict=True)
    ]
    outcomes = [rolled.outcome if rolled else Outcome.NORMAL_FAILURE for rolled in checks]
    dealt: dict[int, Blow] = {}
    taken: dict[int, list[tuple[int, Blow]]] = defaultdict(list)
    for place, combatant in enumerate(combatants):
        if (target := combatant.stance.target) is not None and (
            blow := combatant.fighter.blow(outcomes[place], outcomes[target])
        ):
            dealt[place] = blow
            taken[target].append((place, blow))
    return [
        Turn(
            combatant,
            checks[place],
            dealt.get(place),
            tuple(taken[place]),
            reduce(Skulls.struck, (blow for _, blow in taken[place]), combatant.fighter.skulls),
        )
        for place, combatant in enumerate(combatants)
    ]


def stances_after(turns: Sequence[Turn]) -> dict[int, Stance]:
    """How those who are left begin the next round, by their places in this one."""
    left = [
        place for place, turn in enumerate(turns) if not (turn.fled or turn.skulls.left_as_dead)
    ]
    moved_to: dict[int | None, int] = {old: new for new, old in enumerate(left)}
    stances = (turns[place].combatant.stance for place in left)
    kept = [Stance(stance.side, stance.move, moved_to.get(stance.target)) for stance in stances]
    return dict(zip(left, assigned(kept), strict=True))


def dangers(
    combatants: Sequence[Combatant], places: Iterable[int], outnumbered: int = OUTNUMBERED
) -> dict[int, Danger]:
    """The odds for some fighters. Given a fighter's own outcome, the blows are independent."""
    ways = [
        outcome_ways(at.total) if at else {Outcome.NORMAL_FAILURE: WAYS}
        for at in masteries(combatants, outnumbered)
    ]
    strikers: dict[int | None, list[int]] = defaultdict(list)
    for place, combatant in enumerate(combatants):
        strikers[combatant.stance.target].append(place)

    def danger(place: int) -> Danger:
        unhurt = down = 0
        few = len(strikers[place]) <= _MOST_WEIGHED
        for own, count in ways[place].items():
            blows = [
                _blows(combatants[striker].fighter, ways[striker], own)
                for striker in strikers[place]
            ]
            unhurt += count * prod(dealt[None] for dealt in blows)
            down += count * _felled(combatants[place].fighter.skulls, blows) if few else 0
        whole = WAYS ** (1 + len(strikers[place]))
        return Danger(1 - Fraction(unhurt, whole), Fraction(down, whole) if few else None)

    return {place: danger(place) for place in places}


def _blows(striker: Fighter, ways: Mapping[Outcome, int], theirs: Outcome) -> Counter[Blow | None]:
    found: Counter[Blow | None] = Counter()
    for mine, count in ways.items():
        found[striker.blow(mine, theirs)] += count
    return found


def _felled(skulls: Skulls, blows: Sequence[Mapping[Blow | None, int]]) -> int:
    """The ways in which some blows, one after another, leave someone as dead."""
    states = Counter({skulls: 1})
    for each in blows:
        before, states = states, Counter()
        for (state, ways), (blow, more) in product(before.items(), each.items()):
            states[state if state.left_as_dead else state.struck(blow)] += ways * more
    return sum(ways for state, ways in states.items() if state.left_as_dead)
