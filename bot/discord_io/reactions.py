"""A ✅ or a ❌ on a card, as it is given and taken off."""

import logging
from functools import partial

import discord

from bot.core.actions import reactions
from bot.core.actions.answers import asked_again
from bot.core.questions import Question
from bot.discord_io import callers, notices
from bot.discord_io.dispatcher import Dispatcher, apology
from bot.model.action import Action, Address, Location, Reaction, State, Stranded
from bot.model.campaign import Caller
from bot.model.report import Tag
from bot.model.voice import Voice
from bot.store import locations, things
from bot.store.database import Transaction
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import marked, tr

log = logging.getLogger(__name__)

AGAIN = marked("Then press Confirm, or take your reaction off and add it again.")


class _NoCard(Exception):
    """The message is not an open card."""


async def added(dispatcher: Dispatcher, event: discord.RawReactionActionEvent) -> None:
    """Act on a reaction as it is given. If its server's roles are not in yet, a later look will."""
    member = event.member
    mark = Reaction(event.message_id, event.user_id, reactions.bare(str(event.emoji)))
    if not member or member.bot or not reactions.meaning(mark.emoji):
        return
    if dispatcher.closing or member.guild.unavailable:
        return
    if event.message_author_id not in {None, member.guild.me.id}:
        return
    caller = callers.of_member(member, event.channel_id)
    with dispatcher.tracked():
        # What the card showed must be read now, and not after waiting for the server's lock.
        waits = dispatcher.database.busy(caller.guild)
        card = await _open_at(dispatcher, mark.message) if waits else {}
        if not await act(dispatcher, caller, mark, card):
            # The reaction can arrive before the answer that tells us the card's message id.
            await dispatcher.publisher.drawn(caller.guild)
            await act(dispatcher, caller, mark, {})


async def removed(
    dispatcher: Dispatcher, message: int, emoji: str | None = None, user: int | None = None
) -> None:
    """Forget reactions that were taken off a message: one person's, one emoji's, or all."""
    if emoji and not reactions.meaning(emoji):
        return

    def taken_off(mark: Reaction) -> bool:
        return user in {None, mark.user} and (not emoji or reactions.bare(emoji) == mark.emoji)

    for address, place in (await _open_at(dispatcher, message)).items():
        forget = partial(reactions.forget, number=address.number, taken_off=taken_off)
        await dispatcher.commit(callers.nobody(address, place), forget, address.campaign)


async def act(
    dispatcher: Dispatcher, caller: Caller, mark: Reaction, card: dict[Address, Location]
) -> bool:
    """Honour a reaction, or else spend it and say why. Give False if it is on no open card.

    `card` is the card as it stood when the reaction was given. If it is empty, that is looked up.
    """

    def campaign(tx: Transaction) -> int:
        card.update(card or locations.open_at(tx, mark.message))
        if not card:
            raise _NoCard
        return next(iter(card)).campaign

    voice = Voice()

    def react(request: Request) -> tuple[Action | None, str]:
        nonlocal voice
        voice = things.rulings(request).voice
        [(address, place)] = card.items()
        action = reactions.react(request, address.number, mark, place.shown)
        if action and action.state is State.OPEN:
            return action, f"{asked_again(action)} {tr(AGAIN)}"
        return action, ""

    try:
        action, why = await dispatcher.commit(caller, react, campaign)
    except _NoCard:
        return False
    except Exception as error:
        if not card:
            raise
        with voice.spoken():
            action, why = None, await _spend(dispatcher, caller, mark, next(iter(card)), error)
    [(address, place)] = card.items()
    if action and place.stranded:
        await dispatcher.publisher.strand(address, place.message, Stranded.NO)
        await dispatcher.publisher.show(address)
    if why:
        tags = (Tag("user", (caller.user,)), *place.link(address.guild))
        await notices.warn(dispatcher.client, place, voice, why, *tags)
    return True


async def _spend(
    dispatcher: Dispatcher, caller: Caller, mark: Reaction, address: Address, error: Exception
) -> str:
    """Keep a reaction that has failed from counting later, and say why it failed."""
    number, refused = address.number, isinstance(error, Refusal)
    cannot = tr("I cannot confirm #{number}.", number=number)
    if isinstance(error, Question):
        # It may name what only a GM may know, and its buttons need a private answer.
        why = f"{cannot} {tr('I have a question about it, which Confirm will show you.')}"
    elif refused:
        why = f"{cannot} {error}"
    else:
        why = f"{tr('#{number} is still open.', number=number)} {apology()}"
    try:
        spend = partial(reactions.spend, number=number, mark=mark)
        if (await dispatcher.commit(caller, spend, address.campaign)).secret and refused:
            why = f"{cannot} {tr('Press View to see why, and put it right.')}"
    except Exception:
        log.exception("Could not store that a reaction to %s is spent", address)
        advice = tr("Take your reaction off, or it will count when I am next started.")
        return f"{cannot if refused else why} {advice}"
    return f"{why} {tr(AGAIN)}"


async def _open_at(dispatcher: Dispatcher, message: int) -> dict[Address, Location]:
    return await dispatcher.database.run(partial(locations.open_at, message=message))
