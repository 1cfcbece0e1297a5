"""The real process, forked from one that has done its imports, which are most of a start."""

import asyncio
import multiprocessing
import os
import runpy
import signal
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

from tests.support.loopback.host import Host

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["bot.host.cli", "bot.host.first_start", "bot.host.serve", __name__])


class ForkedHost(Host):
    """Forks what goes to Discord. The rest, and a run under caps, start a new interpreter."""

    async def launch(self, *arguments, stderr=asyncio.subprocess.PIPE, limit=None, **environment):
        if limit or {"run", "--online"}.isdisjoint(arguments):
            return await super().launch(*arguments, stderr=stderr, limit=limit, **environment)
        log = None if stderr == asyncio.subprocess.PIPE else stderr.name
        return Fork(self.command(*arguments), self.folder, self.environment(**environment), log)


class Fork:
    """As much of `asyncio.subprocess.Process` as the tests use, for a `python -m` command."""

    def __init__(self, command, folder, environment, log):
        if log is None:
            with NamedTemporaryFile(dir=folder, prefix="output-", delete=False) as output:
                log = output.name
        self._log, self._ended, self.returncode = Path(log), asyncio.Event(), None
        self._process = _FORKS.Process(target=_run, args=(command, folder, environment, log))
        self._process.start()
        self.pid = self._process.pid
        asyncio.get_running_loop().add_reader(self._process.sentinel, self._note_end)

    def send_signal(self, number):
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._process.kill()

    async def wait(self):
        await self._ended.wait()
        return self.returncode

    async def communicate(self):
        await self.wait()
        return self._log.read_bytes(), None

    def _note_end(self):
        asyncio.get_running_loop().remove_reader(self._process.sentinel)
        self._process.join()
        self.returncode = self._process.exitcode
        self._ended.set()


def _run(command, folder, environment, log):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with Path(log).open("a") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    sys.argv = command[command.index("-m") + 1 :]
    runpy.run_module(sys.argv[0], run_name="__main__")
