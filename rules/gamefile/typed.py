"""Which typed rolls stand for a game's check."""

from typing import NamedTuple

from rules.errors import Refusal
from rules.gamefile.game import Game
from rules.notation import expression
from rules.notation.expression import Comparison, Node, Number, Signed, pools


class Compared(NamedTuple):
    """A roll that is held against a whole number."""

    left: Node
    sign: str
    number: int


def is_formula(node: Node) -> bool:
    """Whether it only adds and takes away stats and whole numbers."""
    try:
        expression.as_formula(node)
    except Refusal:
        return False
    return True


def rolls_its_dice(game: Game, node: Node, *, aimed: bool) -> bool:
    """Whether it is the game's `dice` plus a formula, with perhaps other dice as a bonus.

    Those dice alone are a check at +0 where the score is added to them, or they are `aimed` at a
    target. Where they are rolled under the score, they have none, and are only dice.
    """
    if not game.dice or isinstance(node, Comparison):
        return False
    alike = [pool for pool in pools(node) if pool.die == game.dice.die]
    terms = list(expression.summands(node))
    if alike != [game.dice] or ("+", game.dice) not in terms:
        return False
    fixed = [part for _, part in terms if not pools(part)]
    return all(map(is_formula, fixed)) and bool(fixed or aimed or game.modifiers)


def without_its_dice(game: Game, node: Node) -> Node:
    """What is left of a roll that `rolls_its_dice`."""
    rest = [(sign, part) for sign, part in expression.summands(node) if part != game.dice]
    return expression.of_terms(rest) if rest else Number("0")


def takes_sign(game: Game, sign: str) -> bool:
    """Whether a sign before a number says just what the game's own target does."""
    usual = "<=" if game.low_is_good else ">="
    return sign == usual and "target" in game.reads and not game.targets


def comparison(node: Node) -> Compared | None:
    """The sides of `1d20 + 5 >= 15`, if its right is a whole number."""
    if not isinstance(node, Comparison):
        return None
    right, factor = node.right, 1
    if isinstance(right, Signed):
        factor, right = -1 if right.sign == "-" else 1, right.inner
    if not (isinstance(right, Number) and right.typed.isdecimal()):
        return None
    return Compared(node.left, node.sign, factor * int(right.typed))
