"""Answering in time: Discord waits for only three seconds."""

from typing import Any

import discord

from bot.discord_io.failures import FAILURES
from rules.language import tr

_DOUBTFUL = 0.75
"""Seconds on the way, past which an interaction may be too old to answer."""


class Arrivals:
    """Tells which interactions may have expired before they came, without trusting the clock.

    An id holds Discord's time. Its distance from the host's is the clock's error plus the delay,
    so the least that has been seen stands for no delay.

    Attributes:
        resuming: The shards that have lost their connection, and are sent what they missed.
    """

    def __init__(self) -> None:
        self.resuming: set[int] = set()
        self._least = float("inf")

    def doubtful(self, interaction: discord.Interaction) -> bool:
        if interaction.guild and interaction.guild.shard_id in self.resuming:
            return True
        age = _age(interaction)
        self._least = min(self._least, age)
        return age - self._least > _DOUBTFUL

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
        except FAILURES as failure:
            return not isinstance(failure, discord.NotFound)
    return True


async def follow_up(
    interaction: discord.Interaction,
    *,
    public: bool,
    **message: Any,  # noqa: ANN401
) -> discord.WebhookMessage:
    """Send a message after the first answer."""
    thinking = interaction.response.type is discord.InteractionResponseType.deferred_channel_message
    if public and thinking:
        # The first follow-up would take the place of "thinking", and be as private.
        await interaction.edit_original_response(content=tr("Done."))
    return await interaction.followup.send(**message, ephemeral=not public, wait=True)


def _age(interaction: discord.Interaction) -> float:
    return (discord.utils.utcnow() - interaction.created_at).total_seconds()
