"""Private answers about an action, which many commands and buttons give."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards import text
from bot.core import journal
from bot.core.actions import card as cards
from bot.core.actions.kind import Draft
from bot.core.controls import Controls, paged
from bot.model.action import Action
from bot.model.reply import Blank, Button, Draw, File, Form, Note, say
from bot.model.report import Line
from bot.store import actions, entries
from bot.store.request import Scope

CONTROLS = Controls()


async def opened(scope: Scope, action: Action) -> Draw:
    """The answer to opening an action. A secret one is answered in private."""
    if not action.secret:
        return Draw(action.number)
    if scope.gm:
        note = await details(scope, action.number)
        why = f"⚠️ {action.shields} So this one is secret too, and Reveal would show both."
        return Draw(
            action.number, replace(note, caption=Line(text=why)) if action.shields else note
        )
    return Draw(
        action.number, say(f"Sent as secret action #{action.number}. Only GMs can view it.")
    )


def asked_again(action: Action) -> str:
    """Why a confirmation has left an action open."""
    changes = "" if action.secret else f": {'; '.join(action.news)}"
    return f"#{action.number} has changed{changes}. Look it over."


@CONTROLS.button("details")
async def details(scope: Scope, number: int, page: int = 0) -> Note:
    """A page of an action's Details."""
    action, lines = await _details(scope, number)
    long = text.page(lines, 0)[1]
    whole = [Button("As a file", "details-file", (number,))] if long else []
    return paged(action.heading, lines, "details", number, page, extra=whole)


@CONTROLS.button("details-file")
async def details_file(scope: Scope, number: int) -> Note:
    """All of an action's Details at once."""
    action, lines = await _details(scope, number)
    file = File(f"action-{number}.txt", lambda: text.unmarked(lines).encode())
    return Note([Line(text=action.heading)], file=file)


def option_form(
    title: str, verb: str, numbers: tuple[int, ...], kind: type[Draft], values: Mapping[str, str]
) -> Form:
    """A form for some of a kind's options, with these values filled in."""
    blanks = (
        Blank(key=name, label=it.label, hint=it.ask.about, value=values[name], required=it.required)
        for name, it in kind.OPTIONS.items()
        if name in values
    )
    return Form(title=title, verb=verb, numbers=numbers, blanks=tuple(blanks))


async def _details(scope: Scope, number: int) -> tuple[Action, list[Line]]:
    action = await actions.get(scope, number)
    if action.secret:
        scope.require_gm("view a secret action")
    entry = await entries.of_action(scope, number)
    return action, cards.details(action, entry and await journal.as_seen(scope, entry), gm=scope.gm)
