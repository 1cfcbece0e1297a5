"""The values that the rest of the bot stores and passes around. None of them knows a game."""
