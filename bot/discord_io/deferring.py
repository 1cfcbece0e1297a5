"""Answering in time: Discord waits for only three seconds."""

from collections.abc import Sequence
from math import inf
from typing import Any

import discord

from bot.discord_io.failures import FAILURES
from rules.language import tr

DOUBTFUL = 0.75
"""Seconds on the way, past which an interaction may be too old to answer."""
_THINKING = "thinking"


class Arrivals:
    """Tells which interactions may have expired before they came, without trusting the clock.

    An id holds Discord's time. Its distance from the host's is the clock's error plus the delay,
    so the least that has been seen stands for no delay.

    Attributes:
        resuming: The shards that have lost their connection, and are sent what they missed.
    """

    def __init__(self) -> None:
        self.resuming: set[int] = set()
        self._least = inf

    def delay(self, interaction: discord.Interaction) -> float:
        """The seconds that it spent on the way. One that is replayed may have spent any number."""
        if interaction.guild and interaction.guild.shard_id in self.resuming:
            return inf
        age = _age(interaction)
        self._least = min(self._least, age)
        return age - self._least

    def answered(self, interaction: discord.Interaction) -> None:
        """Note that a late-looking interaction was in time: the host's clock may be ahead."""
        self._least = _age(interaction)


async def acknowledge(interaction: discord.Interaction) -> bool:
    """Say that an answer is on its way, and give False if Discord has stopped waiting for one.

    For a command, that shows privately that the bot is thinking. For a control, it shows nothing.
    """
    if not interaction.response.is_done():
        try:
            await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
            interaction.extras[_THINKING] = interaction.message is None
        except FAILURES as failure:
            return not isinstance(failure, discord.NotFound)
    return True


def thinking(interaction: discord.Interaction) -> bool:
    """Whether the asker still sees that the bot is thinking. Only an edit of that ends it."""
    return bool(interaction.extras.get(_THINKING))


async def stop_thinking(interaction: discord.Interaction) -> None:
    """End a deferral whose answer is elsewhere."""
    if thinking(interaction):
        await follow_up(interaction, public=False, content=tr("Done."))


async def follow_up(
    interaction: discord.Interaction,
    *,
    public: bool,
    files: Sequence[discord.File] = (),
    **message: Any,  # noqa: ANN401
) -> discord.Message:
    """Send a message after the first answer. A private one takes the place of "thinking"."""
    if thinking(interaction) and not public:
        sent = await interaction.edit_original_response(**message, attachments=files)
        interaction.extras[_THINKING] = False
        return sent
    await stop_thinking(interaction)
    return await interaction.followup.send(**message, files=files, ephemeral=not public, wait=True)


def _age(interaction: discord.Interaction) -> float:
    return (discord.utils.utcnow() - interaction.created_at).total_seconds()
