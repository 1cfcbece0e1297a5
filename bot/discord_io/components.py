"""Buttons, menus and forms, answered from their custom ids alone.

Nothing about them is kept in memory, so all three work across a restart.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.core import forms, questions
from bot.core.controls import handler
from bot.core.questions import Attempt, Question
from bot.discord_io import commands, game_commands
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.embeds import PREFIX
from bot.discord_io.replies import Answer
from bot.model.action import Address
from bot.model.campaign import Caller
from bot.model.reply import Reply, ShowCard, say
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr


async def answer(dispatcher: Dispatcher, interaction: discord.Interaction) -> None:
    """Answer an interaction, if it comes from one of our controls."""
    data: dict[str, Any] = dict(interaction.data or {})
    prefix, _, rest = data.get("custom_id", "").partition(":")
    if prefix != PREFIX:
        return
    verb, *fields = rest.split(":")
    first, *numbers = map(int, fields)
    campaign = first or None  # A greeting is older than any campaign.
    typed = dict(_boxes(data.get("components", ())))
    picked = [int(value) for value in data.get("values", ())]
    control = _control(typed, picked)
    attempt = Attempt(control=control, name=verb, numbers=numbers, given=typed, picked=picked)

    def work(request: Request) -> Reply:
        nonlocal attempt
        if verb != questions.ANSWER.id:
            return _handle(request, attempt)
        attempt = questions.answered(request, *numbers)
        return _run_again(dispatcher.client, request, attempt)

    def stopped(request: Request, why: Refusal) -> Reply:
        """Ask the question, or give a form back with what was typed."""
        if isinstance(why, Question):
            return questions.put(request, attempt, why)
        told = forms.refused(request, why, _as_typed(attempt))
        how = game_commands.how_to_list(
            request.tx, request.registry, request.caller.guild, str(why)
        )
        return replace(told, lines=[*told.lines, how]) if how else told

    async def job(caller: Caller) -> Answer:
        try:
            return await dispatcher.run(caller, work, campaign)
        except Refusal as refusal:
            if not (isinstance(refusal, Question) or attempt.control == "form"):
                raise
            answer = await dispatcher.run(caller, partial(stopped, why=refusal), campaign)
            # A further question takes the place of the one that has been answered.
            return replace(answer, apart=verb != questions.ANSWER.id)

    card = Address(interaction.guild_id or 0, first, numbers[0]) if numbers else None
    await dispatcher.answer(interaction, job, card)


def _control(typed: dict[str, str], picked: list[int]) -> str:
    """Which sort of control was used, going by what it sent."""
    if typed:
        return "form"
    return "menu" if picked else "button"


def _handle(request: Request, attempt: Attempt) -> Reply:
    sent = filter(None, (attempt.given, list(attempt.picked)))
    return handler(request, attempt.control, attempt.name)(request, *sent, *attempt.numbers)


def _run_again(client: discord.Client, request: Request, attempt: Attempt) -> Reply:
    work = partial(commands.run_again, client) if attempt.control == "command" else _handle
    reply = questions.run_again(request, attempt, partial(work, attempt=attempt))
    if isinstance(reply, ShowCard) and not reply.note:
        # The note takes the place of the question, and so of its buttons.
        return replace(reply, note=say(tr("You have answered. The card has the rest.")))
    return reply


def _as_typed(form: Attempt) -> forms.Typed:
    return forms.Typed(verb=form.name, numbers=form.numbers, values=form.given)


def _boxes(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in components:
        box = label["component"]
        yield box["custom_id"], box.get("value") or "".join(box.get("values") or ())
