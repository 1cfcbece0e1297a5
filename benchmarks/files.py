"""How soon a file that is past a limit is refused, by a bot that is capped at 500 MB."""

import asyncio
import re
import resource
import tempfile
from pathlib import Path
from time import perf_counter

from benchmarks.measure import report
from benchmarks.play import GM
from tests.support.costly_files import MB, PAST_A_LIMIT, sheets_in_play
from tests.support.loopback.host import Host, hosted
from tests.support.loopback.server import text_of

_ALLOWED = 5.0
"""Seconds."""


async def files(large: Path, small: Path, rounds: int) -> None:
    """The slowest refusal, and the bot's memory at its peak."""
    times, peak = await _refusals()
    slowest = max(times, key=times.__getitem__)
    report(f"refusing {slowest}; against the time allowed", times[slowest], _ALLOWED, "s", "≤ 1×")
    report("peak memory while refusing files; against the cap", peak, 500, "MB", "≤ 1×")


async def _refusals() -> tuple[dict[str, float], float]:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (500 * MB, 500 * MB))

    with tempfile.TemporaryDirectory() as folder:
        async with hosted(Path(folder)) as host:
            await host.start(limit=cap)
            await _answered(host, "campaign import", sheets_in_play(), "is now played here")
            times = {name: await _refusal(host, name) for name in PAST_A_LIMIT}
            status = Path(f"/proc/{host.process.pid}/status").read_text()
    return times, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


async def _refusal(host: Host, name: str) -> float:
    command, make, words = PAST_A_LIMIT[name]
    return await _answered(host, command, make(), words)


async def _answered(host: Host, command: str, data: bytes, words: str) -> float:
    file = host.discord.upload("costly", data)
    start = perf_counter()
    asked = await host.discord.slash(GM, command, file=file)
    await host.discord.until(lambda: any(words in text_of(post) for post in asked.posts), 60)
    return perf_counter() - start


async def _print_each() -> None:
    times, peak = await _refusals()
    for name, seconds in times.items():
        print(f"{seconds:5.2f} s  {name}")
    print(f"{peak:.0f} MB at the peak")


if __name__ == "__main__":
    asyncio.run(_print_each())
