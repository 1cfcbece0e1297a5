"""Buttons, menus and forms, answered from their custom ids alone.

Nothing about them is kept in memory, so all three work across a restart.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from typing import Any

import discord

import bot.controls
from bot.cards.embeds import PREFIX
from bot.controls import retry
from bot.controls.verbs import CHOSEN, PRESSED, SENT
from bot.model.reply import Reply
from bot.store.scope import Scope
from bot.ui.desk import Desk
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

    async def give_back(scope: Scope, why: str) -> Reply:
        return await retry.refused(
            scope, why, retry.Typed(verb=verb, numbers=numbers, values=typed)
        )

    await desk.answer(interaction, work, campaign, refused=give_back if typed else None)


def _boxes(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for label in components:
        yield label["component"]["custom_id"], label["component"].get("value") or ""
