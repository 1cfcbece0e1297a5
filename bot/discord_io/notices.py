"""One-line messages that point to a card: a result that has scrolled away, a reminder, a ping."""

import asyncio
import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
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
_NOTICES_IN_SIGHT = 2
_LONGEST_LOOK = 0.6
"""Seconds to wait for a channel's last messages, while a press has had no answer."""


def owed(action: Action) -> bool:
    """Whether the revisions that a card does not show yet may call for a notice."""
    return _news(action, None) is not None


async def send(
    client: discord.Client,
    address: Address,
    action: Action,
    entry: Entry | None,
    place: Location,
    *,
    unseen: bool = False,
) -> bool:
    """Post any notice that a card's new revisions call for, and give whether there was one.

    A result needs none while people have its card on their screens, unless that is `unseen`.
    """
    pings = _pings(action)
    with action.voice.spoken():
        line = _news(action, entry)
        if not line:
            return False
        if _newly_confirmed(action) and not (pings or unseen):
            reposted = place.message != action.place.message
            if reposted or not await _away(client, address, place, action.followed_by):
                return False
        line = replace(line, tags=(*place.link(address.guild), *line.tags))
        nonce = f"{address.campaign}-{address.number}-{action.revision}"[-25:]
        await _post(client, place.channel, line, pings[:_MOST_PINGS], nonce)
    return True


def _news(action: Action, entry: Entry | None) -> Line | None:
    heading, shown = action.public_heading, action.place.shown
    if _newly_confirmed(action):
        result = entry.play.result.headline if entry and entry.play and not action.secret else ""
        if result and action.board and action.board.lines:
            result = action.board.lines[0].text  # The card tells more than this one action.
        return Line(f"{heading}:", result or tr(action.state))
    if (deadline := action.card.deadline) and deadline.overdue_at > shown:
        gm = Tag("user", (deadline.due.user,))
        return about(heading, tr("{action} is past its deadline.", action=heading), tags=(gm,))
    if action.card.nudged.revision > shown:
        names = listing([name for _, name in action.card.awaited])
        return about(heading, tr("{action} waits for {names}.", action=heading, names=names))
    if _pings(action) and (action.state is State.OPEN or action.board):
        return about(heading, tr("{action} needs you.", action=heading))
    return None


def _newly_confirmed(action: Action) -> bool:
    return action.state is State.CONFIRMED and action.settled_at > action.place.shown


def _pings(action: Action) -> list[int]:
    shown = action.place.shown
    return list(dict.fromkeys(user for revision, user in action.pings if revision > shown))


async def post(
    client: discord.Client,
    channel: int,
    line: Line,
    *,
    plain: bool = False,
    controls: Sequence[Control] = (),
) -> None:
    """Post a line that pings nobody, if Discord allows."""
    try:
        await _post(client, channel, line, plain=plain, controls=controls)
    except FAILURES as failure:
        log.warning("Could not post in channel %d: %r", channel, failure)


async def _post(
    client: discord.Client,
    channel: int,
    line: Line,
    pings: Sequence[int] = (),
    nonce: str | None = None,
    *,
    plain: bool = False,
    controls: Sequence[Control] = (),
) -> None:
    """Discord drops a repeat with the same nonce, as after a crash."""
    mentions = tuple(tag for user in pings if (tag := Tag("user", (user,))) not in line.tags)
    message = embeds.message(
        Message([line, Line(tags=mentions)], controls=controls), 0, embeds=False, plain=plain
    )
    allowed = discord.AllowedMentions.none()
    allowed.users = [discord.Object(user) for user in pings]
    await client.get_partial_messageable(channel).send(
        message["content"],
        view=message["view"],
        allowed_mentions=allowed,
        nonce=nonce or secrets.randbits(63),
    )


async def warn(client: discord.Client, place: Location, voice: Voice, why: str, *tags: Tag) -> None:
    """Tell a card's channel why a reaction did nothing."""
    with voice.spoken():
        await post(client, place.channel, Line(text=f"⚠️ {why}", tags=tags), plain=voice.plain)


async def buried(client: discord.Client, address: Address, place: Location) -> bool:
    """Whether more than a ping or two has been posted under a card.

    Where the channel cannot be read, or not in time, the card's age stands in for that.
    """
    card = discord.Object(place.message or 0)
    if permissions.may_read(client, address.guild, place.channel) and not place.stranded:
        channel = client.get_partial_messageable(place.channel)
        with suppress(TimeoutError, *FAILURES):
            async with asyncio.timeout(_LONGEST_LOOK):
                later = [
                    each async for each in channel.history(limit=_NOTICES_IN_SIGHT + 1, after=card)
                ]
            only_notices = all(each.author == client.user and each.mentions for each in later)
            return len(later) > _NOTICES_IN_SIGHT or not only_notices
    return discord.utils.utcnow() - card.created_at > _IN_SIGHT


async def _away(
    client: discord.Client, address: Address, place: Location, next_card: int | None
) -> bool:
    """Whether people are unlikely to have the card on their screens.

    They have if all that is below it was opened by confirming it, as in a battle.
    """
    card = discord.Object(place.message or 0)
    if discord.utils.utcnow() - card.created_at > _IN_SIGHT:
        return True
    if not permissions.may_read(client, address.guild, place.channel):
        return False
    later = client.get_partial_messageable(place.channel).history(limit=2, after=card)
    try:
        below = [message async for message in later]
    except FAILURES:
        return False
    if next_card:
        return any(embeds.card_number(each, address.campaign) < next_card for each in below)
    return bool(below)
