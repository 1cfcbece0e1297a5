"""Dice that come up against the limits, each in another way."""

from benchmarks.play import Table

_MACROS = {
    "tests": "+".join(["(1>0)"] * 28),
    "split": "d6" + "/7" * 8,
}

ROLLS: dict[str, dict[str, object]] = {
    "1,000 dice, each changed 10 times": {"dice": "1000d10000" + "mi2ma9" * 5},
    "650 rolls of 9 terms": {"dice": ";".join(["split"] * 13), "times": 50},
    "1,000 rolls of 3 terms": {"dice": ";".join(["d6/7/7"] * 20), "times": 50},
    "50 rolls of 56 comparisons": {"dice": "d6 + tests + tests", "times": 50},
}
"""Options of /roll."""

ODDS = ("300d6", "1d10000", "1d10000*1d10000", "1d150*1d150", "4d6!kh3", "2d20!kh1>=2d20!kh1")


async def save_macros(table: Table) -> None:
    """Save those that the rolls use, since typed dice have too few characters."""
    for name, dice in _MACROS.items():
        await table.do("macro save", name=name, dice=dice, shared=True)
