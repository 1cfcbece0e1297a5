"""The ways in which a request to Discord fails."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_OLD_MESSAGE_EDITS = 30046


def passing(failure: Exception) -> bool:
    """Whether to try again later. Repeating a 403 or a 404 would count towards a ban."""
    if isinstance(failure, discord.HTTPException):
        return failure.status >= 500 or failure.status == 429 or failure.code == _OLD_MESSAGE_EDITS
    return True
