"""Settling which reading of newly typed dice was meant."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from rules.errors import Refusal, quote
from rules.language import tr
from rules.notation.expression import Comparison, Node, Pool, pools, stats_in, summands
from rules.notation.parsing import CHECK, Words, parse


@dataclass(frozen=True)
class Roller:
    """Who typed the dice, and for what."""

    ask: Callable[[str, Mapping[str, str]], str]
    words: Words
    stats: Callable[[], Collection[str]]
    check_dice: Callable[[], Sequence[Pool]]
    call: bool = False
    amount: bool = False


def settled(typed: str, roller: Roller) -> str:
    """The dice, written so that they have one reading."""
    first = parse(typed, roller.words)[0]
    if roller.amount and first.label and first.label not in roller.words.macros:
        raise no_amount(typed)
    if roller.call and _lacks_check(first.node, roller):
        return CHECK + typed
    return typed


def no_amount(typed: str) -> Refusal:
    """The refusal of dice that are more than an amount."""
    return Refusal(
        tr(
            "I cannot read {amount} as an amount. Type just a number or dice, such as 2d6+3.",
            amount=quote(typed),
        )
    )


def _lacks_check(node: Node, roller: Roller) -> bool:
    """Whether a stat comes before any dice, and the check's own are not among them."""
    rolled = node.left if isinstance(node, Comparison) else node
    first = next((each for _, each in summands(rolled) if pools(each) or stats_in(each)), None)
    if not first or pools(first) or not pools(rolled):
        return False
    return not any(_covers(pool, own) for own in roller.check_dice() for pool in pools(rolled))


def _covers(pool: Pool, own: Pool) -> bool:
    return pool.die == own.die and (pool.kept is None or pool.kept >= (own.kept or 1))
