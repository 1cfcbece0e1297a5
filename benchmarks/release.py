"""The last release, taken from the repository so that it can run beside today's code."""

import compileall
import shutil
import subprocess
from pathlib import Path

from tests.support.loopback.host import ROOT

COMMIT = "25f537b"


def unpack(folder: Path) -> bool:
    """Put its code in a folder, compiled. Give False if git lacks it."""
    archive = folder / "release.tar"
    command = ["git", "archive", "--output", str(archive), COMMIT]
    if not shutil.which("git") or subprocess.call(command, cwd=ROOT):
        return False
    shutil.unpack_archive(archive, folder)
    compileall.compile_dir(folder, quiet=1)
    return True
