"""A dice expression as a tree. `str` writes one as `parsing.restored` reads it back."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from rules.dice import Die
from rules.errors import Refusal
from rules.formula import Formula, Term
from rules.language import tr
from rules.numbers import whole

Amount = int | Fraction

FATE = Die(3, lowest=-1)
COMPARISONS: Mapping[str, Callable[[Amount, Amount], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC: Mapping[str, Callable[[Amount, Amount], Amount]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
}


class Verb(StrEnum):
    """What a step does to the dice that it picks."""

    KEEP = "k"
    DROP = "p"
    REROLL = "rr"
    REROLL_ONCE = "ro"
    EXPLODE = "e"
    EXPLODE_ONCE = "ra"
    AT_LEAST = "mi"
    AT_MOST = "ma"


class Edge(StrEnum):
    """Rolling a single die twice, and keeping the better or the worse."""

    ADVANTAGE = "h"
    DISADVANTAGE = "l"

    @property
    def opposite(self) -> "Edge":
        return Edge.DISADVANTAGE if self is Edge.ADVANTAGE else Edge.ADVANTAGE


@dataclass(frozen=True, slots=True)
class Pick:
    """The `h`ighest or `l`owest so many dice, or those that compare so with a number."""

    how: str
    number: int

    @property
    def by_rank(self) -> bool:
        return self.how not in COMPARISONS

    def holds(self, face: Amount) -> bool:
        return COMPARISONS[self.how](face, self.number)


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that is done to a pool, such as `kh3`, to the dice that any of its picks picks."""

    verb: Verb
    picks: tuple[Pick, ...]

    def __str__(self) -> str:
        return "".join(
            f"{self.verb}{pick.how.removeprefix('==')}{pick.number}" for pick in self.picks
        )


@dataclass(frozen=True, slots=True)
class Number:
    """A number, as it was typed."""

    typed: str

    @property
    def value(self) -> Amount:
        return Fraction(self.typed) if "." in self.typed else int(self.typed)

    def __str__(self) -> str:
        return self.typed


@dataclass(frozen=True, slots=True)
class Stat:
    """A stat of the roller's, by its full name."""

    name: str

    def __str__(self) -> str:
        return f'"{self.name}"'


@dataclass(frozen=True, slots=True)
class Pool:
    """Some dice of one sort. With `counting`, its value is how many of them that picks."""

    count: "Node"
    die: Die
    steps: tuple[Step, ...] = ()
    counting: Pick | None = None

    @classmethod
    def of(cls, count: int, die: Die) -> "Pool":
        return cls(Number(str(count)), die)

    @property
    def suffix(self) -> str:
        """All that follows the count."""
        counted = f"cs{self.counting.how}{self.counting.number}" if self.counting else ""
        steps = "".join(map(str, self.steps))
        return f"d{'F' if self.die == FATE else self.die.sides}{steps}{counted}"

    @property
    def kept(self) -> int | None:
        """How many dice are left once the highest or lowest are sifted, unless a stat says."""
        if not isinstance(self.count, Number):
            return None
        kept = int(self.count.value)
        for step in self.steps:
            if all(pick.by_rank for pick in step.picks):
                picked = sum(pick.number for pick in step.picks)
                if step.verb is Verb.KEEP:
                    kept = min(kept, picked)
                elif step.verb is Verb.DROP:
                    kept -= picked
        return kept

    def __str__(self) -> str:
        return f"{self.count}{self.suffix}"


@dataclass(frozen=True, slots=True)
class Brackets:
    """One expression in brackets."""

    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True, slots=True)
class Set:
    """Several expressions, of which some may be kept or dropped."""

    items: tuple["Node", ...]
    steps: tuple[Step, ...] = ()

    def __str__(self) -> str:
        comma = "," if len(self.items) == 1 else ""
        return f"({', '.join(map(str, self.items))}{comma}){''.join(map(str, self.steps))}"


@dataclass(frozen=True, slots=True)
class Signed:
    """An expression with a plus or a minus before it."""

    inner: "Node"
    sign: str = "-"

    def __str__(self) -> str:
        return f"{self.sign}{self.inner}"


@dataclass(frozen=True, slots=True)
class Noted:
    """An expression with a note in square brackets after it."""

    inner: "Node"
    note: str

    def __str__(self) -> str:
        return f"{self.inner} {self.note}"


@dataclass(frozen=True, slots=True)
class Chain:
    """Terms with signs of one precedence between them, worked out from left to right."""

    terms: tuple["Node", ...]
    signs: tuple[str, ...]

    def __str__(self) -> str:
        rest = (f" {sign} {term}" for sign, term in zip(self.signs, self.terms[1:], strict=True))
        return f"{self.terms[0]}{''.join(rest)}"


@dataclass(frozen=True, slots=True)
class Comparison:
    """It is worth 1 if it holds, and otherwise 0."""

    left: "Node"
    sign: str
    right: "Node"

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


Node = Number | Stat | Pool | Brackets | Set | Signed | Noted | Chain | Comparison


def parts(node: Node) -> tuple[Node, ...]:
    """The expressions directly within one, from left to right."""
    match node:
        case Pool():
            return (node.count,)
        case Brackets() | Signed() | Noted():
            return (node.inner,)
        case Set():
            return node.items
        case Chain():
            return node.terms
        case Comparison():
            return node.left, node.right
    return ()


