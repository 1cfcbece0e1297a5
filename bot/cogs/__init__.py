"""The slash commands, a cog for each group. A module put here is found by itself."""
