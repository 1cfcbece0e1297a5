"""Sharing an amount out, without making or losing any of it."""

from collections.abc import Sequence
from fractions import Fraction


def split(amount: int, shares: Sequence[Fraction]) -> tuple[list[int], int]:
    """Each member's part, rounded down, and what is left."""
    whole = sum(shares)
    parts = [amount * share // whole for share in shares]
    return parts, amount - sum(parts)


def spread(amount: int, over: int) -> list[int]:
    """Even parts, of which the first take the remainder."""
    each, rest = divmod(amount, over)
    return [each + (place < rest) for place in range(over)]


def gathered(amount: int, held: Sequence[int]) -> list[int]:
    """What to take from each: evenly, but no more than one has while another has any left."""
    taken = [0] * len(held)
    while amount and (able := [at for at, it in enumerate(held) if it > taken[at]]):
        for at, part in zip(able, spread(amount, len(able)), strict=True):
            more = min(part, held[at] - taken[at])
            taken[at], amount = taken[at] + more, amount - more
    return [one + other for one, other in zip(taken, spread(amount, len(held)), strict=True)]
