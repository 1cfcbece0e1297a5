"""The phrases that every game's cards share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from bot.cards import signs
from bot.model.report import Line
from rules.errors import listing
from rules.language import term, tr, tr_n
from rules.numbers import signed, written
from rules.odds import Estimate, Probability
from rules.sums import Step, Sum

_Item = TypeVar("_Item")
_SQUAD_SIZE = re.compile(r" ×(\d{1,4})(?: |$)")

Squads = Mapping[str, str]
"""Each stand-in's squad, by the stand-in's name."""


def dots(*parts: object) -> str:
    """Join the parts that are not empty."""
    return " · ".join(map(str, filter(None, parts)))


def percent(chance: Probability) -> str:
    """A chance, never rounded to a certainty that it is not."""
    rounded = int(float(chance) * 100 + 0.5 + 1e-9)
    if rounded in {0, 100} and chance != rounded // 100:
        return tr("over 99%") if rounded else tr("under 1%")
    return tr("{percent}%", percent=rounded)


def estimated(estimate: Estimate, margin: str) -> str:
    """Say how a figure was got, if it was simulated."""
    if not estimate.runs:
        return ""
    return tr("simulated {runs:,} times: give or take {margin}", runs=estimate.runs, margin=margin)


def about(name: str, sentence: str, **more: Any) -> Line:  # noqa: ANN401
    """A sentence as a line, with the name in bold if it comes first."""
    if sentence.startswith(f"{name} "):
        return Line(name, sentence.removeprefix(name).strip(), **more)
    return Line(text=sentence, **more)


def rolls(faces: Iterable[object]) -> str:
    """Dice as they fell."""
    return f"{signs.DIE}\N{NO-BREAK SPACE}{' '.join(map(str, faces))}"


def against(faces: Iterable[object], target: int) -> str:
    """Dice, and the number that they were rolled against."""
    return tr("{dice} against {target}", dice=rolls(faces), target=written(target))


def to_succeed(chance: Probability) -> str:
    """A chance of success."""
    return tr("{chance} to succeed", chance=percent(chance))


def chance_row(label: str, chances: Sequence[Probability], small: str = "", of: str = "") -> Line:
    """A member's chance of success, or a squad's."""
    chance = between(percent(min(chances)), percent(max(chances)))
    sign = signs.bar(sum(map(float, chances)) / len(chances))
    return Line(label, tr("{chance} to succeed", chance=chance), small, sign=sign, of=of)


def succeed(won: int, of: int) -> str:
    """How many of some members succeed."""
    return tr_n("{n} of {all} succeeds", "{n} of {all} succeed", won, all=of)


def most_likely(won: int, of: int) -> str:
    """How many of some members will most likely succeed."""
    return tr_n(
        "Most likely {n} of {all} succeeds", "Most likely {n} of {all} succeed", won, all=of
    )


def between(low: str, high: str) -> str:
    """One figure, or `3 to 7` if they differ."""
    return low if low == high else tr("{low} to {high}", low=low, high=high)


def span(numbers: Iterable[int], *, sign: bool = False) -> str:
    """The lowest and the highest of some numbers."""
    ordered = sorted(numbers)
    return between(*map(signed if sign else written, (ordered[0], ordered[-1])))


def working(total: Sum) -> str:
    """A sum with its steps: `Nerve 7 + Command 6 = 13`."""
    steps = " ".join(f"{'+' if step.factor > 0 else '−'} {_step(step)}" for step in total.steps)
    steps = steps.removeprefix("+ ")
    single = len(total.steps) == 1 and total.steps[0].factor == 1
    return steps if single else f"{steps} = {written(total.total)}"


def absent(*sums: Sum | None) -> str:
    """Say which stats counted 0 for want of being on the sheet."""
    lacked = dict.fromkeys(
        step.name for total in sums if total for step in total.steps if step.absent
    )
    stats = listing([term(stat) for stat in lacked], "or")
    return stats and tr("no {stats} on the sheet, counts 0", stats=stats)


def by_squad(
    names: Sequence[str], items: Sequence[_Item], squads: Squads
) -> list[tuple[str, list[_Item]]]:
    """Gather each squad's items under a label such as `Guard ×30`. Others stand alone."""
    groups: dict[tuple[bool, str], list[int]] = {}
    for place, name in enumerate(names):
        groups.setdefault((name in squads, squads.get(name, name)), []).append(place)
    gathered = []
    for (_, squad), places in groups.items():
        label = f"{squad} ×{len(places)}" if len(places) > 1 else names[places[0]]
        gathered.append((label, [items[place] for place in places]))
    return gathered


def roll_call(names: Sequence[str], squads: Squads, most: int = 10, joint: str = "and") -> str:
    """A list of names with each squad as one: `Ann, Bo and Guard ×30`. The rest are counted."""
    groups = by_squad(names, names, squads)
    labels = [label for label, _ in groups[:most]]
    if others := sum(len(group) for _, group in groups[most:]):
        labels.append(tr_n("{n} more", "{n} more", others))
    return listing(labels, joint, len(labels))


def head_count(label: str) -> int:
    """How many a row's label stands for: 30 for `Guard ×30`, and 1 for a name."""
    squad = _SQUAD_SIZE.search(label)
    return int(squad[1]) if squad else 1


def _step(step: Step) -> str:
    value = f"{term(step.name)} {written(step.value)}".strip()
    if step.absent:
        return tr("{stat} (not on the sheet)", stat=value)
    return value if abs(step.factor) == 1 else f"{value} × {abs(step.factor)}"
