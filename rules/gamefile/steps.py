"""A check as a flat list of steps, each of which either throws dice or works out a value.

Dice within an expression become steps of their own before it, each with the condition under which
it is reached. Rolling and odds both follow these steps.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from rules.errors import Refusal, quote
from rules.gamefile.syntax import Binary, If, Literal, Name, OfPool, SomeDice, Syntax, one_die
from rules.gamefile.values import (
    ONE,
    ZERO,
    Choice,
    Constant,
    Feature,
    Key,
    Operation,
    Value,
    Variable,
    reads,
)
from rules.language import tr
from rules.names import fold
from rules.notation.expression import Amount, Number, Pool
from rules.numbers import within

MOST_DICE = 100
"""How many dice one check may throw, not counting rerolls and explosions."""


@dataclass(frozen=True)
class Let:
    """Work out a value."""

    key: str
    value: Value

    @cached_property
    def reads(self) -> frozenset[Key]:
        return reads(self.value)


@dataclass(frozen=True)
class Throw:
    """Throw some dice if `when` holds. `count` is 0 if it does not."""

    key: str
    line: str
    when: Value
    count: Value
    sides: Value | None
    steps: str

    @cached_property
    def reads(self) -> frozenset[Key]:
        return reads(self.when, self.count, self.sides or ZERO)

    def pool(self, count: int, sides: Amount) -> Pool:
        """Its dice in the dice notation."""
        size = within(int(sides), tr("The sides of a die"), 1) if self.sides else None
        return replace(one_die(size, self.steps), count=Number(str(count)))


@dataclass(frozen=True)
class ReadBonus:
    """Roll any dice of the bonus if `when` holds, unless they have been."""

    when: Value
    key: str = "bonus"

    @cached_property
    def reads(self) -> frozenset[Key]:
        return reads(self.when)


Step = Let | Throw | ReadBonus


class Line(NamedTuple):
    """A line of the check. A pool has its `dice`: the sum of one throw, or a choice among such."""

    name: str
    key: str
    dice: Value | None


def name_key(name: str) -> str:
    """What tells names apart in a file, where an underscore may stand for a space."""
    return fold(name.replace("_", ""))


def origin(key: Key) -> str:
    """The key of the step that gives a value."""
    return key.throw if isinstance(key, Feature) else key


def depending(steps: Iterable[Step], sources: Iterable[str]) -> frozenset[str]:
    """Some keys, with those of all the values and throws that follow from them."""
    found = set(sources)
    for step in steps:
        if not isinstance(step, ReadBonus) and any(origin(key) in found for key in step.reads):
            found.add(step.key)
    return frozenset(found)


def leaving_out(steps: Sequence[Step], keys: frozenset[str]) -> tuple[Step, ...]:
    """The steps that can be taken when some values are not known."""
    left: list[Step] = []
    for step in steps:
        if isinstance(step, ReadBonus) and any(origin(key) in keys for key in step.reads):
            left.append(ReadBonus(ONE))
        elif step.key not in keys:
            left.append(step)
    return tuple(left)


@dataclass
class Planner:
    """Turns expressions into steps and values.

    Attributes:
        resolve: Gives the key of a name that is no line, or refuses it.
    """

    resolve: Callable[[Name], str]
    lines: dict[str, Line] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    _line: str | None = None

    def add_line(self, name: str, syntax: Syntax) -> None:
        """Plan a line of the check, which later ones may then read."""
        self._line = name
        try:
            value = self._value(syntax, ONE)
        finally:
            self._line = None
        key = f"line:{name_key(name)}"
        self.steps.append(Let(key, value))
        self.lines[name_key(name)] = Line(name, key, value if _is_dice(syntax) else None)

    def value(self, syntax: Syntax) -> Value:
        """An expression that may throw no dice."""
        return self._value(syntax, ONE)

    def _value(self, syntax: Syntax, when: Value) -> Value:
        match syntax:
            case Literal():
                return Constant(syntax.number)
            case Name():
                return self._named(syntax, when)
            case Binary():
                left = self._value(syntax.left, when)
                return Operation(syntax.sign, left, self._value(syntax.right, when))
            case If():
                return self._choice(syntax, when)
            case SomeDice():
                return self._thrown(syntax, when)
            case OfPool():
                return _read(self._pool(syntax, when), syntax)

    def _named(self, name: Name, when: Value) -> Value:
        if line := self._line_called(name):
            return Variable(line.key)
        key = self.resolve(name)
        if key == "bonus" and self._line:
            self.steps.append(ReadBonus(when))
        return Variable(key)

    def _line_called(self, name: Name) -> Line | None:
        return None if name.quoted else self.lines.get(name_key(name.written))

    def _choice(self, syntax: If, when: Value) -> Value:
        test = self._value(syntax.test, when)
        if not self._line or not (_may_roll(syntax.yes) or _may_roll(syntax.no)):
            return Choice(test, self._value(syntax.yes, when), self._value(syntax.no, when))
        holds = self._kept(Choice(when, Operation("!=", test, ZERO), ZERO))
        fails = self._kept(Choice(holds, ZERO, when))
        return Choice(holds, self._value(syntax.yes, holds), self._value(syntax.no, fails))

    def _kept(self, value: Value) -> Variable:
        key = f"#{len(self.steps)}"
        self.steps.append(Let(key, value))
        return Variable(key)

    def _thrown(self, dice: SomeDice, when: Value) -> Value:
        if not self._line:
            raise Refusal(tr("Dice are rolled only in [check]. Make them a line there."))
        if isinstance(dice.count, Literal) and dice.count.number > MOST_DICE:
            raise too_many_dice()
        count = Choice(when, self._value(dice.count, when), ZERO)
        sides = Choice(when, self._value(dice.sides, when), ONE) if dice.sides else None
        key = f"#{len(self.steps)}"
        self.steps.append(Throw(key, self._line, when, count, sides, dice.steps))
        return Variable(Feature(key, "sum"))

    def _pool(self, syntax: OfPool, when: Value) -> Value:
        if _is_dice(syntax.pool):
            return self._value(syntax.pool, when)
        if isinstance(syntax.pool, Name):
            if (line := self._line_called(syntax.pool)) and line.dice:
                return line.dice
            self._named(syntax.pool, when)
        raise Refusal(
            tr(
                "{function} reads a pool. Give it the name of a line that is only dice, such as "
                'pool = "3d6".',
                function=quote(syntax.kind),
            )
        )


def too_many_dice() -> Refusal:
    """The refusal of a check that is over `MOST_DICE`."""
    return Refusal(tr("One check may take {most} dice at most. Use fewer.", most=MOST_DICE))


def _is_dice(syntax: Syntax) -> bool:
    if isinstance(syntax, If):
        return _is_dice(syntax.yes) and _is_dice(syntax.no)
    return isinstance(syntax, SomeDice)


def _may_roll(syntax: Syntax) -> bool:
    match syntax:
        case Name():
            return name_key(syntax.written) == "bonus"
        case Binary():
            return _may_roll(syntax.left) or _may_roll(syntax.right)
        case If():
            return _may_roll(syntax.test) or _may_roll(syntax.yes) or _may_roll(syntax.no)
        case OfPool():
            return _may_roll(syntax.pool)
    return isinstance(syntax, SomeDice)


def _read(dice: Value, wanted: OfPool) -> Value:
    """Something other than its sum, of whichever throw a pool turns out to be."""
    if isinstance(dice, Choice):
        return Choice(dice.test, _read(dice.yes, wanted), _read(dice.no, wanted))
    assert isinstance(dice, Variable)
    return Variable(Feature(origin(dice.key), wanted.kind, wanted.low, wanted.high))
