"""Multiplying very long integers in short steps.

Python lets no other thread run during one multiplication, and the odds of 300d6 would be one of a
tenth of a second.
"""

_QUICK_BITS = 20_000


def product(left: int, right: int) -> int:
    """`left * right`, by Karatsuba's three products of halves."""
    shorter, longer = sorted((left.bit_length(), right.bit_length()))
    if shorter * longer <= _QUICK_BITS**2:
        return left * right
    half = longer // 2
    mask = (1 << half) - 1
    left_high, left_low = left >> half, left & mask
    right_high, right_low = right >> half, right & mask
    high, low = product(left_high, right_high), product(left_low, right_low)
    middle = product(left_high + left_low, right_high + right_low) - high - low
    return (high << 2 * half) + (middle << half) + low


def power(base: int, exponent: int) -> int:
    """`base ** exponent`, by squaring."""
    if base.bit_length() * exponent <= 2 * _QUICK_BITS or exponent == 1:
        return int(base**exponent)
    root = power(base, exponent // 2)
    square = product(root, root)
    return product(square, base) if exponent % 2 else square
