"""Making slash commands out of functions that take a request and give a reply."""

import inspect
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, NamedTuple, cast, get_args, get_origin

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.text import width
from bot.core import questions
from bot.core.actions import answers
from bot.core.actions.kind import ActionKind
from bot.core.actions.opening import LONGEST_TASK, Opening
from bot.core.feature import Feature
from bot.core.prompts import Complete, Prompt
from bot.core.questions import Attempt, Question
from bot.discord_io import callers
from bot.discord_io.dispatcher import Dispatcher
from bot.discord_io.replies import Answer
from bot.discord_io.uploads import Upload, received
from bot.model.campaign import Caller
from bot.model.registry import Registry
from bot.model.reply import MOST_CHOICES, Reply
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import context_of, tr

Command = app_commands.Command[Any, ..., None]
_Work = Callable[..., Reply]
_REQUIRED = inspect.Parameter.empty


class Member(NamedTuple):
    """The value of an option that names a member of the server."""

    id: int
    bot: bool


@dataclass(frozen=True)
class _Slot:
    type: Any
    prompt: Prompt
    default: object = None


COMMON = {
    "task": _Slot(
        str,
        Prompt("What they are trying to do: the card's title. Default: none", longest=LONGEST_TASK),
    ),
    "now": _Slot(bool, Prompt("GM: confirm at once. Default: wait for the GM's ✅"), default=False),
    "rolled": _Slot(
        str, Prompt("GM: faces from a real table, in order, like: 1 15 4. Default: I roll")
    ),
    "secret": _Slot(
        bool, Prompt("Only GMs see the numbers and the result. Default: no"), default=False
    ),
}


def command(name: str | None = None, *, reads: bool = False) -> Callable[[_Work], Command]:
    """Make a command of a cog's method.

    Its docstring is the description. It takes a request, and then options that are each
    `Annotated[type, Prompt(...)]`. One that only `reads` waits for no other command.
    """

    def decorate(work: _Work) -> Command:
        slots = {}
        for option in list(inspect.signature(work).parameters.values())[2:]:
            assert get_origin(option.annotation) is Annotated
            kind, prompt = get_args(option.annotation)
            slots[option.name] = _Slot(kind, prompt, option.default)
        return _build(name or work.__name__, work.__doc__ or "", slots, work, reads=reads)

    return decorate


def opens(name: str, kind: type[ActionKind], about: str) -> Command:
    """Make the command that opens a kind of action, from the kind's own options."""
    slots = {
        key: _Slot(
            option.type, option.prompt, _REQUIRED if option.required and kind.AT_ONCE else None
        )
        for key, option in kind.OPTIONS.items()
    }

    def work(cog: object, request: Request, **values: Any) -> Reply:  # noqa: ANN401
        typed = {key: str(values[key]) for key in kind.OPTIONS if values[key] is not None}
        common = Opening(**{key: values[key] for key in kind.COMMON})
        return answers.open_card(request, kind, typed, common)

    return _build(name, about, slots | {key: COMMON[key] for key in kind.COMMON}, work)


def cogs(registry: Registry) -> Iterator[commands.Cog]:
    """The cogs of every game and feature, with their options' choices filled in."""
    cog_types = (cog_type for feature in registry.every(Feature) for cog_type in feature.cogs)
    for cog_type in cog_types:
        cog = cog_type()
        for slash in cog.walk_app_commands():
            for key, words in slash.extras.get("choices", {}).items():
                choices = [
                    app_commands.Choice(
                        name=app_commands.locale_str(str(word), context=context_of(word)),
                        value=str(word),
                    )
                    for word in words(registry)
                ]
                app_commands.choices(**{key: choices})(slash)
        yield cog


def run_again(client: discord.Client, request: Request, attempt: Attempt) -> Reply:
    """Run a command that a question stopped, with the options that it had."""
    for cog in cast("commands.Bot", client).cogs.values():
        for slash in cog.walk_app_commands():
            if isinstance(slash, app_commands.Command) and slash.qualified_name == attempt.name:
                return cast("Reply", slash.extras["again"](cog, request, attempt.given))
    raise Refusal(tr("That button has been used, or a newer one has replaced it. Start again."))


def _build(
    name: str, about: str, slots: Mapping[str, _Slot], work: _Work, *, reads: bool = False
) -> Command:
    files = {key: slot.prompt for key, slot in slots.items() if isinstance(slot.prompt, Upload)}
    people = [key for key, slot in slots.items() if slot.type in {Member, Member | None}]

    def again(cog: object, request: Request, given: Mapping[str, Any]) -> Reply:
        members = {key: Member(*given[key]) for key in people if given[key]}
        return work(cog, request, **{**given, **members})

    async def callback(cog: object, interaction: discord.Interaction, **values: Any) -> None:  # noqa: ANN401
        dispatcher = Dispatcher.of(interaction)
        values |= {key: Member(values[key].id, values[key].bot) for key in people if values[key]}

        async def job(caller: Caller) -> Answer:
            async with AsyncExitStack() as kept:
                for key, upload in files.items():
                    unpacked = received(dispatcher, caller, values[key], upload)
                    values[key] = await kept.enter_async_context(unpacked)
                do = dispatcher.read if reads else dispatcher.run
                try:
                    return await do(caller, lambda request: work(cog, request, **values))
                except Question as question:
                    if files:
                        raise  # An upload is not kept, so there is nothing to run again.
                    given = json.loads(json.dumps(values))
                    assert interaction.command
                    used = interaction.command.qualified_name
                    attempt = Attempt(control="command", name=used, given=given)
                    ask = partial(questions.put, attempt=attempt, question=question)
                    return await dispatcher.run(caller, ask)

        await dispatcher.answer(interaction, job)

    # discord.py reads the options from the signature, and passes the cog to what looks a method.
    parameter = inspect.Parameter
    callback.__qualname__ = f"Cog.{name}"
    callback.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [parameter(fixed, parameter.POSITIONAL_OR_KEYWORD) for fixed in ("cog", "interaction")]
        + [
            parameter(key, parameter.KEYWORD_ONLY, default=slot.default, annotation=_type(slot))
            for key, slot in slots.items()
        ]
    )
    app_commands.describe(**{key: slot.prompt.about for key, slot in slots.items()})(callback)
    app_commands.rename(**{key: key[:-1] for key in slots if key.endswith("_")})(callback)
    made: Command = app_commands.Command(
        name=name, description=about.rstrip("."), callback=callback
    )
    made.extras["again"] = again
    made.extras["choices"] = {
        key: slot.prompt.words for key, slot in slots.items() if slot.prompt.choices
    }
    for key, slot in slots.items():
        if slot.prompt.complete:
            made.autocomplete(key)(_completer(slot.prompt.complete))
    return made


def _type(slot: _Slot) -> object:
    if isinstance(slot.prompt, Upload):
        return discord.Attachment
    if slot.type in {Member, Member | None}:
        return discord.Member
    if slot.prompt.longest:
        return app_commands.Range[str, None, slot.prompt.longest]
    return slot.type


def _completer(complete: Complete) -> Callable[..., Any]:
    async def completer(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            caller = callers.of_interaction(interaction)
            texts = await Dispatcher.of(interaction).peek(
                caller, lambda request: complete(request, typed)
            )
        except Refusal:
            return []
        # A client may send back the label, so it must be the value; and one that is cut is wrong.
        fitting = [text for text in dict.fromkeys(texts) if 0 < width(text) <= 100]
        return [app_commands.Choice(name=text, value=text) for text in fitting[:MOST_CHOICES]]

    return completer
