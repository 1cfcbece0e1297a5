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
    part, rest = divmod(amount, over)
    return [part + 1 if place < rest else part for place in range(over)]


def gathered(amount: int, held: Sequence[int]) -> list[int]:
    """What to take from each: evenly, but no more than one has while another has any left."""
    taken = [0] * len(held)
    while amount:
        able = [place for place, has in enumerate(held) if has > taken[place]]
        if not able:
            break
        for place, part in zip(able, spread(amount, len(able)), strict=True):
            more = min(part, held[place] - taken[place])
            taken[place] += more
            amount -= more
    return [one + other for one, other in zip(taken, spread(amount, len(held)), strict=True)]
