"""Run the benchmarks, and print the table in docs/performance.md."""

import argparse
import asyncio
import compileall
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.util import find_spec
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import measure, world
from benchmarks.measure import interleaved, p99, report, resident, timed
from benchmarks.world import CREW, GM
from tests.support.loopback.host import ROOT, Host, hosted
from tests.support.loopback.server import GUILD

FLOOR = "benchmarks.floor"
NEIGHBOUR = GUILD + 32


@asynccontextmanager
async def running(database: Path, module: str = "bot", **discord: object) -> AsyncIterator[Host]:
    """A bot on a database, once it has answered."""
    async with hosted(database.parent, module, **discord) as host:
        await host.start(MUSTER_DATABASE=str(database))
        await measure.show(host)
        yield host


async def latency(large: Path, small: Path, rounds: int) -> None:
    """Everyday commands, against the floor and against a tenth of the data."""
    async with running(large) as ours, running(large, FLOOR) as floor, running(small) as tenth:
        for what, trial, tail in (
            ("`/sheet show`", measure.show, False),
            ("autocomplete among 2,000 sheets", measure.autocomplete, False),
            ("opening a Strategic action of 6", measure.opening, True),
            ("confirming it", measure.confirming, True),
        ):
            mine, theirs, smaller = await interleaved(trial, [ours, floor, tenth], rounds)
            report(
                f"{what}, median; against the floor", median(mine), median(theirs), "ms", "≤ 1.5×"
            )
            if tail:
                report("the same, p99", p99(mine), p99(theirs), "ms", "≤ 3×")
            report(
                "the same, median; against a tenth of the data",
                median(mine),
                median(smaller),
                "ms",
                "≤ 1.1×",
            )


async def scaling(large: Path, small: Path, rounds: int) -> None:
    """Ten times the members or the ships."""
    async with running(large) as host:
        slash = host.discord.slash
        await slash(GM, "zone set", name="Deep", rating=30)

        async def crew(size: int) -> float:
            members = f"Hand x{size} (Nerve 5, Cleverness 5, Dexterity 5)"
            return await timed(
                slash(GM, "zebra strategic", now=True, **world.STRATEGIC | {"members": members})
            )

        async def fleet(size: int) -> float:
            await slash(GM, "fleet delete", fleet="Armada")
            await slash(GM, "fleet create", name="Armada", admiral="9", ships=f"Cog x{size} (5)")
            return await timed(slash(GM, "seas sail", fleet="Armada", route="Deep," * 30, now=True))

        for what, trial, size in (("members", crew, 50), ("ships", fleet, 30)):
            pairs = [(await trial(size * 10), await trial(size)) for _ in range(rounds // 20)]
            times = (median(side) for side in zip(*pairs, strict=True))
            report(f"resolving {size * 10} {what}; against {size}", *times, "ms", "≤ 10×")


async def waiting(large: Path, small: Path, rounds: int) -> None:
    """How long other people wait behind heavy work."""
    async with running(large, guilds=(GUILD, NEIGHBOUR)) as host:
        slash = host.discord.slash
        await slash(GM, "zone set", name="Deep", rating=30)

        async def voyage() -> None:
            await slash(GM, "fleet delete", fleet="Armada")
            await slash(GM, "fleet create", name="Armada", admiral="7", ships="Cog x300 (5)")
            await slash(GM, "seas sail", fleet="Armada", route="Deep," * 30)
            await slash(GM, "confirm")

        async def importing() -> None:
            rows = "".join(f"Rower {number},5,5\n" for number in range(5000))
            file = host.discord.upload("a.csv", f"Name,Strength,Nerve\n{rows}".encode())
            preview = await slash(GM, "sheet import", file=file)
            await host.discord.until(lambda: preview.posts)
            await host.discord.press(GM, preview.posts[0], "Import")
            await slash(GM, "undo", action=preview.text.split("action:")[1])

        async def flood() -> None:
            for _ in range(100):
                host.discord.waits = False
                asked = await slash(GM, "zebra strategic", now=True, **world.STRATEGIC)
                host.discord.waits = True
                await asyncio.sleep(0.002)
            await asked

        def roll(guild: int) -> Callable[[], Awaitable[object]]:
            return lambda: slash(100, "zebra check", guild, mastery="Nerve")

        idle = median([await timed(roll(NEIGHBOUR)()) for _ in range(100)])
        for what, heavy, guild, target in (
            ("300 ships on 30 zones of Peril 30, in the same server", voyage, GUILD, "< 100 ms"),
            ("an import of 5,000 rows and its undo, in another server", importing, NEIGHBOUR, ""),
            ("a flood of 100 actions, in another server", flood, NEIGHBOUR, ""),
        ):
            waits = []
            for _ in range(max(1, rounds // 100)):
                work = asyncio.create_task(heavy())
                while not work.done():
                    waits.append(await timed(roll(guild)()))
                await work
            report(
                f"a check's longest wait behind {what}; against idle",
                max(waits),
                idle,
                "ms",
                target,
            )


async def footprint(large: Path, small: Path, rounds: int) -> None:
    """The time from launch to the first reply, and the memory when idle."""
    starts: dict[str, list[float]] = {"bot": [], FLOOR: []}
    memory = {}
    for module in islice(cycle(starts), 2 * max(3, rounds // 50)):
        start = perf_counter()
        async with running(large, module) as host:
            starts[module].append(perf_counter() - start)
            if module not in memory:
                await asyncio.sleep(3)
                memory[module] = resident(host)
    report("launch to first reply; against the floor", *map(median, starts.values()), "s", "≤ 2×")
    report("memory when idle; against the floor", *memory.values(), "MB", "≤ 1.5×")


async def endurance(large: Path, small: Path, rounds: int) -> None:
    """Memory after many commands, sent by four people as fast as they are answered."""
    async with running(large) as host:
        discord = host.discord
        mix = [
            lambda: discord.slash(GM, "zebra strategic", now=True, **world.STRATEGIC),
            lambda: discord.slash(GM, "roll", dice="2d6"),
            lambda: discord.slash(GM, "zebra check", character=CREW[1], mastery="Nerve"),
            lambda: discord.slash(GM, "history"),
            *[lambda: measure.show(host), lambda: measure.autocomplete(host)] * 3,
        ]

        async def send(commands: int) -> None:
            for command in islice(cycle(mix), commands):
                await command()

        readings, start = [], perf_counter()
        for _ in range(10):
            await asyncio.gather(*(send(rounds * 5) for _ in range(4)))
            readings.append(resident(host))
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


async def odds(large: Path, small: Path, rounds: int) -> None:
    """Exact odds, against icepool."""
    if not find_spec("icepool"):
        print("| exact odds: skipped, because icepool needs Python 3.12 | | | | |")
        return
    from benchmarks.odds import run

    run()


PARTS = {it.__name__: it for it in (latency, scaling, waiting, footprint, endurance, odds)}


async def main(parts: list[str], *, quick: bool) -> None:
    """Build the databases, and run each part."""
    servers, rounds = (20, 40) if quick else (10_000, 500)
    # As pip does on installing, and has done for the floor's libraries.
    for package in ("bot", "rules"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print("| what | Muster | the other | ratio | target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        large = await world.build(Path(folder) / "large", servers)
        small = await world.build(Path(folder) / "small", servers // 10)
        for part in parts:
            await PARTS[part](large, small, rounds)


parser = argparse.ArgumentParser(prog="./run benchmark", description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
parser.add_argument(
    "--quick", action="store_true", help="little data and few rounds, to try it out"
)
options = parser.parse_args()
asyncio.run(main(options.only, quick=options.quick))
