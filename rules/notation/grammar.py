"""The grammar of dice, and the building of its tree. Lark is loaded with this module."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, v_args

from rules.dice import Die
from rules.errors import Refusal
from rules.language import tr
from rules.notation.expression import (
    FATE,
    Brackets,
    Chain,
    Comparison,
    Node,
    Noted,
    Number,
    Pick,
    Pool,
    Set,
    Signed,
    Step,
    Verb,
    pools,
)
from rules.numbers import whole

# Each terminal says itself whether a space may come before it, since a space may begin the label.
_GRAMMAR = r"""
?start: terms | start COMPARE terms -> comparison
?terms: factors (ADD factors)*
?factors: factor (MULTIPLY factor)*
?factor: noted | ADD factor -> signed
?noted: atom | noted NOTE
?atom: NUMBER -> number | NAME -> name | brackets | pool
?brackets: _OPEN start _CLOSE -> bracketed
    | _OPEN start (_COMMA start)+ _COMMA? _CLOSE -> set
    | _OPEN start _COMMA _CLOSE -> set
    | _OPEN _CLOSE -> set
    | brackets (KEEP | DROP) -> sifted
?pool: DICE -> dice
    | brackets DIE -> dice_of
    | pool (KEEP | DROP | ALTER | EXPLODE) -> stepped
    | pool COUNT -> counted

NUMBER: /\s*([0-9]+\.?[0-9]*|\.[0-9]+)/
DICE: /\s*[0-9]*[dwк]([0-9]+|%|f)/i
DIE: /[dwк]([0-9]+|%|f)/i
KEEP: /k[<>][0-9]+|k[hl]?[0-9]*(?![^\W\dkpdremct])|\s+k([hl][0-9]*|[0-9]+)\b/i
    | /\s+keep(\s+the)?\s+((high|low)(est)?(\s+[0-9]+)?|[0-9]+(\s+(high|low)(est)?)?)\b/i
