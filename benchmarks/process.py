"""What the process takes: time to launch, and memory."""

import asyncio
import re
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import trials
from benchmarks.measure import report
from benchmarks.play import GM
from benchmarks.world import CREW, FLOOR, STRATEGIC, running
from tests.support.loopback.host import Host


async def footprint(large: Path, small: Path, rounds: int) -> None:
    """The time from launch to the first reply, and the memory when idle."""
    starts: dict[str, list[float]] = {"bot": [], FLOOR: []}
    memory = {}
    for module in islice(cycle(starts), 2 * max(3, rounds // 50)):
        start = perf_counter()
        async with running(large, module=module) as host:
            starts[module].append(perf_counter() - start)
            if module not in memory:
                await asyncio.sleep(3)
                memory[module] = _resident(host)
    report("launch to first reply; against the floor", *map(median, starts.values()), "s", "≤ 2×")
    report("memory when idle; against the floor", *memory.values(), "MB", "≤ 1.5×")


async def endurance(large: Path, small: Path, rounds: int) -> None:
    """Memory after many commands, sent by four people as fast as they are answered."""
    async with running(large) as host:
        discord = host.discord
        mix = [
            lambda: discord.slash(GM, "zebra strategic", now=True, **STRATEGIC),
            lambda: discord.slash(GM, "roll", dice="2d6"),
            lambda: discord.slash(GM, "zebra check", character=CREW[1], mastery="Nerve"),
            lambda: discord.slash(GM, "history"),
            *[lambda: trials.show(host), lambda: trials.autocomplete(host)] * 3,
        ]

        async def send(commands: int) -> None:
            for command in islice(cycle(mix), commands):
                await command()

        readings, start = [], perf_counter()
        for _ in range(10):
            await asyncio.gather(*(send(rounds * 5) for _ in range(4)))
            readings.append(_resident(host))
            discord.requests.clear()
        total = rounds * 200
        report(
            f"memory after {total:,} commands; against {total // 10:,}",
            readings[-1],
            readings[0],
            "MB",
            "+10 MB",
        )
        print(f"| commands a second in that run | {total / (perf_counter() - start):.0f} | | | |")


def _resident(host: Host) -> float:
    """A process's resident memory, in MB."""
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024
