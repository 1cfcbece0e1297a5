"""How soon a file that is past a limit is refused, by a bot that is capped at 500 MB."""

import asyncio
import os
import re
import resource
import tempfile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from benchmarks.measure import report
from benchmarks.play import GM
from tests.support.costly_files import AT_THE_END, MB, PAST_A_LIMIT, sheets_in_play
from tests.support.loopback.host import Host, hosted
from tests.support.loopback.server import text_of

_ALLOWED = 5.0
"""Seconds."""
_FILES = PAST_A_LIMIT | AT_THE_END


class _Cost(NamedTuple):
    """What one refusal took.

    Attributes:
        cpu: The bot's own seconds, which other work on the machine hardly changes.
        wait: The longest that a roll took meanwhile.
        held: The megabytes that it holds afterwards.
    """

    seconds: float
    cpu: float
    wait: float
    held: float


async def files(large: Path, small: Path, rounds: int) -> None:
    """The slowest refusal, and the bot's memory at its peak."""
    costs, peak = await _refusals()
    slowest = max(costs, key=lambda name: costs[name].seconds)
    seconds = costs[slowest].seconds
    report(f"refusing {slowest}; against the time allowed", seconds, _ALLOWED, "s", "≤ 1×")
    report("peak memory while refusing files; against the cap", peak, 500, "MB", "≤ 1×")


async def _refusals() -> tuple[dict[str, _Cost], float]:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (500 * MB, 500 * MB))

    with tempfile.TemporaryDirectory() as folder:
        async with hosted(Path(folder)) as host:
            await host.start(limit=cap)
            await _answered(host, "campaign import", sheets_in_play(), "is now played here")
            costs = {name: await _refusal(host, name) for name in _FILES}
            return costs, _megabytes(host, "VmHWM")


def _megabytes(host: Host, field: str) -> float:
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


def _cpu_seconds(host: Host) -> float:
    """Its own and its finished children's, in user and in system time."""
    fields = Path(f"/proc/{host.process.pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


async def _refusal(host: Host, name: str) -> _Cost:
    command, make, words = _FILES[name]
    data, before = make(), _cpu_seconds(host)
    refusing, wait = asyncio.create_task(_answered(host, command, data, words)), 0.0
    while not (await asyncio.wait([refusing], timeout=0.1))[0]:
        wait = max(wait, await _roll(host))
    return _Cost(refusing.result(), _cpu_seconds(host) - before, wait, _megabytes(host, "VmRSS"))


async def _roll(host: Host) -> float:
    start = perf_counter()
    asked = await host.discord.slash(GM, "roll", dice="1d20")
    await host.discord.until(lambda: asked.posts, 60)
    return perf_counter() - start


async def _answered(host: Host, command: str, data: bytes, words: str) -> float:
    file = host.discord.upload("costly", data)
    start = perf_counter()
    asked = await host.discord.slash(GM, command, file=file)
    await host.discord.until(lambda: any(words in text_of(post) for post in asked.posts), 60)
    return perf_counter() - start


async def _print_each() -> None:
    costs, peak = await _refusals()
    print("seconds   CPU a roll MB after")
    for name, cost in costs.items():
        print(f"{cost.seconds:7.2f} {cost.cpu:5.2f} {cost.wait:6.2f} {cost.held:8.0f}  {name}")
    print(f"{peak:.0f} MB at the peak")


if __name__ == "__main__":
    asyncio.run(_print_each())
