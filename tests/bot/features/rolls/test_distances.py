"""A distance after dice is a label, though it has a number."""

import pytest


@pytest.mark.parametrize(
    "label",
    [
        "30 ft",
        "30ft",
        "20 ft. radius",
        "15-foot cone",
        "(30 ft)",
        "30/120 ft",
        "range 30ft",
        "30'",
        "9 m",
        "4,5 mètres",
        "6 cases",
        "30 FEET",
    ],
)
async def test_it_is_not_asked_about(table, label):
    table.dice(3, 4)
    card = await table.ann.opens("roll", dice=f"2d6+1 {label}")
    assert f"8 {label}" in card


@pytest.mark.parametrize("words", ["30", "30 fire", "30 ft + 5", "30 ft vs 15", "3 m2", "2 min"])
async def test_other_numbers_still_are(table, words):
    assert (await table.ann.do("roll", dice=f"2d6+1 {words}")).text.startswith("⚠️")
