"""How long one command takes: against the floor, among much data, and with the costliest dice."""

import asyncio
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks import costliest, trials
from benchmarks.measure import SETTLE, interleaved, medians_by_name, p99, report, report_worst
from benchmarks.play import GM, Table
from benchmarks.world import (
    CREW,
    FEW_SHEETS,
    FLOOR,
    MANY_SHEETS,
    MOST_SHEETS,
    PLAYER,
    roster,
    running,
)
from tests.support.loopback.host import Host

_QUARTERMASTER = {"name": "Quartermaster", "npc": True, "stats": "Nerve 5"}


async def latency(large: Path, small: Path, rounds: int) -> None:
    """Everyday commands, against the floor."""
    async with running(large) as ours, running(large, module=FLOOR) as floor:
        sides = [ours, floor]
        for what, trial, target in (
            ("`/sheet show`", trials.show, "≤ 1.5×"),
            ("autocomplete among 2,000 sheets", trials.autocomplete, "≤ 1.5×"),
            ("`/roll`, of other dice each time", trials.roll, "≤ 1.4×"),
            ("a press of Roll on a call of 5", trials.press_roll, "≤ 2×"),
            ("`/counter change`", trials.change_counter, "≤ 2×"),
            ("a battle's round of 9 against 9, until the next", trials.boarding, "≤ 4×"),
        ):
            times = await interleaved(trial, sides, rounds)
            report(f"{what}; against the floor", *map(median, times), "ms", target)
        for cards in (0, 10):
            async with trials.other_cards(ours, cards):
                steps = await interleaved(trials.strategic, sides, rounds)
            for step, medians in medians_by_name(steps).items():
                what = f"{step} a Strategic action of 6, with {cards} other cards open"
                report(f"{what}; against the floor", *medians, "ms", "≤ 2.5×")
                if not cards:
                    tails = (p99([times[step] for times in side]) for side in steps)
                    report("the same, p99", *tails, "ms", "≤ 3×")


async def servers(large: Path, small: Path, rounds: int) -> None:
    """Everyday commands among 10,000 servers, against a tenth of them."""

    async def commands(host: Host) -> dict[str, float]:
        times = {"`/sheet show`": await trials.show(host)}
        await asyncio.sleep(SETTLE)
        times["autocomplete"] = await trials.autocomplete(host)
        await asyncio.sleep(SETTLE)
        return times | await trials.strategic(host)

    async with running(large) as all_servers, running(small) as tenth:
        medians = medians_by_name(await interleaved(commands, [all_servers, tenth], rounds))
        what = "the worst of four commands, {}; against a tenth of the servers"
        report_worst(what, medians, "≤ 1.1×")


async def sheets(large: Path, small: Path, rounds: int) -> None:
    """Commands on one sheet, in a full server against a small one."""
    fame = count()

    async def commands(table: Table) -> dict[str, float]:
        times, own = {}, {"character": CREW[0]}
        for what, command, user, options in (
            ("`/sheet show`", "sheet show", PLAYER, {}),
            ("`/sheet show` by the start of a name", "sheet show", GM, {"character": "Quarter"}),
            ("`/sheet set`", "sheet set", GM, own | {"stats": f"Fame {next(fame)}"}),
            ("`/roll` with a stat", "roll", PLAYER, {"dice": "1d20 + Nerve"}),
            ("`/counter change`", "counter change", GM, {"amounts": "Gold +3", "on": CREW[0]}),
            ("`/zebra check`", "zebra check", PLAYER, {"mastery": "Nerve"}),
            ("`/history` of a character", "history", GM, own),
            ("`/sheet delete`", "sheet delete", GM, {"character": "Quartermaster"}),
            ("`/sheet create`", "sheet create", GM, _QUARTERMASTER),
        ):
            times[what] = (await table.do(command, user, **options)).taken
            await asyncio.sleep(SETTLE)
        return times

    async with running(large, MANY_SHEETS, FEW_SHEETS) as host:
        tables = Table(host, MANY_SHEETS), Table(host, FEW_SHEETS)
        for table, size in zip(tables, (MOST_SHEETS, 200), strict=True):
            await table.do("sheet create", **_QUARTERMASTER)
            await table.import_sheets(roster("Sailor", size - len(CREW) - 1))
        times = await interleaved(commands, tables, rounds // 2)
        for what, medians in medians_by_name(times).items():
            report(f"{what}, among 20,000 sheets; against 200", *medians, "ms", "≤ 1.5×")


async def dice(large: Path, small: Path, rounds: int) -> None:
    """The costliest rolls that the limits allow, against one die."""
    async with running(large) as host:
        table = Table(host)
        await costliest.save_macros(table)

        async def roll(options: dict[str, object]) -> float:
            return (await table.do("roll", **options)).taken

        medians = {}
        for what, options in costliest.ROLLS.items():
            times = await interleaved(roll, [options, {"dice": "1d6"}], max(5, rounds // 20))
            medians[what] = [median(side) for side in times]
        report_worst("the costliest `/roll`, {}; against `1d6`", medians, "< 20×")
