"""Group action…: opening a card with no command."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, cast

from bot.core import pickers, sheets
from bot.core.actions import answers, opening
from bot.core.actions.kind import ActionKind
from bot.core.actions.opening import Opening
from bot.core.controls import Controls, handler
from bot.core.feature import Feature
from bot.core.verbs import NEW_CARD, SAVED_MENU
from bot.model.reply import Message, ShowCard, checksum, picked
from bot.model.report import Line
from bot.store.request import Request
from rules.calls import Rule
from rules.language import tr

CONTROLS = Controls()

_TURN_ORDER = "turn-order"
_INITIATIVE = "Initiative"


class _Offer(NamedTuple):
    """A card to open, with any options that it starts with."""

    label: str
    kind: type[ActionKind]
    typed: Mapping[str, str]


@CONTROLS.button(NEW_CARD)
def offer(request: Request) -> Message:
    """A button for each kind that the campaign's game has, and for a GM the saved actions."""
    since = pickers.next_action(request)
    buttons = [
        open_kind.button(card.label, checksum(tag), since) for tag, card in _offers(request).items()
    ]
    game = sheets.campaign_layout(request)
    line = Line(game.title, tr("Which card shall I open?"))
    if not request.gm:
        return Message([line], controls=buttons)
    saved = cast("Message", handler(request, "button", SAVED_MENU.id)(request))
    return replace(saved, lines=[line], controls=[*buttons, *saved.controls])


@CONTROLS.button("play-kind")
def open_kind(request: Request, tag: int, since: int) -> ShowCard:
    """Open a card, for its opener to fill in."""
    offered = _offers(request)
    _, kind, typed = offered[picked([tag], offered)]
    action = pickers.just_made(request, since, lambda made: made.kind == kind.TAG)
    action = action or opening.open_typed(request, kind, typed, Opening())
    return answers.opened(request, action, bare=True)


def _offers(request: Request) -> dict[str, _Offer]:
    """Each kind by its tag. A game with no cards of its own fights in a call's turn order."""
    offers = {kind.TAG: _Offer(tr(kind.TITLE), kind, {}) for kind in _kinds(request)}
    if list(offers) == ["call"]:
        layout = sheets.campaign_layout(request)
        typed = {"rule": Rule.ORDER.value}
        if _INITIATIVE in layout.stats:
            typed["roll"] = _INITIATIVE
        offers[_TURN_ORDER] = _Offer(tr("Turn order"), offers["call"].kind, typed)
    return offers


def _kinds(request: Request) -> Iterator[type[ActionKind]]:
    """The game's own kinds of card, and then those that members of any game can join."""
    system, features = sheets.system_of(request, None), request.registry.every(Feature)
    own = [kind for feature in features if feature.sheet is system for kind in feature.kinds]
    shared = [kind for feature in features if not feature.sheet for kind in feature.kinds]
    for kind in (*own, *(kind for kind in shared if "members" in kind.OPTIONS)):
        if kind.SAVED and not kind.AT_ONCE:
            yield kind
