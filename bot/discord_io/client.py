"""The bot: its cogs, and the events that it listens to."""

import asyncio
import logging
from math import inf
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.randomness import SystemChance
from bot.discord_io import components, permissions, reactions, welcome
from bot.discord_io.background import Background
from bot.discord_io.commands import cogs
from bot.discord_io.departures import Departures
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.failures import passing
from bot.discord_io.listing import Listing
from bot.discord_io.replies import Responder, warning
from bot.discord_io.translator import Translator
from bot.model.registry import Registry
from bot.store import archive
from bot.store.database import Database
from rules.dice import Chance
from rules.errors import Refusal
from rules.language import tr

log = logging.getLogger(__name__)

_SHUTDOWN_PATIENCE = 20
_LONGEST_WAIT = 30

# Muster has no use for voice, so hosts need no warning that its libraries are missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Muster(commands.AutoShardedBot):
    """Muster, on one database. By default Discord says how many shards it should have."""

    def __init__(
        self,
        registry: Registry,
        database: Path,
        *,
        shards: int | None = None,
        keep_days: float = inf,
        chance: Chance | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            # Past this, a card is let go and tried later, so that nobody queues behind its edit.
            max_ratelimit_timeout=_LONGEST_WAIT,
            shard_count=shards,
        )
        self.dispatcher = Dispatcher(self, registry, Database(database), chance or SystemChance())
        self._background = Background(self.dispatcher)
        self._departures = Departures(self.dispatcher, keep_days)
        self._listing = Listing(self, self.dispatcher)
        self.dispatcher.after_commit = self._listing.committed
        self.dispatcher.advise = self._listing.advise
        self.tree.error(self._on_command_error)

    async def setup_hook(self) -> None:
        await self.dispatcher.database.open()
        await self.dispatcher.database.run(archive.discard_staged)
        for cog in cogs(self.dispatcher.registry):
            await self.add_cog(cog)
        await self.tree.set_translator(Translator())
        await self._sync()

    async def close(self) -> None:
        """Finish the work in hand, and then disconnect."""
        await self.dispatcher.finish(_SHUTDOWN_PATIENCE)
        self._background.stop()
        self._listing.stop()
        self._departures.rounds.cancel()
        await super().close()
        await self.dispatcher.database.close()

    async def on_shard_disconnect(self, shard: int) -> None:
        self.dispatcher.arrivals.resuming.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.dispatcher.arrivals.resuming.discard(shard)

    async def on_shard_connect(self, shard: int) -> None:
        self.dispatcher.arrivals.resuming.discard(shard)
        await self._background.connected(shard, self.shard_count or 1)

    async def on_shard_ready(self, shard: int) -> None:
        await self._background.ready(shard)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))
        log.info("To add me to a server: %s", permissions.invite_link(self.application_id or 0))
        self._background.start()
        self._listing.review(guild.id for guild in self.guilds)
        if not self._departures.rounds.is_running():
            self._departures.rounds.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        try:
            await self._departures.note(guild.id, left=False)
            await welcome.greet(self.dispatcher, guild)
        finally:
            await self._listing.joined(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        # It may have added the bot, or added it again, while no event could say so.
        if self.is_ready():
            self._listing.review([guild.id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._departures.note(guild.id, left=True)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._background.reopened(thread.guild.id, thread.id)

    async def on_thread_update(self, _: discord.Thread, thread: discord.Thread) -> None:
        await self._background.reopened(thread.guild.id, thread.id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._background.reopened(channel.guild.id, channel.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._listing.heard_from(interaction.guild_id)
        await components.answer(self.dispatcher, interaction)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        await reactions.added(self.dispatcher, event)

    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        await reactions.removed(self.dispatcher, event.message_id, str(event.emoji), event.user_id)

    async def on_raw_reaction_clear_emoji(self, event: discord.RawReactionClearEmojiEvent) -> None:
        await reactions.removed(self.dispatcher, event.message_id, str(event.emoji))

    async def on_raw_reaction_clear(self, event: discord.RawReactionClearEvent) -> None:
        await reactions.removed(self.dispatcher, event.message_id)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Answer what discord.py turns away before a command runs."""
        log.warning("A command was not run: %r", error)
        with (
            Responder(interaction, self.dispatcher.publisher) as responder,
            responder.voice.spoken(),
        ):
            why = tr(
                "I could not read that command. Choose someone who is in this server, or restart "
                "Discord to get my new commands."
            )
            await responder.send(warning(why))

    async def _sync(self) -> None:
        """Send Discord the global commands."""
        try:
            await self._listing.open()
        except discord.RateLimited as limited:
            log.info("Discord will take the commands in %d seconds", limited.retry_after)
            await asyncio.sleep(limited.retry_after)
            await self._sync()
        except discord.HTTPException as failure:
            if passing(failure):
                raise
            raise Refusal(
                tr(
                    "Discord refuses my commands: {names}. If another program shares this "
                    "application, give Muster its own; if not, upgrade Muster.",
                    names=" ".join(failure.text.split())[:300],
                )
            ) from None
