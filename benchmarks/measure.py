"""Timing requests from the loopback Discord's side, and printing ratios."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from statistics import median, quantiles
from time import perf_counter
from typing import TypeVar

_Side = TypeVar("_Side")
_Times = TypeVar("_Times")

SETTLE = 0.004
"""Seconds left for a bot's last commit, so that it does not run into the next measurement."""


def report(what: str, ours: float, theirs: float, unit: str, target: str = "") -> None:
    """Print one row of a Markdown table."""
    ratio = ours / theirs
    print(
        f"| {what} | {ours:.5g} {unit} | {theirs:.4g} {unit} | {ratio:.2f}× | {target} |",
        flush=True,
    )


def report_worst(what: str, medians: Mapping[str, Sequence[float]], target: str) -> None:
    """Print the pair with the highest ratio. Its name goes in the braces of `what`."""
    worst = max(medians, key=lambda name: medians[name][0] / medians[name][1])
    report(what.format(worst), *medians[worst], "ms", target)


def p99(times: Sequence[float]) -> float:
    """The time that 99 in 100 stay under."""
    return quantiles(times, n=100)[-1]


def medians_by_name(sides: Sequence[Sequence[Mapping[str, float]]]) -> dict[str, list[float]]:
    """Each side's median, for trials that time several things."""
    return {name: [median(times[name] for times in side) for side in sides] for name in sides[0][0]}


def since(start: float) -> float:
    """Milliseconds from a reading of `perf_counter` until now."""
    return (perf_counter() - start) * 1000


async def timed(request: Awaitable[object]) -> float:
    """Milliseconds from sending an interaction to its answer."""
    start = perf_counter()
    await request
    return since(start)


async def interleaved(
    trial: Callable[[_Side], Awaitable[_Times]], sides: Sequence[_Side], rounds: int
) -> list[list[_Times]]:
    """Run a trial on each side in turn, again and again, after warming each up."""
    times: list[list[_Times]] = [[] for _ in sides]
    for turn in range(-rounds // 10, rounds):
        order = list(zip(sides, times, strict=True))
        for side, own in order[turn % len(sides) :] + order[: turn % len(sides)]:
            taken = await trial(side)
            if turn >= 0:
                own.append(taken)
            await asyncio.sleep(SETTLE)
    return times
