"""Reactions to cards: as they happen, and those given while the bot was away."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.actions import reactions
from bot.controls.card import asked_again
from bot.model.action import Address, Place, State
from bot.model.campaign import Caller
from bot.model.report import Line, Tag
from bot.store import places
from bot.ui import callers, notices, rights
from bot.ui.desk import Desk, apology
from rules.errors import Refusal

log = logging.getLogger(__name__)

_Mark = tuple[int, str]
_AGAIN = "Then press Confirm, or take your reaction off and add it again."


async def added(desk: Desk, event: discord.RawReactionActionEvent) -> None:
    """Act on a reaction as it is given."""
    member, emoji = event.member, str(event.emoji)
    if not member or member.bot or not reactions.meaning(emoji) or desk.closing:
        return
    with desk.in_hand():
        cards = await _open_at(desk, event.message_id)
        if not cards and event.message_author_id == member.guild.me.id:
            # The reaction can arrive before the answer that tells us the card's message id.
            await desk.publisher.drawn(member.guild.id)
            cards = await _open_at(desk, event.message_id)
        for address, place in cards.items():
            await _react(desk, address, place, callers.of_member(member, place.channel), emoji)


async def removed(desk: Desk, message: int, marks: Sequence[_Mark] | None) -> None:
    """Forget that some reactions to a message, or all of them, had been dealt with."""
    for address, place in (await _open_at(desk, message)).items():
        async with desk.scope(desk.itself(address, place), address.campaign) as scope:
            await reactions.forget(scope, address.number, marks)


async def catch_up(desk: Desk, address: Address, place: Place) -> None:
    """Act on the reactions that a card got while it showed what `place` says."""
    guild = desk.client.get_guild(address.guild)
    may = rights.in_channel(desk.client, address.guild, place.channel)
    if not (guild and place.message and may.read_message_history):
        return
    async with desk.database.transaction() as tx:
        found = await places.card(tx, address)
    if not found or found[0].state is not State.OPEN or found[0].place.message != place.message:
        return
    action = found[0]
    there = await _marks(desk, address, action.place)
    if taken_off := [mark for mark in action.spent if mark not in there]:
        await removed(desk, place.message, taken_off)

    fresh = []
    for user, emoji in (mark for mark in there if mark not in action.spent):
        try:
            fresh.append((callers.of_member(await guild.fetch_member(user), place.channel), emoji))
        except discord.NotFound:
            log.info("User %d reacted and then left server %d", user, guild.id)
    if fresh and not await _at_odds(desk, address, place, fresh):
        for caller, emoji in fresh:
            await _react(desk, address, place, caller, emoji)


async def _open_at(desk: Desk, message: int) -> dict[Address, Place]:
    async with desk.database.transaction() as tx:
        return await places.open_at(tx, message)


async def _marks(desk: Desk, address: Address, place: Place) -> list[_Mark]:
    """The ✅ and ❌ that people have on a card."""
    channel = desk.client.get_partial_messageable(place.channel)
    try:
        message = await channel.fetch_message(place.message or 0)
    except discord.NotFound:
        async with desk.database.transaction() as tx:
            await places.strand(tx, address, place)
        return []
    marks = []
    for reaction in message.reactions:
        if reactions.meaning(emoji := reactions.bare(str(reaction.emoji))):
            counts = {
                discord.ReactionType.normal: reaction.normal_count - reaction.me,
                discord.ReactionType.burst: reaction.burst_count,
            }
            for kind in (kind for kind, count in counts.items() if count > 0):
                marks += [(it.id, emoji) async for it in reaction.users(type=kind) if not it.bot]
    return marks


async def _at_odds(
    desk: Desk, address: Address, place: Place, fresh: Sequence[tuple[Caller, str]]
) -> bool:
    """If GMs have given both ✅ and ❌, ask: Discord does not say which came first."""
    async with desk.scope(desk.itself(address, place), address.campaign) as scope:
        said = {reactions.meaning(emoji) for who, emoji in fresh if scope.campaign.has_as_gm(who)}
        if len(said) < 2:
            return False
        for caller, emoji in fresh:
            await reactions.spend(replace(scope, caller=caller), address.number, emoji)
    why = f"#{address.number} got both ✅ and ❌ while I was away. Decide which you mean. {_AGAIN}"
    await notices.post(desk.client, place.channel, Line(text=why, tags=place.link(address.guild)))
    return True


async def _react(desk: Desk, address: Address, place: Place, caller: Caller, emoji: str) -> None:
    try:
        async with desk.scope(caller, address.campaign) as scope:
            action = await reactions.react(scope, address.number, emoji, place.shown)
        if not action or action.state is not State.OPEN:
            return
        why = f"{asked_again(action)} {_AGAIN}"
    except Refusal as refusal:
        async with desk.scope(caller, address.campaign) as scope:
            secret = (await reactions.spend(scope, address.number, emoji)).secret
        reason = "Press View to see why, and put it right." if secret else refusal
        why = f"I cannot confirm #{address.number}. {reason} {_AGAIN}"
    except Exception:  # noqa: BLE001
        why = f"#{address.number} is still open. {apology()}"
    tags = (Tag("user", (caller.user,)), *place.link(address.guild))
    await notices.post(desk.client, place.channel, Line(text=f"⚠️ {why}", tags=tags))
