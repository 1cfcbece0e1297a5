"""How long people wait when Discord is far away, so that each request costs a trip."""

import asyncio
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import trials
from benchmarks.measure import interleaved, medians_by_name, report
from benchmarks.play import Table
from benchmarks.world import FLOOR, running
from tests.support.loopback.host import Host

TRIP = 0.080
"""Seconds that are added to each request."""
_RESULT, _NEXT_ROUND = "≤ 1.15×", "≤ 1.5×"


async def trips(large: Path, small: Path, rounds: int) -> None:
    """Each everyday result against the floor, with 80 ms added to each request of either."""
    async with running(large) as ours, running(large, module=FLOOR) as floor:
        sides, rounds = [ours, floor], max(3, rounds // 28)
        for host in sides:
            host.discord.fault = _travel
        for what, trial in (
            ("`/roll`", trials.roll),
            ("a press of Roll", trials.press_roll),
            ("`/counter change`", trials.change_counter),
        ):
            _report(what, [median(side) for side in await interleaved(trial, sides, rounds)])
        for way, button in (("✅", False), ("the button", True)):
            strategic = partial(trials.strategic, button=button)
            medians = medians_by_name(await interleaved(strategic, sides, rounds))
            if not button:
                _report("opening a Strategic action", medians["opening"])
            _report(f"confirming it by {way}", medians["confirming"])
            battle = partial(_battle, button=button)
            medians = medians_by_name(await interleaved(battle, sides, rounds))
            _report(f"a battle's result, by {way}", medians["result"])
            _report(f"its next round, by {way}", medians["next round"], _NEXT_ROUND)


async def _travel(request: object) -> None:
    await asyncio.sleep(TRIP)


async def _battle(host: Host, *, button: bool) -> dict[str, float]:
    return await trials.first_round(Table(host), trials.BOARDING, button=button)


def _report(what: str, medians: list[float], target: str = _RESULT) -> None:
    report(f"{what}, with 80 ms on each request; against the floor", *medians, "ms", target)
