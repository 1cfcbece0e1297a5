"""Reactions to cards, as they are given and taken off."""

import logging

import discord

from bot.core.actions import reactions
from bot.core.actions.answers import asked_again
from bot.discord_io import callers, notices
from bot.discord_io.dispatcher import Dispatcher, apology
from bot.model.action import Address, Location, Reaction, State, Stranded
from bot.model.campaign import Caller
from bot.model.report import Line, Tag
from bot.store import locations
from rules.errors import Refusal

log = logging.getLogger(__name__)

AGAIN = "Then press Confirm, or take your reaction off and add it again."


async def added(dispatcher: Dispatcher, event: discord.RawReactionActionEvent) -> None:
    """Act on a reaction as it is given. If its server's roles are not in yet, the sweep will."""
    member, mark = (
        event.member,
        Reaction(event.message_id, event.user_id, reactions.bare(str(event.emoji))),
    )
    if not member or member.bot or not reactions.meaning(mark.emoji):
        return
    if dispatcher.closing or member.guild.unavailable:
        return
    with dispatcher.tracked():
        cards = await _open_at(dispatcher, mark.message)
        if not cards and event.message_author_id == member.guild.me.id:
            # The reaction can arrive before the answer that tells us the card's message id.
            await dispatcher.publisher.drawn(member.guild.id)
            cards = await _open_at(dispatcher, mark.message)
        for address, place in cards.items():
            await act(dispatcher, address, place, callers.of_member(member, place.channel), mark)


async def removed(
    dispatcher: Dispatcher, message: int, emoji: str | None = None, user: int | None = None
) -> None:
    """Forget reactions that were taken off a message: one person's, one emoji's, or all."""
    if emoji and not reactions.meaning(emoji):
        return

    def taken_off(mark: Reaction) -> bool:
        return user in {None, mark.user} and (not emoji or reactions.bare(emoji) == mark.emoji)

    for address, place in (await _open_at(dispatcher, message)).items():
        async with dispatcher.request(
            dispatcher.itself(address, place), address.campaign
        ) as request:
            await reactions.forget(request, address.number, taken_off)


async def act(
    dispatcher: Dispatcher, address: Address, place: Location, caller: Caller, mark: Reaction
) -> None:
    """Honour a reaction to the card as `place` shows it, or else spend it and say why."""
    try:
        why = await _honour(dispatcher, address, place, caller, mark)
    except Exception:  # noqa: BLE001
        why = f"#{address.number} is still open. {apology()}"
        try:
            async with dispatcher.request(caller, address.campaign) as request:
                await reactions.spend(request, address.number, mark)
            why += f" {AGAIN}"
        except Exception:
            log.exception("Could not store that a reaction to %s is spent", address)
            why += " Take your reaction off, or it will count when I am next started."
    if why:
        tags = (Tag("user", (caller.user,)), *place.link(address.guild))
        await notices.post(dispatcher.client, place.channel, Line(text=f"⚠️ {why}", tags=tags))


async def _honour(
    dispatcher: Dispatcher, address: Address, place: Location, caller: Caller, mark: Reaction
) -> str | None:
    """Act on a reaction, and give the reason if a GM's leaves the card open."""
    try:
        async with dispatcher.request(caller, address.campaign) as request:
            if place.stranded and request.gm:
                await locations.strand(request.tx, address, place, Stranded.NO)
            action = await reactions.react(request, address.number, mark, place.shown)
    except Refusal as refusal:
        async with dispatcher.request(caller, address.campaign) as request:
            secret = (await reactions.spend(request, address.number, mark)).secret
        reason = "Press View to see why, and put it right." if secret else refusal
        return f"I cannot confirm #{address.number}. {reason} {AGAIN}"
    return f"{asked_again(action)} {AGAIN}" if action and action.state is State.OPEN else None


async def _open_at(dispatcher: Dispatcher, message: int) -> dict[Address, Location]:
    async with dispatcher.database.transaction() as tx:
        return await locations.open_at(tx, message)
