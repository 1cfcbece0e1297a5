"""Timing requests from the loopback Discord's side, and printing ratios."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from itertools import cycle
from pathlib import Path
from statistics import quantiles
from time import perf_counter

from benchmarks.world import CREW, GM, STRATEGIC
from tests.support.loopback.host import Host

_TURNS = cycle(CREW)

Trial = Callable[[Host], Awaitable[float]]
_SETTLE = 0.004
"""Seconds left for a bot's last commit, so that it does not run into the next measurement."""


def report(what: str, ours: float, theirs: float, unit: str, target: str = "") -> None:
    """Print one row of a Markdown table."""
    ratio = ours / theirs
    print(
        f"| {what} | {ours:.4g} {unit} | {theirs:.4g} {unit} | {ratio:.2f}× | {target} |",
        flush=True,
    )


def p99(times: Sequence[float]) -> float:
    """The time that 99 in 100 stay under."""
    return quantiles(times, n=100)[-1]


def resident(host: Host) -> float:
    """A process's resident memory, in MB."""
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


async def timed(request: Awaitable[object]) -> float:
    """Milliseconds from sending an interaction to its first answer."""
    start = perf_counter()
    await request
    return (perf_counter() - start) * 1000


async def interleaved(trial: Trial, hosts: Sequence[Host], rounds: int) -> list[list[float]]:
    """Run a trial on each host in turn, again and again, after warming each up."""
    times: list[list[float]] = [[] for _ in hosts]
    for turn in range(-rounds // 10, rounds):
        order = list(zip(hosts, times, strict=True))
        for host, own in order[turn % len(hosts) :] + order[: turn % len(hosts)]:
            taken = await trial(host)
            if turn >= 0:
                own.append(taken)
            await asyncio.sleep(_SETTLE)
    return times


async def show(host: Host) -> float:
    """/sheet show, of each of the crew in turn."""
    return await timed(host.discord.slash(GM, "sheet show", character=next(_TURNS)))


async def autocomplete(host: Host) -> float:
    """A name, among 2,000."""
    return await timed(host.discord.complete(GM, "sheet show", "character", "sailor 1"))


async def open_and_confirm(host: Host) -> tuple[float, float]:
    """A Strategic action of six: until its card is posted, and from the ✅ until it is edited."""
    discord = host.discord
    start = perf_counter()
    card = (await discord.slash(GM, "zebra strategic", **STRATEGIC)).posts[0]
    opened = perf_counter() - start
    await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
    await asyncio.sleep(_SETTLE)

    edited = asyncio.Event()
    discord.watch = lambda _: edited.set()
    start = perf_counter()
    await discord.react(GM, card)
    await edited.wait()
    return opened * 1000, (perf_counter() - start) * 1000


async def opening(host: Host) -> float:
    """The first half of `open_and_confirm`."""
    return (await open_and_confirm(host))[0]


async def confirming(host: Host) -> float:
    """The second half."""
    return (await open_and_confirm(host))[1]
