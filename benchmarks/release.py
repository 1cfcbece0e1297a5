"""The last release, taken from the repository so that it can run beside today's code."""

import compileall
import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.play import GM
from benchmarks.world import CREW
from tests.support.loopback.host import ROOT, Host, hosted

COMMIT = "25f537b"


async def unpack(folder: Path) -> bool:
    """Put its code in a folder, with a database of one sheet. Give False if git lacks it."""
    archive = folder / "release.tar"
    command = ["git", "archive", "--output", str(archive), COMMIT]
    if not shutil.which("git") or subprocess.call(command, cwd=ROOT):  # noqa: ASYNC221
        return False
    shutil.unpack_archive(archive, folder)
    compileall.compile_dir(folder, quiet=1)
    async with _started(folder) as host:
        await host.discord.slash(GM, "sheet create", name=CREW[0], stats="Nerve 5")
    return True


@asynccontextmanager
async def running(folder: Path) -> AsyncIterator[Host]:
    """The release, once it has answered."""
    async with _started(folder) as host:
        shown = await host.discord.slash(GM, "sheet show", character=CREW[0])
        assert "Nerve" in shown.text, shown.text
        yield host


@asynccontextmanager
async def _started(folder: Path) -> AsyncIterator[Host]:
    async with hosted(folder) as host:
        await host.start(PYTHONPATH=str(folder))
        yield host
