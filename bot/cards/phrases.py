"""The turns of phrase that every game's cards share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from rules.errors import listing
from rules.numbers import signed, written
from rules.odds import Estimate, Probability
from rules.sums import Step, Sum

_Item = TypeVar("_Item")

Squads = Mapping[str, str]
"""Each stand-in's squad, by the stand-in's name."""


def dots(*parts: object) -> str:
    """Join the parts that are not empty."""
    return " · ".join(str(part) for part in parts if part)


def percent(chance: Probability) -> str:
    """A chance, never rounded to a certainty that it is not."""
    rounded = int(float(chance) * 100 + 0.5 + 1e-9)
    if rounded in {0, 100} and chance != rounded // 100:
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def estimated(estimate: Estimate, margin: str) -> str:
    """Say how a figure was got, if it was simulated."""
    return f"simulated {estimate.runs:,} times: give or take {margin}" if estimate.runs else ""


def count(number: int, noun: str, ending: str = "s") -> str:
    """`1 Skull`, `3 Skulls`."""
    return f"{number} {noun}{'' if number == 1 else ending}"


def span(numbers: Iterable[int], *, sign: bool = False) -> str:
    """One number, or `3 to 7` if they differ."""
    ordered = sorted(numbers)
    ends = dict.fromkeys((ordered[0], ordered[-1]))
    return " to ".join(map(signed if sign else written, ends))


def working(total: Sum) -> str:
    """A sum with its steps: `Nerve 7 + Command 6 = 13`."""
    steps = " ".join(f"{'+' if step.factor > 0 else '−'} {_step(step)}" for step in total.steps)
    steps = steps.removeprefix("+ ")
    single = len(total.steps) == 1 and total.steps[0].factor == 1
    return steps if single else f"{steps} = {written(total.total)}"


def absent(*sums: Sum | None) -> str:
    """Say which stats counted 0 for want of being on the sheet."""
    lacked = dict.fromkeys(step.name for each in sums if each for step in each.steps if step.absent)
    return f"no {' or '.join(lacked)} on the sheet, counts 0" if lacked else ""


def by_squad(
    names: Sequence[str], items: Sequence[_Item], squads: Squads
) -> list[tuple[str, list[_Item]]]:
    """Gather each squad's items under a label such as `Guard ×30`. Others stand alone."""
    groups: dict[tuple[bool, str], list[int]] = {}
    for place, name in enumerate(names):
        groups.setdefault((name in squads, squads.get(name, name)), []).append(place)
    return [
        (f"{label} ×{len(places)}" if places[1:] else names[places[0]], [items[n] for n in places])
        for (_, label), places in groups.items()
    ]


def roll_call(names: Sequence[str], squads: Squads, most: int = 10) -> str:
    """`Ann, Bo and Guard ×30`."""
    return listing([label for label, _ in by_squad(names, names, squads)], most=most)


def _step(step: Step) -> str:
    value = f"{step.name} {written(step.value)}".strip()
    if step.absent:
        return f"{value} (not on the sheet)"
    return value if abs(step.factor) == 1 else f"{value} × {abs(step.factor)}"
