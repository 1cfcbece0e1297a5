"""Buttons, menus and forms, answered from their custom ids alone.

Nothing about them is kept in memory, so all three work across a restart.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import discord

import bot.controls
from bot.cards.embeds import PREFIX
from bot.controls import forms
from bot.controls.verbs import CHOSEN, PRESSED, SENT
from bot.model.action import Address
from bot.model.campaign import Caller
from bot.model.reply import Reply
from bot.store.scope import Scope
from bot.ui.desk import Desk
from bot.ui.replies import Answer
from rules.errors import Refusal

for _module in pkgutil.iter_modules(bot.controls.__path__):
    importlib.import_module(f"bot.controls.{_module.name}")


async def answer(desk: Desk, interaction: discord.Interaction) -> None:
    """Answer an interaction, if it comes from one of our controls."""
    data: dict[str, Any] = dict(interaction.data or {})
    prefix, _, rest = data.get("custom_id", "").partition(":")
    if prefix != PREFIX:
        return
    verb, *fields = rest.split(":")
    campaign, *numbers = map(int, fields)
    typed = dict(_boxes(data.get("components", ())))

    async def work(scope: Scope) -> Reply:
        if typed and verb in SENT:
            return await SENT[verb](scope, typed, *numbers)
        if data.get("values") and verb in CHOSEN:
            return await CHOSEN[verb](scope, [int(value) for value in data["values"]], *numbers)
        if verb in PRESSED:
            return await PRESSED[verb](scope, *numbers)
        raise Refusal("I do not know that button. /pending can post its card anew.")

    async def job(caller: Caller) -> Answer:
        try:
            return await desk.run(caller, work, campaign)
        except Refusal as refusal:
            if not typed:
                raise
            sent = forms.Typed(verb=verb, numbers=numbers, values=typed)
            give_back = partial(forms.refused, why=str(refusal), typed=sent)
            return replace(await desk.run(caller, give_back, campaign), apart=True)

    card = Address(interaction.guild_id or 0, campaign, numbers[0]) if numbers else None
    await desk.answer(interaction, job, card)


def _boxes(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in components:
        yield label["component"]["custom_id"], label["component"].get("value") or ""
