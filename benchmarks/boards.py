"""A change to a sheet that is on as many boards as the limits allow."""

import re
import tempfile
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase
from time import perf_counter

from benchmarks.measure import interleaved, medians_by_name, report, since
from benchmarks.play import GM, Table
from bot.features.counters.boards import MOST_BOARDS, MOST_FOR_A_PLAYER
from bot.model.purse import MOST_COUNTERS
from tests.support.loopback.host import Host, hosted
from tests.support.loopback.server import GUILD, text_of

SHEETS = 50
"""On each board. Only the first is on all of them, so that no two boards share any other work."""
ONE_BOARD = GUILD + 16
PLAYER = 100
_POST = "Post as a board"
_COUNTERS = [
    f"C{first}{second}"
    for first, second in islice(product(ascii_lowercase, repeat=2), MOST_COUNTERS)
]


async def boards(large: Path, small: Path, rounds: int) -> None:
    """The most boards, each of 50 sheets with 200 counters, against one such board."""
    with tempfile.TemporaryDirectory() as folder:
        async with hosted(Path(folder), guilds=(GUILD, ONE_BOARD)) as host:
            await host.start()
            sides = [(Table(host), MOST_BOARDS), (Table(host, ONE_BOARD), 1)]
            for table, count in sides:
                await _fill(table, count)
            # Memory is then that of the changes, and not of the imports.
            host.process.terminate()
            await host.process.wait()
            await host.start()
            times = await interleaved(_change, sides, max(10, rounds // 10))
            what = f"a change on {MOST_BOARDS} boards of {SHEETS} sheets with 200 counters"
            for step, medians in medians_by_name(times).items():
                report(f"{what}, {step}; against 1", *medians, "ms", "< 10×")
            report("peak memory in that run; against the target", _peak(host), 300, "MB", "< 1×")


async def _fill(table: Table, count: int) -> None:
    """Post so many boards, each player as many as they may, and see that no more can be."""
    await table.do("campaign set", setting="system", value="any")
    await table.import_sheets(_sheets(["Rook"]))
    for board in range(count):
        names = [f"Hand {board * SHEETS + number}" for number in range(1, SHEETS)]
        await table.import_sheets(_sheets(names))
        player = PLAYER + board // MOST_FOR_A_PLAYER
        shown = await table.do("counter show", player, on=", ".join(["Rook", *names]))
        await table.press(shown.message, _POST, player)
        if board + 1 == MOST_FOR_A_PLAYER:
            await _require_refusal(table, player)
    if count == MOST_BOARDS:
        await _require_refusal(table, GM)


async def _require_refusal(table: Table, user: int) -> None:
    shown, discord = await table.do("counter show", user, on="Rook"), table.host.discord
    before = set(discord.messages)
    await discord.press(user, shown.message, _POST)
    await discord.until(lambda: set(discord.messages) - before)
    [answer] = set(discord.messages) - before
    assert "boards at most" in text_of(discord.messages[answer])


def _sheets(names: list[str]) -> bytes:
    """Players' sheets, since a board shows more of those than of NPCs'."""
    headings = ",".join(f"{counter} (counter)" for counter in _COUNTERS)
    values = ",".join(["500/1000"] * len(_COUNTERS))
    rows = "".join(f"{name},<@{PLAYER}>,{values}\n" for name in names)
    return f"Name,Player,{headings}\n{rows}".encode()


async def _change(side: tuple[Table, int]) -> dict[str, float]:
    """Milliseconds until a change is answered, and until every board shows it."""
    table, count = side
    discord, drawn = table.host.discord, []

    def note(message: dict[str, object]) -> None:
        if "This stays current" in text_of(message):
            drawn.append(since(start))

    discord.watch, start = note, perf_counter()
    await discord.slash(GM, "counter change", table.guild, amounts=f"{_COUNTERS[0]} -1", on="Rook")
    answered = since(start)
    await discord.until(lambda: len(drawn) == count)
    discord.watch = None
    await discord.until(lambda: not table.host.sql("SELECT 1 FROM live WHERE shown < revision"))
    return {"to its answer": answered, "to the last board's edit": drawn[-1]}


def _peak(host: Host) -> float:
    """The most resident memory that a process has had, in MB."""
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
