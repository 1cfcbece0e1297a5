"""The buttons on a card, apart from joining and managing."""

from collections.abc import Mapping
from dataclasses import replace

from bot.actions import life, opening
from bot.actions.draft import Draft
from bot.actions.opening import Opening
from bot.actions.seating import roster_of
from bot.campaign import journal
from bot.cards import action as cards
from bot.cards import text
from bot.controls.verbs import paged, pressed, sent
from bot.model.action import Action, Offer, State
from bot.model.reply import Blank, Button, Draw, File, Form, Note, say
from bot.model.report import Line
from bot.store import actions, entries, things
from bot.store.scope import Scope
from rules.errors import Refusal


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


@pressed("confirm")
async def confirm(scope: Scope, number: int, seen: int | None, rolled: str | None = None) -> Draw:
    """Confirm an action, or say what has changed."""
    action = await life.confirm(scope, number, seen, rolled)
    if action.state is State.OPEN:
        return Draw(number, say(f"⚠️ {asked_again(action)} Then confirm again."))
    return await opened(scope, action)


@pressed("details")
async def details(scope: Scope, number: int, page: int = 0) -> Note:
    """A page of an action's Details."""
    action, lines = await _details(scope, number)
    long = text.page(lines, 0)[1]
    whole = [Button("As a file", "details-file", (number,))] if long else []
    return paged(action.heading, lines, "details", number, page, extra=whole)


@pressed("details-file")
async def details_file(scope: Scope, number: int) -> Note:
    """All of an action's Details at once."""
    action, lines = await _details(scope, number)
    file = File(f"action-{number}.txt", lambda: text.unmarked(lines).encode())
    return Note([Line(text=action.heading)], file=file)


@pressed("reveal")
async def reveal(scope: Scope, number: int) -> Draw:
    """Publish a secret action."""
    await life.reveal(scope, number)
    return Draw(number, here=not (await actions.get(scope, number)).place.link(0))


@pressed("post")
async def post(scope: Scope, number: int) -> Draw:
    """Post a card anew, wherever it was."""
    action = await actions.get(scope, number)
    if action.secret or action.opened.user != scope.caller.user:
        scope.require_gm("move a card that is secret, or that someone else opened")
    return Draw(number, here=True)


@pressed("again")
async def again(scope: Scope, number: int) -> Draw:
    """Open the next action of the same kind."""
    return Draw(await opening.again(scope, number))


@pressed("own-check")
async def own_check_form(scope: Scope, number: int) -> Form:
    """Ask a member what they roll, with the modifier that they carry."""
    action, kind = await _own_check(scope, number)
    roster = roster_of(action)
    mine = await things.owned(scope, roster.SHEET, scope.caller.user)
    names = [sheet.name for sheet in mine if sheet.id in roster.seated]
    if not (names or scope.gm):
        raise Refusal(f"You have no character in #{number}. Use your game's check command.")
    values = {name: "" for name, it in kind.OPTIONS.items() if scope.gm or not it.gm_only}
    values["character"] = names[0] if names else ""
    return option_form("Roll my check", "own-check", (number,), kind, values)


@sent("own-check")
async def own_check(scope: Scope, typed: Mapping[str, str], number: int) -> Draw:
    """Roll a member's check."""
    action, kind = await _own_check(scope, number)
    return await opened(scope, await opening.open_typed(scope, kind, typed, Opening(action.task)))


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


async def _own_check(scope: Scope, number: int) -> tuple[Action, type[Draft]]:
    action = await actions.get(scope, number)
    kind = Draft.TYPES[action.kind].OWN_CHECK
    offered = action.state is State.CONFIRMED and Offer.OWN_CHECK in action.offers
    if not kind or not offered or action.secret:
        raise Refusal(f"#{number} has no check to roll. Use your game's check command.")
    return action, kind


async def _details(scope: Scope, number: int) -> tuple[Action, list[Line]]:
    action = await actions.get(scope, number)
    if action.secret:
        scope.require_gm("view a secret action")
    entry = await entries.of_action(scope, number)
    return action, cards.details(action, entry and await journal.as_seen(scope, entry), gm=scope.gm)
