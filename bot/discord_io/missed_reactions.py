"""Reading the reactions that a card got while the bot was away."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import discord

from bot.core.actions import reactions
from bot.discord_io import callers, notices, permissions
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.reactions import AGAIN, act
from bot.model.action import Action, Address, Location, Reaction, State, Stranded
from bot.model.campaign import Caller
from bot.model.voice import Voice
from bot.store import locations, things
from bot.store.request import Request
from rules.language import tr

log = logging.getLogger(__name__)


async def catch_up(
    dispatcher: Dispatcher, guild: discord.Guild, address: Address, place: Location
) -> None:
    """Act on the reactions that a card got while it showed what `place` says."""
    found = await dispatcher.database.run(partial(locations.drawable, address=address))
    if not found:
        return
    action, _ = found
    if not (isinstance(action, Action) and place.message):
        return
    if action.state is not State.OPEN or action.place.message != place.message:
        return
    place = replace(place, shown=action.card.unheard or place.shown)
    commit = partial(dispatcher.commit, callers.nobody(address, place), campaign=address.campaign)

    there = await _marks(dispatcher, address, place)
    if there is not None:
        if taken_off := set(action.card.spent) - set(there):
            await commit(
                lambda request: reactions.forget(request, address.number, taken_off.__contains__)
            )
        fresh = await _given_by(
            guild, place, [mark for mark in there if mark not in action.card.spent]
        )
        if fresh and not await _at_odds(dispatcher, address, place, fresh):
            for caller, mark in fresh:
                await act(dispatcher, caller, mark, {address: place})

    # A ✅ that is read only at a later start must not confirm what has changed in between.
    unheard = place.shown if there is None else None
    if unheard != action.card.unheard:
        await commit(lambda request: reactions.note_unheard(request, address.number, unheard))


async def _marks(
    dispatcher: Dispatcher, address: Address, place: Location
) -> list[Reaction] | None:
    """The ✅ and ❌ that people have on a card, or None if the bot may not read them."""
    if not permissions.may_read(dispatcher.client, address.guild, place.channel):
        return None
    channel = dispatcher.client.get_partial_messageable(place.channel)
    try:
        message = await channel.fetch_message(place.message or 0)
    except discord.Forbidden:
        return None
    except discord.NotFound:
        await dispatcher.publisher.strand(address, place.message, Stranded.GONE)
        return []
    marks = []
    for reaction in message.reactions:
        emoji = reactions.bare(str(reaction.emoji))
        if reactions.meaning(emoji):
            counts = {
                discord.ReactionType.normal: reaction.normal_count - reaction.me,
                discord.ReactionType.burst: reaction.burst_count,
            }
            for kind in (kind for kind, count in counts.items() if count > 0):
                users = reaction.users(type=kind)
                marks += [
                    Reaction(message.id, user.id, emoji) async for user in users if not user.bot
                ]
    return marks


async def _given_by(
    guild: discord.Guild, place: Location, marks: Sequence[Reaction]
) -> list[tuple[Caller, Reaction]]:
    found = []
    for mark in marks:
        try:
            member = await guild.fetch_member(mark.user)
        except discord.NotFound:
            log.info("User %d reacted and then left server %d", mark.user, guild.id)
        else:
            found.append((callers.of_member(member, place.channel), mark))
    return found


async def _at_odds(
    dispatcher: Dispatcher,
    address: Address,
    place: Location,
    fresh: Sequence[tuple[Caller, Reaction]],
) -> bool:
    """If GMs have given both ✅ and ❌, ask which they meant. Discord gives no order."""

    def spend_if_so(request: Request) -> tuple[Voice, str] | None:
        gms = [mark for who, mark in fresh if request.campaign.has_as_gm(who)]
        if len({reactions.meaning(mark.emoji) for mark in gms}) < 2:
            return None
        for _, mark in fresh:
            reactions.spend(request, address.number, mark)
        why = tr(
            "#{number} got both ✅ and ❌ while I was away. Decide which you mean.",
            number=address.number,
        )
        return things.rulings(request).voice, f"{why} {tr(AGAIN)}"

    told = await dispatcher.commit(callers.nobody(address, place), spend_if_so, address.campaign)
    if told:
        await notices.warn(dispatcher.client, place, *told, *place.link(address.guild))
    return bool(told)
