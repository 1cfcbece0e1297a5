"""Reading a game file's expressions: the dice notation, with conditions and a few functions."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce

from rules.errors import Refusal, listing, quote
from rules.language import tr
from rules.notation.expression import Amount, Pool
from rules.notation.parsing import Reader
from rules.notation.vocabulary import SIGNS

LONGEST = 400
"""The most characters in an expression."""
DEEPEST = 40
KEYWORDS = ("if", "else", "and", "or", "not")
FUNCTIONS = ("min", "max", "abs", "floor", "highest", "lowest", "count")
_EXAMPLES = {
    "min": "min(score,6)",
    "max": "max(score,1)",
    "abs": "abs(edge)",
    "floor": "floor(score/2)",
    "highest": "highest(pool)",
    "lowest": "lowest(pool)",
    "count": "count(pool,6)",
}

_MARKS = str.maketrans({"“": '"', "”": '"', "≥": ">=", "≤": "<=", "≠": "!="})
_NUMBER = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,9})?(?![0-9.])")
_WORD = re.compile(r"[^\W\d]\w*")
_QUOTED = re.compile(r"\"([^\"]+)\"|'([^']+)'")
_DIE = re.compile(r"d(?:([0-9]+|%|f(?![a-jl-z_]))|(?=\())", re.IGNORECASE)
_STEPS = re.compile(
    r"(?![0-9])(?:!(?!=)(?:[<>]=?[0-9]+)?|(?<=[a-eg-z])[<>=]=?[0-9]+|[a-z0-9])*", re.IGNORECASE
)
_COMPARISON = re.compile(r"[<>!=]=|[<>=]")
_ADDITION = re.compile(r"[-+]")
_MULTIPLICATION = re.compile(r"\*|//?|%")


@dataclass(frozen=True, slots=True)
class Literal:
    """A number."""

    number: Amount


@dataclass(frozen=True, slots=True)
class Name:
    """A name as it was written. One in quotes can only be a stat's or a counter's."""

    written: str
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Binary:
    """A sign or a function, of two values."""

    sign: str
    left: Syntax
    right: Syntax


@dataclass(frozen=True, slots=True)
class If:
    """`yes if test else no`. An `and` and an `or` are read as one too."""

    test: Syntax
    yes: Syntax
    no: Syntax


@dataclass(frozen=True, slots=True)
class SomeDice:
    """Dice, with any `steps` such as `kh1`. Fate dice have no `sides`."""

    count: Syntax
    sides: Syntax | None
    steps: str


@dataclass(frozen=True, slots=True)
class OfPool:
    """`highest`, `lowest` or `count`, the last of the faces from `low` to `high`."""

    kind: str
    pool: Syntax
    low: int = 0
    high: int = 0


Syntax = Literal | Name | Binary | If | SomeDice | OfPool
_ZERO, _ONE = Literal(0), Literal(1)


def parse(text: str) -> Syntax:
    """Read one expression."""
    if len(text) > LONGEST:
        raise Refusal(
            tr(
                "An expression may have {most} characters at most. Split it into several lines.",
                most=LONGEST,
            )
        )
    return _Parser(text.translate(SIGNS).translate(_MARKS).strip()).whole()


@lru_cache(maxsize=512)
def one_die(sides: int | None, steps: str) -> Pool:
    """A die and its steps, as the dice notation reads them."""
    written = f"1d{'F' if sides is None else sides}{steps}"
    scan = Reader(None).expression(written, ())
    if scan.rest or not isinstance(scan.roll.node, Pool):
        raise Refusal(
            tr(
                "I cannot read {steps} after dice. Write them as for /roll, such as 2d20kh1 or "
                "1d6!, with a space before any word.",
                steps=quote(steps),
            )
        )
    return scan.roll.node


class _Parser:
    """Each method reads one level of precedence, from the loosest to the tightest."""

    def __init__(self, text: str) -> None:
        self._text, self._at, self._depth = text, 0, 0

    def whole(self) -> Syntax:
        found = self._conditional()
        if self._rest():
            raise self._stuck(tr("Join values with a sign, and put a name with spaces in quotes."))
        return found

    def _conditional(self) -> Syntax:
        found = self._either()
        if not self._keyword("if"):
            return found
        test = self._either()
        if not self._keyword("else"):
            raise self._stuck(tr("Every if needs an else, as in: 2 if edge > 0 else 1."))
        return If(test, found, self._nested(self._conditional))

    def _either(self) -> Syntax:
        found = self._both()
        while self._keyword("or"):
            found = If(found, _ONE, Binary("!=", self._both(), _ZERO))
        return found

    def _both(self) -> Syntax:
        found = self._denial()
        while self._keyword("and"):
            found = If(found, Binary("!=", self._denial(), _ZERO), _ZERO)
        return found

    def _denial(self) -> Syntax:
        if self._keyword("not"):
            return Binary("==", self._nested(self._denial), _ZERO)
        left = self._sum()
        if not (sign := self._sign(_COMPARISON)):
            return left
        found = Binary("==" if sign == "=" else sign, left, self._sum())
        if _COMPARISON.match(self._rest()):
            raise self._stuck(tr("Compare two values at a time, as in: total >= 4 and total <= 5."))
        return found

    def _sum(self) -> Syntax:
        found = self._product()
        while sign := self._sign(_ADDITION):
            found = Binary(sign, found, self._product())
        return found

    def _product(self) -> Syntax:
        found = self._signed()
        while sign := self._sign(_MULTIPLICATION):
            found = Binary(sign, found, self._signed())
        return found

    def _signed(self) -> Syntax:
        if not (sign := self._sign(_ADDITION)):
            return self._atom()
        inner = self._nested(self._signed)
        if isinstance(inner, Literal):
            return Literal(-inner.number) if sign == "-" else inner
        return Binary(sign, _ZERO, inner)

    def _atom(self) -> Syntax:
        if _DIE.match(self._rest()):
            return self._dice(_ONE)
        if number := self._taken(_NUMBER):
            return self._dice(Literal(Fraction(number[0]) if "." in number[0] else int(number[0])))
        if self._mark("("):
            return self._dice(self._bracketed())
        if quoted := self._taken(_QUOTED):
            return Name(quoted[1] or quoted[2], quoted=True)
        word = _WORD.match(self._text, self._at)
        if not word or word[0].lower() in KEYWORDS:
            raise self._stuck(tr("A number, a name or dice must come there."))
        self._at = word.end()
        return self._function(word[0].lower()) if self._mark("(") else Name(word[0])

    def _dice(self, count: Syntax) -> Syntax:
        """The dice that directly follow a count, or else that count alone."""
        if not (die := self._taken(_DIE)):
            return count
        written = (die[1] or "").lower()
        sides: Syntax | None = None
        size = None if written == "f" else 100 if written == "%" else int(written or 6)
        if not written:
            self._mark("(")
            sides = self._bracketed()
        elif size is not None:
            sides = Literal(size)
        steps = found[0] if (found := self._taken(_STEPS)) else ""
        one_die(size, steps)
        return SomeDice(count, sides, steps)

    def _bracketed(self) -> Syntax:
        inner = self._nested(self._conditional)
        self._close()
        return inner

    def _function(self, name: str) -> Syntax:
        if name not in FUNCTIONS:
            raise Refusal(
                tr(
                    "There is no function called {name}. Use {names}.",
                    name=quote(name),
                    names=listing(FUNCTIONS, "or"),
                )
            )
        given = [self._nested(self._conditional)]
        while self._mark(","):
            given.append(self._nested(self._conditional))
        self._close()
        first, *rest = given
        if name in {"min", "max"} and rest:
            return reduce(lambda left, right: Binary(name, left, right), rest, first)
        if name in {"abs", "floor"} and not rest:
            return Binary(name, first, _ZERO)
        if name in {"highest", "lowest"} and not rest:
            return OfPool(name, first)
        if name == "count" and 1 <= len(rest) <= 2:
            return OfPool(name, first, *_faces(rest))
        example = _EXAMPLES[name].replace(",", ", ")
        raise Refusal(tr("Write {name} like this: {example}.", name=name, example=example))

    def _nested(self, read: Callable[[], Syntax]) -> Syntax:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refusal(tr("That is nested too deeply. Split it into several lines."))
        found = read()
        self._depth -= 1
        return found

    def _close(self) -> None:
        if not self._mark(")"):
            raise self._stuck(tr("A closing bracket must come there."))

    def _rest(self) -> str:
        """What is left, once any spaces are passed."""
        rest = self._text[self._at :].lstrip()
        self._at = len(self._text) - len(rest)
        return rest

    def _taken(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _sign(self, pattern: re.Pattern[str]) -> str:
        self._rest()
        return found[0] if (found := self._taken(pattern)) else ""

    def _mark(self, mark: str) -> bool:
        if found := self._rest().startswith(mark):
            self._at += 1
        return found

    def _keyword(self, keyword: str) -> bool:
        word = _WORD.match(self._rest())
        if found := word is not None and word[0].lower() == keyword:
            self._at += len(keyword)
        return found

    def _stuck(self, advice: str) -> Refusal:
        if rest := self._rest():
            where = tr("I cannot read on from {rest}.", rest=quote(rest))
        else:
            where = tr("The expression ends too soon.")
        return Refusal(f"{where} {advice}")


def _faces(given: list[Syntax]) -> tuple[int, int]:
    faces = [face.number for face in given if isinstance(face, Literal)]
    if len(faces) < len(given) or any(face % 1 for face in faces) or faces[0] > faces[-1]:
        raise Refusal(
            tr("The faces to count must be whole numbers, the lower first: count(pool, 6, 10).")
        )
    return int(faces[0]), int(faces[-1])
