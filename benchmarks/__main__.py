"""Run the benchmarks, and print the table in docs/performance.md."""

import argparse
import asyncio
import compileall
import tempfile
from importlib.util import find_spec
from pathlib import Path

from benchmarks import world
from benchmarks.boards import boards
from benchmarks.files import files
from benchmarks.game_files import game_files
from benchmarks.latency import dice, latency, sheets
from benchmarks.process import endurance, footprint
from benchmarks.scaling import scaling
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
        sheets,
        files,
        dice,
        game_files,
        scaling,
        boards,
        waiting,
        footprint,
        endurance,
        odds,
    )
}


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
