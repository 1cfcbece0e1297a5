"""Private answers about an action, which many commands and buttons give."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards import text
from bot.core import journal
from bot.core.actions import card as cards
from bot.core.actions import opening, setting_up
from bot.core.actions.kind import ActionKind, kinds
from bot.core.actions.opening import Opening
from bot.core.controls import Controls, paged
from bot.core.verbs import DETAILS
from bot.model.action import Action, State
from bot.model.reply import File, Form, FormField, Message, ShowCard, Verb, say
from bot.model.report import Line
from bot.store import actions, entries, sight
from bot.store.request import Request
from rules.language import tr

CONTROLS = Controls()


def open_card(
    request: Request, kind: type[ActionKind], typed: Mapping[str, str], common: Opening
) -> ShowCard:
    """Open an action. If nothing was typed, its opener gets the menus that set it up."""
    action = opening.open_typed(request, kind, typed, common)
    return opened(request, action, bare=not typed and kind.has_menus())


def opened(request: Request, action: Action, *, bare: bool = False) -> ShowCard:
    """The answer to opening an action. A secret one is answered in private."""
    wants_menus = action.state is State.OPEN and (bare or action.card.blank)
    if wants_menus and (request.gm or not action.secret):
        return ShowCard(action.number, setting_up.panel(request, action.number))
    if not action.secret:
        return ShowCard(action.number)
    if request.gm:
        note = details(request, action.number)
        why = setting_up.why_secret(action)
        return ShowCard(action.number, replace(note, caption=why[0]) if why else note)
    return ShowCard(
        action.number,
        say(tr("Sent as secret action #{number}. Only GMs can view it.", number=action.number)),
    )


def asked_again(action: Action) -> str:
    """Why a confirmation has left an action open."""
    if action.secret:
        return tr("#{number} has changed. Look it over.", number=action.number)
    news = "; ".join(action.card.news)
    return tr("#{number} has changed: {news}. Look it over.", number=action.number, news=news)


def left_open(action: Action) -> ShowCard:
    """The answer to a press that would have confirmed an action, had it not changed."""
    return ShowCard(action.number, say(f"⚠️ {asked_again(action)} {tr('Then confirm again.')}"))


@CONTROLS.button(DETAILS)
def details(request: Request, number: int, page: int = 0) -> Message:
    """A page of an action's Details."""
    action, lines = _details(request, number)
    long = text.page(lines, 0)[1]
    whole = [details_file.button(tr("As a file"), number)] if long else []
    return paged(action.heading, lines, details, number, page, extra=whole)


@CONTROLS.button("details-file")
def details_file(request: Request, number: int) -> Message:
    """All of an action's Details at once."""
    action, lines = _details(request, number)
    file = File(f"action-{number}.txt", lambda: text.unmarked(lines).encode())
    return Message([Line(text=action.heading)], file=file)


def option_form(
    title: str,
    verb: Verb,
    numbers: tuple[int, ...],
    kind: type[ActionKind],
    values: Mapping[str, str],
) -> Form:
    """A form for some of a kind's options, with these values filled in."""
    fields = (
        FormField(
            key=name,
            label=tr(option.label),
            hint=tr(option.prompt.about),
            value=values[name],
            required=option.required,
        )
        for name, option in kind.OPTIONS.items()
        if name in values
    )
    return verb.form(title, numbers, fields)


def _details(request: Request, number: int) -> tuple[Action, list[Line]]:
    action = actions.get(request, number)
    entry = entries.of_action(request, number)
    if not (sight.sees_place_of(request, entry) if entry else sight.sees_card(request, action)):
        raise actions.not_here(number)
    if action.secret:
        request.require_gm(tr("Only a GM may view a secret action."))
    return action, cards.details(
        kinds(request.registry)[action.kind],
        action,
        entry and journal.as_seen(request, entry),
        gm=request.gm,
    )