DROP: /p[hl<>]?[0-9]+|d[hl][0-9]*|d[0-9]+|\s+d[hl][0-9]*\b|\s*-\s*[hl](?![\w'])/i
    | /\s+drop(\s+the)?\s+((high|low)(est)?(\s+[0-9]+)?|[0-9]+(\s+(high|low)(est)?)?)\b/i
ALTER: /(rr|ro|ra|e)[hl<>]?[0-9]+|m[ia][0-9]+/i
EXPLODE: /!(?![=!])([<>]=?[0-9]+|[0-9]+)?/
COUNT: /\s*(t|cs\s*([<>]=?|[!=]?=)\s*)[0-9]+\b/i
COMPARE: /\s*([<>!=]=|[<>](?![@#:]|t:)|=)/
ADD: /\s*[-+]/
MULTIPLY: /\s*(\*(?!\*)|\/\/?|%)/
NOTE: /\s*\[.*?\]/
_OPEN: /\s*\(/
_CLOSE: /\s*\)/
_COMMA: /\s*,/
%declare NAME
"""
_STEP = re.compile(r"(rr|ro|ra|mi|ma|[kpe])([hl<>]?)(\d+)")
_COMPARED = re.compile(r"([<>]=?|)(\d+)$")


class Name(Token):
    """A stat or a macro, with the expression that it stands for."""

    __slots__ = ("node",)
    node: Node


@cache
def parser() -> Lark:
    """A parser that builds the tree as it goes."""
    return Lark(_GRAMMAR, parser="lalr", transformer=_Tree())


@cache
def patterns() -> dict[str, re.Pattern[str]]:
    """What each terminal matches."""
    return {
        terminal.name: re.compile(terminal.pattern.to_regexp()) for terminal in parser().terminals
    }


@v_args(inline=True)
class _Tree(Transformer[Token, Node]):
    """Each method builds the rule of its name."""

    def number(self, typed: str) -> Node:
        return Number(typed.strip())

    def name(self, token: Name) -> Node:
        return token.node

    def noted(self, inner: Node, note: str) -> Node:
        if isinstance(inner, Noted):
            return Noted(inner.inner, f"{inner.note} {note.strip()}")
        return Noted(inner, note.strip())

    def signed(self, sign: str, inner: Node) -> Node:
        if isinstance(inner, Signed):
            return Signed(inner.inner, "+" if inner.sign == sign.strip() else "-")
        return Signed(inner, sign.strip())

    def terms(self, *pieces: Any) -> Node:  # noqa: ANN401
        return Chain(pieces[::2], tuple(sign.strip() for sign in pieces[1::2]))

    factors = terms

    def comparison(self, left: Node, typed: str, right: Node) -> Node:
        sign = "==" if typed.strip() == "=" else typed.strip()
        if isinstance(left, Pool) and isinstance(right, Number) and _counts(left, right):
            return replace(left, counting=Pick(sign, int(right.typed)))
        return Comparison(left, sign, right)

    def bracketed(self, inner: Node) -> Node:
        return Brackets(inner)

    def set(self, *items: Node) -> Node:
        return Set(items)

    def sifted(self, node: Node, typed: str) -> Node:
        return _sifted(node, _sifting(typed))

    def dice(self, typed: str) -> Node:
        count, sides = re.split("[dwк]", typed.strip().lower())
        return Pool(Number(str(int(count or 1))), _die(sides))

    def dice_of(self, count: Node, typed: str) -> Node:
        if isinstance(count, Set) and typed[1:].isdecimal():
            return _sifted(count, _sifting(typed))
        if pools(count):
            raise Refusal(tr("The number of dice cannot itself be rolled. Roll that first."))
        return Pool(count, _die(typed[1:].lower()))

    def stepped(self, pool: Pool, typed: Token) -> Node:
        if pool.counting:
            raise Refusal(
                tr("Dice are counted last, so type what to count at their end, as in 6d10!t7.")
            )
        if typed.type == "EXPLODE":
            top = Pick("==", pool.die.faces[-1])
            step = Step(Verb.EXPLODE, (_strict(typed) if typed[1:] else top,))
        else:
            step = _plain(typed.lower()) if typed.type == "ALTER" else _sifting(typed)
        return replace(pool, steps=_then(pool.steps, step))

    def counted(self, pool: Pool, typed: str) -> Node:
        sign = re.sub(r"[^<>!=]", "", typed) or ">="
        return replace(
            pool, counting=Pick("==" if sign == "=" else sign, int(re.sub(r"\D", "", typed)))
        )


def _die(sides: str) -> Die:
    if sides == "f":
        return FATE
    return Die(100 if sides == "%" else whole(sides, tr("The sides of a die"), 1))


def _counts(pool: Pool, number: Number) -> bool:
    """Whether a comparison that directly follows these dice counts them."""
    if pool.counting or not number.typed.isdecimal() or number.value not in pool.die.faces:
        return False
    return pool.kept is None or pool.kept > 1


def _plain(typed: str) -> Step:
    found = _STEP.fullmatch(typed)
    assert found
    return Step(Verb(found[1]), (Pick(found[2] or "==", int(found[3])),))


def _strict(typed: str) -> Pick:
    """`>=5` as `>4`, since a step is written without an equals sign."""
    found = _COMPARED.search(typed)
    assert found
    shift = {">=": -1, "<=": 1}.get(found[1], 0)
    return Pick(found[1][:1] or "==", max(0, int(found[2]) + shift))


def _sifting(typed: str) -> Step:
    """Any way to keep or to drop. By default the highest is kept, or the lowest dropped."""
    text = typed.strip().lower().replace("the", "")
    if re.match(r"p|k[<>]", text):
        return _plain(text)
    verb, how = (Verb.KEEP, "h") if text[0] == "k" else (Verb.DROP, "l")
    end, number = re.search("[hl]", text), re.search(r"\d+", text)
    return Step(verb, (Pick(end[0] if end else how, int(number[0]) if number else 1),))


def _then(steps: tuple[Step, ...], step: Step) -> tuple[Step, ...]:
    """Steps of one verb in a row are one, so `kh1kl1` keeps two dice."""
    if steps and steps[-1].verb is step.verb and step.verb not in {Verb.AT_LEAST, Verb.AT_MOST}:
        return (*steps[:-1], Step(step.verb, steps[-1].picks + step.picks))
    return (*steps, step)


def _sifted(node: Node, step: Step) -> Node:
    """Brackets with no comma in them hold what they are round: `(4d6)kh3` keeps three dice."""
    if isinstance(node, Set):
        return replace(node, steps=_then(node.steps, step))
    if isinstance(node, Pool) and not node.counting:
        return replace(node, steps=_then(node.steps, step))
    if isinstance(node, Brackets | Noted):
        return replace(node, inner=_sifted(node.inner, step))
    return Set((node,), (step,))
