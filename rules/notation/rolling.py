"""Rolling an expression with the dice that are passed in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.dice import Dice, Label
from rules.errors import Refusal
from rules.formula import value_of
from rules.language import marked, tr
from rules.notation.expression import (
    ARITHMETIC,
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

MOST_DICE = 1000
WORK = 12_000
"""How many terms, dice and looks at a die one command may take: some milliseconds' worth."""
_LARGEST = 10**200

THE_ROLLER = Label(marked("the roller"), "the roller")
DIE = Label(marked("die"), "die")


@dataclass(frozen=True, slots=True)
class Face:
    """One die. `rolled` holds every face that it showed, and `value` is what it counts as."""

    rolled: tuple[int, ...]
    value: int
    kept: bool = True
    exploded: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    """An expression as it fell, with the same for each of its parts.

    Attributes:
        dice: Those of a pool.
        kept: Whether a set kept it.
        absent: It is a stat that the sheet lacks.
    """

    node: Node
    value: Amount
    parts: tuple["Result", ...] = ()
    dice: tuple[Face, ...] = ()
    kept: bool = True
    absent: bool = False

    @property
    def total(self) -> int:
        """Its value without any fraction. That of a comparison is 1 or 0."""
        return int(self.value)

    @property
    def succeeded(self) -> bool | None:
        """Whether its comparison holds, if it is one."""
        return bool(self.value) if isinstance(self.node, Comparison) else None

    @property
    def score(self) -> Amount:
        """What was rolled: the total, or the left side of a comparison."""
        return self.parts[0].value if isinstance(self.node, Comparison) else self.total

    def walk(self) -> list["Result"]:
        """Itself and all its parts, from left to right."""
        found, waiting = [], [self]
        while waiting:
            result = waiting.pop()
            found.append(result)
            waiting += result.parts[::-1]
        return found


class Budget:
    """What is left for one command, whose rolls all share it."""

    def __init__(self, dice: int = MOST_DICE, work: int = WORK) -> None:
        self._most, self._dice, self._work = dice, dice, work

    def spend(self, work: int, dice: int = 0) -> None:
        self._dice -= dice
        self._work -= work
        if self._dice < 0:
            raise Refusal(
                tr("One roll may take {most:,} dice at most, repeats included.", most=self._most)
            )
        if self._work < 0:
            raise Refusal(tr("That is too much work for one roll. Roll it in parts."))


def roll(
    node: Node,
    dice: Dice,
    stats: Mapping[str, int] | None = None,
    who: str = THE_ROLLER,
    budget: Budget | None = None,
) -> Result:
    """Roll from left to right. A stat that is not among `stats` counts 0."""
    return _Roller(dice, stats or {}, who, budget or Budget()).result(node)


def combined(left: Amount, sign: str, right: Amount) -> Amount:
    """One step of arithmetic."""
    if not right and sign in "//%":
        raise Refusal(tr("I cannot roll that, since it divides by zero."))
    value = ARITHMETIC[sign](left, right)
    if max(abs(value.numerator), value.denominator) > _LARGEST:
        raise Refusal(tr("I cannot roll that, since its total is too large."))
    return value


def picked(step: Step, values: Mapping[int, Amount]) -> list[int]:
    """The places of the values that a step picks."""
    found: list[int] = []
    for pick in step.picks:
        if pick.by_rank:
            # With both ends picked, one die must not be the highest and the lowest too.
            backwards = pick.how == "l" and any(other.how == "h" for other in step.picks)
            places = reversed(list(values)) if backwards else values
            found += sorted(places, key=values.__getitem__, reverse=pick.how == "h")[: pick.number]
        else:
            found += (place for place, value in values.items() if pick.holds(value))
    return list(dict.fromkeys(found))


def sifted(step: Step, values: Mapping[int, Amount]) -> dict[int, Amount]:
    """The values that are left after keeping or dropping."""
    chosen = set(picked(step, values))
    if step.verb is Verb.KEEP:
        return {place: value for place, value in values.items() if place in chosen}
    return {place: value for place, value in values.items() if place not in chosen}


