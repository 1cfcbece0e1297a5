"""The ways in which a request to Discord fails."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_OLD_MESSAGE_EDITS = 30046
_ARCHIVED = 50083


def passing(failure: Exception) -> bool:
    """Whether to try again later. Repeating a 403 or a 404 would count towards a ban."""
    if isinstance(failure, discord.HTTPException):
        return (
            failure.status >= 500
            or failure.status in {401, 429}
            or failure.code == _OLD_MESSAGE_EDITS
        )
    return True


def archived(failure: Exception) -> bool:
    """Whether the message is in an archived thread, which a new post would open."""
    return isinstance(failure, discord.HTTPException) and failure.code == _ARCHIVED


def shut_out(failure: Exception) -> bool:
    """Whether the place is still there, but the bot may not write in it for now."""
    forbidden = isinstance(failure, discord.HTTPException) and failure.status == 403
    return forbidden or archived(failure)
