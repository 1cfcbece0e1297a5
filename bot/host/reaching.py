"""Reaching Discord at a start: waiting out its outages, and explaining all else in one line."""

import asyncio
import logging
import ssl
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

import aiohttp
import discord

from bot.discord_io.failures import FAILURES
from rules.errors import Refusal

if TYPE_CHECKING:
    from discord.types.guild import Guild

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")

_UNREACHED = (*FAILURES, discord.GatewayNotFound)
_WRONG_TOKEN = 4004
_FIRST_WAIT, _LONGEST_WAIT = 2, 120
REJECTED = (
    "Discord does not accept the token. At https://discord.com/developers/applications open your "
    "application, then Bot, then Reset Token."
)
_NO_CERTIFICATES = (
    "This Python cannot verify Discord's certificate. On a Mac, run Install Certificates.command "
    "in Python's folder under Applications. Elsewhere, install or update the system's "
    "certificates (ca-certificates), or name a file of them in SSL_CERT_FILE."
)


@contextmanager
def explained() -> Iterator[None]:
    """Turn the ways in which Discord stops a bot into one line each."""
    rejected = Refusal(f"{REJECTED} Put the new one in config.toml or MUSTER_TOKEN.")
    try:
        yield
    except discord.LoginFailure:
        raise rejected from None
    except discord.ConnectionClosed as closed:
        if closed.code == _WRONG_TOKEN:
            raise rejected from None
        raise Refusal(
            f"Discord has closed the connection with code {closed.code}. If the config has "
            "shards, take that out; if not, upgrade Muster."
        ) from None
    except ssl.CertificateError:
        raise Refusal(_NO_CERTIFICATES) from None
    except _UNREACHED as failure:
        if outage := _outage(failure):
            raise Refusal(f"{outage} Try again in a few minutes.") from None
        raise Refusal(f"I cannot reach Discord: {failure}. Check the network.") from None


async def patiently(
    attempt: Callable[[], Awaitable[_Result]], stop: asyncio.Event | None = None
) -> _Result | None:
    """Try for as long as Discord says that it is down, ever less often, or until `stop`."""
    stop, wait = stop or asyncio.Event(), _FIRST_WAIT
    while not stop.is_set():
        try:
            return await attempt()
        except _UNREACHED as failure:
            if not (outage := _outage(failure)):
                raise
            log.warning("%s Trying again in %d seconds.", outage, wait)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), wait)
        wait = min(2 * wait, _LONGEST_WAIT)
    return None


async def servers_of(client: discord.Client) -> list["Guild"]:
    """Every server that the bot is in, without connecting to the gateway."""
    servers = list(await client.http.get_guilds(200))
    while servers and (more := await client.http.get_guilds(200, after=servers[-1]["id"])):
        servers += more
    return servers


def shorten_outages(record: logging.LogRecord) -> bool:
    """A log filter. In an outage discord.py reconnects, but logs a traceback each time."""
    if record.exc_info and (outage := _outage(record.exc_info[1])):
        record.msg, record.args, record.exc_info = f"{outage} Trying again.", (), None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


def _outage(failure: BaseException | None) -> str:
    """A sentence on a failure that is Discord's own and will pass, if it is one."""
    if isinstance(failure, discord.GatewayNotFound):
        failure = failure.__cause__
    if isinstance(failure, discord.RateLimited):
        status = 429
    elif isinstance(failure, discord.HTTPException | aiohttp.WSServerHandshakeError):
        status = failure.status
    else:
        return ""
    return f"Discord is down or busy (status {status})." if status >= 500 or status == 429 else ""
