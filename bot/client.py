"""The bot: its cogs, and the events that it listens to."""

import asyncio
import hashlib
import importlib
import json
import logging
import pkgutil
from collections.abc import Iterator
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

import bot.cogs
from bot.chance import SystemChance
from bot.store import archive, meta
from bot.store.database import Database
from bot.ui import presses, reactions, rights, welcome
from bot.ui.desk import Desk
from bot.ui.replies import Replier, warning
from bot.ui.upkeep import Upkeep
from rules.dice import Chance

log = logging.getLogger(__name__)

_SHUTDOWN_PATIENCE = 20
_LONGEST_WAIT = 30

# Muster has no use for voice, so hosts need no warning that its libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def cogs() -> Iterator[type[commands.Cog]]:
    """Every cog in `bot.cogs`."""
    for found in pkgutil.iter_modules(bot.cogs.__path__):
        for each in vars(importlib.import_module(f"bot.cogs.{found.name}")).values():
            if isinstance(each, commands.CogMeta) and issubclass(each, commands.Cog):
                yield each


class Muster(commands.AutoShardedBot):
    """Muster, on one database. By default Discord says how many shards it should have."""

    def __init__(
        self, database: Path, *, shards: int | None = None, chance: Chance | None = None
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # Past this, a card is let go and tried later, so that nobody queues behind its edit.
            max_ratelimit_timeout=_LONGEST_WAIT,
            shard_count=shards,
        )
        self.desk = Desk(self, Database(database), chance or SystemChance())
        self._upkeep = Upkeep(self.desk)
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        await self.desk.database.open()
        async with self.desk.database.transaction() as tx:
            await archive.discard_staged(tx)
        for cog in cogs():
            await self.add_cog(cog())
        await self._sync()

    async def close(self) -> None:
        """Finish the work in hand, and then disconnect."""
        await self.desk.finish(_SHUTDOWN_PATIENCE)
        self._upkeep.stop()
        await super().close()
        await self.desk.database.close()

    async def on_shard_connect(self, shard: int) -> None:
        await self._upkeep.connected(shard, self.shard_count or 1)

    async def on_shard_ready(self, shard: int) -> None:
        await self._upkeep.ready(shard)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))
        if not self.guilds:
            log.info("Add me to a server: %s", rights.invite_link(self.application_id or 0))
        self._upkeep.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await welcome.greet(self.desk, guild)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await presses.answer(self.desk, interaction)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await reactions.added(self.desk, event)

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await reactions.removed(self.desk, event.message_id, str(event.emoji), event.user_id)

    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        await reactions.removed(self.desk, event.message_id, str(event.emoji))

    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        await reactions.removed(self.desk, event.message_id)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer what discord.py turns away before a command runs. `Desk` handles the rest."""
        log.warning("A command was not run: %r", error)
        advice = "Choose someone who is in this server, or restart Discord to get my new commands."
        with Replier(interaction, self.desk.publisher) as replier:
            await replier.send(warning(f"I could not read that command. {advice}"))

    async def _sync(self) -> None:
        """Send Discord the commands, but only if they have changed: it limits how often."""
        tree = [each.to_dict(self.tree) for each in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, tree]).encode()).hexdigest()
        async with self.desk.database.transaction() as tx:
            if await meta.get(tx, "commands") == digest:
                return
        try:
            await self.tree.sync()
        except discord.RateLimited as limited:
            log.info("Discord will take the commands in %d seconds", limited.retry_after)
            await asyncio.sleep(limited.retry_after)
            await self.tree.sync()
        async with self.desk.database.transaction() as tx:
            await meta.put(tx, "commands", digest)
        log.info("Sent Discord %d commands", len(tree))
