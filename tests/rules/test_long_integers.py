import random

import pytest

from rules.long_integers import power, product


@pytest.mark.parametrize("bits", [(0, 90_000), (9, 9), (20_001, 20_001), (5000, 200_000)])
def test_a_product_is_pythons_own(bits):
    left, right = map(random.Random(1).getrandbits, bits)
    assert product(left, right) == product(right, left) == left * right


@pytest.mark.parametrize(("bits", "exponent"), [(50_000, 0), (50_000, 1), (30_000, 3), (900, 150)])
def test_a_power_is_pythons_own(bits, exponent):
    base = random.Random(1).getrandbits(bits)
    assert power(base, exponent) == base**exponent
