"""Making slash commands out of functions that take a scope and give a reply."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Annotated, Any, get_args, get_origin

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.text import width
from bot.core.actions import answers, opening
from bot.core.actions.kind import Draft
from bot.core.actions.opening import LONGEST_TASK, Opening
from bot.core.prompts import MOST_CHOICES, Ask, Complete
from bot.discord_io import callers
from bot.discord_io.dispatcher import Desk
from bot.discord_io.replies import Answer
from bot.discord_io.uploads import Upload, received
from bot.model.campaign import Caller
from bot.model.registry import REGISTRY
from bot.model.reply import Reply
from bot.store.request import Scope
from rules.errors import Refusal

Command = app_commands.Command[Any, ..., None]
_Work = Callable[..., Awaitable[Reply]]
_REQUIRED = inspect.Parameter.empty


@dataclass(frozen=True)
class _Slot:
    type: Any
    ask: Ask
    default: object = None


COMMON = {
    "task": _Slot(
        str,
        Ask("What they are trying to do: the card's title. Default: none", longest=LONGEST_TASK),
    ),
    "now": _Slot(bool, Ask("GM: confirm at once. Default: wait for the GM's ✅"), default=False),
    "rolled": _Slot(
        str, Ask("GM: faces from a real table, in order, like: 1 15 4. Default: I roll")
    ),
    "secret": _Slot(
        bool, Ask("Only GMs see the numbers and the result. Default: no"), default=False
    ),
}


def command(name: str | None = None, *, reads: bool = False) -> Callable[[_Work], Command]:
    """Make a command of a cog's method.

    Its docstring is the description. It takes a scope, and then options that are each
    `Annotated[type, Ask(...)]`. One that only `reads` waits for no other command.
    """

    def decorate(work: _Work) -> Command:
        slots = {}
        for option in list(inspect.signature(work).parameters.values())[2:]:
            assert get_origin(option.annotation) is Annotated
            kind, ask = get_args(option.annotation)
            slots[option.name] = _Slot(kind, ask, option.default)
        return _build(name or work.__name__, work.__doc__ or "", slots, work, reads=reads)

    return decorate


def opens(name: str, kind: type[Draft], about: str) -> Command:
    """Make the command that opens a kind of action, from the kind's own options."""
    slots = {
        key: _Slot(option.type, option.ask, _REQUIRED if option.required else None)
        for key, option in kind.OPTIONS.items()
    }

    async def work(cog: object, scope: Scope, **values: Any) -> Reply:  # noqa: ANN401
        typed = {key: str(values[key]) for key in kind.OPTIONS if values[key] is not None}
        common = Opening(**{key: values[key] for key in kind.COMMON})
        return await answers.opened(scope, await opening.open_typed(scope, kind, typed, common))

    return _build(name, about, slots | {key: COMMON[key] for key in kind.COMMON}, work)


def cogs() -> Iterator[commands.Cog]:
    """The cogs of every game and feature, with their options' choices filled in."""
    for cog in (each() for feature in REGISTRY.features for each in feature.cogs):
        for each in cog.walk_app_commands():
            for key, words in each.extras.get("choices", {}).items():
                choices = [app_commands.Choice(name=str(it), value=str(it)) for it in words()]
                app_commands.choices(**{key: choices})(each)
        yield cog


def _build(
    name: str, about: str, slots: Mapping[str, _Slot], work: _Work, *, reads: bool = False
) -> Command:
    files = {key: slot.ask for key, slot in slots.items() if isinstance(slot.ask, Upload)}

    async def callback(cog: object, interaction: discord.Interaction, **values: Any) -> None:  # noqa: ANN401
        desk = Desk.of(interaction)

        async def job(caller: Caller) -> Answer:
            async with AsyncExitStack() as kept:
                for key, upload in files.items():
                    unpacked = received(desk, caller, values[key], upload)
                    values[key] = await kept.enter_async_context(unpacked)
                do = desk.read if reads else desk.run
                return await do(caller, lambda scope: work(cog, scope, **values))

        await desk.answer(interaction, job)

    # discord.py reads the options from the signature, and passes the cog to what looks a method.
    parameter = inspect.Parameter
    callback.__qualname__ = f"Cog.{name}"
    callback.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [parameter(each, parameter.POSITIONAL_OR_KEYWORD) for each in ("cog", "interaction")]
        + [
            parameter(key, parameter.KEYWORD_ONLY, default=slot.default, annotation=_type(slot))
            for key, slot in slots.items()
        ]
    )
    app_commands.describe(**{key: slot.ask.about for key, slot in slots.items()})(callback)
    made: Command = app_commands.Command(
        name=name, description=about.rstrip("."), callback=callback
    )
    made.extras["choices"] = {key: it.ask.choices for key, it in slots.items() if it.ask.choices}
    for key, slot in slots.items():
        if slot.ask.complete:
            made.autocomplete(key)(_completer(slot.ask.complete))
    return made


def _type(slot: _Slot) -> object:
    if isinstance(slot.ask, Upload):
        return discord.Attachment
    if slot.ask.longest:
        return app_commands.Range[str, None, slot.ask.longest]
    return slot.type


def _completer(complete: Complete) -> Callable[..., Any]:
    async def completer(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            async with Desk.of(interaction).reading(callers.of_interaction(interaction)) as scope:
                texts = await complete(scope, typed)
        except Refusal:
            return []
        # A client may send back the label, so it must be the value; and one that is cut is wrong.
        fitting = [text for text in dict.fromkeys(texts) if 0 < width(text) <= 100]
        return [app_commands.Choice(name=text, value=text) for text in fitting[:MOST_CHOICES]]

    return completer
