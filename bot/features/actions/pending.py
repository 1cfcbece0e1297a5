"""The open cards: what waits, and for whom."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from bot.cards.phrases import dots
from bot.core import live
from bot.core.actions import card, confirming
from bot.core.actions.undoing import number_of
from bot.core.controls import Controls, paged
from bot.core.verbs import PENDING
from bot.model.action import Action
from bot.model.reply import Message, say
from bot.model.report import Line
from bot.store import actions, sight
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import tr
from rules.names import fold

CONTROLS = Controls()


@CONTROLS.button(PENDING)
def listed(request: Request, page: int = 0) -> Message:
    """A page of the open cards, after any turn orders that are under way."""
    running = [_running(request, each) for each in live.running(request)]
    waiting = [action for action in actions.all_open(request) if sight.sees_card(request, action)]
    if not (waiting or running):
        return say(tr("No card is open in this campaign."))
    return paged(
        tr("Open cards"),
        chain(running, (line for action in waiting for line in _lines(request, action))),
        listed,
        page,
    )


def open_ones(request: Request, typed: str) -> list[str]:
    """Complete an open action, the newest first."""
    return _labels(request, actions.all_open(request)[::-1], typed)


def open_or_running(request: Request, typed: str) -> list[str]:
    """Complete an open action, or one whose turn order is under way."""
    running = (actions.get(request, each.action) for each in live.running(request))
    return _labels(request, [*running, *actions.all_open(request)[::-1]], typed)


def to_post(request: Request, number: int) -> int:
    """The number of a card that is listed, and so may be posted anew."""
    if any(each.action == number for each in live.running(request)):
        return number
    return confirming.managed(request, number).number


def recent(request: Request, typed: str) -> list[str]:
    """Complete one of the latest actions, open or not."""
    found = actions.latest(request, 50)
    with suppress(Refusal):
        found.append(actions.get(request, number_of(typed)))
    return _labels(request, found, typed)


def the_only_one(request: Request) -> int:
    """The number of the one open card in this channel, or else in the campaign."""
    request.require_gm(tr("Only a GM may confirm an action."))
    waiting = actions.all_open(request)
    found = [
        action for action in waiting if action.place.channel == request.caller.channel
    ] or waiting
    if not found:
        raise Refusal(tr("No card is open in this campaign, so there is nothing to confirm."))
    if len(found) > 1:
        numbers = listing([f"#{action.number}" for action in found], "or")
        raise Refusal(tr("Which one: {numbers}? Give its number as action.", numbers=numbers))
    return found[0].number


def _labels(request: Request, found: Iterable[Action], typed: str) -> list[str]:
    seen = (action for action in found if sight.sees_card(request, action))
    exact_first = sorted(seen, key=lambda action: str(action.number) != typed.strip("# "))
    labels = (f"#{action.number} {_name(request, action)}"[:100] for action in exact_first)
    return [label for label in labels if fold(typed) in fold(label)]


def _name(request: Request, action: Action) -> str:
    if not sight.reads_card(request, action):
        return tr("Secret action")
    return dots(action.title, action.stage, action.task)


def _running(request: Request, running: live.Running) -> Line:
    action = actions.get(request, running.action)
    link = action.place.link(request.caller.guild)
    gone = tr("its card is gone: /pending {number} posts it anew", number=action.number)
    small = dots(running.state, not link and gone)
    return Line(f"#{action.number}", _name(request, action), small, tags=link)


def _lines(request: Request, action: Action) -> Iterator[Line]:
    link = action.place.link(request.caller.guild)
    told = action.card.missing_for(gm=request.gm)
    missing = told if sight.reads_card(request, action) else ()
    notes = [" ".join(missing) or tr("Waits for a GM's ✅")]
    if request.caller.user in action.players and not action.secret:
        notes.append(tr("you are in it"))
    if not link:
        notes.append(tr("its card is gone: /pending {number} posts it anew", number=action.number))
    yield Line(f"#{action.number}", _name(request, action), dots(*notes), tags=link)
    yield from card.deadline(action)
