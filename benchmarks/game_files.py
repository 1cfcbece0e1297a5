"""Checks and helped calls from game files, against a plain /roll."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.measure import SETTLE, interleaved, report, report_worst
from benchmarks.play import GM, Table
from benchmarks.waiting import Bystander
from benchmarks.world import AT_SEA, CROWDED, NEIGHBOUR, PLAYER, running
from tests.support.loopback.server import text_of

_HELPERS = 8
_PLAIN = "1d20 + Knack"

_GAMES: dict[str, tuple[int, str | None]] = {
    "dnd5e": (5, "15"),
    "pf2e": (12, "25"),
    "coc7": (60, "Hard"),
    "blades": (4, None),
    "pbta": (3, None),
    "fate": (8, "5"),
    "savage": (13, "8"),
    "vampire5": (22, "8"),
    "shadowrun": (22, "8"),
    "gurps": (16, None),
    "cepheus": (4, "10"),
}
"""Each game's highest score in a call, and a target. With help, the pools reach 30 dice."""
_USUAL_POOL = {"vampire5": 6, "shadowrun": 10}
_WITHOUT_HELP = {"coc7"}
_HANDS = [f"Hand {letter}" for letter in "ABCDEFGH"]

Trial = Callable[[], Awaitable[float]]


async def game_files(large: Path, small: Path, rounds: int) -> None:
    """Each shipped game in turn is taken on in one server, while another has no file."""
    async with running(large, NEIGHBOUR, CROWDED, AT_SEA) as host:
        table, plain, bystander = Table(host, CROWDED), Table(host, AT_SEA), Bystander(host)
        await plain.do("sheet create", name="Ace", stats="Knack 5", system="any")
        await table.do("sheet create", name="Ace", stats="Knack 1", system="any")
        for player, name in enumerate(_HANDS, start=PLAYER):
            await table.do("sheet create", player, name=name, stats="Knack 1", system="any")
        idle = median([await bystander.check() for _ in range(100)])
        checks, calls = {}, {}
        plain_roll = partial(_roll, plain, dice=_PLAIN)
        for key, (score, target) in _GAMES.items():
            await _take_on(table, key)
            aimed = {"target": target} if target else {}
            await table.do(
                "sheet set", character="Ace", stats=f"Knack {_USUAL_POOL.get(key, score)}"
            )
            check = partial(_roll, table, dice="Knack", **aimed)
            checks[key] = await _medians(check, plain_roll, max(10, rounds // 4))
            if key in _WITHOUT_HELP:
                continue
            # No two helpers are alike, so that none shares another's odds.
            for place, name in enumerate(("Ace", *_HANDS)):
                await table.do("sheet set", character=name, stats=f"Knack {score - place}")
            call = partial(_call, table, **aimed)
            calls[key] = await _medians(call, plain_roll, max(3, rounds // 50))
            async with bystander.behind(f"a helped call of each game, with {_HELPERS} helpers"):
                await call()
        report_worst(
            "a check from a file, at worst `{}`; against a plain `/roll`", checks, "≤ 1.3×"
        )
        what = f"opening a call with {_HELPERS} helpers, at worst `{{}}`; against a plain `/roll`"
        report_worst(what, calls, "≤ 50×")
        for row, waits in bystander.waits.items():
            what = f"a check's longest wait behind {row}; against idle"
            report(what, max(waits), idle, "ms", "< 100 ms")


async def _medians(ours: Trial, theirs: Trial, rounds: int) -> list[float]:
    times = await interleaved(lambda trial: trial(), (ours, theirs), rounds)
    return [median(side) for side in times]


async def _take_on(table: Table, key: str) -> None:
    offer, _ = await table.do("campaign game", name=key)
    for button in (button for row in offer["components"] for button in row["components"]):
        if "take-on" in button["custom_id"] and button["custom_id"].endswith(":0"):
            await table.press(offer, button["label"])
            return


async def _roll(table: Table, **options: object) -> float:
    return (await table.do("roll", **options)).taken


async def _call(table: Table, **options: object) -> float:
    """Open a call, see that its odds are exact, and cancel it."""
    discord = table.host.discord
    request = discord.slash(
        GM, "call", table.guild, roll="Knack", leader="Ace", members=", ".join(_HANDS), **options
    )
    card, taken = await table.shown(request, lambda message: "with help" in text_of(message))
    assert "about" not in text_of(card), text_of(card)
    await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
    await asyncio.sleep(SETTLE)
    await table.react(card, "❌")
    return taken