def pool_size(count: Amount) -> int:
    """How many dice a count stands for. A stat below 0 gives none."""
    return max(0, int(count))


@dataclass
class _Roller:
    dice: Dice
    stats: Mapping[str, int]
    who: str
    budget: Budget

    def result(self, node: Node) -> Result:
        self.budget.spend(1)
        if isinstance(node, Number):
            return Result(node, node.value)
        within = tuple([self.result(part) for part in parts(node)])
        values = [part.value for part in within]
        match node:
            case Stat():
                value = value_of(node.name, self.stats)
                return Result(node, value or 0, absent=value is None)
            case Pool():
                return self._pool(node, within[0])
            case Set():
                return self._set(node, within)
            case Signed(sign="-"):
                values[0] = -values[0]
            case Chain():
                for sign, other in zip(node.signs, values[1:], strict=True):
                    values[0] = combined(values[0], sign, other)
            case Comparison():
                values[0] = int(COMPARISONS[node.sign](*values))
        return Result(node, values[0], within)

    def _set(self, node: Set, items: Sequence[Result]) -> Result:
        kept = {place: item.value for place, item in enumerate(items)}
        for step in node.steps:
            self.budget.spend(len(kept) * len(step.picks))
            kept = sifted(step, kept)
        within = (
            item if place in kept else replace(item, kept=False) for place, item in enumerate(items)
        )
        return Result(node, sum(kept.values()), tuple(within))

    def _pool(self, node: Pool, count: Result) -> Result:
        faces = self._thrown(node, pool_size(count.value))
        for step in node.steps:
            self._take(step, node, faces)
        kept = [face.value for face in faces if face.kept]
        value = sum(map(node.counting.holds, kept)) if node.counting else sum(kept)
        return Result(node, value, (count,), tuple(faces))

    def _thrown(self, node: Pool, count: int) -> list[Face]:
        self.budget.spend(count, dice=count)
        return [Face((face,), face) for face in self.dice.pool(node.die, count, self.who, DIE)]

    def _kept(self, step: Step, faces: Sequence[Face], start: int = 0) -> dict[int, Amount]:
        self.budget.spend((len(faces) - start) * len(step.picks))
        return {at: faces[at].value for at in range(start, len(faces)) if faces[at].kept}

    def _take(self, step: Step, node: Pool, faces: list[Face]) -> None:
        kept, limit = self._kept(step, faces), step.picks[0].number
        if step.verb in {Verb.KEEP, Verb.DROP}:
            for at in kept.keys() - sifted(step, kept):
                faces[at] = replace(faces[at], kept=False)
        elif step.verb in {Verb.AT_LEAST, Verb.AT_MOST}:
            bound = max if step.verb is Verb.AT_LEAST else min
            for at in kept:
                faces[at] = replace(faces[at], value=bound(faces[at].value, limit))
        elif step.verb in {Verb.REROLL, Verb.REROLL_ONCE}:
            while places := sorted(picked(step, kept)):
                for at, new in zip(places, self._thrown(node, len(places)), strict=True):
                    faces[at] = replace(
                        faces[at], rolled=faces[at].rolled + new.rolled, value=new.value
                    )
                kept = self._kept(step, faces) if step.verb is Verb.REROLL else {}
        else:
            self._explode(step, node, faces, kept)

    def _explode(
        self, step: Step, node: Pool, faces: list[Face], kept: Mapping[int, Amount]
    ) -> None:
        once = step.verb is Verb.EXPLODE_ONCE
        done: set[int] = set()
        while places := [at for at in picked(step, kept) if at not in done]:
            if once:
                places = places[:1]
            done.update(places)
            for at in places:
                faces[at] = replace(faces[at], exploded=True)
            fresh = 0 if any(pick.by_rank for pick in step.picks) else len(faces)
            faces += self._thrown(node, len(places))
            kept = {} if once else self._kept(step, faces, fresh)
