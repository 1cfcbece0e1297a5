"""The real `muster` process, in a folder of its own."""

import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from tests.support.loopback.payloads import TOKEN
from tests.support.loopback.server import Discord

ROOT = Path(__file__).parents[3]


class Host:
    def __init__(self, discord, folder, module="bot"):
        self.discord, self.folder, self.module = discord, folder, module
        self.database = folder / "muster.db"
        self.process = self._held = None

    def command(self, *arguments):
        launcher = [sys.executable, "-m", "tests.support.loopback.launch"]
        return [*launcher, str(self.discord.port), self.module, *arguments]

    def environment(self, **more):
        inherited = {key: it for key, it in os.environ.items() if not key.startswith("MUSTER_")}
        return inherited | {"PYTHONPATH": str(ROOT), "MUSTER_TOKEN": TOKEN} | more

    async def launch(self, *arguments, stderr=asyncio.subprocess.PIPE, limit=None, **environment):
        return await asyncio.create_subprocess_exec(
            *self.command(*arguments),
            cwd=self.folder,
            env=self.environment(**environment),
            stdin=asyncio.subprocess.DEVNULL,
            stdout=stderr,
            stderr=asyncio.subprocess.STDOUT,
            preexec_fn=limit,
        )

    async def muster(self, *arguments, **environment):
        """Run a subcommand to its end, and give its status and what it printed."""
        process = await self.launch(*arguments, **environment)
        output, _ = await asyncio.wait_for(process.communicate(), 60)
        return process.returncode, output.decode()

    async def start(self, **options):
        self.discord.gateway.sessions.clear()
        with (self.folder / "log").open("a") as log:
            self.process = await self.launch("run", stderr=log, **options)
        gateway = self.discord.gateway
        await self.discord.until(lambda: gateway.connected or self.process.returncode is not None)
        assert self.process.returncode is None, self.log

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()
        self.discord.gateway.sessions.clear()

    @property
    def log(self):
        log = self.folder / "log"
        return log.read_text() if log.exists() else ""

    @contextmanager
    def snapshot(self):
        """Have `sql` see the database as it is at one moment, while the bot goes on."""
        with closing(sqlite3.connect(self.database)) as db:
            db.execute("BEGIN")
            self._held = db
            try:
                yield
            finally:
                self._held = None

    def sql(self, query, *values):
        if self._held:
            return self._held.execute(query, values).fetchall()
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, values).fetchall()


@asynccontextmanager
async def hosted(folder, module="bot", tls=None, **world):
    async with Discord(**world).serving(tls) as discord:
        host = Host(discord, folder, module)
        try:
            yield host
        finally:
            await host.kill()
