"""Ten times the work, which should take no more than ten times as long."""

from pathlib import Path
from statistics import median

from benchmarks import trials
from benchmarks.measure import interleaved, medians_by_name, report, report_worst, timed
from benchmarks.play import GM, Table
from benchmarks.world import LESS_WORK, MORE_WORK, STRATEGIC, roster, running
from tests.support.loopback.host import Host
from tests.support.loopback.server import text_of

_Sized = tuple[Table, int]


async def scaling(large: Path, small: Path, rounds: int) -> None:
    """Ten times the members, the ships or the rows."""
    async with running(large, MORE_WORK, LESS_WORK) as host:
        await _resolving(host, max(2, rounds // 20))

        def sides(size: int) -> list[_Sized]:
            return [(Table(host, MORE_WORK), size), (Table(host, LESS_WORK), size // 10)]

        pairs = max(5, rounds // 20)
        report_worst(
            "a call's odds for 500 members, by the worst rule, `{}`; against 50",
            medians_by_name(await interleaved(_calls, sides(500), pairs)),
            "≤ 10×",
        )
        for step, medians in medians_by_name(await interleaved(_saves, sides(500), pairs)).items():
            report(f"{step} a call of 500 with consequences; against 50", *medians, "ms", "≤ 10×")
        times = await interleaved(_round, sides(250), pairs)
        report("a round of 250 against 250; against 25 a side", *map(median, times), "ms", "≤ 10×")
        steps = await interleaved(_import, sides(5000), max(3, rounds // 100))
        for step, medians in medians_by_name(steps).items():
            report(f"{step} 5,000 rows; against 500", *medians, "ms", "≤ 10×")


async def _resolving(host: Host, rounds: int) -> None:
    slash = host.discord.slash
    await slash(GM, "zone set", name="Deep", rating=30)

    async def crew(size: int) -> float:
        members = f"Hand x{size} (Nerve 5, Cleverness 5, Dexterity 5)"
        return await timed(
            slash(GM, "zebra strategic", now=True, **STRATEGIC | {"members": members})
        )

    async def fleet(size: int) -> float:
        await slash(GM, "fleet delete", fleet="Armada")
        await slash(GM, "fleet create", name="Armada", admiral="9", ships=f"Cog x{size} (5)")
        return await timed(slash(GM, "seas sail", fleet="Armada", route="Deep," * 30, now=True))

    for what, trial, size in (("members", crew, 50), ("ships", fleet, 30)):
        pairs = [(await trial(size * 10), await trial(size)) for _ in range(rounds)]
        times = (median(side) for side in zip(*pairs, strict=True))
        report(f"resolving {size * 10} {what}; against {size}", *times, "ms", "≤ 10×")


async def _calls(sized: _Sized) -> dict[str, float]:
    """Opening a call of ten unlike squads, under a rule of each sort."""
    (table, size), times = sized, {}
    squads = enumerate("ABCDEFGHIJ", start=1)
    members = ", ".join(f"Watch{it} x{size // 10} (Nerve {nerve})" for nerve, it in squads)
    for rule, target in (("half", 16), ("best", 28), ("total", 16 * size)):
        card, times[rule] = await table.open(
            "call", roll="1d20 + Nerve", members=members, rule=rule, target=str(target)
        )
        await table.react(card, "❌")
        await table.quiet()
    return times


async def _saves(sized: _Sized) -> dict[str, float]:
    """A fireball on ten unlike squads, with dice for all, dice for each and a condition."""
    table, size = sized
    members = ", ".join(
        f"Horde{letter} x{size // 10} (Nerve {nerve}, HP 900/900, Luck 900/900)"
        for nerve, letter in enumerate("ABCDEFGHIJ", start=1)
    )
    stakes = {"on_failure": "HP -8d6, Luck -1d4 each, Prone", "on_success": "half"}
    card, opening = await table.open(
        "call", roll="1d20 + Nerve", members=members, target="16", **stakes
    )
    confirmed = await table.react(card)
    assert "damage" in text_of(confirmed.message)
    await table.quiet()
    return {"opening": opening, "confirming": confirmed.taken}


async def _round(sized: _Sized) -> float:
    table, size = sized
    return (await trials.first_round(table, trials.armies(size)))["next round"]


async def _import(sized: _Sized) -> dict[str, float]:
    table, size = sized
    imported = await table.import_sheets(roster("Rower", size))
    await table.do("undo", action=imported.entry)
    return {"previewing": imported.preview, "importing": imported.applied}
