"""Every stated limit, from both sides, on the real process under caps on memory and CPU time."""

import io
import itertools
import json
import re
import resource
import string
import zipfile
from pathlib import Path

import pytest

from tests.support.costly_files import PAST_A_LIMIT, sharing, sheets_in_play, xlsx
from tests.support.loopback.server import text_of

GM, MB = 1, 2**20
WORDS = ["".join(each) for each in itertools.product(string.ascii_lowercase, repeat=2)]


@pytest.fixture
async def do(host):
    """Sends a command, and gives the text of its answer."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500 * MB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    async def do(command, **options):
        return await answer(host, await host.discord.slash(GM, command, **options))

    await host.start(limit=cap)
    yield do
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{host.process.pid}/status").read_text())
    assert int(peak[1]) * 1024 < 400 * MB


async def answer(host, asked):
    host.last = await host.discord.until(lambda: outcome(asked), 120)
    return text_of(host.last)


def outcome(asked):
    """An interaction's answer, apart from any message of its progress."""
    return next((it for it in asked.posts if not re.fullmatch(r".*…|Done\.", text_of(it))), None)


async def test_the_limits_on_what_is_typed(do):
    await do("zone set", name="Z", rating=30)
    trials = [
        (500, lambda n: do("bind team", score="Wits", members=f"Rat x{n} (Wits 1)", now=True)),
        (300, lambda n: do("fleet create", name=f"F{n}", admiral="5", ships=f"Cog x{n} (5)")),
        (30, lambda n: do("seas sail", fleet="F300", route="Z," * n, now=True)),
        (30, lambda n: do("zone set", name="Y", rating=n)),
        (10_000, lambda n: do("bind team", score="1", members="Rat 1", tn=n)),
        (10_000, lambda n: do("bind team", score=f"0 - {n}", members="Rat 1", tn=-n)),
        (64, lambda n: do("sheet create", name="n" * n, stats="Look 1")),
        (200, lambda n: do("bind team", score="1+" * 99 + "1" * (n - 198), members="Rat 1")),
        (200, lambda n: do("roll", dice="1d2 " + "x" * (n - 4))),
        (1000, lambda n: do("roll", dice=f"{n}d10000")),
        (
            200,
            lambda n: do(
                "sheet create", name=f"S{n}", stats=",".join(f'"X{it}" 1' for it in WORDS[:n])
            ),
        ),
    ]
    for limit, trial in trials:
        assert "⚠️" not in await trial(limit)
        refusal = await trial(limit + 1)
        assert refusal.startswith("⚠️")
        assert str(limit) in refusal.replace(",", "")


async def test_the_limits_on_zones_and_open_cards(do):
    for limit, command, options in [
        (500, "zone set", lambda n: {"name": f"Z{n}", "rating": 1}),
        (200, "zebra coordinated", lambda n: {}),
    ]:
        answers = [await do(command, **options(n)) for n in range(limit + 1)]
        assert not any(each.startswith("⚠️") for each in answers[:-1])
        assert answers[-1].startswith("⚠️")
        assert str(limit) in answers[-1]


async def test_twenty_thousand_sheets_are_imported_while_others_are_answered(host, do):
    discord = host.discord
    rows = "Name,Strength,Nerve\n" + "".join(f"Pirate {n},5,6\n" for n in range(20_000))
    assert "20,000 rows at most" in await do(
        "sheet import", file=discord.upload("a.csv", f"{rows}X,1,1".encode())
    )
    assert "20000 new" in await do("sheet import", file=discord.upload("a.csv", rows.encode()))

    discord.waits = False
    importing = await discord.press(GM, host.last, "Import")
    meanwhile = 0
    while not outcome(importing):
        await (await discord.slash(GM, "campaign show"))
        meanwhile += not outcome(importing)
    discord.waits = True
    assert "Imported: 20000 new" in await answer(host, importing)
    assert meanwhile >= 10
    assert "limit is 20,000" in await do("sheet create", name="One more", stats="Look 1")


async def test_the_limits_on_uploads(host, do):
    def padded(size):
        return host.discord.upload("a.csv", b"Name,Look\nAnn,3".ljust(size, b"\n"))

    assert "1 new" in await do("sheet import", file=padded(20 * MB))
    too_large = padded(20 * MB + 1)
    assert "20 MB at most" in await do("sheet import", file=too_large)
    assert ("GET", f"/uploads/{too_large['id']}") not in host.discord.requests

    def unpacking_to(size):
        entry = {
            "version": 1,
            "title": "Long",
            "by": {"user": 1, "name": "GM", "at": 1},
            "names": {},
        }
        with (
            zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed,
            packed.open("a.json", "w") as file,
        ):
            start = b'{"format":"muster-campaign","version":1,"name":"Long",'
            size -= file.write(start + b'"things":[{"type":"rulings","thing":{}}],"journal":[')
            for number in range(1, 200):
                record = entry | {"id": number, "changes": [{"text": "x" * MB}]}
                size -= file.write(b"," * (number > 1) + json.dumps(record).encode())
            file.write(b"]}".rjust(size))
        return host.discord.upload("a.zip", out.getvalue())

    assert "over 200 MB" in await do("campaign import", file=unpacking_to(200 * MB + 1))
    assert "Journal entries: 199" in await do("campaign import", file=unpacking_to(200 * MB))


def rows_stored(host):
    tables = host.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: host.sql(f"SELECT count(*) FROM {name}") for (name,) in tables}


async def test_a_file_past_a_limit_is_refused_and_leaves_nothing(host, do):
    await do("campaign import", file=host.discord.upload("a.json", sheets_in_play()))
    assert "⚠️" in await do("campaign import", file=host.discord.upload("a.json", b"{}"))
    before = rows_stored(host)
    for name, (command, make, words) in PAST_A_LIMIT.items():
        refusal = await do(command, file=host.discord.upload("a", make()))
        assert (name, refusal[0], words in refusal) == (name, "⚠", True), refusal
        assert rows_stored(host) == before, name


async def test_a_workbook_may_hold_all_that_the_limit_says(host, do):
    assert "no headings" in await do(
        "sheet import", file=host.discord.upload("a.xlsx", sharing(375, 1, 32_000))
    )


async def test_a_workbooks_import_runs_nothing_in_the_hosts_folder(host, do):
    for module in ("bot", "json", "python_calamine"):
        (host.folder / f"{module}.py").write_text("open('ran', 'w')")
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    rows = [f"<row>{cell('Name')}{cell('Look')}</row>", f"<row>{cell('Ann')}{cell(3)}</row>"]
    assert "1 new" in await do("sheet import", file=host.discord.upload("a.xlsx", xlsx(rows)))
    assert not (host.folder / "ran").exists()


async def test_a_fleet_is_named_after_its_file_with_the_accents_that_discord_took_off(host, do):
    file = host.discord.upload("Flotte_dete.csv", b"Ship,Captain\nGull,5")
    assert "Flotte d'été" in await do("fleet import", file=file | {"title": "Flotte d'été"})
