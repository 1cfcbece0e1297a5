"""Everyday requests, each in milliseconds. Muster and the floor both answer them."""

from itertools import cycle

from benchmarks.measure import timed
from benchmarks.play import GM, Table
from benchmarks.world import CREW, FLOOR, PLAYER, STRATEGIC
from tests.support.loopback.host import Host

_TURNS = cycle(CREW)
_STATS = "Dexterity 5, Nerve 5, Cleverness 5"
_BOARDING = {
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


async def opening(host: Host) -> float:
    """A Strategic action of six, until its card is posted."""
    return (await _open_and_confirm(Table(host)))[0]


async def confirming(host: Host) -> float:
    """The same, from the ✅ until the card is edited."""
    return (await _open_and_confirm(Table(host)))[1]


async def roll(host: Host) -> float:
    """A player's /roll."""
    return (await Table(host).do("roll", PLAYER, dice="1d20+5")).taken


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
    return await first_round(Table(host), **_BOARDING)


def armies(size: int) -> dict[str, str]:
    """The options for a battle with so many stand-ins a side."""
    return {
        "members": f"Boarder x{size} ({_STATS}, Sabre)",
        "opponents": f"Guard x{size} ({_STATS}, Dagger)",
        "mastery": "Dexterity",
    }


async def first_round(table: Table, **sides: str) -> float:
    """From the ✅ on a new battle until its second round is posted. The wounds are then undone."""
    card, _ = await table.open("battle start", **sides)
    second = await table.play_round(card)
    if table.host.module != FLOOR:
        await table.do("undo")
        await table.quiet()
        await table.react(table.latest("Waiting"), "❌")
    await table.quiet()
    return second.taken


async def _open_and_confirm(table: Table) -> tuple[float, float]:
    card, opened = await table.open("zebra strategic", **STRATEGIC)
    return opened, (await table.react(card)).taken
