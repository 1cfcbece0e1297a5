"""What the process takes: time to launch, and memory."""

import asyncio
import re
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import release, trials
from benchmarks.measure import report
from benchmarks.play import GM
from benchmarks.world import CREW, FLOOR, STRATEGIC, running, with_one_sheet
from tests.support.loopback.host import Host


async def footprint(large: Path, small: Path, rounds: int) -> None:
    """The time from launch to the first reply, and the memory when idle, with one sheet stored."""
    with tempfile.TemporaryDirectory() as ours, tempfile.TemporaryDirectory() as theirs:
        database = await with_one_sheet(Path(ours))
        sides = {
            "Muster": partial(running, database),
            "the floor": partial(running, database, module=FLOOR),
        }
        if release.unpack(code := Path(theirs)):
            released = await with_one_sheet(code, code)
            sides["the last release"] = partial(running, released, code=code)
        else:
            print("| against the last release: skipped, because this is no full clone | | | | |")
        starts: dict[str, list[float]] = {side: [] for side in sides}
        memory = {}
        for side in islice(cycle(sides), len(sides) * max(3, rounds // 25)):
            start = perf_counter()
            async with sides[side]() as host:
                starts[side].append(perf_counter() - start)
                if side not in memory:
                    await asyncio.sleep(3)
                    memory[side] = _resident(host)
    for side in list(sides)[1:]:
        target = "" if side == "the floor" else "≤ 1×"
        launches = median(starts["Muster"]), median(starts[side])
        report(f"launch to first reply; against {side}", *launches, "s", target)
        report(f"memory when idle; against {side}", memory["Muster"], memory[side], "MB", target)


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

        readings, start, each = [], perf_counter(), rounds * 5 // 2
        for _ in range(10):
            await asyncio.gather(*(send(each) for _ in range(4)))
            readings.append(_resident(host))
            discord.requests.clear()
        total = 10 * 4 * each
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
