"""One-line messages that point to a card: a result that has scrolled away, a reminder, a ping."""

import logging
import secrets
from collections.abc import Sequence
from datetime import timedelta

import discord

from bot.cards.phrases import about
from bot.discord_io import embeds, permissions
from bot.discord_io.failures import FAILURES
from bot.model.action import Action, Address, Location, State
from bot.model.entry import Entry
from bot.model.reply import Control, Message
from bot.model.report import Line, Tag
from bot.model.voice import Voice
from rules.errors import listing
from rules.language import tr

log = logging.getLogger(__name__)

_IN_SIGHT = timedelta(minutes=2)
_MOST_PINGS = 48


async def send(
    client: discord.Client, address: Address, action: Action, entry: Entry | None, place: Location
) -> None:
    """Send whatever notice the revisions that have just been drawn call for."""
    with action.voice.spoken():
        await _send(client, address, action, entry, place)


async def _send(
    client: discord.Client, address: Address, action: Action, entry: Entry | None, place: Location
) -> None:
    was = action.place
    pings = list(dict.fromkeys(user for revision, user in action.pings if revision > was.shown))
    heading = action.public_heading
    if action.state is State.CONFIRMED and action.settled_at > was.shown:
        if not (pings or (place.message == was.message and await _away(client, address, place))):
            return
        result = entry.play.result.headline if entry and entry.play and not action.secret else ""
        line = Line(f"{heading}:", result or tr(action.state), tags=place.link(address.guild))
    elif action.state is State.OPEN and action.deadline and action.overdue_at > was.shown:
        gm = Tag("user", (action.deadline.user,))
        line = about(
            heading,
            tr("{action} is past its deadline.", action=heading),
            tags=(*place.link(address.guild), gm),
        )
    elif action.state is State.OPEN and action.nudged[1] > was.shown:
        names = listing([name for _, name in action.awaited])
        told = tr("{action} waits for {names}.", action=heading, names=names)
        line = about(heading, told, tags=place.link(address.guild))
    elif pings and (action.state is State.OPEN or action.board):
        line = about(
            heading, tr("{action} needs you.", action=heading), tags=place.link(address.guild)
        )
    else:
        return
    nonce = f"{address.campaign}-{address.number}-{action.revision}"[-25:]
    await post(client, place.channel, line, pings[:_MOST_PINGS], nonce)


async def post(
    client: discord.Client,
    channel: int,
    line: Line,
    pings: Sequence[int] = (),
    nonce: str | None = None,
    *,
    plain: bool = False,
    controls: Sequence[Control] = (),
) -> None:
    """Post a line. Discord drops a repeat with the same nonce, as after a crash."""
    mentions = tuple(tag for user in pings if (tag := Tag("user", (user,))) not in line.tags)
    message = embeds.message(
        Message([line, Line(tags=mentions)], controls=controls), 0, embeds=False, plain=plain
    )
    allowed = discord.AllowedMentions.none()
    allowed.users = [discord.Object(user) for user in pings]
    try:
        await client.get_partial_messageable(channel).send(
            message["content"],
            view=message["view"],
            allowed_mentions=allowed,
            nonce=nonce or secrets.randbits(63),
        )
    except FAILURES as failure:
        log.warning("Could not post in channel %d: %r", channel, failure)


async def warn(client: discord.Client, place: Location, voice: Voice, why: str, *tags: Tag) -> None:
    """Tell a card's channel why a reaction did nothing."""
    with voice.spoken():
        await post(client, place.channel, Line(text=f"⚠️ {why}", tags=tags), plain=voice.plain)


async def _away(client: discord.Client, address: Address, place: Location) -> bool:
    """Whether people are unlikely to have the card on their screens."""
    card = discord.Object(place.message or 0)
    if discord.utils.utcnow() - card.created_at > _IN_SIGHT:
        return True
    if not permissions.in_channel(client, address.guild, place.channel).read_message_history:
        return False
    later = client.get_partial_messageable(place.channel).history(limit=1, after=card)
    try:
        return bool([message async for message in later])
    except FAILURES:
        return False
