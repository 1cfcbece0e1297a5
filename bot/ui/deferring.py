"""Telling Discord, which waits for only three seconds, that an answer is on its way."""

from contextlib import suppress

import discord

from bot.ui.failures import FAILURES


async def acknowledge(interaction: discord.Interaction) -> None:
    """For a command, show privately that the bot is thinking. For a control, show nothing."""
    if not interaction.response.is_done():
        with suppress(*FAILURES):
            await interaction.response.defer(ephemeral=True, thinking=interaction.message is None)
