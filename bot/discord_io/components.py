"""Buttons, menus and forms, answered from their custom ids alone.

Nothing about them is kept in memory, so all three work across a restart.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.core import forms
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.embeds import PREFIX
from bot.discord_io.replies import Answer
from bot.model.action import Address
from bot.model.campaign import Caller
from bot.model.registry import REGISTRY
from bot.model.reply import Reply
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

    def work(request: Request) -> Reply:
        values = [int(value) for value in data.get("values", ())]
        control = "form" if typed else "menu" if values else "button"
        if handler := REGISTRY.handlers.get((control, verb)):
            return handler(request, *filter(None, (typed, values)), *numbers)
        raise Refusal(tr("I do not know that button. /pending can post its card anew."))

    async def job(caller: Caller) -> Answer:
        try:
            return await dispatcher.run(caller, work, campaign)
        except Refusal as refusal:
            if not typed:
                raise
            sent = forms.Typed(verb=verb, numbers=numbers, values=typed)
            give_back = partial(forms.refused, why=refusal, typed=sent)
            return replace(await dispatcher.run(caller, give_back, campaign), apart=True)

    card = Address(interaction.guild_id or 0, first, numbers[0]) if numbers else None
    await dispatcher.answer(interaction, job, card)


def _boxes(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in components:
        box = label["component"]
        yield box["custom_id"], box.get("value") or "".join(box.get("values") or ())
