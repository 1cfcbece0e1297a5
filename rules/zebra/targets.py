"""Who strikes whom in a battle."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.zebra.weapons import Weapon

MOST_ATTACKERS = 4


class Move(StrEnum):
    """What a fighter does in a round."""

    ATTACK = "attack"
    SHOOT = "shoot"
    FLEE = "flee"
    WAIT = "wait"

    @property
    def strikes(self) -> bool:
        return self in {Move.ATTACK, Move.SHOOT}

    @classmethod
    def of(cls, chosen: "Move | None", weapon: Weapon) -> "Move":
        """The move that was chosen if the weapon allows it, and otherwise that weapon's own."""
        if chosen and not (chosen is cls.SHOOT and weapon.hand):
            return chosen
        return cls.ATTACK if weapon.hand else cls.SHOOT


@dataclass(frozen=True, slots=True)
class Stance:
    """One standing fighter's side and move.

    Attributes:
        target: A place in the card order.
        shot: The target was taken to be shot at. An Attack keeps it only if nobody screens it.
    """

    side: int
    move: Move = Move.ATTACK
    target: int | None = None
    shot: bool = False


def assigned(stances: Sequence[Stance]) -> list[Stance]:
    """Give a target to each who strikes and has none. Whoever finds no room is left without."""
    field = _Field(stances)
    for place, stance in enumerate(stances):
        if stance.move.strikes and stance.target is not None and field.keeps(place, stance.target):
            field.aim(place, stance.target)
    for place, stance in enumerate(stances):
        needs_one = stance.move.strikes and place not in field.targets
        if needs_one and (target := field.best(place)) is not None:
            field.aim(place, target)
    return [
        Stance(stance.side, stance.move, field.targets.get(place))
        for place, stance in enumerate(stances)
    ]


def attackers(stances: Sequence[Stance]) -> Counter[int]:
    """How many Attack each fighter."""
    return Counter(
        stance.target
        for stance in stances
        if stance.move is Move.ATTACK and stance.target is not None
    )


class _Field:
    """The targets so far. Heaps keep those with the fewest on them at hand."""

    def __init__(self, stances: Sequence[Stance]) -> None:
        self._stances = stances
        self.targets: dict[int, int] = {}
        self._on: Counter[int] = Counter()
        self._attackers: dict[int, list[int]] = defaultdict(list)
        self._heaps: dict[tuple[int, bool, Move], list[tuple[int, int]]] = defaultdict(list)
        self._in_melee = {stance.side for stance in stances if stance.move is not Move.SHOOT}
        for place, stance in enumerate(stances):
            for move in (Move.ATTACK, Move.SHOOT):
                self._heaps[stance.side, stance.move is Move.SHOOT, move].append((0, place))

    def keeps(self, place: int, target: int) -> bool:
        mine = self._stances[place]
        has_closed_in = mine.shot and mine.move is Move.ATTACK
        screened = self._stances[target].move is Move.SHOOT and self._in_melee - {mine.side}
        return self.may_strike(place, target) and not (has_closed_in and screened)

    def may_strike(self, place: int, target: int) -> bool:
        mine = self._stances[place]
        return self._stances[target].side != mine.side and self._has_room(target, mine.move)

    def aim(self, place: int, target: int) -> None:
        self.targets[place] = target
        self._on[target] += 1
        if self._stances[place].move is Move.ATTACK:
            self._attackers[target].append(place)

    def best(self, place: int) -> int | None:
        """The first enemy who Attacks them, or else the one with the fewest on them."""
        mine = self._stances[place]
        if on_me := [enemy for enemy in self._attackers[place] if self.may_strike(place, enemy)]:
            return min(on_me)
        enemies = [key for key in self._heaps if key[0] != mine.side and key[2] is mine.move]
        if mine.move is Move.ATTACK:
            enemies = [key for key in enemies if not key[1]] or enemies
        tops = [top for key in enemies if (top := self._top(self._heaps[key], mine.move))]
        return min(tops)[1] if tops else None

    def _has_room(self, target: int, move: Move) -> bool:
        return move is Move.SHOOT or len(self._attackers[target]) < MOST_ATTACKERS

    def _top(self, heap: list[tuple[int, int]], move: Move) -> tuple[int, int] | None:
        while heap:
            on, target = heap[0]
            if not self._has_room(target, move):
                heapq.heappop(heap)
            elif on != self._on[target]:
                heapq.heapreplace(heap, (self._on[target], target))
            else:
                return heap[0]
        return None