def walk(node: Node) -> Iterator[Node]:
    """An expression and all those within it, from left to right."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(parts(node))


def pools(node: Node) -> list[Pool]:
    """Its dice."""
    return [part for part in walk(node) if isinstance(part, Pool)]


def stats_in(node: Node) -> list[str]:
    """The stats that it reads."""
    return list(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Stat)))


def rolled_side(node: Node) -> Node:
    """The left of a comparison, or else the whole expression."""
    return node.left if isinstance(node, Comparison) else node


def plus(node: Node, other: Node) -> Node:
    """The sum of two expressions. What is compared is added to on its left."""
    if isinstance(node, Comparison):
        return replace(node, left=plus(node.left, other))
    if isinstance(other, Comparison):
        return replace(other, left=plus(node, other.left))
    return of_terms([*terms(node), *terms(other)])


def terms(node: Node) -> list[tuple[str, Node]]:
    """What an expression adds up, each term with its plus or minus."""
    if isinstance(node, Chain) and node.signs[0] in "+-":
        return [*terms(node.terms[0]), *zip(node.signs, node.terms[1:], strict=True)]
    return [(node.sign, node.inner)] if isinstance(node, Signed) else [("+", node)]


def of_terms(signed: list[tuple[str, Node]]) -> Node:
    """The expression that adds up some terms."""
    (sign, first), *rest = signed
    first = Signed(first) if sign == "-" else first
    if not rest:
        return first
    signs, others = zip(*rest, strict=True)
    return Chain((first, *others), signs)


def apart(node: Node) -> tuple[Node, Node | None]:
    """A sum as two: its terms without dice, and any that have some."""
    fixed: list[tuple[str, Node]] = []
    rolled: list[tuple[str, Node]] = []
    for sign, term in summands(node):
        if pools(term):
            rolled.append((sign, term))
        else:
            fixed.append((sign, term))
    if not rolled or isinstance(node, Comparison):
        return node, None
    return of_terms(fixed or [("+", Number("0"))]), of_terms(rolled)


def summands(node: Node) -> Iterator[tuple[str, Node]]:
    """Its terms, with those of any sum in brackets, such as a macro."""
    for sign, term in terms(node):
        if isinstance(term, Brackets):
            for inner_sign, inner in summands(term.inner):
                yield "+" if inner_sign == sign else "-", inner
        else:
            yield sign, term


def of_formula(formula: Formula) -> Node:
    """A formula as an expression."""
    signed: list[tuple[str, Node]] = []
    for term in formula.terms:
        node = Stat(term.of) if isinstance(term.of, str) else Number(str(term.of))
        signed.append(("+" if term.sign > 0 else "-", node))
    return of_terms(signed)


def as_formula(node: Node) -> Formula:
    """An expression as the formula of a game's own check."""
    found: list[Term] = []
    for sign, term in terms(node):
        factor = 1 if sign == "+" else -1
        if isinstance(term, Brackets | Noted):
            found += (Term(inner.sign * factor, inner.of) for inner in as_formula(term.inner).terms)
        elif isinstance(term, Stat):
            found.append(Term(factor, term.name))
        elif isinstance(term, Number) and term.typed.isdecimal():
            found.append(Term(factor, whole(term.typed, tr("A number in a formula"))))
        else:
            raise Refusal(
                tr(
                    "A game's own check takes only stats and whole numbers, with + and - between "
                    "them. For anything else, type the dice too."
                )
            )
    return Formula(tuple(found))


def with_edge(node: Node, edge: Edge, *, under: bool = False, part: Node | None = None) -> Node:
    """The expression with its only single die, or that of one `part` of it, rolled twice.

    Advantage keeps the better die. That is the lower if the total is to stay `under` a target, or
    if the expression's own comparison says so.
    """
    singles = [pool for pool in pools(part or node) if pool.count == Number("1")]
    if len(singles) != 1:
        raise Refusal(
            tr(
                "Advantage and disadvantage need just one single die, as in 1d20+5. "
                "Otherwise type what to keep, as in 2d20kh1 + 1d4."
            )
        )
    [die] = singles
    if lower_is_better(node, die, under=under):
        edge = edge.opposite
    keep = Step(Verb.KEEP, (Pick(edge.value, 1),))
    if any(step.verb in {Verb.EXPLODE, Verb.EXPLODE_ONCE, Verb.KEEP} for step in die.steps):
        twice: Node = Set((die, die), (keep,))
    else:
        twice = replace(die, count=Number("2"), steps=(*die.steps, keep))
    return swapped(node, die, twice)


def lower_is_better(node: Node, part: Node, *, under: bool = False) -> bool:
    """Whether a lower value of one part helps. With nothing to compare, it never does."""
    lower = compared = under
    while node is not part:
        within = parts(node)
        place = next(place for place, child in enumerate(within) if has_part(child, part))
        if isinstance(node, Comparison):
            compared = True
            lower ^= node.sign.startswith(">" if place else "<")
        elif isinstance(node, Signed):
            lower ^= node.sign == "-"
        elif isinstance(node, Chain) and place:
            lower ^= node.signs[place - 1] in {"-", "/", "//"}
        node = within[place]
    if isinstance(part, Pool) and part.counting:
        compared = True
        lower ^= part.counting.how.startswith("<")
    return compared and lower


def has_part(node: Node, part: Node) -> bool:
    """Whether that very part is in an expression, and not just one like it."""
    return any(inner is part for inner in walk(node))


def swapped(node: Node, old: Node, new: Node) -> Node:
    """The expression with one of its parts replaced."""
    if node is old:
        return new
    within = tuple(swapped(part, old, new) for part in parts(node))
    if all(map(operator.is_, within, parts(node))):
        return node
    match node:
        case Brackets() | Signed() | Noted():
            return replace(node, inner=within[0])
        case Set():
            return replace(node, items=within)
        case Chain():
            return replace(node, terms=within)
        case Comparison():
            return Comparison(within[0], node.sign, within[1])
    return node
