"""Everyday requests, each in milliseconds. Muster and the floor both answer them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle, product

from benchmarks.measure import timed
from benchmarks.play import GM, Table
from benchmarks.world import CREW, FLOOR, PLAYER, STRATEGIC
from tests.support.loopback.host import Host

_TURNS = cycle(CREW)
_DICE = cycle(product(range(1, 100), range(1, 5), (4, 6, 8, 10, 12, 20)))
"""More than any run rolls, so that nothing is gained by remembering dice."""
_STATS = "Dexterity 5, Nerve 5, Cleverness 5"
BOARDING = {
    "members": f"{', '.join(CREW[:3])}, Boarder x6 ({_STATS}, Sabre)",
    "opponents": f"Guard x8 ({_STATS}, Dagger), Musketeer ({_STATS}, Musket)",
    "mastery": "Dexterity",
}


async def show(host: Host) -> float:
    """/sheet show, of each of the crew in turn."""
    return await timed(host.discord.slash(GM, "sheet show", character=next(_TURNS)))


async def autocomplete(host: Host) -> float:
    """A name, among 2,000."""
    return await timed(host.discord.complete(GM, "sheet show", "character", "sailor 1"))


async def strategic(host: Host, *, button: bool = False) -> dict[str, float]:
    """A Strategic action of six: until its card is posted, and from confirming until its edit."""
    table = Table(host)
    card, opening = await table.open("zebra strategic", **STRATEGIC)
    return {"opening": opening, "confirming": (await table.confirm(card, button=button)).taken}


@asynccontextmanager
async def other_cards(host: Host, cards: int) -> AsyncIterator[None]:
    """Keep some cards open that have the same crew on them."""
    table = Table(host)
    opened = [await table.open("zebra strategic", **STRATEGIC) for _ in range(cards)]
    yield
    for card, _ in opened:
        await table.react(card, "❌")


async def roll(host: Host) -> float:
    """A player's /roll, of other dice each time."""
    bonus, count, sides = next(_DICE)
    return (await Table(host).do("roll", PLAYER, dice=f"{count}d{sides}+{bonus}")).taken


async def press_roll(host: Host) -> float:
    """The first player's Roll on a call of five."""
    table = Table(host)
    card, _ = await table.open(
        "call", roll="1d20 + Nerve", members=", ".join(CREW[:5]), target="13"
    )
    pressed = await table.press(card, "Roll", PLAYER)
    await table.quiet()
    await table.react(card, "❌")
    return pressed.taken


async def change_counter(host: Host) -> float:
    """A player's /counter change, on their own sheet."""
    return (await Table(host).do("counter change", PLAYER, amounts="Gold +3")).taken


async def boarding(host: Host) -> float:
    """A round of three players and six stand-ins against nine."""
    return (await first_round(Table(host), BOARDING))["next round"]


def armies(size: int) -> dict[str, str]:
    """The options for a battle with so many stand-ins a side."""
    return {
        "members": f"Boarder x{size} ({_STATS}, Sabre)",
        "opponents": f"Guard x{size} ({_STATS}, Dagger)",
        "mastery": "Dexterity",
    }


async def first_round(
    table: Table, sides: dict[str, str], *, button: bool = False
) -> dict[str, float]:
    """From confirming a new battle to its result, and to its second round. It is then undone."""
    card, _ = await table.open("battle start", **sides)
    result, second = await table.play_round(card, button=button)
    if table.host.module != FLOOR:
        await table.do("undo")
        await table.quiet()
        await table.react(table.latest_open(), "❌")
    await table.quiet()
    return {"result": result.taken, "next round": second.taken}
