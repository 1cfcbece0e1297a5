"""How long other people wait behind heavy work."""

import asyncio
import gc
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from benchmarks import costliest, trials
from benchmarks.measure import report, timed
from benchmarks.play import GM, Table
from benchmarks.world import (
    ARCHIVED,
    AT_SEA,
    CREW,
    CROWDED,
    MOST_SHEETS,
    NEIGHBOUR,
    PLAYER,
    STRATEGIC,
    UNPLAYED,
    roster,
    running,
)
from tests.support.loopback.host import Host
from tests.support.loopback.server import GUILD, text_of

_MEMBERS, _ZONES, _ROUTE = 500, 500, 30


class Bystander:
    """A player who makes one check after another, and notes how long each takes."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.waits: dict[str, list[float]] = defaultdict(list)

    async def check(self, guild: int = NEIGHBOUR) -> float:
        return await timed(self._host.discord.slash(PLAYER, "zebra check", guild, mastery="Nerve"))

    @asynccontextmanager
    async def behind(self, what: str, guild: int = NEIGHBOUR) -> AsyncIterator[None]:
        """Make checks for as long as the block runs."""
        row = f"{what}, in {'another' if guild == NEIGHBOUR else 'the same'} server"
        over = asyncio.Event()

        async def keep_checking() -> None:
            while not over.is_set():
                self.waits[row].append(await self.check(guild))

        # A pause of this process's own collector would be taken for the bot's.
        gc.disable()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(keep_checking())
            yield
            over.set()
        gc.enable()


async def waiting(large: Path, small: Path, rounds: int) -> None:
    """A check's longest wait behind the costliest use of each heavy command."""
    async with running(large, NEIGHBOUR, CROWDED, AT_SEA, ARCHIVED, UNPLAYED) as host:
        bystander, repeats = Bystander(host), max(1, rounds // 100)
        idle = median([await bystander.check() for _ in range(100)])
        for work, guild in (
            (_own_voyage, GUILD),
            (_flood, GUILD),
            (_import, GUILD),
            (_dice, GUILD),
            (_crowds, CROWDED),
            (_seas, AT_SEA),
            (_full_server, ARCHIVED),
        ):
            await work(Table(host, guild), bystander, repeats)
            for row, waits in bystander.waits.items():
                what = f"a check's longest wait behind {row}; against idle"
                report(what, max(waits), idle, "ms", "< 100 ms")
            bystander.waits.clear()


async def _own_voyage(table: Table, bystander: Bystander, repeats: int) -> None:
    """The checks are answered in the same channel, so no other answer there is waited for."""
    slash = table.host.discord.slash
    await slash(GM, "zone set", name="Deep", rating=30)
    for _ in range(repeats):
        async with bystander.behind("300 ships on 30 zones of Peril 30", GUILD):
            await slash(GM, "fleet delete", fleet="Armada")
            await slash(GM, "fleet create", name="Armada", admiral="7", ships="Cog x300 (5)")
            await slash(GM, "seas sail", fleet="Armada", route="Deep," * _ROUTE)
            await slash(GM, "confirm")


async def _flood(table: Table, bystander: Bystander, repeats: int) -> None:
    discord = table.host.discord
    for _ in range(repeats):
        async with bystander.behind("a flood of 100 actions"), asyncio.TaskGroup() as sent:
            for _ in range(100):
                sent.create_task(discord.slash(GM, "zebra strategic", now=True, **STRATEGIC))
                await asyncio.sleep(0.002)
    await table.quiet()


async def _import(table: Table, bystander: Bystander, repeats: int) -> None:
    rows = roster("Rower", 5000)
    for _ in range(repeats):
        async with bystander.behind("an import of 5,000 rows"):
            imported = await table.import_sheets(rows)
        async with bystander.behind("the undo of 5,000 rows"):
            await table.do("undo", action=imported.entry)


async def _dice(table: Table, bystander: Bystander, repeats: int) -> None:
    await costliest.save_macros(table)
    for _ in range(repeats):
        async with bystander.behind("the costliest `/roll`"):
            for options in costliest.ROLLS.values():
                await table.do("roll", **options)
        async with bystander.behind("the costliest `/odds`"):
            for dice in costliest.ODDS:
                await table.do("odds", dice=dice)


async def _crowds(table: Table, bystander: Bystander, repeats: int) -> None:
    """No two in the call are alike, so that none shares another's odds."""
    rows = "".join(f"Folk {number},{number}\n" for number in range(_MEMBERS))
    await table.import_sheets(f"Name,Luck\n{rows}".encode(), system="any")
    folk = ", ".join(f"Folk {number}" for number in range(_MEMBERS))
    for _ in range(repeats):
        async with bystander.behind("a call of 500 with 100 dice each"):
            for rule, target in (("best", "900"), ("total", "300000")):
                card, _ = await table.open(
                    "call", roll="100d6 + Luck", members=folk, rule=rule, target=target
                )
                await table.react(card)
                await table.quiet()
        async with bystander.behind("a battle of 500"):
            await trials.first_round(table, trials.armies(_MEMBERS // 2))
        async with bystander.behind("a change of 4 counters on 500 holders"):
            await table.do("counter change", amounts="Gold +9, Rum +9, Rope +9, Shot +9", on=folk)


async def _seas(table: Table, bystander: Bystander, repeats: int) -> None:
    """The zones lie in 30 bands, and each borders all those of the band before."""
    bands = [[f"Sea {it}" for it in range(band, _ZONES, _ROUTE)] for band in range(_ROUTE)]
    for before, band in zip([["none"], *bands], bands, strict=False):
        for place, name in enumerate(band):
            await table.do("zone set", name=name, rating=30 - place, borders=", ".join(before))
    route = [band[0] for band in bands]
    for _ in range(repeats):
        await table.do("fleet create", name="Armada", admiral="7", ships="Cog x300 (5)")
        async with bystander.behind("the routes and chart of 300 ships among 500 zones"):
            await table.do("seas routes", fleet="Armada", start=route[0], end=route[-1])
        async with bystander.behind("300 ships on 30 zones of Peril 30"):
            card, _ = await table.open("seas sail", fleet="Armada", route=", ".join(route))
            await table.react(card)
        await table.quiet()
        await table.do("fleet delete", fleet="Armada")


async def _full_server(table: Table, bystander: Bystander, repeats: int) -> None:
    """This is done once, since it is long, and a repeat would export what the last one undid."""
    rows, elsewhere = roster("Rower", MOST_SHEETS - len(CREW)), Table(table.host, UNPLAYED)
    async with bystander.behind("an import up to 20,000 sheets"):
        imported = await table.import_sheets(rows)
    async with bystander.behind("`/sheet export` of 20,000"):
        await table.download("sheet export")
    async with bystander.behind("that campaign's history export"):
        await table.download("history", export=True)
    async with bystander.behind("its `/campaign export`"):
        export = await table.download("campaign export")
    file = table.host.discord.upload("campaign.zip", export)
    async with bystander.behind("its `/campaign import`"):
        request = table.host.discord.slash(GM, "campaign import", UNPLAYED, file=file)
        await elsewhere.shown(request, lambda message: "is now played here" in text_of(message))
    async with bystander.behind("its `/campaign delete`"):
        asked, _ = await elsewhere.do("campaign delete")
        await elsewhere.press(asked, "Delete it for good")
    async with bystander.behind("the undo of the import up to 20,000"):
        await table.do("undo", action=imported.entry)
