"""Run the benchmarks, and print the table in docs/performance.md."""

import argparse
import asyncio
import compileall
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from time import perf_counter

from benchmarks import world
from benchmarks.boards import boards
from benchmarks.files import files
from benchmarks.game_files import game_files
from benchmarks.latency import dice, latency, servers, sheets
from benchmarks.process import endurance, footprint
from benchmarks.scaling import scaling
from benchmarks.trips import trips
from benchmarks.waiting import waiting
from tests.support.loopback.host import ROOT


async def odds(large: Path, small: Path, rounds: int) -> None:
    """Exact odds, against icepool."""
    if not find_spec("icepool"):
        print("| exact odds: skipped, because icepool needs Python 3.12 | | | | |")
        return
    from benchmarks.odds import run

    run()


PARTS = {
    part.__name__: part
    for part in (
        latency,
        trips,
        waiting,
        footprint,
        servers,
        sheets,
        files,
        dice,
        game_files,
        scaling,
        boards,
        endurance,
        odds,
    )
}


async def main(parts: list[str], *, copies: int, rounds: int) -> None:
    """Build the databases, of so many servers and of a tenth, and run each part."""
    # As pip does on installing, and has done for the floor's libraries.
    for package in ("bot", "rules"):
        compileall.compile_dir(ROOT / package, quiet=1)
    print("| what | Muster | the other | ratio | target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        large = await world.build(Path(folder) / "large", copies)
        small = await world.build(Path(folder) / "small", copies // 10)
        for part in parts:
            start = perf_counter()
            await PARTS[part](large, small, rounds)
            print(f"{part} took {perf_counter() - start:.0f} s", file=sys.stderr)


parser = argparse.ArgumentParser(prog="./run benchmark", description=__doc__)
parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
parser.add_argument(
    "--quick", action="store_true", help="little data and few rounds, to try it out"
)
parser.add_argument("--rounds", type=int, help="of an everyday command; default: 200")
options = parser.parse_args()
copies, rounds = (20, 40) if options.quick else (10_000, 200)
asyncio.run(main(options.only, copies=copies, rounds=options.rounds or rounds))
